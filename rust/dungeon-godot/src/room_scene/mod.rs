//! Reads an ordinary scene as a hand-made room.

mod doors;
mod markers;

use crate::art::{TileGrid, grid, tile_at, wall_tiles};
use crate::convert;
use crate::resources::template_spawn;
use crate::stage::transform_within;
use dungeon_core::grid::Grid;
use dungeon_core::settings::{Template, TemplateSpawn};
use dungeon_core::templates::MAX_TEMPLATE_SIDE;
use dungeon_core::tiles::Look;
use dungeon_core::{Cell, Rect, SettingsError};
use godot::classes::tile_set::TileShape;
use godot::classes::{TileMapLayer, TileSet};
use godot::prelude::*;
use markers::{DungeonDoorMarker, DungeonSpawnMarker};
use std::collections::{BTreeMap, BTreeSet};

/// Cells are counted from the top left of the room's floor.
pub struct RoomScene {
    pub scene: Gd<PackedScene>,
    /// That of the layer with the most floor.
    pub tile_set: Gd<TileSet>,
    pub floor: Grid<bool>,
    /// The middle of the floor's bounds, in the coordinates of the scene's root.
    pub center: Vector2,
    /// Each layer's path, and what to add to its coordinates.
    pub layers: Vec<(NodePath, Cell)>,
    /// Solid tiles that stand on the floor rather than bound it.
    pub furniture: Vec<Cell>,
    /// Gaps that were left in the wall for doors.
    pub gaps: BTreeSet<Cell>,
    doors: Vec<String>,
    spawns: Vec<TemplateSpawn>,
}

/// What the tiles of one cell amount to. Where layers differ, the later one in this list counts.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Content {
    Floor,
    /// Solid, and of no terrain.
    Object,
    Wall,
}

fn fault(value: impl std::fmt::Display, allowed: &str) -> SettingsError {
    SettingsError::new("scene", value, allowed)
}

impl RoomScene {
    pub fn read(scene: &Gd<PackedScene>) -> Result<Self, SettingsError> {
        let root = scene.can_instantiate().then(|| scene.instantiate()).flatten();
        let root = root.ok_or_else(|| fault("missing or empty", "a scene with a TileMapLayer"))?;
        let reading = match root.clone().try_cast() {
            Ok(root) => Self::read_instance(scene, &root),
            Err(root) => {
                Err(fault(format!("a {}", root.get_class()), "a scene whose root is a Node2D"))
            }
        };
        root.free();
        reading
    }

    /// Fills in the template's shape, and adds the marked doors and spawns.
    pub fn describe(&self, template: &mut Template) -> Result<(), SettingsError> {
        let TileGrid { size, shape, .. } = grid(&self.tile_set);
        let can_mirror = shape == TileShape::SQUARE;
        for (key, is_on, is_possible) in [
            ("mirror", template.mirror, can_mirror),
            ("rotate", template.rotate, can_mirror && size.x == size.y),
        ] {
            if is_on && !is_possible {
                return Err(SettingsError::new(
                    key,
                    true,
                    "false for a scene whose tiles are not square",
                ));
            }
        }
        let rows = self.floor.rows().map(|row| {
            row.iter().map(|&is_floor| if is_floor { '.' } else { '#' }).collect::<String>()
        });
        template.drawing = rows.collect::<Vec<_>>().join("\n");
        template.doors.extend_from_slice(&self.doors);
        template.spawns.extend_from_slice(&self.spawns);
        Ok(())
    }

