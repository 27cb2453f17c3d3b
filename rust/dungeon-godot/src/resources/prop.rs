use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo};

const SUGGESTED_IDS: &str = "stairs/up,stairs/down,door,door/horizontal,door/vertical,lock,closed,shortcut,secret,chest,loot,enemy,key,trap,light,decor/torch,\
    decor/crack,decor/moss,decor/cobweb,floor/cracked,floor/mossy,liquid,bridge,plain_floor,plain_wall";

/// The tile or scene with which a `DungeonSkin` draws one kind of thing.
///
/// Several props with the same id are variants, chosen by seed and cell.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct DungeonProp {
    /// What it draws, such as `stairs/down`, `door`, `loot/gold` or `decor/torch`. A shorter id covers all longer
    /// ones: `loot` draws any loot that has no prop of its own.
    #[export]
    #[var(set)]
    pub id: GString,
    /// The id of the tile's source in the TileSet.
    #[export]
    pub source_id: i64,
    /// The tile's place in its atlas.
    #[export]
    pub atlas_coords: Vector2i,
    /// The tile's alternative, with any flip flags of `TileSetAtlasSource`.
    #[export]
    pub alternative: i64,
    /// Instanced instead of the tile. A door gets one instance, at its middle.
    #[export]
    pub scene: Option<Gd<PackedScene>>,
    base: Base<Resource>,
}

#[godot_api]
impl DungeonProp {
    // The Inspector lists resources by name.
    #[func]
    fn set_id(&mut self, id: GString) {
        self.id = id.clone();
        self.base_mut().set_name(&id);
    }
}

#[godot_api]
impl IResource for DungeonProp {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "id" {
            property.hint_info = PropertyHintInfo {
                hint: PropertyHint::ENUM_SUGGESTION,
                hint_string: SUGGESTED_IDS.into(),
            };
        }
    }
}
