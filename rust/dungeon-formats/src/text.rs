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

/// The map for people to read, a line for each row: `+` door, `<` start, `>` exit, `$` loot, `C` chest, `e` enemy.
pub fn dungeon_to_text(dungeon: &Dungeon) -> String {
    let mut symbols =
        dungeon.map.cells.map(|kind| if kind == CellKind::Door { b'+' } else { cell_symbol(kind) });
    for (spawn, entry) in dungeon.spawns.iter() {
        symbols[spawn.cell] = match entry.kind {
            SpawnKind::Loot => b'$',
            SpawnKind::Chest => b'C',
            SpawnKind::Enemy => b'e',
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
