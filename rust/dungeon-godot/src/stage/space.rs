//! Between dungeon cells and positions, under any transform and tile shape.

use super::cells::Footprint;
use crate::convert;
use dungeon_core::Cell;
use godot::classes::{CanvasItem, TileMapLayer};
use godot::prelude::*;

pub struct CellSpace {
    layer: Gd<TileMapLayer>,
    /// The node whose local coordinates the layer's are.
    anchor: Gd<Node2D>,
    footprint: Footprint,
}

impl CellSpace {
    pub(super) fn new(layer: Gd<TileMapLayer>, footprint: Footprint) -> Self {
        Self { anchor: layer.clone().upcast(), layer, footprint }
    }

    pub(super) fn anchored_at(self, anchor: Gd<Node2D>) -> Self {
        Self { anchor, ..self }
    }

    pub fn to_layer_cell(&self, cell: Cell) -> Cell {
        self.footprint.projection.to_layer(cell)
    }

    pub fn to_dungeon_cell(&self, layer_cell: Cell) -> Cell {
        self.footprint.projection.to_dungeon(layer_cell)
    }

    /// In the layer's coordinates.
    pub fn center(&self, cell: Cell) -> Vector2 {
        self.tile_center(cell) + self.dual_grid_offset()
    }

    pub fn cell_at(&self, position: Vector2) -> Cell {
        self.to_dungeon_cell(convert::cell(
            self.layer.local_to_map(position - self.dual_grid_offset()),
        ))
    }

    /// From the middle of a tile to the middle of the dungeon cell of the same number.
    pub(super) fn dual_grid_offset(&self) -> Vector2 {
        if !self.footprint.is_dual_grid {
            return Vector2::ZERO;
        }
        (self.tile_center(Cell::new(1, 1)) - self.tile_center(Cell::new(0, 0))) / 2.0
    }

    /// From cells, with (0, 0) at the first one's top left corner, to the layer's coordinates.
    /// It is exact unless the tiles are six-sided.
    pub fn cells_to_layer(&self) -> Transform2D {
        let first = self.center(Cell::default());
        let [x, y] = [Cell::RIGHT, Cell::DOWN].map(|way| (self.center(way.times(2)) - first) / 2.0);
        Transform2D::from_cols(x, y, first - (x + y) / 2.0)
    }

    pub fn to_global(&self) -> Transform2D {
        global_transform(&self.anchor)
    }

    /// From the layer's coordinates to those of `node`.
    pub fn to_local_of(&self, node: &Gd<Node2D>) -> Transform2D {
        // Going up through the parents is exact, and works while `node` is scaled to nothing.
        match climb(&self.anchor, Some(node)) {
            (transform, true) => transform,
            _ => inverse(global_transform(node)) * self.to_global(),
        }
    }

    /// From global coordinates to the layer's.
    pub fn undo_global(&self) -> Transform2D {
        inverse(self.to_global())
    }

    /// From the coordinates of `node` to the layer's.
    pub fn undo_local_of(&self, node: &Gd<Node2D>) -> Transform2D {
        inverse(self.to_local_of(node))
    }

    fn tile_center(&self, cell: Cell) -> Vector2 {
        self.layer.map_to_local(convert::vector(self.to_layer_cell(cell)))
    }
}

/// A transform that squashes everything flat has no inverse; the identity stands in.
pub fn inverse(transform: Transform2D) -> Transform2D {
    if transform.determinant().is_normal() {
        transform.affine_inverse()
    } else {
        Transform2D::IDENTITY
    }
}

/// The engine keeps its own up to date only inside the tree.
fn global_transform(node: &Gd<Node2D>) -> Transform2D {
    if node.is_inside_tree() { node.get_global_transform() } else { climb(node, None).0 }
}

/// The transforms from `node` up to `ancestor`, or as far as they are inherited, and whether it was reached.
fn climb(node: &Gd<Node2D>, ancestor: Option<&Gd<Node2D>>) -> (Transform2D, bool) {
    let mut transform = Transform2D::IDENTITY;
    let mut next = Some(node.clone().upcast::<CanvasItem>());
    while let Some(item) = next {
        if ancestor.is_some_and(|ancestor| ancestor.instance_id() == item.instance_id()) {
            return (transform, true);
        }
        transform = item.get_transform() * transform;
        next = item
            .get_parent()
            .filter(|_| !item.is_set_as_top_level())
            .and_then(|parent| parent.try_cast().ok());
    }
    (transform, false)
}

/// From the coordinates of `node` to those of `root`, which is the node itself or one of its ancestors.
pub fn transform_within(node: &Gd<impl Inherits<Node2D>>, root: &Gd<Node2D>) -> Transform2D {
    climb(&node.clone().upcast(), Some(root)).0
}
