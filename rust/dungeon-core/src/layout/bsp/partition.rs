use super::leaf_margin;
use crate::grid::Rect;
use crate::plan::Plan;
use crate::random::{Fraction, Random};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub(super) struct Node {
    pub rect: Rect,
    /// Left and right, or top and bottom.
    pub children: Option<[usize; 2]>,
}

pub(super) struct Tree {
    pub nodes: Vec<Node>,
}

impl Tree {
    pub const ROOT: usize = 0;

    pub fn grow(plan: &Plan, random: &mut Random) -> Self {
        let settings = &plan.settings;
        let rect = plan.bounds.grown(leaf_margin(plan) - plan.wall_thickness);
        let mut tree = Self { nodes: vec![Node { rect, children: None }] };

        let tightest_leaf = plan.room_size.min + 2 * leaf_margin(plan);
        let mut leaf = tightest_leaf.max(settings.min_leaf_size as i32);
        let largest_filled = plan.room_size.max + 2 * plan.room_padding.max;
        let small =
            Fraction::new(settings.early_stop_size).times(leaf).ceil().max(largest_filled + 1);
        let stop_chance = Fraction::new(settings.early_stop_chance);
        tree.split_leaves(leaf, plan, random, |side, random| {
            side < small && random.chance(stop_chance)
        });

        // A number of rooms that was asked for wins over early stops, and then over the leaf size.
        while let Some(wanted) = plan.max_rooms {
            tree.split_leaves(leaf, plan, random, |_, _| false);
            if tree.leaf_count() == wanted || leaf == tightest_leaf {
                break;
            }
            leaf = tightest_leaf.max(leaf * 7 / 8);
            tree.nodes = vec![Node { rect, children: None }];
        }
        tree
    }

    pub fn leaf_count(&self) -> usize {
        self.nodes.len().div_ceil(2)
    }

    /// Whether the children of `node` lie side by side, rather than one above the other.
    pub fn is_split_sideways(&self, node: usize) -> bool {
        let node = &self.nodes[node];
        node.children.is_some_and(|[first, _]| self.nodes[first].rect.right < node.rect.right)
    }

    /// The leaves under `node` whose partition passes `keep`, as all their ancestors do.
    pub fn collect_leaves(
        &self,
        node: usize,
        keep: &impl Fn(Rect) -> bool,
        leaves: &mut Vec<usize>,
    ) {
        match self.nodes[node].children {
            _ if !keep(self.nodes[node].rect) => {}
            None => leaves.push(node),
            Some(children) => {
                children.iter().for_each(|&child| self.collect_leaves(child, keep, leaves))
            }
        }
    }

    /// Largest first, so that a limited number of rooms spreads over the whole map.
    fn split_leaves(
        &mut self,
        leaf: i32,
        plan: &Plan,
        random: &mut Random,
        stops: impl Fn(i32, &mut Random) -> bool,
    ) {
        let can_split = |node: &Node| node.children.is_none() && longer_side(node.rect) >= 2 * leaf;
        let queued = |(index, node): (usize, &Node)| {
            can_split(node).then_some((node.rect.area(), Reverse(index)))
        };
        let mut queue: BinaryHeap<_> = self.nodes.iter().enumerate().filter_map(queued).collect();
        while plan.max_rooms.is_none_or(|max| self.leaf_count() < max)
            && let Some((_, Reverse(index))) = queue.pop()
        {
            let rect = self.nodes[index].rect;
            if index != Self::ROOT && stops(longer_side(rect), random) {
                continue;
            }
            self.nodes[index].children = Some([self.nodes.len(), self.nodes.len() + 1]);
            for rect in halves(rect, leaf, plan, random) {
                let node = Node { rect, children: None };
                queue.extend(queued((self.nodes.len(), &node)));
                self.nodes.push(node);
            }
        }
    }
}

fn longer_side(rect: Rect) -> i32 {
    rect.width().max(rect.height())
}

fn halves(rect: Rect, leaf: i32, plan: &Plan, random: &mut Random) -> [Rect; 2] {
    let side = longer_side(rect);
    let earliest = plan.split.min.times(side).ceil().clamp(leaf, side - leaf);
    let latest = plan.split.max.times(side).floor().clamp(earliest, side - leaf);
    let at = random.between(earliest, latest);
    if rect.width() > rect.height() || (rect.width() == rect.height() && random.coin()) {
        [Rect { right: rect.left + at, ..rect }, Rect { left: rect.left + at, ..rect }]
    } else {
        [Rect { bottom: rect.top + at, ..rect }, Rect { top: rect.top + at, ..rect }]
    }
}

#[cfg(test)]
mod tests {
    use super::super::rooms;
    use super::*;
    use crate::random::{Streams, System};
    use crate::settings::Settings;

    #[test]
    fn default_partitions_and_padding_follow_the_settings() {
        let plan = Plan::new(&Settings { width: 400, height: 300, ..Settings::default() }).unwrap();
        let mut random = Streams::new(7, 1).open(System::Layout);
        let tree = Tree::grow(&plan, &mut random);
        let (mut small, mut stopped) = (0, 0);
        for (index, node) in tree.nodes.iter().enumerate() {
            let side = longer_side(node.rect);
            assert!(node.rect.width().min(node.rect.height()) >= 8);
            small += i32::from((16..24).contains(&side));
            if let Some([first, _]) = node.children {
                let length = if tree.is_split_sideways(index) { Rect::width } else { Rect::height };
                assert_eq!(length(node.rect), side, "the longer side is split");
                assert!((side * 3..=side * 7).contains(&(length(tree.nodes[first].rect) * 10)));
                continue;
            }
            assert!(side < 24);
            stopped += i32::from(side >= 16);
            let room = rooms::place(node.rect, &plan, &mut random);
            assert!(node.rect.grown(-1).encloses(room));
            assert!(
                side > 21 || room.encloses(node.rect.grown(-3)),
                "only max_room_size adds padding"
            );
        }
        assert!((20..=30).contains(&(stopped * 100 / small)), "{stopped} of {small} stopped early");
    }
}
