use super::brush::Brush;
use super::choice::{Look, Pick, Source, choose_sources, is_drawn_for_dual_grid};
use super::patterns::Patterns;
use super::{
    EMPTY, Geometry, PART_COUNT, Part, Terrain, TerrainMode, TileError, TileId, TileSetModel,
    Variation,
};
use crate::dungeon::Dungeon;
use crate::grid::{Cell, Grid};
use crate::map::CellKind;
use crate::settings::Settings;

/// TileSets and a skin's choices, compiled once for any number of dungeons.
pub struct Painter {
    pub geometry: Geometry,
    /// Tiles sit where four cells meet: layer cell (x, y) is the top left corner of dungeon cell (x, y).
    pub is_dual_grid: bool,
    brushes: [Option<Brush>; PART_COUNT],
}

/// A pattern that a dungeon needs and its terrain lacks.
#[derive(Clone, Debug, PartialEq)]
pub struct Gap {
    pub part: Part,
    pub terrain: Terrain,
    /// One bit for each `CellNeighbor` that should hold the terrain.
    pub pattern: u16,
    /// What the other bits should hold.
    pub boundary: i32,
    pub cell_count: u32,
    pub first_cell: Cell,
    pub substitute: TileId,
}

/// One bit for each [`Part`], and one for rock.
type Kinds = u8;
const ROCK: Kinds = 1 << PART_COUNT;

fn kind(part: Part) -> Kinds {
    1 << part as usize
}

impl Painter {
    /// `models` holds the TileSet of each part's layer; parts that share a TileSet share a reference.
    pub fn new(models: [&TileSetModel; PART_COUNT], look: &Look) -> Result<Self, TileError> {
        let geometry = models[0].geometry.clone();
        if models.iter().any(|model| model.geometry != geometry) {
            return Err(TileError("the TileSets of floor_layer and wall_layer must have the same tile shape and layout".into()));
        }
        let sources = choose_sources(models, look)?;
        if sources[..=Part::Wall as usize].iter().all(|source| *source == Source::Nothing) {
            return Err(TileError(
                "there is nothing to paint floor or wall with; add tiles to the TileSet, or choose a terrain that has some".into(),
            ));
        }
        let mut terrains = sources
            .iter()
            .zip(models)
            .filter_map(|(source, model)| Some((model, source.terrain()?)));
        let is_dual_grid = look.dual_grid.unwrap_or_else(|| {
            terrains.any(|(model, terrain)| is_drawn_for_dual_grid(model, terrain))
        });

        let mut painter = Self { geometry, is_dual_grid, brushes: Default::default() };
        // Walls go first, so that the floor can see what they are drawn against.
        for &part in Part::ALL.iter().rev() {
            let model = models[part as usize];
            let partner = if part == Part::Floor { Part::Wall } else { Part::Floor } as usize;
            let partner =
                sources[partner].terrain().filter(|_| std::ptr::eq(model, models[partner]));
            painter.brushes[part as usize] = match &sources[part as usize] {
                Source::Nothing => None,
                Source::Tiles(tiles) => Some(Brush::plain(model, tiles)),
                Source::Terrain(terrain) => {
                    Some(painter.compile(model, *terrain, part, partner, look)?)
                }
            };
        }
        Ok(painter)
    }

    /// Calls `put` with the layer cell and tile of every cell of `part`.
    pub fn paint(&self, dungeon: &Dungeon, part: Part, mut put: impl FnMut(Cell, TileId)) {
        let Some(brush) = &self.brushes[part as usize] else { return };
        let (variation, projection) = (Variation::of(dungeon), self.geometry.projection);
        self.visit(dungeon, part, |cell, neighbors| {
            put(projection.to_layer(cell), brush.tile(cell, neighbors, variation))
        });
    }

    pub fn terrain(&self, part: Part) -> Option<Terrain> {
        self.brushes[part as usize].as_ref()?.terrain
    }

