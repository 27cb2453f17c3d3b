use super::advice::Needs;
use super::brush::Brush;
use super::choice::{Look, Source, choose_sources};
use super::edges::{self, Edges};
use super::kinds::{Exceptions, Kinds, kind, padded_kinds};
use super::patterns::{Patterns, is_drawn_for_dual_grid};
use super::{
    Geometry, PART_COUNT, Part, Terrain, TerrainMode, TileError, TileId, TileSetModel, Variation,
};
use crate::dungeon::Dungeon;
use crate::grid::{Cell, Grid, Rect};
use crate::settings::Settings;

/// TileSets and a skin's choices, compiled once for any number of dungeons.
pub struct Painter {
    pub geometry: Geometry,
    /// Tiles sit where four cells meet: layer cell (x, y) is the top left corner of dungeon cell (x, y).
    pub is_dual_grid: bool,
    brushes: [Option<Brush>; PART_COUNT],
    edges: [Edges; PART_COUNT],
    needs: Needs,
    /// What liquid cells are painted as.
    liquid: Part,
}

/// A window of a dungeon, ready to be painted.
pub struct Canvas<'a> {
    dungeon: &'a Dungeon,
    window: Rect,
    kinds: Grid<Kinds>,
    /// Every kind that occurs.
    present: Kinds,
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

        let patterns: [_; PART_COUNT] = std::array::from_fn(|part| {
            Some(Patterns::of(models[part], sources[part].terrain()?, is_dual_grid))
        });
        for &part in Part::ALL {
            check_usable(&patterns, part)?;
        }
        let edges = edges::settle(&patterns, look)?;
        let liquid = match patterns[Part::Liquid as usize] {
            Some(_) => Part::Liquid,
            None if look.has_liquid_prop => Part::Floor,
            // So that collision agrees with the map.
            None => Part::Wall,
        };
        let brushes = std::array::from_fn(|part| match &sources[part] {
            Source::Tiles(tiles) => Some(Brush::plain(models[part], tiles)),
            _ => Some(Brush::autotiling(
                patterns[part].as_ref()?,
                edges[part].boundary,
                Part::ALL[part],
            )),
        });
        let needs = Needs::of(&patterns, &edges);
        Ok(Self { geometry, is_dual_grid, brushes, edges, needs, liquid })
    }

    /// Calls `put` with the layer cell and tile of every cell of `part`.
    pub fn paint(&self, dungeon: &Dungeon, part: Part, put: impl FnMut(Cell, TileId)) {
        let canvas = self.canvas(dungeon, self.extent(dungeon), &[]);
        self.paint_canvas(&canvas, part, Variation::of(dungeon), put);
    }

    /// The cells that get a tile, before the projection. A dual grid has one more row and column than the map.
    pub fn extent(&self, dungeon: &Dungeon) -> Rect {
        let (map, extra) = (dungeon.map.cells.bounds(), i32::from(self.is_dual_grid));
        Rect::new(0, 0, map.width() + extra, map.height() + extra)
    }

    /// A window gets the tiles that it has in the whole. `furniture` is wall with floor beneath it.
    pub fn canvas<'a>(&self, dungeon: &'a Dungeon, window: Rect, furniture: &[Cell]) -> Canvas<'a> {
        let has_faces = self.brushes[Part::Face as usize].is_some();
        let face_height = if has_faces { dungeon.settings.wall_face_height as i32 } else { 0 };
        let window =
            Some(window.intersection(self.extent(dungeon))).filter(|rect| !rect.is_empty());
        let window = window.unwrap_or_default();
        let kinds = padded_kinds(
            dungeon,
            window,
            &Exceptions { face_height, liquid: self.liquid, furniture },
        );
        let present = kinds.rows().flatten().fold(0, |all, kind| all | kind);
        Canvas { dungeon, window, kinds, present }
    }

    pub fn paint_canvas(
        &self,
        canvas: &Canvas,
        part: Part,
        variation: Variation,
        mut put: impl FnMut(Cell, TileId),
    ) {
        let Some(brush) = &self.brushes[part as usize] else { return };
        let (map, projection) = (&canvas.dungeon.map, self.geometry.projection);
        self.visit(canvas, part, |cell, neighbors| {
            put(projection.to_layer(cell), brush.tile(map, cell, neighbors, variation))
        });
    }

    pub fn paints(&self, part: Part) -> bool {
        self.brushes[part as usize].is_some()
    }

    pub fn terrain(&self, part: Part) -> Option<Terrain> {
        self.brushes[part as usize].as_ref()?.terrain
    }

    /// The most needed first.
    pub fn gaps(&self, dungeon: &Dungeon) -> Vec<Gap> {
        let (mut gaps, canvas) = (Vec::new(), self.canvas(dungeon, self.extent(dungeon), &[]));
        for &part in Part::ALL {
            let Some(brush @ &Brush { terrain: Some(terrain), .. }) =
                self.brushes[part as usize].as_ref()
            else {
                continue;
            };
            let mut uses = vec![None; brush.strokes.len()];
            self.visit(&canvas, part, |cell, neighbors| {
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
                            boundary: self.edges[part as usize].boundary,
                            cell_count,
                            first_cell,
                            substitute: stroke.example(),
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
        self.needs.unmet_by(settings)
    }

    /// Calls `visitor` for each cell of `part`, with the neighbours that it joins as a mask over [`Cell::RING`].
    fn visit(&self, canvas: &Canvas, part: Part, mut visitor: impl FnMut(Cell, u8)) {
        if canvas.present & kind(part) == 0 {
            return;
        }
        if self.is_dual_grid {
            return self.visit_corners(canvas, part, visitor);
        }

        let (Canvas { kinds, window, .. }, joins) = (canvas, self.edges[part as usize].joins);
        let (width, height) = (window.width(), window.height());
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
                if own & kind(part) != 0 {
                    visitor(Cell::new(x, y) + window.top_left(), neighbors);
                }
            }
        }
    }

    fn visit_corners(&self, canvas: &Canvas, part: Part, mut visitor: impl FnMut(Cell, u8)) {
        let Edges { joins, lies_under, .. } = self.edges[part as usize];
        for cell in canvas.window.cells() {
            let padded = cell - canvas.window.top_left();
            // In the order of the diagonals of the ring.
            let around = [(1, 1), (0, 1), (0, 0), (1, 0)]
                .map(|(x, y)| canvas.kinds[padded + Cell::new(x, y)]);
            let present = around.iter().fold(0, |all, kind| all | kind);
            if present & kind(part) != 0 && present & lies_under == 0 {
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

fn check_usable(all: &[Option<Patterns>; PART_COUNT], part: Part) -> Result<(), TileError> {
    let Some(patterns @ &Patterns { model, terrain, is_dual, .. }) = all[part as usize].as_ref()
    else {
        return Ok(());
    };
    let is_also_floor = all[Part::Floor as usize]
        .as_ref()
        .is_some_and(|floor| std::ptr::eq(floor.model, model) && floor.terrain == terrain);
    let reason = if is_dual && model.geometry.shape.is_six_sided() {
        "is for a dual grid of hexagons, which is not supported; use a terrain whose tiles fill whole cells"
    } else if is_dual && model.mode(terrain) != TerrainMode::Corners {
        "must be in a Match Corners terrain set to paint a dual grid"
    } else if part == Part::Wall && is_also_floor {
        "is chosen for both floor and wall; choose another terrain, or none, for one of them"
    } else if patterns.groups.is_empty() {
        "has no tiles; paint it onto some in the TileSet editor"
    } else {
        return Ok(());
    };
    Err(TileError(format!("the {} terrain {} {reason}", part.name(), model.describe(terrain))))
}
