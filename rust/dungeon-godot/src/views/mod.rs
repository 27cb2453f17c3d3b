//! Nodes that show or serve a generator's dungeon. Each looks at it once a frame, so none can fall out of step.

mod fog;
mod minimap;
mod navigation;

use crate::generator::{GROUP, Generator};
use crate::live::Live;
use dungeon_core::{Cell, Rect};
use godot::classes::ImageTexture;
use godot::prelude::*;
use std::rc::{Rc, Weak};

/// The one at `path`, or else the nearest above `node`, or else the first in the tree.
fn find_generator(node: &Gd<Node>, path: &NodePath) -> Option<Generator> {
    if !path.is_empty() {
        return node.try_get_node_as(path);
    }
    let mut above = std::iter::successors(node.get_parent(), |node| node.get_parent());
    let first = || node.get_tree().get_first_node_in_group(GROUP)?.try_cast().ok();
    above.find_map(|node| node.try_cast().ok()).or_else(first)
}

/// With its painted dungeon.
fn find_live(node: &Gd<Node>, path: &NodePath) -> Option<(Generator, Rc<Live>)> {
    let generator = find_generator(node, path)?;
    let live = generator.bind().live()?;
    Some((generator, live))
}

/// Remembers what a view last showed.
#[derive(Default)]
struct Seen<T> {
    live: Weak<Live>,
    state: Option<T>,
}

impl<T: PartialEq> Seen<T> {
    fn is_of(&self, live: Option<&Rc<Live>>) -> bool {
        live.map_or(self.state.is_none(), |live| Weak::ptr_eq(&self.live, &Rc::downgrade(live)))
    }

    /// Returns whether it differs from the last.
    fn update(&mut self, now: Option<(&Rc<Live>, T)>) -> bool {
        let (live, state) = now.unzip();
        let is_same = self.is_of(live) && self.state == state;
        *self = Self { live: live.map_or_else(Weak::new, Rc::downgrade), state };
        !is_same
    }
}

/// Up to `size` cells of `map`, with `center` as near their middle as the map's edges allow.
fn window_around(center: Cell, size: Cell, map: Rect) -> Rect {
    let (width, height) = (size.x.clamp(1, map.width()), size.y.clamp(1, map.height()));
    let left = (center.x - width / 2).clamp(0, map.width() - width);
    Rect::new(left, (center.y - height / 2).clamp(0, map.height() - height), width, height)
}

/// A pixel for each cell.
fn texture_of(window: Rect, pixels: &[[u8; 4]]) -> Option<Gd<ImageTexture>> {
    crate::convert::texture(Cell::new(window.width(), window.height()), pixels.as_flattened())
}
