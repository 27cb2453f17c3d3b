use super::Spawn;
use crate::map::Room;
use crate::plan::Plan;
use crate::random::{Streams, System};
use crate::templates::Placement;

/// The spawns that a template itself asks for. Densities do not affect them.
pub(super) fn place(
    room: &Room,
    placement: Placement,
    plan: &Plan,
    streams: Streams,
    spawns: &mut Vec<Spawn>,
) {
    let markers = &plan.catalog.variants[placement.variant].markers;
    if markers.is_empty() {
        return;
    }
    let mut random = streams.open_for_room(System::Markers, room.id);
    spawns.extend(markers.iter().map(|marker| {
        let drawn = plan.tables.draw(
            marker.kind,
            marker.cell + placement.origin,
            Some(room.id),
            &mut random,
        );
        Spawn { entry: plan.tables.named(marker).unwrap_or(drawn.entry), ..drawn }
    }));
}
