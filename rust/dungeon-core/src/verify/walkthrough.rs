//! Plays the dungeon through on its cells, knowing only where the gates and keys are.

use super::Defect;
use super::regions::Regions;
use crate::dungeon::Dungeon;
use crate::grid::{Cell, Mask};
use crate::map::{Door, Gate, Role, SMALL_LOCK};
use crate::settings::choice;
use crate::spawns::SpawnKind;
use std::collections::BTreeSet;

choice!(Action { Key = "key", Door = "door", Boss = "boss", Exit = "exit" });

/// One thing to do on the way through.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub action: Action,
    /// The name of the key or lock. Empty for the boss and the exit.
    pub id: String,
    pub cell: Cell,
}

/// `safe` is the floor that the player may step on.
pub(super) fn prove(dungeon: &Dungeon, floor: &Mask, safe: &Mask) -> Result<Vec<Step>, Defect> {
    let gates: Vec<&Door> = dungeon.map.doors.iter().filter(|door| door.gate.is_some()).collect();
    let keys = dungeon.spawns.of_kind(SpawnKind::Key).map(|(key, entry)| (&*entry.id, key.cell));
    let keys: Vec<(&str, Cell)> = keys.collect();
    check_counts(dungeon, &gates, &keys)?;
    let boss = check_boss(dungeon, floor, &gates)?;

    let mut steps = Vec::new();
    if !gates.is_empty() {
        check_no_bypass(dungeon, floor, &gates)?;
        let regions = Regions::new(safe, &gates, dungeon.settings.corridor_width as i32);
        let locks = gates.into_iter().filter(|door| door.lock().is_some()).collect();
        let game = Game { dungeon, regions, locks, keys };
        steps = game.play(boss)?;
        game.check_every_spending_order()?;
    } else {
        steps.extend(boss.map(|cell| step(Action::Boss, "", cell)));
    }
    steps.push(step(Action::Exit, "", dungeon.exit));
    Ok(steps)
}

fn step(action: Action, id: &str, cell: Cell) -> Step {
    Step { action, id: id.into(), cell }
}

fn check_counts(dungeon: &Dungeon, gates: &[&Door], keys: &[(&str, Cell)]) -> Result<(), Defect> {
    let named = gates.iter().filter(|door| door.lock().is_some_and(|name| name != SMALL_LOCK));
    if named.clone().count() as i64 != dungeon.settings.lock_count {
        return Err(Defect::LockCount(named.count()));
    }
    let is_unmatched = |door: &&&Door| {
        keys.iter().filter(|key| Some(key.0) == door.lock()).count() != 1
            || gates.iter().filter(|other| other.lock() == door.lock()).count() != 1
    };
    named.into_iter().find(is_unmatched).map_or(Ok(()), |door| Err(Defect::KeyCount(door.cells[0])))
}

/// Even the thinnest walker, with every other gate open, must be stopped by each lock and secret door.
fn check_no_bypass(dungeon: &Dungeon, floor: &Mask, gates: &[&Door]) -> Result<(), Defect> {
    let regions = Regions::new(floor, gates, 1);
    let bypassed =
        gates.iter().filter(|door| !matches!(door.gate, Some(Gate::OneWay(_)))).find(|door| {
            !regions.shuts_off(&regions.reach(dungeon.start, |other| other.id != door.id), door)
        });
    bypassed.map_or(Ok(()), |door| Err(Defect::Bypassed(door.cells[0])))
}

/// Returns the middle of the boss's room.
fn check_boss(dungeon: &Dungeon, floor: &Mask, gates: &[&Door]) -> Result<Option<Cell>, Defect> {
    let Some(room) = dungeon.map.rooms.iter().find(|room| room.role == Role::Boss) else {
        let has_rule = dungeon.settings.roles.iter().any(|rule| rule.role() == Role::Boss);
        return if dungeon.settings.boss_room && !has_rule {
            Err(Defect::NoBoss)
        } else {
            Ok(None)
        };
    };
    let around =
        floor.clone().without(&Mask::of_cells(floor.bounds(), dungeon.map.room_cells(room)));
    let regions = Regions::new(&around, gates, 1);
    if regions.covers(&regions.reach(dungeon.start, |_| true), dungeon.exit) {
        return Err(Defect::Bypassed(room.center));
    }
    Ok(Some(room.center))
}

