//! Joins the two halves of every split, from the leaves up.

use super::{Pair, Site, leaf_margin, rooms};
use crate::grid::Rect;
use crate::layout::corridor::{self, Route};
use crate::map::CellKind;
use crate::random::Random;

impl Site<'_> {
    /// Carves the rooms under `node` and connects them, without leaving its partition.
    pub(super) fn join_subtree(&mut self, node: usize, random: &mut Random) {
        let Some(children) = self.tree.nodes[node].children else {
            return self.cells.fill(self.rooms[node], CellKind::Room);
        };
        let (links_before, spares_before) = (self.links.len(), self.spare_pairs.len());
        children.iter().for_each(|&child| self.join_subtree(child, random));

        let mut pairs = self.pairs_across(node, children);
        pairs.sort_by_key(|pair| self.separation(pair));
        let found = pairs
            .iter()
            .enumerate()
            .find_map(|(index, &pair)| Some((index, self.route(pair, random)?)));
        if let Some((index, route)) = found {
            self.dig(pairs.remove(index).rooms, route);
            self.spare_pairs.append(&mut pairs);
        } else {
            self.links.truncate(links_before);
            self.spare_pairs.truncate(spares_before);
            self.cells.fill(self.tree.nodes[node].rect, CellKind::Rock);
            self.join_aligned(node);
        }
    }

    pub(super) fn route(&self, pair: Pair, random: &mut Random) -> Option<Route> {
        corridor::find_route(
            pair.rooms.map(|room| self.rooms[room]),
            pair.space,
            &self.cells,
            self.plan,
            random,
        )
    }

    /// The rooms whose leaves touch each other, corners included, across the split of `node`.
    fn pairs_across(&self, node: usize, children: [usize; 2]) -> Vec<Pair> {
        let sideways = self.tree.is_split_sideways(node);
        let upright = |rect: Rect| if sideways { rect } else { rect.transposed() };
        let leaf = |index: usize| upright(self.tree.nodes[index].rect);
        let line = leaf(children[0]).right;
        let [before, after] = children.map(|child| {
            let mut leaves = Vec::new();
            let touches_line = |rect| upright(rect).left == line || upright(rect).right == line;
            self.tree.collect_leaves(child, &touches_line, &mut leaves);
            leaves
        });

        let space = self.tree.nodes[node].rect.grown(-leaf_margin(self.plan));
        let mut pairs = Vec::new();
        for &first in &before {
            let from = after.partition_point(|&second| leaf(second).bottom < leaf(first).top);
            let touching =
                after[from..].iter().take_while(|&&second| leaf(second).top <= leaf(first).bottom);
            pairs.extend(touching.map(|&second| Pair { rooms: [first, second], space }));
        }
        pairs
    }

    /// How far a body travels from inside one room to inside the other.
    fn separation(&self, pair: &Pair) -> i32 {
        let overlap = self.rooms[pair.rooms[0]].intersection(self.rooms[pair.rooms[1]]);
        let body = self.plan.corridor_width;
        (body - overlap.width()).max(0) + (body - overlap.height()).max(0)
    }

    /// The way that cannot fail, for rooms too cramped to route between. With every room in the top left
    /// corner of its leaf, the first two leaves along a split face each other with nothing in between.
    fn join_aligned(&mut self, node: usize) {
        let rect = self.tree.nodes[node].rect;
        let Some([first, second]) = self.tree.nodes[node].children else {
            self.rooms[node] = rooms::push_into_corner(self.rooms[node], rect, self.plan);
            return self.cells.fill(self.rooms[node], CellKind::Room);
        };
        self.join_aligned(first);
        self.join_aligned(second);

        let corner = Rect::square(self.tree.nodes[second].rect.top_left(), 1);
        let mut leaves = Vec::new();
        let touches_corner = |leaf: Rect| !leaf.intersection(corner.grown(1)).is_empty();
        self.tree.collect_leaves(node, &touches_corner, &mut leaves);
        let rooms = [leaves[0], leaves[1]];
        self.dig(
            rooms,
            Route::between_aligned(rooms.map(|room| self.rooms[room]), self.plan.corridor_width),
        );
    }
}
