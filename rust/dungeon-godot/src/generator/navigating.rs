//! Ways through the dungeon. When streaming, they keep to the window around the player.

use super::{DungeonGenerator, held, playing};
use crate::convert;
use crate::generated::{DungeonDistanceField, Model};
use dungeon_core::play::{DistanceField, Pathfinder};
use dungeon_core::{Cell, Rect};
use godot::classes::AStarGrid2D;
use godot::classes::a_star_grid_2d::{DiagonalMode, Heuristic};
use godot::prelude::*;
use std::time::Instant;

#[derive(Default)]
pub struct Navigator {
    pathfinder: Pathfinder,
    /// Made when it is first asked for, and kept in step from then on.
    grid: Option<Gd<AStarGrid2D>>,
    /// The grid's cells that still show what was there before.
    stale: Rect,
}

#[godot_api(secondary)]
impl DungeonGenerator {
    /// The cells of a shortest way, with both ends, or none. It goes through no shut door, and cuts no corner.
    #[func(gd_self)]
    fn find_path(
        this: Gd<Self>,
        from: Vector2i,
        to: Vector2i,
        #[opt(default = true)] diagonals: bool,
    ) -> Array<Vector2i> {
        let path = held::read(&this, |dungeon| {
            let mut node = this.clone();
            let mut node = node.bind_mut();
            let window = node.navigation_window().unwrap_or(dungeon.map.cells.bounds());
            node.navigator.pathfinder.find(
                &dungeon.map,
                window,
                [from, to].map(convert::cell),
                diagonals,
            )
        });
        convert::vectors(path.unwrap_or_default())
    }

    /// The way to `target` from every cell within `max_distance` steps of it, or from all at 0. One field serves any
    /// number of chasers. `null` if there is no dungeon.
    #[func(gd_self)]
    fn get_distance_field(
        this: Gd<Self>,
        target: Vector2i,
        #[opt(default = 0)] max_distance: i32,
    ) -> Option<Gd<DungeonDistanceField>> {
        let limit = if max_distance > 0 { max_distance as u32 } else { u32::MAX };
        let model = held::model(&this)?;
        let map = &model.get().map;
        let window = this.bind().navigation_window().unwrap_or(map.cells.bounds());
        let field = DistanceField::new(map, window, convert::cell(target), limit);
        Some(Gd::from_object(DungeonDistanceField { field, model: Model::clone(&model) }))
    }

    /// An `AStarGrid2D` whose ids are cells, with walls, lakes and shut doors solid. It is always the same object, and
    /// follows every change. With square tiles, its points are positions in the floor layer.
    #[func(gd_self)]
    fn get_astar_grid(this: Gd<Self>) -> Gd<AStarGrid2D> {
        let known = this.bind().navigator.grid.clone();
        if let Some(grid) = known {
            this.clone().bind_mut().catch_up_astar_grid(None);
            return grid;
        }
        let mut grid = AStarGrid2D::new_gd();
        grid.set_diagonal_mode(DiagonalMode::ONLY_IF_NO_OBSTACLES);
        grid.set_default_compute_heuristic(Heuristic::OCTILE);
        grid.set_default_estimate_heuristic(Heuristic::OCTILE);
        this.clone().bind_mut().navigator.grid = Some(grid.clone());
        if held::model(&this).is_some() && playing::live_or_log(&this).is_some() {
            this.clone().bind_mut().refill_astar_grid();
        }
        grid
    }
}

impl DungeonGenerator {
    pub(super) fn move_navigation_window(&mut self) {
        // Its memory would otherwise grow with the ground that the player covers.
        self.navigator.pathfinder = Pathfinder::default();
        self.refill_astar_grid();
    }

    pub(super) fn refill_astar_grid(&mut self) {
        self.fit_astar_grid();
        self.catch_up_astar_grid(None);
    }

    /// Leaves all its cells stale. The engine makes its points anew only for another size or place, as that is slow.
    pub(super) fn fit_astar_grid(&mut self) {
        let Some(mut grid) = self.navigator.grid.clone() else { return };
        self.navigator.stale = self.astar_window();
        let Some(live) = self.live().filter(|_| !self.navigator.stale.is_empty()) else {
            return grid.clear();
        };
        let origin = live.space.center(Cell::default());
        grid.set_region(convert::rect(self.navigator.stale));
        grid.set_offset(origin);
        grid.set_cell_size(live.space.center(Cell::new(1, 1)) - origin);
        if grid.is_dirty() {
            grid.update();
        }
    }

    pub(super) fn is_astar_grid_stale(&self) -> bool {
        !self.navigator.stale.is_empty()
    }

    /// At least a row, and all of them if there is no deadline.
    pub(super) fn catch_up_astar_grid(&mut self, deadline: Option<Instant>) {
        let Some(mut grid) = self.navigator.grid.clone() else { return };
        while self.is_astar_grid_stale() {
            let row = Rect { bottom: self.navigator.stale.top + 1, ..self.navigator.stale };
            grid.fill_weight_scale_region(convert::rect(row), 1.0);
            self.update_astar_cells(row);
            self.navigator.stale.top += 1;
            if deadline.is_some_and(|deadline| Instant::now() > deadline) {
                break;
            }
        }
    }

    pub(super) fn update_astar_cells(&self, cells: Rect) {
        let Some((mut grid, live)) = self.navigator.grid.clone().zip(self.live()) else { return };
        let (map, cells) = (&live.model.get().map, cells.intersection(self.astar_window()));
        for y in cells.top..cells.bottom {
            let row: Vec<Cell> = (cells.left..cells.right).map(|x| Cell::new(x, y)).collect();
            for run in row.chunk_by(|&a, &b| map.is_passable(a) == map.is_passable(b)) {
                let region = Rect2i::from_components(run[0].x, y, run.len() as i32, 1);
                grid.fill_solid_region_ex(region).solid(!map.is_passable(run[0])).done();
            }
        }
    }

    fn astar_window(&self) -> Rect {
        let map = self.live().map(|live| live.model.get().map.cells.bounds());
        map.zip(self.navigation_window()).map_or_else(Rect::default, |(a, b)| a.intersection(b))
    }

    fn navigation_window(&self) -> Option<Rect> {
        Some(self.live.as_ref()?.chunks.borrow().window())
    }
}
