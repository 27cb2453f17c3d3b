//! Rooms dropped at random where they overlap nothing, joined by a spanning tree.

use super::site::{Outline, Pair, Site, set_piece_margin, wanted_set_pieces};
use super::{Layout, Unplaced};
use crate::grid::{Cell, Grid, Rect};
use crate::plan::Plan;
use crate::random::{Random, Streams, System};
use crate::templates::Placement;

/// Drops for each room of the mean size that the map could hold if they packed perfectly.
const DROPS_PER_ROOM: i32 = 5;
/// When a number of rooms is asked for, it is worth trying this many times harder.
const PERSISTENCE: i32 = 6;
const DROPS_PER_SET_PIECE: i32 = 40;
/// Times the search for neighbours is widened while some rooms are still apart.
const WIDENINGS: u32 = 4;

pub(super) fn lay_out(plan: &Plan, streams: Streams) -> Result<Layout, Unplaced> {
    let mut site = Site::new(plan);
    site.rooms = drop_rooms(plan, streams);
    Outline::shape_all(&mut site.rooms, plan, &mut streams.open(System::Shapes));
    (0..site.rooms.len()).for_each(|room| site.carve(room));

    let mut random = streams.open(System::Corridors);
    let mut reach = (plan.interior().area() / site.rooms.len() as i32).isqrt() * 3 / 4;
    let mut near_pairs = None;
    for _ in 0..WIDENINGS {
        site.spare_pairs = separate_pairs_within(reach, &site);
        let is_connected = site.join_spare_pairs(&mut random);
        near_pairs.get_or_insert(std::mem::take(&mut site.spare_pairs));
        if is_connected {
            break;
        }
        reach *= 3;
    }
    site.spare_pairs = near_pairs.unwrap_or_default();
    site.finish(streams)
}

/// Where a new room may go.
struct Ground {
    interior: Rect,
    is_taken: Grid<bool>,
}

impl Ground {
    /// Tries one random place. Nothing else will come within `margin` of it.
    fn drop(&mut self, size: Cell, margin: i32, edge: i32, random: &mut Random) -> Option<Rect> {
        let space = self.interior.grown(-edge);
        if size.x > space.width() || size.y > space.height() {
            return None;
        }
        let room = Rect::new(
            random.between(space.left, space.right - size.x),
            random.between(space.top, space.bottom - size.y),
            size.x,
            size.y,
        );
        let claimed = room.grown(margin).intersection(self.is_taken.bounds());
        (!self.is_taken[room.center()] && self.is_taken.is_all(claimed, false))
            .then(|| self.is_taken.fill(claimed, true))?;
        Some(room)
    }
}

fn drop_rooms(plan: &Plan, streams: Streams) -> Vec<Outline> {
    let (interior, wall) = (plan.interior(), plan.wall_thickness);
    let mut ground =
        Ground { interior, is_taken: Grid::new(plan.bounds.width(), plan.bounds.height(), false) };
    let largest = Cell::new(
        plan.room_size.max.min(interior.width()),
        plan.room_size.max.min(interior.height()),
    );
    let footprint = |largest: i32| (plan.room_size.min + largest) / 2 + 2 * wall;
    let packed = plan.bounds.area() / (footprint(largest.x) * footprint(largest.y)) + 1;
    let wanted = plan.max_rooms.unwrap_or(usize::MAX);

    let mut rooms = Vec::new();
    let mut random = streams.open(System::SetPieces);
    let margin = set_piece_margin(plan.fit()) - wall;
    for variant in wanted_set_pieces(plan, wanted.min(packed as usize * 2 / 3), &mut random).0 {
        let size = plan.catalog.variants[variant].size;
        let bounds =
            (0..DROPS_PER_SET_PIECE).find_map(|_| ground.drop(size, margin, margin, &mut random));
        rooms.extend(bounds.map(|bounds| {
            Outline::set_piece(Placement { variant, origin: bounds.top_left() }, plan)
        }));
    }

    let mut random = streams.open(System::Layout);
    let usual_drops = packed * DROPS_PER_ROOM;
    for drop in
        0..if plan.max_rooms.is_some() { usual_drops * PERSISTENCE + 100 } else { usual_drops }
    {
        if rooms.len() >= wanted {
            break;
        }
        // Past the usual number of drops, rooms shrink to find the last gaps.
        let mut side = |largest: i32| {
            random.between(
                plan.room_size.min,
                plan.room_size.min + (largest - plan.room_size.min) / (1 + drop / usual_drops),
            )
        };
        let size = Cell::new(side(largest.x), side(largest.y));
        rooms.extend(ground.drop(size, wall, 0, &mut random).map(Outline::rectangle));
    }
    rooms
}

/// The pairs of rooms at most `reach` apart that no corridors connect yet.
fn separate_pairs_within(reach: i32, site: &Site) -> Vec<Pair> {
    // Rooms are filed under the squares that they touch, so each is compared only with those nearby.
    let square = reach
        + site.plan.room_size.max.min(site.plan.bounds.width().max(site.plan.bounds.height()));
    let squares_under = |rect: Rect| {
        let rect = rect.intersection(site.plan.bounds);
        Rect {
            left: rect.left / square,
            top: rect.top / square,
            right: (rect.right - 1) / square + 1,
            bottom: (rect.bottom - 1) / square + 1,
        }
    };
    let columns = squares_under(site.plan.bounds).width();
    let index = |square: Cell| (square.y * columns + square.x) as usize;
    let mut rooms_in = vec![Vec::new(); squares_under(site.plan.bounds).area() as usize];
    let mut groups = site.groups();
    let (mut pairs, mut near) = (Vec::new(), Vec::new());
    for (room, outline) in site.rooms.iter().enumerate() {
        let around = outline.bounds.grown(reach + 1);
        near.clear();
        near.extend(
            squares_under(around).cells().flat_map(|square| &rooms_in[index(square)]).filter(
                |&&other: &&usize| {
                    !site.rooms[other].bounds.intersection(around).is_empty()
                        && groups.root(other as u32) != groups.root(room as u32)
                },
            ),
        );
        near.sort_unstable();
        near.dedup();
        pairs.extend(
            near.iter().map(|&other| Pair { rooms: [other, room], space: site.plan.interior() }),
        );
        squares_under(outline.bounds).cells().for_each(|square| rooms_in[index(square)].push(room));
    }
    pairs
}
