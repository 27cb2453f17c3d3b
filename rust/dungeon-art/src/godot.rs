//! Writes a skin as Godot text resources, in the form that Godot 4.4 and later read.

use crate::{FRAME_MILLISECONDS, Image, Pattern, Role, Skin, TILE_SIZE, Terrain, Tile};

pub(crate) const TEXTURE_FILE: &str = "tiles.png";
pub(crate) const TILE_SET_FILE: &str = "tile_set.tres";
pub(crate) const SKIN_FILE: &str = "skin.tres";
pub(crate) const ICONS_FILE: &str = "icons.tres";

/// The props that block bodies over their whole cell.
const SOLID_KINDS: [&str; 3] = ["lock", "closed", "shortcut"];
/// With those, the props that are drawn over a user's tiles. Doorways and decor only look right on their own walls.
const ICON_KINDS: [&str; 7] = ["player", "stairs", "chest", "loot", "enemy", "key", "trap"];

/// Godot's names for [`Pattern::NEIGHBORS`].
const PEERING_BITS: [&str; 8] = [
    "right_side",
    "bottom_right_corner",
    "bottom_side",
    "bottom_left_corner",
    "left_side",
    "top_left_corner",
    "top_side",
    "top_right_corner",
];

const MATCH_CORNERS_AND_SIDES: u8 = 0;
const MATCH_SIDES: u8 = 2;
/// The cull mode with which only an occluder's far sides cast a shadow.
const LIGHTS_THE_WALL: u8 = 2;

/// Each terrain's name and colour in the editor.
const TERRAINS: [(Terrain, &str, &str); 4] = [
    (Terrain::Floor, "Floor", "0.9, 0.7, 0.3"),
    (Terrain::Wall, "Wall", "0.3, 0.5, 0.9"),
    (Terrain::Liquid, "Liquid", "0.2, 0.8, 0.7"),
    (Terrain::WallFace, "Wall Face", "0.7, 0.4, 0.9"),
];

/// Each tile with its edge pixels repeated around it, against seams.
///
/// Godot would add these itself, but waits for the main thread to do so. A game that loads a skin while
/// `generate_async()` is loading it on a thread would then freeze.
pub(crate) fn texture(atlas: &Image) -> Image {
    const STEP: i32 = TILE_SIZE + 2;
    let source = |at: i32| at / STEP * TILE_SIZE + (at % STEP - 1).clamp(0, TILE_SIZE - 1);
    let [width, height] = [atlas.width(), atlas.height()].map(|side| side / TILE_SIZE * STEP);
    Image::from_fn(width, height, |x, y| atlas.pixel(source(x), source(y)))
}

/// Users' scenes refer to a file by this, so it must be the same in every release. Godot's own are random; any
/// word of up to twelve letters from `b` to `y` is one.
fn uid(skin: &Skin, file: &str) -> String {
    let letters =
        |name: &str| name.chars().filter(|it| ('b'..='y').contains(it)).take(4).collect::<String>();
    format!("uid://dgen{}{}", letters(skin.theme), letters(file))
}

fn atlas_properties() -> String {
    format!(
        r#"texture = ExtResource("1")
margins = Vector2i(1, 1)
separation = Vector2i(2, 2)
texture_region_size = Vector2i({TILE_SIZE}, {TILE_SIZE})
use_texture_padding = false
"#
    )
}

pub(crate) fn tile_set(skin: &Skin) -> String {
    let uid = uid(skin, TILE_SET_FILE);
    let (square, atlas) = (cell_square(), atlas_properties());
    let tiles: String = skin.tiles.iter().map(tile_properties).collect();
    let terrains: String = TERRAINS.iter().map(terrain_declaration).collect();
    format!(
        r#"[gd_resource type="TileSet" format=3 uid="{uid}"]

[ext_resource type="Texture2D" path="{TEXTURE_FILE}" id="1"]

[sub_resource type="OccluderPolygon2D" id="occluder"]
cull_mode = {LIGHTS_THE_WALL}
polygon = {square}

[sub_resource type="TileSetAtlasSource" id="atlas"]
{atlas}{tiles}
[resource]
tile_size = Vector2i({TILE_SIZE}, {TILE_SIZE})
occlusion_layer_0/light_mask = 1
physics_layer_0/collision_layer = 1
terrain_set_0/mode = {MATCH_CORNERS_AND_SIDES}
terrain_set_1/mode = {MATCH_SIDES}
{terrains}sources/0 = SubResource("atlas")
"#
    )
}

