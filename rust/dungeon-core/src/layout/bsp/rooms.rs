use super::leaf_margin;
use crate::grid::Rect;
use crate::plan::Plan;
use crate::random::Random;

/// A room inside `leaf`, padded as the settings ask as far as the room sizes allow.
pub(super) fn place(leaf: Rect, plan: &Plan, random: &mut Random) -> Rect {
    let (x, width) = place_along(leaf.width(), plan, random);
    let (y, height) = place_along(leaf.height(), plan, random);
    Rect::new(leaf.left + x, leaf.top + y, width, height)
}

/// `room`, moved and stretched into the top left corner of its leaf.
pub(super) fn push_into_corner(room: Rect, leaf: Rect, plan: &Plan) -> Rect {
    let corner = leaf.grown(-leaf_margin(plan)).top_left();
    Rect { left: corner.x, top: corner.y, ..room }
        .intersection(Rect::square(corner, plan.room_size.max))
}

/// The offset and size of a room along a leaf's side.
fn place_along(side: i32, plan: &Plan, random: &mut Random) -> (i32, i32) {
    let (padding, margin) = (plan.room_padding, leaf_margin(plan));
    let padded =
        side - random.between(padding.min, padding.max) - random.between(padding.min, padding.max);
    let size = padded.clamp(plan.room_size.min, plan.room_size.max.min(side - 2 * margin));

    // Neither side gets less than `least`, nor more than the padding unless both must.
    let slack = side - size;
    let least = padding.min.max(padding.max.min(slack - padding.max)).min(slack / 2).max(margin);
    (random.between(least, slack - least), size)
}
