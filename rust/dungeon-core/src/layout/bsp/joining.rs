//! Joins the two halves of every split, from the leaves up.

use super::partition::Tree;
use super::{leaf_margin, rooms};
use crate::grid::Rect;
use crate::layout::corridor::Route;
use crate::layout::site::{Outline, Pair, Site};
use crate::map::CellKind;
use crate::random::Random;

pub(super) struct Joiner<'a, 'plan> {
    pub site: &'a mut Site<'plan>,
    pub tree: &'a Tree,
    /// The room of each leaf.
    pub room_of: &'a [usize],
}

impl Joiner<'_, '_> {
    /// Carves the rooms under `node` and connects them without leaving its partition. Returns whether it
    /// holds a set piece; those cannot be moved to make way, so their halves may be left apart for now.
    pub fn join_subtree(&mut self, node: usize, random: &mut Random) -> bool {
        let Some(children) = self.tree.nodes[node].children else {
            self.site.carve(self.room_of[node]);
            return self.site.rooms[self.room_of[node]].placement().is_some();
        };
        let (links_before, spares_before) = (self.site.links.len(), self.site.spare_pairs.len());
        let holds_set_piece =
            children.map(|child| self.join_subtree(child, random)).contains(&true);

        let mut pairs = self.pairs_across(node, children);
        pairs.sort_by_key(|pair| self.site.separation(pair));
        let found = pairs
            .iter()
            .enumerate()
            .find_map(|(index, &pair)| Some((index, self.site.route(pair, random)?)));
        if let Some((index, route)) = found {
            self.site.dig(pairs.remove(index).rooms, route);
        } else if !holds_set_piece {
            self.site.links.truncate(links_before);
            self.site.spare_pairs.truncate(spares_before);
            self.site.cells.fill(self.tree.nodes[node].rect, CellKind::Rock);
            self.join_aligned(node);
            pairs.clear();
        }
        self.site.spare_pairs.append(&mut pairs);
        holds_set_piece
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

        let space = self.tree.nodes[node].rect.grown(-leaf_margin(self.site.plan));
        let mut pairs = Vec::new();
        for &first in &before {
            let from = after.partition_point(|&second| leaf(second).bottom < leaf(first).top);
            let touching =
                after[from..].iter().take_while(|&&second| leaf(second).top <= leaf(first).bottom);
            pairs.extend(
                touching.map(|&second| Pair {
                    rooms: [self.room_of[first], self.room_of[second]],
                    space,
                }),
            );
        }
        pairs
    }

    /// The way that cannot fail, for rooms too cramped to route between. With every room a rectangle in the top
    /// left corner of its leaf, the first two leaves along a split face each other with nothing in between.
    fn join_aligned(&mut self, node: usize) {
        let (plan, rect) = (self.site.plan, self.tree.nodes[node].rect);
        let Some([first, second]) = self.tree.nodes[node].children else {
            let room = &mut self.site.rooms[self.room_of[node]];
            *room = Outline::rectangle(rooms::push_into_corner(room.bounds, rect, plan));
            return self.site.carve(self.room_of[node]);
        };
        self.join_aligned(first);
        self.join_aligned(second);

        let corner = Rect::square(self.tree.nodes[second].rect.top_left(), 1);
        let mut leaves = Vec::new();
        let touches_corner = |leaf: Rect| !leaf.intersection(corner.grown(1)).is_empty();
        self.tree.collect_leaves(node, &touches_corner, &mut leaves);
        let rooms = [self.room_of[leaves[0]], self.room_of[leaves[1]]];
        self.site.dig(
            rooms,
            Route::between_aligned(
                rooms.map(|room| self.site.rooms[room].bounds),
                plan.corridor_width,
            ),
        );
    }
}
