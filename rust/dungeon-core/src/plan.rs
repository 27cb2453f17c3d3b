//! Settings that have been checked against each other and turned into integers.

use crate::grid::Rect;
use crate::layout::wfc;
use crate::random::Fraction;
use crate::settings::{SETTINGS, Settings, SettingsError};
use crate::spawns::SpawnTables;
use crate::templates::{Catalog, Fit};
use std::fmt::Display;

/// Valid settings, ready to generate from. One plan serves any number of seeds.
pub struct Plan {
    pub(crate) settings: Settings,
    pub(crate) bounds: Rect,
    pub(crate) floor_number: u32,
    /// The least rock between two stretches of floor, and around them all: a wall and its face.
    pub(crate) wall_thickness: i32,
    pub(crate) corridor_width: i32,
    pub(crate) room_size: Limits<i32>,
    pub(crate) room_padding: Limits<i32>,
    pub(crate) split: Limits<Fraction>,
    pub(crate) max_rooms: Option<usize>,
    pub(crate) tables: SpawnTables,
    pub(crate) catalog: Catalog,
    /// Learned only if `wfc` is the algorithm.
    pub(crate) wfc: Option<wfc::Model>,
}

/// Both ends are included.
#[derive(Clone, Copy)]
pub(crate) struct Limits<T> {
    pub min: T,
    pub max: T,
}

impl Plan {
    pub fn new(settings: &Settings) -> Result<Self, SettingsError> {
        for setting in SETTINGS {
            setting.check(&(setting.get)(settings))?;
        }
        let defaults = Settings::default();
        let room_padding = limits("room_padding", [settings, &defaults], |s| {
            (s.min_room_padding, s.max_room_padding)
        })?;
        let split = limits("split", [settings, &defaults], |s| (s.min_split, s.max_split))?;
        let room_size = room_size(settings, &defaults)?;

        let wall_thickness = settings.wall_thickness + settings.wall_face_height;
        let least_side = room_size.min + 2 * wall_thickness;
        for (key, side) in [("width", settings.width), ("height", settings.height)] {
            if side < least_side {
                let cause = if settings.corridor_width > settings.min_room_size {
                    "corridor_width"
                } else {
                    "min_room_size"
                };
                let allowed = format!(
                    "at least {least_side}, to hold a room of {} ({cause}) and its walls",
                    room_size.min
                );
                return Err(SettingsError::new(key, side, allowed));
            }
        }

        let bounds = Rect::new(0, 0, settings.width as i32, settings.height as i32);
        let (body, wall) = (settings.corridor_width as i32, wall_thickness as i32);
        let catalog =
            Catalog::compile(settings, Fit { interior: bounds.grown(-wall), body, wall })?;
        Ok(Self {
            settings: settings.clone(),
            bounds,
            floor_number: settings.floor_number as u32,
            wall_thickness: wall_thickness as i32,
            corridor_width: settings.corridor_width as i32,
            room_size: room_size.map(|size| size as i32),
            room_padding: room_padding.map(|padding| padding as i32),
            split: split.map(Fraction::new),
            max_rooms: (settings.max_rooms > 0).then_some(settings.max_rooms as usize),
            tables: SpawnTables::new(settings, &catalog),
            catalog,
            wfc: wfc::Model::learn(settings)?,
        })
    }

    /// Where floor may lie.
    pub(crate) fn interior(&self) -> Rect {
        self.bounds.grown(-self.wall_thickness)
    }

    pub(crate) fn fit(&self) -> Fit {
        Fit { interior: self.interior(), body: self.corridor_width, wall: self.wall_thickness }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }
}

impl<T> Limits<T> {
    fn map<U>(self, convert: impl Fn(T) -> U) -> Limits<U> {
        Limits { min: convert(self.min), max: convert(self.max) }
    }
}

fn room_size(settings: &Settings, defaults: &Settings) -> Result<Limits<i64>, SettingsError> {
    let size = limits("room_size", [settings, defaults], |s| (s.min_room_size, s.max_room_size))?;
    if settings.corridor_width > size.max {
        let allowed =
            format!("at most max_room_size ({}), so that a door fits a room's side", size.max);
        return Err(SettingsError::new("corridor_width", settings.corridor_width, allowed));
    }
    Ok(Limits { min: size.min.max(settings.corridor_width), max: size.max })
}

/// A `min_` and `max_` pair. One that is still at its default gives way, so changing the other alone works.
fn limits<T: Copy + PartialOrd + Display>(
    name: &str,
    [settings, defaults]: [&Settings; 2],
    read: impl Fn(&Settings) -> (T, T),
) -> Result<Limits<T>, SettingsError> {
    let ((min, max), (default_min, default_max)) = (read(settings), read(defaults));
    if min <= max {
        Ok(Limits { min, max })
    } else if max == default_max {
        Ok(Limits { min, max: min })
    } else if min == default_min {
        Ok(Limits { min: max, max })
    } else {
        Err(SettingsError::new(format!("min_{name}"), min, format!("at most max_{name} ({max})")))
    }
}
