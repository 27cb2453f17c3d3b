//! Binary space partitioning: split the map, put a room in each leaf, and join sibling subtrees.

mod joining;
mod loops;
mod partition;
mod rooms;

use super::Layout;
use super::corridor::Route;
use crate::grid::{Grid, Rect};
use crate::map::CellKind;
use crate::plan::Plan;
use crate::random::{Streams, System};
use partition::Tree;

/// The map while it is being dug. Rooms are known by the index of their leaf in the tree.
struct Site<'a> {
    plan: &'a Plan,
    tree: Tree,
    rooms: Vec<Rect>,
    cells: Grid<CellKind>,
    links: Vec<Link>,
    /// Neighbouring rooms that no corridor joins yet.
    spare_pairs: Vec<Pair>,
}

struct Link {
    rooms: [usize; 2],
    route: Route,
}

/// Two rooms on either side of a split, and the space that a corridor between them may use.
#[derive(Clone, Copy)]
struct Pair {
    rooms: [usize; 2],
    space: Rect,
}

pub(super) fn lay_out(plan: &Plan, streams: Streams) -> Layout {
    let mut random = streams.open(System::Layout);
    let tree = Tree::grow(plan, &mut random);
    let rooms = tree.nodes.iter().map(|node| match node.children {
        None => rooms::place(node.rect, plan, &mut random),
        Some(_) => Rect::default(),
    });
    let mut site = Site {
        plan,
        rooms: rooms.collect(),
        tree,
        cells: Grid::new(plan.bounds.width(), plan.bounds.height(), CellKind::Rock),
        links: Vec::new(),
        spare_pairs: Vec::new(),
    };
    site.join_subtree(Tree::ROOT, &mut streams.open(System::Corridors));
    site.add_loops(&mut streams.open(System::Loops));

    let doors =
        site.links.iter().flat_map(|link| link.route.doors()).map(|door| door.cells().collect());
    Layout { doors: doors.collect(), cells: site.cells }
}

/// Each leaf keeps this much rock inside its edges, so two neighbours leave a full wall between them.
fn leaf_margin(plan: &Plan) -> i32 {
    (plan.wall_thickness + 1) / 2
}

impl Site<'_> {
    fn dig(&mut self, rooms: [usize; 2], route: Route) {
        route.carve(&mut self.cells);
        self.links.push(Link { rooms, route });
    }
}