    /// The most needed first.
    pub fn gaps(&self, dungeon: &Dungeon) -> Vec<Gap> {
        let mut gaps = Vec::new();
        for &part in Part::ALL {
            let Some(brush @ &Brush { terrain: Some(terrain), boundary, .. }) =
                self.brushes[part as usize].as_ref()
            else {
                continue;
            };
            let mut uses = vec![None; brush.strokes.len()];
            self.visit(dungeon, part, |cell, neighbors| {
                uses[brush.stroke_index(cell, neighbors)].get_or_insert((cell, 0)).1 += 1
            });
            gaps.extend(
                brush.strokes.iter().zip(uses).filter(|(stroke, _)| !stroke.is_exact).filter_map(
                    |(stroke, used)| {
                        let (first_cell, cell_count) = used?;
                        Some(Gap {
                            part,
                            terrain,
                            pattern: stroke.wanted,
                            boundary,
                            cell_count,
                            first_cell,
                            substitute: stroke.tiles[0],
                        })
                    },
                ),
            );
        }
        gaps.sort_by_key(|gap| (gap.part, std::cmp::Reverse(gap.cell_count)));
        gaps
    }

    /// What to change in `settings` for these tiles to look right.
    pub fn advice(&self, settings: &Settings) -> Vec<String> {
        let needs_width = |part: Part| {
            self.brushes[part as usize].as_ref().is_some_and(|brush| !brush.draws_thin_features)
        };
        let cases = [
            (
                needs_width(Part::Wall) && settings.wall_thickness < 2,
                "The wall terrain cannot draw walls one cell thick. Set settings.wall_thickness to 2.",
            ),
            (
                needs_width(Part::Floor) && settings.corridor_width < 2,
                "The floor terrain cannot draw corridors one cell wide. Set settings.corridor_width to 2.",
            ),
            (
                settings.wall_face_height > 0 && self.brushes[Part::Face as usize].is_none(),
                "settings.wall_face_height is above 0, but no terrain paints the faces. Choose a face_terrain.",
            ),
        ];
        cases.into_iter().filter(|case| case.0).map(|case| case.1.into()).collect()
    }

    fn compile(
        &self,
        model: &TileSetModel,
        terrain: Terrain,
        part: Part,
        partner: Option<Terrain>,
        look: &Look,
    ) -> Result<Brush, TileError> {
        let refusal = |reason: &str| {
            TileError(format!("the {} terrain {} {reason}", part.name(), model.describe(terrain)))
        };
        if self.is_dual_grid && self.geometry.shape.is_six_sided() {
            return Err(refusal(
                "is for a dual grid of hexagons, which is not supported; use a terrain whose tiles fill whole cells",
            ));
        }
        if self.is_dual_grid && model.mode(terrain) != TerrainMode::Corners {
            return Err(refusal("must be in a Match Corners terrain set to paint a dual grid"));
        }
        if part != Part::Face && partner == Some(terrain) {
            return Err(refusal(
                "is chosen for both floor and wall; choose another terrain, or none, for one of them",
            ));
        }
        let patterns = Patterns::of(model, terrain, self.is_dual_grid);
        let partner =
            partner.filter(|partner| partner.set == terrain.set).map(|partner| partner.index);
        let boundary = match look.parts[part as usize].boundary {
            Pick::None => EMPTY,
            Pick::Index(index)
                if model.terrains().any(|other| other == Terrain { index, ..terrain }) =>
            {
                index
            }
            Pick::Index(index) => {
                let key = format!("skin.{}_boundary", part.name());
                return Err(refusal(&format!(
                    "has {key} {index}, which must be -2 (automatic), -1 (empty) or a terrain of its set"
                )));
            }
            // Only one side of a transition shows it. Where both could, the floor lies underneath.
            Pick::Automatic
                if part == Part::Floor
                    && partner.is_some()
                    && self.has_edges_against(Part::Wall, terrain) =>
            {
                terrain.index
            }
            Pick::Automatic => patterns.boundary(partner).0,
        };
        Brush::autotiling(&patterns, boundary)
            .ok_or_else(|| refusal("has no tiles; paint it onto some in the TileSet editor"))
    }

    fn has_edges_against(&self, part: Part, other: Terrain) -> bool {
        self.brushes[part as usize].as_ref().is_some_and(|brush| {
            let is_same_set = brush.terrain.is_some_and(|terrain| terrain.set == other.set);
            is_same_set
                && brush.boundary == other.index
                && brush.strokes.iter().filter(|stroke| stroke.is_exact).count() > 1
        })
    }

