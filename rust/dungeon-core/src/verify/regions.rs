//! The places where a body can be, as a small graph: regions, and the thresholds of gates between them.

use crate::grid::{Cell, Components, Mask, Rect};
use crate::map::{Door, Gate};

pub(super) struct Regions<'a> {
    body: i32,
    /// The placements clear of every gate, and those on one. Their groups are the nodes, in this order.
    kinds: [(Mask, Components); 2],
    /// By node.
    links: Vec<Vec<usize>>,
    gates: Vec<Vec<&'a Door>>,
}

impl<'a> Regions<'a> {
    pub fn new(floor: &Mask, gates: &[&'a Door], body: i32) -> Self {
        let gate_cells = gates.iter().flat_map(|door| door.cells.iter().copied());
        let clear =
            floor.clone().without(&Mask::of_cells(floor.bounds(), gate_cells)).placements(body);
        let thresholds = floor.placements(body).without(&clear);
        let kinds = [clear, thresholds].map(|cells| {
            let groups = Components::of(&cells);
            (cells, groups)
        });
        let count = kinds[0].1.count + kinds[1].1.count;
        let mut this =
            Self { body, kinds, links: vec![Vec::new(); count], gates: vec![Vec::new(); count] };

        let mut links: Vec<_> = (this.kinds[1].0.cells())
            .flat_map(|cell| cell.sides().map(|side| this.node_at(cell).zip(this.node_at(side))))
            .flatten()
            .collect();
        links.sort_unstable();
        links.dedup();
        for (a, b) in links {
            this.links[a].push(b);
            this.links[b].push(a);
        }
        for &door in gates {
            this.nodes_of(door).into_iter().for_each(|node| this.gates[node].push(door));
        }
        this
    }

    /// By node, whether a body that starts over `start` gets there through the gates that `is_open` allows.
    /// A one-way door lets it in only from its own side.
    pub fn reach(&self, start: Cell, is_open: impl Fn(&Door) -> bool) -> Vec<bool> {
        let mut reached = vec![false; self.links.len()];
        let mut todo: Vec<usize> = self.nodes_over(start).min().into_iter().collect();
        todo.retain(|&node| self.gates[node].is_empty());
        while let Some(node) = todo.pop() {
            if std::mem::replace(&mut reached[node], true) {
                continue;
            }
            let lets_in = |door: &&Door| match door.gate {
                Some(Gate::OneWay(side)) => is_open(door) && self.is_on_side(node, side, door),
                _ => is_open(door),
            };
            todo.extend(
                self.links[node].iter().filter(|&&next| self.gates[next].iter().all(lets_in)),
            );
        }
        reached
    }

    /// Whether a body in one of the `reached` nodes covers the cell.
    pub fn covers(&self, reached: &[bool], cell: Cell) -> bool {
        self.nodes_over(cell).any(|node| reached[node])
    }

    /// Whether it stands before the door.
    pub fn touches(&self, reached: &[bool], door: &Door) -> bool {
        self.nodes_of(door)
            .into_iter()
            .flat_map(|node| &self.links[node])
            .any(|&node| reached[node])
    }

    /// Whether the door has a side that is not reached.
    pub fn shuts_off(&self, reached: &[bool], door: &Door) -> bool {
        let own = self.nodes_of(door);
        let mut sides = own.iter().flat_map(|&node| &self.links[node]);
        sides.any(|node| !reached[*node] && !own.contains(node))
    }

    fn is_on_side(&self, node: usize, side: Cell, door: &Door) -> bool {
        let outward =
            door.cells.iter().map(|&cell| side - cell).find(|step| Cell::SIDES.contains(step));
        let mut cells =
            outward.into_iter().flat_map(|step| door.cells.iter().map(move |&cell| cell + step));
        cells.any(|cell| self.nodes_over(cell).any(|other| other == node))
    }

    fn nodes_of(&self, door: &Door) -> Vec<usize> {
        let mut nodes: Vec<usize> =
            door.cells.iter().flat_map(|&cell| self.nodes_over(cell)).collect();
        nodes.sort_unstable();
        nodes.dedup();
        nodes
    }

    fn nodes_over(&self, cell: Cell) -> impl Iterator<Item = usize> {
        let placements = Rect::square(cell - Cell::new(self.body - 1, self.body - 1), self.body);
        placements.cells().filter_map(|placement| self.node_at(placement))
    }

    fn node_at(&self, placement: Cell) -> Option<usize> {
        let holds = |(cells, _): &(Mask, _)| {
            cells.bounds().contains(placement) && cells.contains(placement)
        };
        let kind = self.kinds.iter().position(holds)?;
        Some(kind * self.kinds[0].1.count + self.kinds[kind].1.label_at(placement) as usize)
    }
}
