use godot::prelude::*;

/// Marks a possible door in the scene of a `DungeonTemplate`.
///
/// Put it on the wall where the door goes, or in a gap that you left in the wall. A door that is not used stays wall.
#[derive(GodotClass)]
#[class(tool, init, base = Marker2D)]
pub struct DungeonDoorMarker {
    /// In cells, centred on the marker. A door is never narrower than `corridor_width`, and joins only doors of its own width.
    #[export(range = (1.0, 32.0))]
    #[init(val = 1)]
    pub width: i32,
    /// It joins only doors of the same type. Corridors reach only doors with none.
    #[export]
    pub door_type: GString,
}

/// Marks a spawn in the scene of a `DungeonTemplate`. It appears in every copy of the room, whatever the densities.
#[derive(GodotClass)]
#[class(tool, init, base = Marker2D)]
pub struct DungeonSpawnMarker {
    /// Which table it belongs to.
    #[var(hint = ENUM, hint_string = "loot,chest,enemy", usage_flags = [DEFAULT])]
    #[init(val = "enemy".into())]
    pub kind: GString,
    /// The id of the table entry. Empty draws one from the table.
    #[export]
    pub id: GString,
}
