use crate::{generate, oracle, settings};
use dungeon_core::verify::{Defect, verify};
use dungeon_core::{CellKind, Dungeon};

fn verdict(damage: impl Fn(&mut Dungeon)) -> Defect {
    let mut dungeon = generate(&settings!(loop_chance: 0.0), 1);
    damage(&mut dungeon);
    verify(&dungeon).unwrap_err()
}

#[test]
fn a_missing_corner_of_wall_is_found() {
    let defect = verdict(|dungeon| {
        dungeon.map.cells[dungeon.map.rooms[0].bounds.grown(1).top_left()] = CellKind::Rock
    });
    assert!(matches!(defect, Defect::NotEnclosed(_)));
}

#[test]
fn a_door_too_narrow_for_the_body_is_found() {
    let defect = verdict(|dungeon| {
        dungeon.map.cells[dungeon.map.doors[3].cells[0]] = CellKind::Wall;
        assert!(
            oracle::walk(dungeon, [dungeon.start], 1)[dungeon.exit].is_some(),
            "a thin walker still gets through"
        );
    });
    assert!(matches!(defect, Defect::Unreachable(_)));
}

#[test]
fn an_unrecorded_opening_is_found() {
    let defect =
        verdict(|dungeon| dungeon.map.cells[dungeon.map.doors[0].cells[0]] = CellKind::Corridor);
    assert!(matches!(defect, Defect::MissingDoor(_)));
}

#[test]
fn misplaced_and_stacked_things_are_found() {
    assert!(matches!(verdict(|dungeon| dungeon.exit = Default::default()), Defect::Misplaced(_)));
    assert!(matches!(
        verdict(|dungeon| dungeon.spawns.list[0].cell = dungeon.start),
        Defect::Stacked(_)
    ));
}
