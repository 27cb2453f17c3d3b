//! Binary space partitioning: split the map, put a room in each leaf, and join sibling subtrees.

mod joining;
mod partition;
mod rooms;

use super::site::{Outline, Site, set_piece_margin, wanted_set_pieces};
use super::{Layout, Unplaced};
use crate::grid::Cell;
use crate::plan::Plan;
use crate::random::{Random, Streams, System};
use crate::templates::Placement;
use joining::Joiner;
use partition::Tree;

/// Random walks down the tree in search of a partition for one set piece.
const TRIES_PER_SET_PIECE: u32 = 12;

pub(super) fn lay_out(plan: &Plan, streams: Streams) -> Result<Layout, Unplaced> {
    let mut random = streams.open(System::Layout);
    let mut tree = Tree::grow(plan, &mut random);
    let set_pieces = reserve_set_pieces(&mut tree, plan, &mut streams.open(System::SetPieces));

    let mut site = Site::new(plan);
    let mut room_of = vec![0; tree.nodes.len()];
    let mut leaves = Vec::new();
    tree.collect_leaves(Tree::ROOT, &|_| true, &mut leaves);
    let partitions = leaves.iter().map(|&leaf| tree.nodes[leaf].rect).collect();
    for leaf in leaves {
        room_of[leaf] = site.rooms.len();
        site.rooms.push(match set_pieces[leaf] {
            Some(placement) => Outline::set_piece(placement, plan),
            None => Outline::rectangle(rooms::place(tree.nodes[leaf].rect, plan, &mut random)),
        });
    }
    Outline::shape_all(&mut site.rooms, plan, &mut streams.open(System::Shapes));

    let mut random = streams.open(System::Corridors);
    Joiner { site: &mut site, tree: &tree, room_of: &room_of }
        .join_subtree(Tree::ROOT, &mut random);
    site.join_spare_pairs(&mut random);
    Ok(Layout { partitions, ..site.finish(streams)? })
}

/// Each leaf keeps this much rock inside its edges, so two neighbours leave a full wall between them.
fn leaf_margin(plan: &Plan) -> i32 {
    (plan.wall_thickness + 1) / 2
}

/// Gives each set piece the smallest partition on a random way down that holds it, and makes that a leaf.
fn reserve_set_pieces(tree: &mut Tree, plan: &Plan, random: &mut Random) -> Vec<Option<Placement>> {
    let mut placements = vec![None; tree.nodes.len()];
    let mut holds_piece = vec![false; tree.nodes.len()];
    let margin = set_piece_margin(plan.fit()) - plan.wall_thickness + leaf_margin(plan);
    let (variants, required) = wanted_set_pieces(plan, tree.leaf_count(), random);
    for (index, variant) in variants.into_iter().enumerate() {
        let size = plan.catalog.variants[variant].size;
        let spare = |node: usize, tree: &Tree| {
            let space = tree.nodes[node].rect.grown(-margin);
            Some(Cell::new(space.width(), space.height()) - size)
                .filter(|spare| spare.x >= 0 && spare.y >= 0)
        };
        let walks = (0..TRIES_PER_SET_PIECE).map(|_| {
            let further = |&node: &usize| {
                let mut fitting: Vec<usize> = tree.nodes[node]
                    .children?
                    .into_iter()
                    .filter(|&child| spare(child, tree).is_some())
                    .collect();
                random.take(&mut fitting)
            };
            std::iter::successors(Some(Tree::ROOT), further).collect::<Vec<usize>>()
        });
        let free = walks
            .filter_map(|walk| Some((*walk.last().filter(|&&node| !holds_piece[node])?, walk)));
        let Some((node, walk)) = free.min_by_key(|&(node, _)| tree.nodes[node].rect.area()) else {
            continue;
        };

        // Only a required one may take a partition far larger than itself.
        let rect = tree.nodes[node].rect;
        let is_wasteful = tree.nodes[node].children.is_some()
            && rect.area() > 2 * (size.x + 2 * margin) * (size.y + 2 * margin);
        if let Some(spare) = spare(node, tree).filter(|_| index < required || !is_wasteful) {
            let offset = Cell::new(margin + spare.x / 2, margin + spare.y / 2);
            placements[node] = Some(Placement { variant, origin: rect.top_left() + offset });
            tree.nodes[node].children = None;
            walk.into_iter().for_each(|node| holds_piece[node] = true);
        }
    }
    placements
}
