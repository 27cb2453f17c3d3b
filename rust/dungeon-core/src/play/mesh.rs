//! Where the middle of an agent can be, as convex polygons.

use crate::grid::{Cell, Grid, Rect};
use crate::map::Map;

/// The polygons within `chunk`, whose points count `units` to a cell. They keep `radius` units from all that is not
/// passable, on both axes. Polygons that touch, also across chunks, share whole edges, which is how engines join them.
pub fn navigation_mesh(map: &Map, chunk: Rect, units: i32, radius: i32) -> Vec<Vec<Cell>> {
    let [xs, ys] = [(chunk.left, chunk.right), (chunk.top, chunk.bottom)].map(|(first, end)| {
        let insets = [radius % units, (units - radius % units) % units];
        let inside = (first..end).flat_map(|cell| insets.map(|inset| cell * units + inset));
        let mut lines: Vec<i32> = inside.chain([first * units, end * units]).collect();
        lines.sort_unstable();
        lines.dedup();
        lines
    });
    let is_free = |patch: Cell| {
        let span = |lines: &[i32], at: i32| {
            [lines[at as usize] - radius, lines[at as usize + 1] + radius + units - 1]
                .map(|edge| edge.div_euclid(units))
        };
        let ([left, right], [top, bottom]) = (span(&xs, patch.x), span(&ys, patch.y));
        Rect { left, top, right, bottom }.cells().all(|cell| map.is_passable(cell))
    };
    let (columns, rows) = (xs.len() as i32 - 1, ys.len() as i32 - 1);
    let blocks = blocks(columns, rows, is_free);

    // The next chunk may have a corner anywhere along the border.
    let mut is_corner = Grid::new(columns + 1, rows + 1, true);
    is_corner.fill(Rect::new(1, 1, columns - 1, rows - 1), false);
    for &Rect { left, top, right, bottom } in &blocks {
        [(left, top), (right, top), (left, bottom), (right, bottom)]
            .iter()
            .for_each(|&(x, y)| is_corner[Cell::new(x, y)] = true);
    }
    let outline = |Rect { left, top, right, bottom }| {
        let points = ((left..right).map(|x| Cell::new(x, top)))
            .chain((top..bottom).map(|y| Cell::new(right, y)))
            .chain((left + 1..=right).rev().map(|x| Cell::new(x, bottom)))
            .chain((top + 1..=bottom).rev().map(|y| Cell::new(left, y)));
        let corners = points.filter(|&point| is_corner[point]);
        corners.map(|point| Cell::new(xs[point.x as usize], ys[point.y as usize])).collect()
    };
    blocks.into_iter().map(outline).collect()
}

/// Covers the free patches with rectangles, each as wide and then as tall as it can be.
fn blocks(columns: i32, rows: i32, is_free: impl Fn(Cell) -> bool) -> Vec<Rect> {
    let mut left_over = Grid::new(columns, rows, false);
    left_over.bounds().cells().for_each(|patch| left_over[patch] = is_free(patch));
    let mut blocks = Vec::new();
    for patch in left_over.bounds().cells() {
        let width = left_over
            .span(patch.y, patch.x, columns)
            .iter()
            .take_while(|&&is_left| is_left)
            .count() as i32;
        if width > 0 {
            let is_whole = |&y: &i32| left_over.is_all(Rect::new(patch.x, y, width, 1), true);
            let block = Rect::new(
                patch.x,
                patch.y,
                width,
                (patch.y..rows).take_while(is_whole).count() as i32,
            );
            left_over.fill(block, false);
            blocks.push(block);
        }
    }
    blocks
}
