use crate::{dungeons, oracle, settings};
use dungeon_core::map::{Role, Room};
use dungeon_core::settings::TableEntry;
use dungeon_core::spawns::{SpawnKind, Surface};
use dungeon_core::{CellKind, Dungeon};
use std::collections::BTreeSet;

fn count_in(dungeon: &Dungeon, room: &Room, kind: SpawnKind) -> i32 {
    dungeon
        .spawns
        .iter()
        .filter(|(spawn, entry)| entry.kind == kind && spawn.room == Some(room.id))
        .count() as i32
}

fn count(dungeon: &Dungeon, kind: SpawnKind) -> usize {
    dungeon.spawns.iter().filter(|(_, entry)| entry.kind == kind).count()
}

fn steps_from_doors(dungeon: &Dungeon) -> impl Fn(dungeon_core::Cell) -> u32 + use<> {
    let steps =
        oracle::walk(dungeon, dungeon.map.doors.iter().flat_map(|door| door.cells.clone()), 1);
    move |cell| steps[cell].unwrap_or(u32::MAX)
}

pub fn assert_placement_rules(dungeon: &Dungeon) {
    let from_doors = steps_from_doors(dungeon);
    let mut taken = BTreeSet::from([dungeon.start, dungeon.exit]);
    let mut with_solid_chests = dungeon.clone();
    assert_eq!(taken.len(), 2);
    for (spawn, entry) in dungeon.spawns.iter() {
        assert!(taken.insert(spawn.cell), "two things at {}", spawn.cell);
        if entry.kind == SpawnKind::Decor {
            assert_eq!(dungeon.map.kind(spawn.cell), CellKind::Wall);
            assert!(spawn.cell.sides().iter().any(|&side| oracle::is_floor(dungeon, side)));
            continue;
        }
        assert!(spawn.room.is_some() && spawn.room == dungeon.map.room_at(spawn.cell));
        if oracle::is_hand_made(dungeon, spawn.cell) {
            continue;
        }
        let is_vital = entry.kind == SpawnKind::Key || entry.id == "boss";
        assert!(from_doors(spawn.cell) > 1 || is_vital, "{} blocks a door", spawn.cell);
        if entry.kind == SpawnKind::Enemy && entry.id != "boss" {
            assert!(from_doors(spawn.cell) > 3);
            assert!(
                oracle::around(spawn.cell).iter().all(|&other| oracle::is_floor(dungeon, other))
            );
            assert_ne!(spawn.room, dungeon.map.room_at(dungeon.start));
        }
        if entry.kind == SpawnKind::Chest {
            with_solid_chests.map.cells[spawn.cell] = CellKind::Wall;
        }
    }
    oracle::assert_enclosed_and_passable(&with_solid_chests);
}

#[test]
fn loot_follows_the_area_and_doubles_in_a_tenth_of_the_rooms() {
    let (mut rooms, mut treasure_rooms, mut chests) = (0, 0, 0);
    for dungeon in dungeons(settings!(), 200) {
        for room in &dungeon.map.rooms {
            let is_treasure = room.role == Role::Treasure;
            let expected = (room.area / 20).max(1) * if is_treasure { 2 } else { 1 };
            assert_eq!(
                count_in(&dungeon, room, SpawnKind::Loot),
                expected,
                "seed {} room {}",
                dungeon.seed,
                room.id
            );
            rooms += 1;
            treasure_rooms += usize::from(is_treasure);
        }
        chests += count(&dungeon, SpawnKind::Chest);
    }
    assert!((97..=103).contains(&(treasure_rooms * 1000 / rooms)));
    assert!((38..=41).contains(&(chests * 100 / rooms)));
}

#[test]
fn every_room_with_space_has_one_to_three_enemies() {
    let mut counts = BTreeSet::new();
    for dungeon in dungeons(settings!(), 100) {
        let from_doors = steps_from_doors(&dungeon);
        for room in dungeon.map.rooms.iter().filter(|room| room.role != Role::Start) {
            let has_space = room
                .bounds
                .grown(-1)
                .cells()
                .any(|cell| from_doors(cell) > 3 && cell != dungeon.exit);
            let enemies = count_in(&dungeon, room, SpawnKind::Enemy);
            assert_eq!(enemies > 0, has_space);
            counts.insert(enemies);
        }
    }
    assert_eq!(counts, BTreeSet::from([0, 1, 2, 3]));
}

#[test]
fn decor_is_on_eight_percent_of_the_walls_that_face_floor() {
    for dungeon in dungeons(settings!(), 20) {
        let faces_floor = |cell: dungeon_core::Cell| {
            cell.sides().iter().any(|&side| oracle::is_floor(&dungeon, side))
        };
        let walls = oracle::cells(&dungeon)
            .filter(|&cell| !oracle::is_floor(&dungeon, cell) && faces_floor(cell))
            .count();
        assert!(count(&dungeon, SpawnKind::Decor).abs_diff(walls * 8 / 100) <= 1);
    }
}

#[test]
fn the_defaults_show_everything() {
    let dungeon = crate::generate(&settings!(), 0);
    let ids: BTreeSet<&str> = dungeon.spawns.iter().map(|(_, entry)| entry.id.as_str()).collect();
    assert!(
        ["gold", "chest", "rat", "torch", "crack", "moss", "cobweb"]
            .iter()
            .all(|id| ids.contains(id)),
        "{ids:?}"
    );
    let surfaces: BTreeSet<Surface> =
        oracle::cells(&dungeon).map(|cell| dungeon.surfaces[cell]).collect();
    assert_eq!(surfaces, BTreeSet::from([Surface::Plain, Surface::Cracked, Surface::Mossy]));
}

#[test]
fn zero_densities_give_nothing() {
    let bare = settings!(loot_density: 0.0, chest_probability: 0.0, enemy_density: 0.0, decor_density: 0.0, special_floor_density: 0.0);
    for dungeon in dungeons(bare, 20) {
        assert!(dungeon.spawns.list.is_empty());
        assert!(oracle::cells(&dungeon).all(|cell| dungeon.surfaces[cell] == Surface::Plain));
    }
}

#[test]
fn tables_are_drawn_from_by_weight() {
    let table = vec![
        TableEntry::new("never", 0.0, 1),
        TableEntry::new("rare", 0.5, 7),
        TableEntry::new("common", 1.5, 1),
    ];
    let (mut rare, mut all) = (0, 0);
    for dungeon in dungeons(settings!(loot_table: table, distance_ramp: 0.0), 50) {
        for (_, entry) in dungeon.spawns.iter().filter(|(_, entry)| entry.kind == SpawnKind::Loot) {
            assert!([("rare", 7), ("common", 1)].contains(&(entry.id.as_str(), entry.tier)));
            rare += usize::from(entry.id == "rare");
            all += 1;
        }
    }
    assert!((23..=26).contains(&(rare * 100 / all)));
}
