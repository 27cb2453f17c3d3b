//! The colours that schematics and the editor's overlays share, as 0xRRGGBB.

use dungeon_core::map::Role;
use dungeon_core::spawns::{SpawnEntry, SpawnKind};

pub fn role_color(role: &Role) -> u32 {
    match role {
        Role::Normal => 0x99a0b0,
        Role::Start => 0x5fb56f,
        Role::Exit => 0x63b3d9,
        Role::Treasure => 0xcfa93f,
        Role::Boss => 0xd9776c,
        Role::Shop => 0x57bfae,
        Role::Secret => 0xa583d6,
        Role::Own(name) => color_of_name(name),
    }
}

pub fn spawn_color(entry: &SpawnEntry) -> u32 {
    match entry.kind {
        SpawnKind::Loot => 0xffe98a,
        SpawnKind::Chest => 0x8a5420,
        SpawnKind::Enemy => 0xc22233,
        SpawnKind::Trap => 0xf2f2f2,
        SpawnKind::Decor => 0x7fa87a,
        SpawnKind::Key => lock_color(&entry.id),
    }
}

pub fn lock_color(name: &str) -> u32 {
    match name {
        "red" => 0xff3b3b,
        "blue" => 0x3b82ff,
        "green" => 0x2fe05a,
        "yellow" => 0xffe12b,
        "purple" => 0xb04bff,
        "orange" => 0xff8c1a,
        "black" => 0x4a4f6b,
        "white" => 0xffffff,
        _ => color_of_name(name),
    }
}

/// A light colour that is the same for this name in every picture.
fn color_of_name(name: &str) -> u32 {
    let hash =
        name.bytes().fold(0_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x9E37_79B1));
    0x606060 + (hash >> 8 & 0x7f7f7f)
}
