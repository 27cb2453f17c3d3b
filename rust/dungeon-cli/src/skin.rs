//! Paints with a bundled skin, as a node with no skin of its own does.

use dungeon_art::{FRAME_MILLISECONDS, Pattern, Role, TILE_SIZE, Terrain};
use dungeon_core::settings::Theme;
use dungeon_core::tiles::{
    Collision, EMPTY, Geometry, Look, PART_COUNT, Painter, Part, Pick, Props, Slot, TerrainMode,
    TerrainSet, Tile, TileId, TileSetModel, Variation, fallback_ids,
};
use dungeon_core::{Cell, Dungeon};
use dungeon_formats::picture::Picture;
use dungeon_formats::tile_map::{Lattice, Orientation, Sheet, TileDetails, TileMap};
use std::collections::BTreeMap;

pub const LATTICE: Lattice =
    Lattice { orientation: Orientation::Orthogonal, tile_size: Cell::new(TILE_SIZE, TILE_SIZE) };

const TERRAINS: [(Part, Terrain); PART_COUNT] = [
    (Part::Floor, Terrain::Floor),
    (Part::Wall, Terrain::Wall),
    (Part::Liquid, Terrain::Liquid),
    (Part::Face, Terrain::WallFace),
];

pub struct Skin {
    art: dungeon_art::Skin,
    picture: Picture,
    painter: Painter,
    props: BTreeMap<&'static str, Vec<TileId>>,
}

impl Skin {
    pub fn of(theme: Theme) -> Self {
        let art = dungeon_art::skin(theme.name()).expect("every theme has a skin");
        let size = Cell::new(art.atlas.width(), art.atlas.height());
        let picture = Picture::from_fn(size, |at| art.atlas.pixel(at.x, at.y).0);
        let mut props: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for tile in &art.tiles {
            if let Role::Prop { id, .. } = tile.role {
                props.entry(id).or_default().push(tile_id(tile));
            }
        }
        let mut look = Look::default();
        look.allow_for_props(|id| fallback_ids(id).any(|id| props.contains_key(id)));
        for (part, terrain) in TERRAINS {
            let ((set, number), look) = (terrain.set_and_number(), &mut look.parts[part as usize]);
            (look.terrain_set, look.terrain) =
                (Pick::Index(set.into()), Pick::Index(number.into()));
        }
        let painter = Painter::new([&model(&art); PART_COUNT], &look);
        Self { painter: painter.expect("the bundled skins are complete"), art, picture, props }
    }

    pub fn paint(&self, dungeon: &Dungeon) -> TileMap {
        let mut map = TileMap::new(LATTICE, dungeon.map.cells.bounds());
        let first_tile = map.add_sheet(self.sheet());
        // The skin needs no layer of icons or shadows.
        for slot in &Slot::ALL[..Slot::Icons as usize] {
            map.add_layer(slot.role());
        }
        let mut put = |slot: Slot, cell, tile: TileId| {
            map.put(slot as usize, cell, first_tile.nth(self.number(tile)));
        };
        for &part in Part::ALL {
            self.painter.paint(dungeon, part, |cell, tile| put(part.slot(), cell, tile));
        }
        let (props, variation) = (Props::of(dungeon), Variation::of(dungeon));
        let find = |id: &String| fallback_ids(id).find_map(|id| self.props.get(id));
        let variants: Vec<_> = props.ids.names.iter().map(find).collect();
        for prop in props.list {
            if let Some(variants) = variants[prop.id as usize] {
                put(
                    props.ids.slot(prop.id),
                    prop.cell,
                    *prop.variant(variants, variation, dungeon),
                );
            }
        }
        map
    }

    fn sheet(&self) -> Sheet {
        let side = f64::from(TILE_SIZE);
        let details = self.art.tiles.iter().filter_map(|tile| {
            let (number, mut details) = (self.number(tile_id(tile)), TileDetails::default());
            match tile.role {
                Role::Prop { frames: frames @ 2.., .. } => {
                    let numbers = number..number + frames as u32;
                    details.frames = numbers.map(|frame| (frame, FRAME_MILLISECONDS)).collect();
                }
                _ if tile.is_solid() => {
                    details.collision = vec![vec![[0.0; 2], [side, 0.0], [side; 2], [0.0, side]]];
                }
                _ => return None,
            }
            Some((number, details))
        });
        Sheet {
            name: self.art.theme.into(),
            picture: self.picture.clone(),
            tile_size: LATTICE.tile_size,
            offset: Cell::default(),
            details: details.collect(),
        }
    }

    fn number(&self, tile: TileId) -> u32 {
        u32::from(tile.y) * (self.picture.size().x / TILE_SIZE) as u32 + u32::from(tile.x)
    }
}

/// What the node reads from the skin's TileSet.
fn model(art: &dungeon_art::Skin) -> TileSetModel {
    let geometry = Geometry::square();
    let mut terrain_sets = [TerrainMode::CornersAndSides, TerrainMode::Sides]
        .map(|mode| TerrainSet { mode, names: Vec::new() });
    for (part, terrain) in TERRAINS {
        terrain_sets[usize::from(terrain.set_and_number().0)].names.push(part.name().into());
    }
    let tiles = art.tiles.iter().filter_map(|tile| {
        let Role::Terrain { terrain, pattern, weight } = tile.role else { return None };
        let (set, number) = terrain.set_and_number();
        let mut bits = [EMPTY; 16];
        for (&bit, (x, y)) in geometry.shape.ring().iter().zip(Pattern::NEIGHBORS) {
            bits[bit] = if pattern.joins(x, y) { number.into() } else { EMPTY };
        }
        Some(Tile {
            id: tile_id(tile),
            terrain_set: set.into(),
            terrain: number.into(),
            bits,
            probability: weight.into(),
            collision: if tile.is_solid() { Collision::Solid } else { Collision::None },
        })
    });
    let mut tiles: Vec<_> = tiles.collect();
    tiles.sort_by_key(|tile| tile.id);
    TileSetModel { geometry, terrain_sets: terrain_sets.into(), tiles }
}

fn tile_id(tile: &dungeon_art::Tile) -> TileId {
    TileId { source: 0, x: tile.column as u16, y: tile.row as u16, alternative: 0 }
}
