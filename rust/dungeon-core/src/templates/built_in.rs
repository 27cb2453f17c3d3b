use super::{DoorSpec, Fit};
use crate::grid::Cell;
use crate::settings::Template;

pub(super) const START: &str = "hub";

/// The narrowest floor of a built-in room. Wider corridors scale them all up.
const NARROWEST: i32 = 3;

/// Name, weight, doors and size. These are placed as they are.
const UPRIGHT: [(&str, f64, &str, Cell); 4] = [
    ("closet", 5.0, "W1 E1", Cell::new(3, 3)),
    ("hall", 4.0, "W1 E1 S3", Cell::new(7, 3)),
    (START, 2.0, "N2 S2 W2 E2", Cell::new(5, 5)),
    ("vault", 1.0, "N3", Cell::new(6, 6)),
];

/// Name, weight, doors and rows of floor. These may be turned.
const TURNING: [(&str, f64, &str, &str); 9] = [
    ("landing", 2.0, "N1 E1 S1", ".../.../..."),
    ("gallery", 3.0, "N1 S1 W3 E3", ".../.../.../.../.../.../..."),
    ("chamber", 4.0, "N3 S3 W3 E3", "......./......./......./......./......./......./......."),
    (
        "barracks",
        3.0,
        "N3 N7 S5 W2 E2",
        ".........../.........../.........../.........../...........",
    ),
    (
        "bend",
        3.0,
        "N2 E6 W6 S2",
        "...../...../...../...../........./........./........./........./.........",
    ),
    (
        "rotunda",
        2.5,
        "N4 S4 W4 E4",
        "  ...../ ......./........./........./........./........./........./ ......./  .....",
    ),
    (
        "crossing",
        2.0,
        "N5 S5 W5 E5",
        "   ...../   ...../   ...../.........../.........../.........../.........../.........../   ...../   ...../   .....",
    ),
    (
        "colonnade",
        2.5,
        "N5 S5 W3 E3",
        ".........../.........../..#..#..#../.........../.........../..#..#..#../.........../...........",
    ),
    (
        "cloister",
        1.5,
        "N1 N7 S7 S1 W4 E4",
        "........./........./........./...###.../...###.../...###.../........./........./.........",
    ),
];

pub(super) fn templates(fit: Fit) -> Vec<Template> {
    let scale = (fit.body + NARROWEST - 1) / NARROWEST;
    let template = |name: &str, weight, doors: &str| {
        let doors = doors
            .split(' ')
            .filter_map(DoorSpec::parse)
            .map(|door| DoorSpec { offset: door.offset * scale + scale / 2, ..door });
        Template {
            name: name.into(),
            weight,
            doors: doors.map(|door| door.to_string()).collect(),
            ..Template::default()
        }
    };
    let upright = UPRIGHT.map(|(name, weight, doors, size)| Template {
        size: size.times(scale),
        ..template(name, weight, doors)
    });

    // Pillars would be thinner than thick walls are promised to be.
    let thick_enough =
        TURNING.into_iter().filter(|room| fit.wall <= scale || !room.3.contains('#'));
    let turning = thick_enough.map(|(name, weight, doors, rows)| {
        let scaled = |row: &str| {
            row.chars()
                .flat_map(|symbol| (0..scale).map(move |_| symbol))
                .chain(['\n'])
                .collect::<String>()
        };
        let drawing = rows.split('/').map(|row| scaled(row).repeat(scale as usize)).collect();
        Template { drawing, rotate: true, ..template(name, weight, doors) }
    });
    upright.into_iter().chain(turning).collect()
}
