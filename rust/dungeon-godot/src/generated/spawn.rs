use crate::convert;
use dungeon_core::Dungeon;
use dungeon_core::tiles::{Prop, PropKind};
use godot::prelude::*;

/// Marks a node that the generator instanced, and holds its spawn so that it survives in a saved scene.
const SPAWN_META: &str = "_dungeon_spawn";

/// Something placed in a `GeneratedDungeon`.
#[derive(GodotClass)]
#[class(tool, no_init)]
pub struct GeneratedSpawn {
    /// `"loot"`, `"chest"`, `"enemy"`, `"key"`, `"trap"` or `"decor"`. A skin's scenes give the first part of the prop's id,
    /// and a template's scene gives `"room"`, with the template's name as its `id`.
    #[var(no_set)]
    pub kind: GString,
    /// The id of its table entry. For a skin's scenes it is the second part of the prop's id, such as `"down"` for stairs.
    #[var(no_set)]
    pub id: GString,
    /// Its cell. Decor is on a wall cell, and a door gives its first cell.
    #[var(no_set)]
    pub cell: Vector2i,
    /// The id of its room, or -1 along a corridor.
    #[var(no_set)]
    room_id: i64,
    /// The tier of its table entry, or 0 if it has none.
    #[var(no_set)]
    tier: i64,
    /// Its number among the spawns of its dungeon, which never changes. -1 for a skin's or a template's scene.
    #[var(no_set)]
    pub index: i64,
}

#[godot_api]
impl GeneratedSpawn {
    /// The spawn that a generator instanced this node for, or `null`. It works from the node's `_enter_tree()` on,
    /// also in a dungeon that was saved with its scene.
    #[func]
    pub fn of_node(node: Option<Gd<Node>>) -> Option<Gd<Self>> {
        let fields: VarArray = node.filter(Self::marks)?.get_meta(SPAWN_META).try_to().ok()?;
        Some(Gd::from_object(Self {
            kind: fields.get(0)?.try_to().ok()?,
            id: fields.get(1)?.try_to().ok()?,
            cell: fields.get(2)?.try_to().ok()?,
            room_id: fields.get(3)?.try_to().ok()?,
            tier: fields.get(4)?.try_to().ok()?,
            index: fields.get(5)?.try_to().ok()?,
        }))
    }
}

impl GeneratedSpawn {
    pub fn of(index: u32, dungeon: &Dungeon) -> Self {
        let (spawn, entry) = (dungeon.spawns.list[index as usize], dungeon.spawns.entry_of(index));
        Self {
            index: index.into(),
            kind: entry.kind.name().into(),
            id: entry.id.as_str().into(),
            cell: convert::vector(spawn.cell),
            room_id: convert::id(spawn.room),
            tier: entry.tier,
        }
    }

    pub fn of_prop(prop: Prop, prop_id: &str, dungeon: &Dungeon) -> Self {
        let room = match prop.kind {
            PropKind::Spawn(index) => return Self::of(index, dungeon),
            PropKind::Door(door) => dungeon.map.doors[door as usize].rooms.first().copied(),
            PropKind::Stairs | PropKind::Surface | PropKind::Light => {
                dungeon.map.room_at(prop.cell)
            }
        };
        let mut words = prop_id.split('/').map(GString::from);
        let (kind, id) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
        Self {
            kind,
            id,
            cell: convert::vector(prop.cell),
            room_id: convert::id(room),
            tier: 0,
            index: -1,
        }
    }

    pub fn of_room(template: &str, room: u32, cell: dungeon_core::Cell) -> Self {
        Self {
            kind: "room".into(),
            id: template.into(),
            cell: convert::vector(cell),
            room_id: room.into(),
            tier: 0,
            index: -1,
        }
    }

    /// Unique without the engine's search for a free name, and the same in whatever order nodes are added.
    pub fn node_name(&self) -> String {
        let name = if self.index < 0 && self.kind != "room" { &self.kind } else { &self.id };
        format!("{}_{}_{}", name.validate_node_name(), self.cell.x, self.cell.y)
    }

    pub fn mark(&self, node: &mut Gd<Node>) {
        node.set_meta(
            SPAWN_META,
            &varray![&self.kind, &self.id, self.cell, self.room_id, self.tier, self.index]
                .to_variant(),
        );
    }

    pub fn marks(node: &Gd<Node>) -> bool {
        node.has_meta(SPAWN_META)
    }
}
