//! Everything that a skin draws on top of the terrain, each named by an id such as `loot/gold`.

use crate::dungeon::Dungeon;
use crate::grid::Cell;
use crate::map::{CellKind, Door, Map};
use crate::spawns::{SpawnKind, Surface};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PropKind {
    /// An index into the dungeon's spawns.
    Spawn(u32),
    /// A cell of the door with this id.
    Door(u32),
    Stairs,
    Surface,
}

#[derive(Clone, Copy, Debug)]
pub struct Prop {
    pub kind: PropKind,
    /// An index into [`Props::ids`].
    pub id: u32,
    pub cell: Cell,
}

pub struct Props {
    pub ids: Vec<String>,
    pub list: Vec<Prop>,
}

pub const LIQUID_ID: &str = "liquid";

/// `id` and each shorter form of it that a skin may define instead: `a/b/c`, `a/b`, `a`.
pub fn fallback_ids(id: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(id), |id| id.rsplit_once('/').map(|(shorter, _)| shorter))
}

/// The sides on which a wall can face floor. The first is the one seen in a three-quarter view.
const FACINGS: [(Cell, &str); 4] =
    [(Cell::DOWN, "down"), (Cell::LEFT, "left"), (Cell::RIGHT, "right"), (Cell::UP, "up")];

impl Props {
    pub fn of(dungeon: &Dungeon) -> Self {
        let mut props = Self { ids: Vec::new(), list: Vec::new() };
        props.add_surfaces(dungeon);
        props.add_doors(&dungeon.map);
        for (id, cell) in [("stairs/up", dungeon.start), ("stairs/down", dungeon.exit)] {
            let id = props.name([id.into()]);
            props.list.push(Prop { kind: PropKind::Stairs, id, cell });
        }
        props.add_spawns(dungeon);
        props
    }

    /// Returns the index of the first of the new ids.
    fn name(&mut self, ids: impl IntoIterator<Item = String>) -> u32 {
        let first = self.ids.len() as u32;
        self.ids.extend(ids);
        first
    }

    fn add_surfaces(&mut self, dungeon: &Dungeon) {
        let surfaces = &dungeon.surfaces;
        let ids = Surface::ALL.iter().flat_map(|surface| match surface {
            Surface::HorizontalBridge => ["bridge/horizontal"; 2].map(String::from),
            Surface::VerticalBridge => ["bridge/vertical"; 2].map(String::from),
            _ => ["", "/edge"].map(|rim| format!("floor/{}{rim}", surface.name())),
        });
        let first = self.name(ids);
        let id = self.name([LIQUID_ID.into()]);
        let lakes = dungeon.map.liquid();
        self.list.extend(lakes.cells().map(|cell| Prop { kind: PropKind::Surface, id, cell }));
        for cell in crate::grid::Mask::of(surfaces, |surface| surface != Surface::Plain).cells() {
            let alike = cell
                .sides()
                .iter()
                .filter(|&&side| surfaces.get(side) == Some(surfaces[cell]))
                .count();
            let id = first + 2 * surfaces[cell] as u32 + u32::from(alike < 3);
            self.list.push(Prop { kind: PropKind::Surface, id, cell });
        }
    }

    fn add_doors(&mut self, map: &Map) {
        let pieces =
            |way| ["single", "first", "middle", "last"].map(|piece| format!("door/{way}/{piece}"));
        let first = self.name(["horizontal", "vertical"].into_iter().flat_map(pieces));
        for door in &map.doors {
            let Some(along) = direction_in_wall(door, map) else { continue };
            // Two rooms with nothing but their walls between them get one doorway, not two back to back.
            if map.door_at(door.cells[0] - along.transposed()).is_some() {
                continue;
            }
            for (place, &cell) in door.cells.iter().enumerate() {
                let piece = match (place == 0, place + 1 == door.cells.len()) {
                    (true, true) => 0,
                    (true, false) => 1,
                    (false, false) => 2,
                    (false, true) => 3,
                };
                let id = first + if along == Cell::DOWN { 4 } else { 0 } + piece;
                self.list.push(Prop { kind: PropKind::Door(door.id), id, cell });
            }
        }
    }

    fn add_spawns(&mut self, dungeon: &Dungeon) {
        let first_ids: Vec<u32> = (dungeon.spawns.entries.iter())
            .map(|entry| {
                let id = format!("{}/{}", entry.kind.name(), entry.id);
                match entry.kind {
                    SpawnKind::Decor => {
                        self.name(FACINGS.map(|(_, facing)| format!("{id}/{facing}")))
                    }
                    _ => self.name([id]),
                }
            })
            .collect();
        for ((spawn, entry), index) in dungeon.spawns.iter().zip(0..) {
            let faces_floor =
                |&(side, _): &(Cell, _)| dungeon.map.kind(spawn.cell + side).is_walkable();
            let facing = if entry.kind == SpawnKind::Decor {
                FACINGS.iter().position(faces_floor)
            } else {
                None
            };
            let id = first_ids[spawn.entry as usize] + facing.unwrap_or(0) as u32;
            self.list.push(Prop { kind: PropKind::Spawn(index), id, cell: spawn.cell });
        }
    }
}

/// The direction of a door that is a straight gap in a wall. A cave's ragged narrows have none, and are not drawn.
fn direction_in_wall(door: &Door, map: &Map) -> Option<Cell> {
    let (first, last) = (*door.cells.first()?, *door.cells.last()?);
    [Cell::RIGHT, Cell::DOWN].into_iter().find(|&along| {
        door.cells.windows(2).all(|pair| pair[0] + along == pair[1])
            && [first - along, last + along].iter().all(|&post| map.kind(post) == CellKind::Wall)
    })
}
