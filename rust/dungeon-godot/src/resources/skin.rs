use super::DungeonProp;
use crate::convert::{self, dropdown};
use dungeon_core::tiles::{Look, Part, PartLook, Pick};
use godot::classes::TileSet;
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

pub const AUTOMATIC: i64 = -2;
pub const NONE: i64 = -1;

/// Tells a `DungeonGenerator` how to paint with your TileSet.
///
/// Anything left automatic is guessed from the terrains' names, collision and peering bits.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct DungeonSkin {
    /// The tiles to paint with. Empty uses the TileSet of the generator's layers, or else the bundled one.
    #[export]
    #[var(set)]
    pub tile_set: Option<Gd<TileSet>>,
    /// The terrain set of `floor_terrain`. -2 is automatic.
    #[export]
    #[init(val = AUTOMATIC)]
    floor_terrain_set: i64,
    /// Paints rooms, corridors and doors. -2 is automatic, and -1 leaves them unpainted.
    #[export]
    #[init(val = AUTOMATIC)]
    floor_terrain: i64,
    /// The terrain set of `wall_terrain`. -2 is automatic.
    #[export]
    #[init(val = AUTOMATIC)]
    wall_terrain_set: i64,
    /// Paints walls. -2 is automatic, and -1 leaves them unpainted.
    #[export]
    #[init(val = AUTOMATIC)]
    wall_terrain: i64,
    /// Tiles or scenes for stairs, doors, loot, enemies, decor and special floor.
    #[export]
    pub props: Array<Option<Gd<DungeonProp>>>,

    /// The terrain set of `face_terrain`. -2 is automatic.
    #[export_group(name = "Tall Walls")]
    #[export]
    #[init(val = AUTOMATIC)]
    face_terrain_set: i64,
    /// Paints the rows of wall face that `DungeonSettings.wall_face_height` adds above the floor.
    /// -2 is automatic, and -1 paints them as wall.
    #[export]
    #[init(val = AUTOMATIC)]
    face_terrain: i64,

    /// The terrain set of `liquid_terrain`. -2 is automatic.
    #[export_group(name = "Lakes")]
    #[export]
    #[init(val = AUTOMATIC)]
    liquid_terrain_set: i64,
    /// Paints the lakes of a `wet` dungeon. -2 is automatic. With none, a `liquid` prop draws them over the floor, or
    /// else they are painted as wall.
    #[export]
    #[init(val = AUTOMATIC)]
    liquid_terrain: i64,

    /// The terrain that the floor's edge tiles are drawn against. -2 detects it, and -1 is empty.
    #[export_group(name = "Overrides")]
    #[export]
    #[init(val = AUTOMATIC)]
    floor_boundary: i64,
    /// The terrain that the wall's edge tiles are drawn against. -2 detects it, and -1 is empty.
    #[export]
    #[init(val = AUTOMATIC)]
    wall_boundary: i64,
    /// Whether the tiles are a 15-tile dual-grid set, each drawn where four cells meet. -2 detects it, 0 is no and 1 is yes.
    #[export]
    #[init(val = AUTOMATIC)]
    dual_grid: i64,

    base: Base<Resource>,
}

#[godot_api]
impl IResource for DungeonSkin {
    fn on_set(&mut self, key: StringName, value: Variant) -> bool {
        convert::set_untyped_array(&mut self.base_mut(), &key, &value)
    }

    /// Shows terrains by name once the TileSet is known.
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let key = property.property_name.to_string();
        let automatic = ("Automatic".to_string(), AUTOMATIC);
        if key == "dual_grid" {
            property.hint_info = dropdown([automatic, ("No".into(), 0), ("Yes".into(), 1)]);
            return;
        }
        let Some((part, field)) =
            key.split_once('_').and_then(|(part, field)| Some((Part::from_name(part)?, field)))
        else {
            return;
        };
        let Some(tile_set) = &self.tile_set else { return };
        let set_count = tile_set.get_terrain_sets_count();
        let names_in = |set: i32| {
            let count = if set < set_count { tile_set.get_terrains_count(set) } else { 0 };
            (0..count).map(move |terrain| {
                (tile_set.get_terrain_name(set, terrain).to_string(), i64::from(terrain))
            })
        };
        let own_set = self.terrain(part).0.clamp(0, i32::MAX.into()) as i32;
        property.hint_info = match field {
            "terrain_set" => {
                property.usage |= PropertyUsageFlags::UPDATE_ALL_IF_MODIFIED;
                dropdown(
                    [automatic].into_iter().chain(
                        (0..set_count).map(|set| (format!("Terrain Set {set}"), set.into())),
                    ),
                )
            }
            "terrain" => {
                dropdown([automatic, ("None".into(), NONE)].into_iter().chain(names_in(own_set)))
            }
            _ => dropdown([automatic, ("Empty".into(), NONE)].into_iter().chain(names_in(own_set))),
        };
    }
}

#[godot_api]
impl DungeonSkin {
    #[func]
    fn set_tile_set(&mut self, tile_set: Option<Gd<TileSet>>) {
        self.tile_set = tile_set;
        self.base_mut().notify_property_list_changed();
    }
}

impl DungeonSkin {
    /// The terrain set and terrain of `part`.
    pub fn terrain(&self, part: Part) -> (i64, i64) {
        match part {
            Part::Floor => (self.floor_terrain_set, self.floor_terrain),
            Part::Wall => (self.wall_terrain_set, self.wall_terrain),
            Part::Face => (self.face_terrain_set, self.face_terrain),
            Part::Liquid => (self.liquid_terrain_set, self.liquid_terrain),
        }
    }

    /// Without plain tiles, which are among the props.
    pub fn look(&self) -> Look {
        let parts = std::array::from_fn(|index| {
            let part = Part::ALL[index];
            let (set, terrain) = self.terrain(part);
            let boundary = match part {
                Part::Floor => self.floor_boundary,
                Part::Wall => self.wall_boundary,
                _ => AUTOMATIC,
            };
            PartLook {
                terrain_set: pick(set),
                terrain: pick(terrain),
                boundary: pick(boundary),
                plain_tiles: Vec::new(),
            }
        });
        let dual_grid = (self.dual_grid != AUTOMATIC).then_some(self.dual_grid > 0);
        Look { parts, dual_grid, ..Look::default() }
    }
}

fn pick(number: i64) -> Pick {
    match number {
        AUTOMATIC => Pick::Automatic,
        NONE => Pick::None,
        index => Pick::Index(index.clamp(i32::MIN.into(), i32::MAX.into()) as i32),
    }
}