    fn read_instance(scene: &Gd<PackedScene>, root: &Gd<Node2D>) -> Result<Self, SettingsError> {
        let is_painted = |layer: &Gd<TileMapLayer>| {
            layer.get_tile_set().is_some() && layer.is_enabled() && layer.get_used_rect().has_area()
        };
        let layers: Vec<Gd<TileMapLayer>> = nodes_of(root).into_iter().filter(is_painted).collect();
        let main = layers.iter().rev().max_by_key(|layer| layer.get_used_cells().len());
        let (main, tile_set) = main
            .and_then(|main| Some((main, main.get_tile_set()?)))
            .ok_or_else(|| fault("without tiles", "a scene with a painted TileMapLayer"))?;
        let to_root = transform_within(main, root);
        // A marker on the line between two cells counts for the first.
        let cell_at = |position: Vector2| {
            convert::cell(main.local_to_map(position - to_root.origin - Vector2::splat(0.01)))
        };
        let cell_of = |node: Gd<Node2D>| cell_at(transform_within(&node, root).origin);

        let (mut contents, mut offsets) = (BTreeMap::new(), Vec::new());
        for layer in &layers {
            let transform = transform_within(layer, root);
            let offset = cell_at(transform * layer.map_to_local(Vector2i::ZERO));
            let is_in_line = |cell| {
                (transform * layer.map_to_local(cell))
                    .distance_to(to_root.origin + main.map_to_local(cell + convert::vector(offset)))
                    < 0.01
            };
            if ![Vector2i::ZERO, Vector2i::RIGHT, Vector2i::DOWN].into_iter().all(is_in_line) {
                let allowed = "one whose layers share a tile size, and are moved only by whole cells, not turned or scaled";
                return Err(fault(
                    format!("one whose layer \"{}\" is off the grid", layer.get_name()),
                    allowed,
                ));
            }
            add_contents(layer, offset, &mut contents).map_err(|cause| {
                fault(format!("unreadable ({cause})"), "painted with a usable TileSet")
            })?;
            offsets.push(offset);
        }

        let mut floor_cells: BTreeSet<Cell> =
            contents.iter().filter(|each| *each.1 == Content::Floor).map(|each| *each.0).collect();
        let painted_floor = floor_cells.clone();
        let door_markers: Vec<_> = (nodes_of::<DungeonDoorMarker>(root).into_iter())
            .map(|marker| (cell_of(marker.clone().upcast()), marker))
            .map(|(cell, marker)| {
                (
                    doors::close_gap(&mut floor_cells, cell)
                        .unwrap_or((cell, marker.bind().width.clamp(1, MAX_TEMPLATE_SIDE))),
                    marker.clone(),
                )
            })
            .collect();

        let bounds = floor_cells.iter().map(|&cell| Rect::square(cell, 1)).reduce(Rect::hull);
        let bounds = bounds.ok_or_else(|| {
            fault("without floor", "one with tiles that have no collision and are not wall")
        })?;
        if bounds.width().max(bounds.height()) > MAX_TEMPLATE_SIDE {
            let allowed =
                format!("at most {MAX_TEMPLATE_SIDE}x{MAX_TEMPLATE_SIDE}; look for stray tiles");
            return Err(fault(
                format!("{}x{} cells of floor", bounds.width(), bounds.height()),
                &allowed,
            ));
        }
        let origin = bounds.top_left();
        let mut floor = Grid::new(bounds.width(), bounds.height(), false);
        floor_cells.iter().for_each(|&cell| floor[cell - origin] = true);

        let doors = door_markers.iter().map(|((cell, width), marker)| {
            let door = doors::door_at(
                &floor,
                *cell - origin,
                *width,
                &marker.bind().door_type.to_string(),
            );
            let misplaced = || {
                SettingsError::new(
                    format!("the door marker \"{}\"", marker.get_name()),
                    format!("at {cell}"),
                    "on an outer wall, away from its corners",
                )
            };
            door.map(|door| door.to_string()).ok_or_else(misplaced)
        });
        let spawns = nodes_of::<DungeonSpawnMarker>(root).into_iter().map(|marker| {
            let (cell, marker) = (cell_of(marker.clone().upcast()) - origin, marker.bind());
            template_spawn(&marker.kind, &marker.id, cell)
        });
        let is_enclosed = |cell: Cell| {
            bounds.contains(cell)
                && Cell::RING.iter().all(|&offset| contents.contains_key(&(cell + offset)))
        };
        let furniture = contents
            .iter()
            .filter(|&(&cell, &content)| content == Content::Object && is_enclosed(cell));
        let corners = [origin, Cell::new(bounds.right - 1, bounds.bottom - 1)]
            .map(|cell| main.map_to_local(convert::vector(cell)));
        Ok(Self {
            doors: doors.collect::<Result<_, _>>()?,
            spawns: spawns.collect::<Result<_, _>>()?,
            scene: scene.clone(),
            tile_set,
            center: to_root.origin + corners[0].lerp(corners[1], 0.5),
            layers: layers
                .iter()
                .zip(offsets)
                .map(|(layer, offset)| (root.get_path_to(layer), offset - origin))
                .collect(),
            furniture: furniture.map(|(&cell, _)| cell - origin).collect(),
            gaps: painted_floor.difference(&floor_cells).map(|&cell| cell - origin).collect(),
            floor,
        })
    }
}

fn add_contents(
    layer: &Gd<TileMapLayer>,
    offset: Cell,
    contents: &mut BTreeMap<Cell, Content>,
) -> crate::Outcome<()> {
    let Some(tile_set) = layer.get_tile_set() else { return Ok(()) };
    let walls = wall_tiles(&tile_set, &Look::default())?;
    // The way to mark walls in a TileSet that has neither collision nor telling terrain names.
    let is_wall_layer =
        ["wall", "walls"].contains(&layer.get_name().to_string().to_lowercase().as_str());
    for coords in layer.get_used_cells().iter_shared() {
        let has_terrain =
            || layer.get_cell_tile_data(coords).is_some_and(|data| data.get_terrain_set() >= 0);
        let content = match tile_at(layer, coords).is_some_and(|tile| walls.contains(&tile)) {
            _ if is_wall_layer => Content::Wall,
            true if has_terrain() => Content::Wall,
            true => Content::Object,
            false => Content::Floor,
        };
        let held = contents.entry(convert::cell(coords) + offset).or_insert(content);
        *held = if content > *held { content } else { *held };
    }
    Ok(())
}

/// In the order of the tree, the root included.
fn nodes_of<T: Inherits<Node>>(root: &Gd<Node2D>) -> Vec<Gd<T>> {
    let descendants = root.find_children_ex("*").owned(false).done();
    [root.clone().upcast()]
        .into_iter()
        .chain(descendants.iter_shared())
        .filter_map(|node| node.try_cast().ok())
        .collect()
}