/// A skin of only the icons, which loads in a fraction of the time.
pub(crate) fn icons(skin: &Skin) -> String {
    let uid = uid(skin, ICONS_FILE);
    let is_icon = |tile: &&Tile| is_of(tile, &SOLID_KINDS) || is_of(tile, &ICON_KINDS);
    let tiles: String = skin.tiles.iter().filter(is_icon).map(tile_properties).collect();
    let (props, references) = props(skin.tiles.iter().filter(is_icon));
    let atlas = atlas_properties();
    format!(
        r#"[gd_resource type="DungeonSkin" format=3 uid="{uid}"]

[ext_resource type="Texture2D" path="{TEXTURE_FILE}" id="1"]

[sub_resource type="TileSetAtlasSource" id="atlas"]
{atlas}{tiles}
[sub_resource type="TileSet" id="tile_set"]
tile_size = Vector2i({TILE_SIZE}, {TILE_SIZE})
physics_layer_0/collision_layer = 1
sources/0 = SubResource("atlas")

{props}[resource]
tile_set = SubResource("tile_set")
props = Array[DungeonProp]([{references}])
"#
    )
}

fn is_of(tile: &Tile, kinds: &[&str]) -> bool {
    matches!(tile.role, Role::Prop { id, .. } if kinds.iter().any(|kind| id.starts_with(kind)))
}

/// Their declarations, and the references to them.
fn props<'a>(tiles: impl Iterator<Item = &'a Tile>) -> (String, String) {
    let mut props = String::new();
    let mut references = Vec::new();
    for &Tile { column, row, role } in tiles {
        let Role::Prop { id, .. } = role else { continue };
        // Named by place, so that adding a prop renames no other.
        let name = format!("prop_{column}_{row}");
        props += &format!(
            r#"[sub_resource type="DungeonProp" id="{name}"]
resource_name = "{id}"
id = "{id}"
atlas_coords = Vector2i({column}, {row})

"#
        );
        references.push(format!(r#"SubResource("{name}")"#));
    }
    (props, references.join(", "))
}

pub(crate) fn dungeon_skin(skin: &Skin) -> String {
    let uid = uid(skin, SKIN_FILE);
    let (props, references) = props(skin.tiles.iter());
    let (floor_set, floor) = Terrain::Floor.set_and_number();
    let (wall_set, wall) = Terrain::Wall.set_and_number();
    format!(
        r#"[gd_resource type="DungeonSkin" format=3 uid="{uid}"]

[ext_resource type="TileSet" path="{TILE_SET_FILE}" id="1"]

{props}[resource]
tile_set = ExtResource("1")
floor_terrain_set = {floor_set}
floor_terrain = {floor}
wall_terrain_set = {wall_set}
wall_terrain = {wall}
props = Array[DungeonProp]([{references}])
"#
    )
}

fn terrain_declaration(&(terrain, name, color): &(Terrain, &str, &str)) -> String {
    let (set, number) = terrain.set_and_number();
    let key = format!("terrain_set_{set}/terrain_{number}");
    format!("{key}/name = \"{name}\"\n{key}/color = Color({color}, 1)\n")
}

fn tile_properties(tile: &Tile) -> String {
    let mut properties = match tile.role {
        Role::Terrain { terrain, pattern, weight } => terrain_properties(terrain, pattern, weight),
        Role::Prop { frames, .. } => prop_properties(frames),
    };
    properties.extend(is_of(tile, &SOLID_KINDS).then(collision));
    properties.iter().map(|line| format!("{}:{}/{line}\n", tile.column, tile.row)).collect()
}

fn terrain_properties(terrain: Terrain, pattern: Pattern, weight: u32) -> Vec<String> {
    let (set, number) = terrain.set_and_number();
    let mut lines = vec![
        "0 = 0".to_owned(),
        format!("0/terrain_set = {set}"),
        format!("0/terrain = {number}"),
        format!("0/probability = {weight}.0"),
    ];
    if terrain == Terrain::Wall {
        lines.push(r#"0/occlusion_layer_0/polygon_0/polygon = SubResource("occluder")"#.to_owned());
    }
    if terrain != Terrain::Floor {
        lines.push(collision());
    }
    for (bit, (dx, dy)) in PEERING_BITS.iter().zip(Pattern::NEIGHBORS) {
        if pattern.joins(dx, dy) {
            lines.push(format!("0/terrains_peering_bit/{bit} = {number}"));
        }
    }
    lines
}

fn prop_properties(frames: i32) -> Vec<String> {
    let mut lines = Vec::new();
    if frames > 1 {
        // Random start times, so that torches do not flicker in step.
        lines.push("animation_mode = 1".to_owned());
        let seconds = format!("{}.{:03}", FRAME_MILLISECONDS / 1000, FRAME_MILLISECONDS % 1000);
        lines.extend((0..frames).map(|n| format!("animation_frame_{n}/duration = {seconds}")));
    }
    lines.push("0 = 0".to_owned());
    lines
}

fn collision() -> String {
    format!("0/physics_layer_0/polygon_0/points = {}", cell_square())
}

fn cell_square() -> String {
    let half = TILE_SIZE / 2;
    format!(
        "PackedVector2Array(-{half}, -{half}, {half}, -{half}, {half}, {half}, -{half}, {half})"
    )
}

impl Tile {
    /// Whether it blocks bodies over its whole cell.
    pub fn is_solid(&self) -> bool {
        let is_barrier =
            matches!(self.role, Role::Terrain { terrain, .. } if terrain != Terrain::Floor);
        is_barrier || is_of(self, &SOLID_KINDS)
    }
}