    /// Whether the tiles of `part` show the transition to the terrain of `other`.
    fn shows_transition(&self, part: Part, other: Part) -> bool {
        let terrain = self.brushes[other as usize].as_ref().and_then(|brush| brush.terrain);
        terrain.is_some_and(|terrain| self.has_edges_against(part, terrain))
    }

    /// Calls `visitor` for each cell of `part`, with the neighbours that it joins as a mask over [`Cell::RING`].
    fn visit(&self, dungeon: &Dungeon, part: Part, mut visitor: impl FnMut(Cell, u8)) {
        let has_faces =
            self.brushes[Part::Face as usize].is_some() && dungeon.settings.wall_face_height > 0;
        if part == Part::Face && !has_faces {
            return;
        }
        let kinds = padded_kinds(dungeon, has_faces);
        // A wall whose edges show floor must not have one towards the rock.
        let joins = kind(part)
            | if part == Part::Wall && self.shows_transition(part, Part::Floor) { ROCK } else { 0 };
        if self.is_dual_grid {
            return self.visit_corners(&kinds, part, joins, visitor);
        }

        let (width, height) = (kinds.width() - 2, kinds.height() - 2);
        let mut masks = vec![0; width as usize];
        for y in 0..height {
            let row_at =
                |offset: Cell| kinds.span(y + 1 + offset.y, 1 + offset.x, 1 + offset.x + width);
            masks.fill(0);
            for (place, offset) in Cell::RING.into_iter().enumerate() {
                for (mask, neighbor) in masks.iter_mut().zip(row_at(offset)) {
                    *mask |= if neighbor & joins != 0 { 1 << place } else { 0 };
                }
            }
            for ((&own, &neighbors), x) in row_at(Cell::default()).iter().zip(&masks).zip(0..) {
                if own == kind(part) {
                    visitor(Cell::new(x, y), neighbors);
                }
            }
        }
    }

    fn visit_corners(
        &self,
        kinds: &Grid<Kinds>,
        part: Part,
        joins: Kinds,
        mut visitor: impl FnMut(Cell, u8),
    ) {
        let shown_by_others =
            Part::ALL.iter().filter(|&&other| other != part && self.shows_transition(other, part));
        let yields_to = shown_by_others.fold(0, |all, &other| all | kind(other));
        for cell in crate::grid::Rect::new(0, 0, kinds.width() - 1, kinds.height() - 1).cells() {
            // In the order of the diagonals of the ring.
            let around =
                [(1, 1), (0, 1), (0, 0), (1, 0)].map(|(x, y)| kinds[cell + Cell::new(x, y)]);
            let present = around.iter().fold(0, |all, kind| all | kind);
            if present & kind(part) != 0 && present & yields_to == 0 {
                visitor(
                    cell,
                    (0..4).fold(0, |mask, corner| {
                        mask | u8::from(around[corner] & joins != 0) << (2 * corner + 1)
                    }),
                );
            }
        }
    }
}

/// The part that each cell belongs to, with a border of rock so that every cell has eight neighbours.
fn padded_kinds(dungeon: &Dungeon, has_faces: bool) -> Grid<Kinds> {
    let cells = &dungeon.map.cells;
    let mut kinds = Grid::new(cells.width() + 2, cells.height() + 2, ROCK);
    let padded_rows = kinds.values_mut().chunks_exact_mut(cells.width() as usize + 2).skip(1);
    for (row, padded_row) in cells.rows().zip(padded_rows) {
        for (cell, slot) in row.iter().zip(&mut padded_row[1..]) {
            *slot = match cell {
                CellKind::Rock => ROCK,
                CellKind::Wall => kind(Part::Wall),
                _ => kind(Part::Floor),
            };
        }
    }
    if has_faces {
        for floor in dungeon.map.walkable().cells() {
            let above = (1..=dungeon.settings.wall_face_height as i32)
                .map(|rise| floor - Cell::new(0, rise));
            for face in above.take_while(|&cell| dungeon.map.kind(cell) == CellKind::Wall) {
                kinds[face + Cell::new(1, 1)] = kind(Part::Face);
            }
        }
    }
    kinds
}
