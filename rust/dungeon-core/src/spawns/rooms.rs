//! Fills one room.

use super::SpawnKind;
use super::drawer::{Drawer, Order};
use super::pacing::Pacing;
use super::pools::Pools;
use super::tables::Deck;
use crate::map::{Role, Room};
use crate::plan::Plan;
use crate::random::{Fraction, Streams, System};
use crate::settings::{Feature, Spot};
use crate::templates::Placement;

pub(super) struct Filler<'a> {
    pub drawer: Drawer<'a>,
    pub pacing: Pacing,
    pub plan: &'a Plan,
    pub streams: Streams,
}

impl<'a> Filler<'a> {
    /// The spawns that a template itself asks for. Densities do not affect them.
    pub fn markers(&mut self, room: &'a Room, placement: Placement) {
        let markers = &self.plan.catalog.variants[placement.variant].markers;
        if markers.is_empty() {
            return;
        }
        let mut random = self.streams.open_for_room(System::Markers, room.id);
        for marker in markers {
            let order = self.order(marker.kind, room);
            let deck = &Deck { belongs_to_role: true, ..order.deck.clone() };
            let order = Order { deck, ..order };
            let mut drawn = self.drawer.draw(&order, &mut random);
            // A re-roll draws again, so that the shared stream stays in step for the other kinds.
            if self.plan.variation(marker.kind) > 0 {
                let streams = self.streams_of(marker.kind);
                let name = format!("{} {}", room.id, marker.cell);
                drawn =
                    self.drawer.draw(&order, &mut streams.open_for_name(System::Markers, &name));
            }
            if let Some(entry) = self.plan.tables.named(marker).or(drawn) {
                self.drawer.add(entry, marker.cell + placement.origin, Some(room));
            }
        }
    }

    /// None if the room has no cell for it.
    pub fn key(&mut self, room: &'a Room, lock: Option<usize>, pools: &mut Pools) -> Option<()> {
        self.drawer.add(self.plan.tables.key(lock), pools.take_middle(room)?, Some(room));
        Some(())
    }

    /// None if the room has no cell for it.
    pub fn boss(&mut self, room: &'a Room, pools: &mut Pools) -> Option<()> {
        let deck = &Deck { belongs_to_role: true, ..self.plan.tables.bosses.clone() };
        let order = Order { deck, ..self.order(SpawnKind::Enemy, room) };
        let mut random = self.streams_of(SpawnKind::Enemy).open(System::Boss);
        if let Some(entry) = self.drawer.draw(&order, &mut random) {
            self.drawer.add(entry, pools.take_middle(room)?, Some(room));
        }
        Some(())
    }

    pub fn at_random(&mut self, room: &'a Room, pools: &mut Pools) {
        self.loot(room, pools);
        self.chest(room, pools);
        self.enemies(room, pools);
        self.traps(room, pools);
    }

    fn loot(&mut self, room: &'a Room, pools: &mut Pools) {
        let density = self.plan.settings.loot_density;
        if density > 0.0 {
            let usual = Fraction::new(density).times(room.area).floor().max(1);
            let is_rich = matches!(room.role, Role::Treasure | Role::Secret);
            let mut random = self.streams_of(SpawnKind::Loot).open_for_room(System::Loot, room.id);
            let order = self.order(SpawnKind::Loot, room);
            self.drawer.spend(&order, usual << u8::from(is_rich), &mut pools.loot, &mut random);
        }
    }

    fn chest(&mut self, room: &'a Room, pools: &mut Pools) {
        let Some(&corner) = pools.chests.first() else { return };
        let mut random = self.streams_of(SpawnKind::Chest).open_for_room(System::Chests, room.id);
        if random.chance(Fraction::new(self.plan.settings.chest_probability))
            && let Some(entry) = self.drawer.draw(&self.order(SpawnKind::Chest, room), &mut random)
        {
            let wants_middle = self.plan.tables.rules[entry as usize].spot == Spot::Center;
            let middle = wants_middle.then(|| pools.take_open_middle(self.drawer.map, self.plan));
            self.drawer.add(entry, middle.flatten().unwrap_or(corner), Some(room));
        }
    }

    fn enemies(&mut self, room: &'a Room, pools: &mut Pools) {
        if !pools.enemies.is_empty() {
            let mut random =
                self.streams_of(SpawnKind::Enemy).open_for_room(System::Enemies, room.id);
            let budget = self.pacing.enemy_budget(room, &mut random);
            let order = self.order(SpawnKind::Enemy, room);
            self.drawer.spend(&order, budget, &mut pools.enemies, &mut random);
        }
    }

    fn traps(&mut self, room: &'a Room, pools: &mut Pools) {
        if !pools.traps.is_empty() && self.plan.settings.has(Feature::Trapped) {
            let mut random = self.streams_of(SpawnKind::Trap).open_for_room(System::Traps, room.id);
            let chance = Fraction::new(self.plan.settings.trap_chance);
            let budget = random.round(chance.times(pools.traps.len() as i32));
            let order = self.order(SpawnKind::Trap, room);
            self.drawer.spend(&order, budget, &mut pools.traps, &mut random);
        }
    }

    fn streams_of(&self, kind: SpawnKind) -> Streams {
        self.streams.varied(self.plan.variation(kind))
    }

    fn order(&self, kind: SpawnKind, room: &'a Room) -> Order<'a> {
        let is_reward = matches!(kind, SpawnKind::Loot | SpawnKind::Chest);
        self.drawer.order(kind, Some(room), if is_reward { self.pacing.luck(room) } else { 0 })
    }
}