struct Game<'a> {
    dungeon: &'a Dungeon,
    regions: Regions<'a>,
    locks: Vec<&'a Door>,
    keys: Vec<(&'a str, Cell)>,
}

impl Game<'_> {
    /// Takes every key within reach, opens a door that one fits, and starts again.
    fn play(&self, mut boss: Option<Cell>) -> Result<Vec<Step>, Defect> {
        let (mut steps, mut opened, mut held) = (Vec::new(), Vec::new(), Vec::new());
        let mut lying = self.keys.clone();
        loop {
            let reached = self.reach(&opened);
            for (id, cell) in lying.extract_if(.., |key| self.regions.covers(&reached, key.1)) {
                steps.push(step(Action::Key, id, cell));
                held.push(id);
            }
            let mut closed = self.locks.iter().filter(|door| !opened.contains(&door.id));
            let next = closed.clone().find_map(|door| {
                let key = held.iter().position(|&id| Some(id) == door.lock())?;
                self.regions.touches(&reached, door).then_some((door, key))
            });
            let is_at_boss = |cell: &mut Cell| self.regions.covers(&reached, *cell);
            steps.extend(boss.take_if(is_at_boss).map(|cell| step(Action::Boss, "", cell)));
            let Some((door, key)) = next else {
                let exit =
                    Some(self.dungeon.exit).filter(|&exit| !self.regions.covers(&reached, exit));
                let lost =
                    lying.first().map(|key| key.1).or(closed.next().map(|door| door.cells[0]));
                return lost.or(exit).map_or(Ok(steps), |cell| Err(Defect::LockedAway(cell)));
            };
            steps.push(step(Action::Door, held.swap_remove(key), door.cells[0]));
            opened.push(door.id);
        }
    }

    /// Tries every set of small locks that the player could have opened. Each must leave a way on.
    fn check_every_spending_order(&self) -> Result<(), Defect> {
        let (small, named): (Vec<&Door>, Vec<&Door>) =
            self.locks.iter().partition(|door| door.lock() == Some(SMALL_LOCK));
        let (mut todo, mut seen) = (vec![Vec::new()], BTreeSet::new());
        while let Some(spent) = todo.pop().filter(|_| !small.is_empty()) {
            let mut opened = spent.clone();
            let (reached, found) = loop {
                let reached = self.reach(&opened);
                let keys = self.keys.iter().filter(|key| self.regions.covers(&reached, key.1));
                let found: Vec<&str> = keys.map(|key| key.0).collect();
                let known = opened.len();
                let fitting = named
                    .iter()
                    .filter(|door| door.lock().is_some_and(|name| found.contains(&name)));
                opened = spent.iter().copied().chain(fitting.map(|door| door.id)).collect();
                if opened.len() == known {
                    break (reached, found);
                }
            };
            let has_key = found.iter().filter(|&&id| id == SMALL_LOCK).count() > spent.len();
            let closed = small.iter().filter(|door| !spent.contains(&door.id));
            let mut next = closed
                .clone()
                .filter(|door| has_key && self.regions.touches(&reached, door))
                .peekable();
            if let (None, Some(door)) = (next.peek(), closed.into_iter().next()) {
                return Err(Defect::Stranded(door.cells[0]));
            }
            for door in next {
                let mut more = [&spent[..], &[door.id]].concat();
                more.sort_unstable();
                if seen.insert(more.clone()) {
                    todo.push(more);
                }
            }
        }
        Ok(())
    }

    /// Never through a secret door or a shortcut.
    fn reach(&self, opened: &[u32]) -> Vec<bool> {
        self.regions.reach(self.dungeon.start, |door| opened.contains(&door.id))
    }
}
