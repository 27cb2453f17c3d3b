//! Draws entries from a table within a budget, and gives each a cell of a pool.

use super::tables::{Deck, Rule, SpawnTables};
use super::{Spawn, SpawnKind};
use crate::grid::Cell;
use crate::map::{Map, Role, Room};
use crate::random::{Fraction, Random, Weights};
use crate::settings::Spot;

/// What is wanted from one table in one place.
pub(super) struct Order<'a> {
    pub kind: SpawnKind,
    pub deck: &'a Deck,
    /// None along a corridor.
    pub room: Option<&'a Room>,
    /// In thousandths. Above zero, higher tiers are drawn more often.
    pub luck: i64,
}

impl Order<'_> {
    pub fn admits(&self, rule: &Rule) -> bool {
        if rule.roles.is_empty() { !self.is_kept_safe() } else { rule.roles.contains(self.role()) }
    }

    /// Then only the entries that ask to be there are allowed.
    fn is_kept_safe(&self) -> bool {
        matches!(self.kind, SpawnKind::Enemy | SpawnKind::Trap)
            && matches!(self.role(), Role::Start | Role::Shop | Role::Boss)
            && !self.deck.belongs_to_role
    }

    fn role(&self) -> &Role {
        self.room.map_or(&Role::Normal, |room| &room.role)
    }
}

type WeighedFor = (usize, usize, i64);

pub(super) struct Drawer<'a> {
    pub map: &'a Map,
    pub tables: &'a SpawnTables,
    pub list: Vec<Spawn>,
    /// By entry.
    pub counts: Vec<u32>,
    /// By kind: the last weights, and the deck and luck for which they hold in any ordinary room.
    weights: [(Weights, Option<WeighedFor>); SpawnKind::ALL.len()],
}

impl<'a> Drawer<'a> {
    pub fn new(map: &'a Map, tables: &'a SpawnTables) -> Self {
        let (list, counts) = (Vec::new(), vec![0; tables.entries.len()]);
        Self { map, tables, list, counts, weights: Default::default() }
    }

    pub fn order(&self, kind: SpawnKind, room: Option<&'a Room>, luck: i64) -> Order<'a> {
        let deck = self.tables.deck(kind, room.map_or(&Role::Normal, |room| &room.role));
        Order { kind, deck, room, luck }
    }

    pub fn add(&mut self, entry: u32, cell: Cell, room: Option<&Room>) {
        self.counts[entry as usize] += 1;
        self.list.push(Spawn { entry, cell, room: room.map(|room| room.id), is_taken: false });
    }

    /// One entry, whatever it costs. None if none is allowed.
    pub fn draw(&mut self, order: &Order, random: &mut Random) -> Option<u32> {
        self.weigh(order, i64::MAX, u32::MAX);
        self.choose(order, random)
    }

    /// Draws until the budget or the pool runs out.
    pub fn spend(&mut self, order: &Order, budget: i32, pool: &mut Vec<Cell>, random: &mut Random) {
        let (mut left, mut is_weighed) = (i64::from(budget) * Fraction::ONE, false);
        while left > 0 && !pool.is_empty() {
            if order.deck.is_depleting || !std::mem::replace(&mut is_weighed, true) {
                self.weigh(order, left, pool.len() as u32);
            }
            let Some(entry) = self.choose(order, random) else { return };
            let rule = &self.tables.rules[entry as usize];
            let Some(first) = self.take_cell(pool, rule.spot, order, random) else { return };
            self.add(entry, first, order.room);
            left -= rule.cost.0;

            let (least, most) = (*rule.group.start() as i32, *rule.group.end() as i32);
            for _ in 1..if most > 1 { random.between(least, most) } else { 1 } {
                let is_allowed =
                    left >= rule.cost.0 && self.counts[entry as usize] < *rule.counts.end();
                let nearest = (0..pool.len()).min_by_key(|&index| pool[index].steps_to(first));
                let Some(nearest) = nearest.filter(|_| is_allowed) else { break };
                self.add(entry, pool.swap_remove(nearest), order.room);
                left -= rule.cost.0;
            }
        }
    }

    /// Any cell, or the one that suits `spot` best.
    pub fn take_cell(
        &self,
        pool: &mut Vec<Cell>,
        spot: Spot,
        order: &Order,
        random: &mut Random,
    ) -> Option<Cell> {
        /// Enough to find a good cell, without slowing down in a huge room.
        const LOOKED_AT: usize = 1024;
        let Some(room) = order.room.filter(|_| spot != Spot::Anywhere) else {
            return random.take(pool);
        };
        // Enemies and traps never touch a wall.
        let reach = if matches!(order.kind, SpawnKind::Enemy | SpawnKind::Trap) { 2 } else { 1 };
        let walled_axes = |cell: Cell| {
            let is_wall = |way: Cell| !self.map.kind(cell + way.times(reach)).is_walkable();
            let axes = [Cell::RIGHT, Cell::DOWN].into_iter();
            axes.filter(|&way| is_wall(way) || is_wall(way.times(-1))).count() as i32
        };
        let misfit = |&index: &usize| match spot {
            Spot::Center => pool[index].steps_to(room.center),
            Spot::Corner => 2 - walled_axes(pool[index]),
            _ => i32::from(walled_axes(pool[index]) == 0),
        };
        let first = random.below(pool.len() as u32) as usize;
        let best = (first..pool.len()).chain(0..first).take(LOOKED_AT).min_by_key(misfit)?;
        Some(pool.swap_remove(best))
    }

    fn weigh(&mut self, order: &Order, budget: i64, space: u32) {
        let entries = order.deck.entries.clone();
        let is_usual = !order.deck.is_depleting && !order.deck.names_roles && !order.is_kept_safe();
        let key = is_usual.then_some((entries.start, entries.end, order.luck));
        let (weights, known) = &mut self.weights[order.kind as usize];
        if std::mem::replace(known, key) == key && is_usual {
            return;
        }
        let rules = self.tables.rules[entries.clone()].iter().zip(&self.counts[entries]);
        weights.refill(rules.map(|(rule, &count)| {
            let least = *rule.group.start();
            let is_possible = rule.cost.0 * i64::from(least) <= budget
                && least <= space
                && count.saturating_add(least) <= *rule.counts.end()
                && order.admits(rule);
            let odds = (1000 + order.luck * rule.rarity / 1000).max(125) as u64;
            if is_possible { (rule.weight * odds).div_ceil(1000) } else { 0 }
        }));
    }

    fn choose(&self, order: &Order, random: &mut Random) -> Option<u32> {
        let weights = &self.weights[order.kind as usize].0;
        (!weights.are_all_zero())
            .then(|| (order.deck.entries.start + weights.choose(random.word())) as u32)
    }
}
