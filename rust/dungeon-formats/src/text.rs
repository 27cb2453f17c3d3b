use dungeon_core::map::{DoorState, Gate};
use dungeon_core::spawns::SpawnKind;
use dungeon_core::{CellKind, Dungeon};

/// The four characters of the `cells` rows in JSON.
pub(crate) fn cell_symbol(kind: CellKind) -> u8 {
    match kind {
        CellKind::Rock => b' ',
        CellKind::Wall => b'#',
        CellKind::Liquid => b'~',
        CellKind::Room | CellKind::Corridor | CellKind::Door => b'.',
    }
}

/// The map for people to read, a line for each row: `+` door, `L` lock, `S` secret door, `O` one-way door,
/// `<` start, `>` exit, `$` loot, `C` chest, `e` enemy, `k` key, `^` trap.
pub fn dungeon_to_text(dungeon: &Dungeon) -> String {
    let mut symbols =
        dungeon.map.cells.map(|kind| if kind == CellKind::Door { b'+' } else { cell_symbol(kind) });
    for door in dungeon.map.doors.iter().filter(|door| door.state == DoorState::Locked) {
        let symbol = match door.gate {
            Some(Gate::Secret) => b'S',
            Some(Gate::OneWay(_)) => b'O',
            _ => b'L',
        };
        door.cells.iter().for_each(|&cell| symbols[cell] = symbol);
    }
    for (spawn, entry) in dungeon.spawns.iter().filter(|(spawn, _)| !spawn.is_taken) {
        symbols[spawn.cell] = match entry.kind {
            SpawnKind::Loot => b'$',
            SpawnKind::Chest => b'C',
            SpawnKind::Enemy => b'e',
            SpawnKind::Key => b'k',
            SpawnKind::Trap => b'^',
            SpawnKind::Decor => continue,
        };
    }
    symbols[dungeon.start] = b'<';
    symbols[dungeon.exit] = b'>';
    symbols
        .rows()
        .flat_map(|row| row.iter().chain(b"\n"))
        .map(|&symbol| char::from(symbol))
        .collect()
}
