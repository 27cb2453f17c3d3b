//! The layers that tiles go to. The node and the program both go by this.

use super::Part;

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
