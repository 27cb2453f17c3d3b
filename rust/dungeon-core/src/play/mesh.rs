//! Where the middle of an agent can be, as convex polygons.

use crate::grid::{Cell, Grid, Rect};
use crate::map::Map;

/// The polygons within `chunk`, whose points count `units` to a cell. They keep `radius` units from all that is not
/// passable, on both axes. Polygons that touch, also across chunks, share whole edges, which is how engines join them.
/// A chunk is at least two cells a side.
pub fn navigation_mesh(map: &Map, chunk: Rect, units: i32, radius: i32) -> Vec<Vec<Cell>> {
    // Between these lines lie patches that are free or not as a whole. The outermost belong to other chunks.
    let [xs, ys] = [(chunk.left, chunk.right), (chunk.top, chunk.bottom)].map(|(first, end)| {
        let insets = [0, radius % units, (units - radius % units) % units];
        let inside = (first..end).flat_map(|cell| insets.map(|inset| cell * units + inset));
        let outside = [first * units - 1, end * units, end * units + 1];
        let mut lines: Vec<i32> = inside.chain(outside).collect();
        lines.sort_unstable();
        lines.dedup();
        lines
    });
    let mut left_over = free_patches(map, [&xs, &ys], units, radius);
    let own = left_over.bounds().grown(-1);

    // Along a border, each side has one block for each free run. So it knows the other side's corners too.
    let (mut blocks, mut others) = (Vec::new(), Vec::new());
    for (strip, inwards) in borders(own) {
        cover(&mut left_over, strip, &mut blocks);
        cover(&mut left_over, strip.moved(inwards.times(-1)), &mut others);
    }
    for block in &mut blocks {
        deepen(block, own, &mut left_over);
    }
    cover(&mut left_over, own, &mut blocks);

    let mut is_corner = Grid::new(xs.len() as i32, ys.len() as i32, false);
    for &Rect { left, top, right, bottom } in blocks.iter().chain(&others) {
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
        let mut points: Vec<_> =
            corners.map(|point| Cell::new(xs[point.x as usize], ys[point.y as usize])).collect();
        // Godot tells inside from outside by the turn that the first three make.
        points.rotate_right(1);
        points
    };
    blocks.into_iter().map(outline).collect()
}

/// Whether all cells within `radius` of each patch are passable.
fn free_patches(map: &Map, lines: [&[i32]; 2], units: i32, radius: i32) -> Grid<bool> {
    let [columns, rows] = lines.map(|lines| {
        let cells = |patch: &[i32]| {
            (patch[0] - radius).div_euclid(units)..(patch[1] + radius + units - 1).div_euclid(units)
        };
        lines.windows(2).map(cells).collect::<Vec<_>>()
    });
    let mut free = Grid::new(columns.len() as i32, rows.len() as i32, false);
    // Neighbouring patches mostly depend on the same cells.
    let mut top = 0;
    for alike_rows in rows.chunk_by(PartialEq::eq) {
        let (mut left, height) = (0, alike_rows.len() as i32);
        for alike in columns.chunk_by(PartialEq::eq) {
            let is_open = |y| alike[0].clone().all(|x| map.is_passable(Cell::new(x, y)));
            if alike_rows[0].clone().all(is_open) {
                free.fill(Rect::new(left, top, alike.len() as i32, height), true);
            }
            left += alike.len() as i32;
        }
        top += height;
    }
    free
}

/// The outermost rows and columns, which do not overlap, each with the way in.
fn borders(area: Rect) -> [(Rect, Cell); 4] {
    let between = Rect { top: area.top + 1, bottom: area.bottom - 1, ..area };
    [
        (Rect { bottom: between.top, ..area }, Cell::DOWN),
        (Rect { top: between.bottom, ..area }, Cell::UP),
        (Rect { right: area.left + 1, ..between }, Cell::RIGHT),
        (Rect { left: area.right - 1, ..between }, Cell::LEFT),
    ]
}

/// Grows a block on a border of `area` inwards, so that few more are needed.
fn deepen(block: &mut Rect, area: Rect, left_over: &mut Grid<bool>) {
    if let Some((_, inwards)) = borders(area).into_iter().find(|border| border.0.encloses(*block)) {
        let mut next = block.moved(inwards);
        while area.encloses(next) && left_over.is_all(next, true) {
            left_over.fill(next, false);
            (*block, next) = (block.hull(next), next.moved(inwards));
        }
    }
}

/// Takes the patches that are left in `area` as rectangles, each as wide and then as tall as it can be.
fn cover(left_over: &mut Grid<bool>, area: Rect, blocks: &mut Vec<Rect>) {
    for patch in area.cells() {
        let row = left_over.span(patch.y, patch.x, area.right);
        let width = row.iter().take_while(|&&is_left| is_left).count() as i32;
        if width > 0 {
            let is_whole = |&y: &i32| left_over.is_all(Rect::new(patch.x, y, width, 1), true);
            let height = (patch.y..area.bottom).take_while(is_whole).count() as i32;
            let block = Rect::new(patch.x, patch.y, width, height);
            left_over.fill(block, false);
            blocks.push(block);
        }
    }
}
