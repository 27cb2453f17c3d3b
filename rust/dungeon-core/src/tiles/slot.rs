//! Which layer each tile goes to, and which variant a prop gets. The node and the program both go by this.

use super::{LIQUID_ID, Look, Part, Prop, PropKind, Variation};
use crate::dungeon::Dungeon;
use crate::grid::Cell;
use crate::spawns::SpawnKind;

/// In drawing order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    Floor,
    Wall,
    Decor,
    Items,
    Icons,
    /// Invisible occluders, for a dark level whose walls have none.
    Shadows,
}

impl Slot {
    pub const ALL: [Self; 6] =
        [Self::Floor, Self::Wall, Self::Decor, Self::Items, Self::Icons, Self::Shadows];
    pub const ASSIGNABLE: [Self; 3] = [Self::Floor, Self::Wall, Self::Decor];

    /// The name of the generator's own layer.
    pub fn role(self) -> &'static str {
        ["Floor", "Walls", "Decor", "Items", "Icons", "Shadows"][self as usize]
    }

    pub fn from_role(role: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|slot| slot.role() == role)
    }

    pub fn is_terrain(self) -> bool {
        matches!(self, Self::Floor | Self::Wall)
    }
}

impl Part {
    pub fn slot(self) -> Slot {
        if self.is_on_wall_layer() { Slot::Wall } else { Slot::Floor }
    }
}

impl Prop {
    /// The index of its table entry, if it has one.
    pub fn entry(self, dungeon: &Dungeon) -> Option<usize> {
        let PropKind::Spawn(index) = self.kind else { return None };
        Some(dungeon.spawns.list[index as usize].entry as usize)
    }

    pub fn slot(self, dungeon: &Dungeon) -> Slot {
        let is_decor = |entry: usize| dungeon.spawns.entries[entry].kind == SpawnKind::Decor;
        if self.kind == PropKind::Surface || self.entry(dungeon).is_some_and(is_decor) {
            Slot::Decor
        } else {
            Slot::Items
        }
    }

    /// The first and last cell of the thing that it is a part of.
    pub fn ends(self, dungeon: &Dungeon) -> (Cell, Cell) {
        let PropKind::Door(door) = self.kind else { return (self.cell, self.cell) };
        let cells = &dungeon.map.doors[door as usize].cells;
        (cells[0], cells[cells.len() - 1])
    }

    /// All cells of a door get the same variant.
    pub fn variant<'a, T>(self, variants: &'a [T], variation: Variation, of: &Dungeon) -> &'a T {
        &variants[variation.pick(self.ends(of).0, variants.len())]
    }
}

impl Look {
    /// Notes the props that change how terrain is painted.
    pub fn allow_for_props(&mut self, has_prop: impl Fn(&str) -> bool) {
        self.has_liquid_prop = has_prop(LIQUID_ID);
        self.has_bridge_prop = has_prop("bridge/horizontal") && has_prop("bridge/vertical");
    }
}
