use crate::grid::Cell;
use std::fmt;

const SIDES: [(&str, Cell); 4] =
    [("N", Cell::UP), ("E", Cell::RIGHT), ("S", Cell::DOWN), ("W", Cell::LEFT)];

/// A door as templates write it: `N2`, `N2x3` or `N2x3:boss`.
#[derive(Clone, Debug, PartialEq)]
pub struct DoorSpec {
    /// The way out of the room.
    pub side: Cell,
    /// From the left or top of the floor.
    pub offset: i32,
    pub width: i32,
    /// Doors join only doors of the same type. Empty is a type too.
    pub kind: String,
}

impl DoorSpec {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let (place, kind) = text.split_once(':').unwrap_or((text, ""));
        let place: String = place.split_whitespace().collect::<String>().to_uppercase();
        let (side, numbers) =
            SIDES.iter().find_map(|&(letter, side)| Some((side, place.strip_prefix(letter)?)))?;
        let (offset, width) = numbers.split_once('X').unwrap_or((numbers, "1"));
        let (offset, width) =
            (offset.parse::<u16>().ok()?, width.parse::<u16>().ok().filter(|&width| width > 0)?);
        Some(Self { side, offset: offset.into(), width: width.into(), kind: kind.trim().into() })
    }
}

impl fmt::Display for DoorSpec {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let letter = SIDES.iter().find(|side| side.1 == self.side).map_or("?", |side| side.0);
        write!(formatter, "{letter}{}", self.offset)?;
        if self.width > 1 {
            write!(formatter, "x{}", self.width)?;
        }
        if self.kind.is_empty() { Ok(()) } else { write!(formatter, ":{}", self.kind) }
    }
}
