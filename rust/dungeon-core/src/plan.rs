//! Settings that have been checked against each other and turned into integers.

use crate::grid::Rect;
use crate::layout::wfc;
use crate::pins::Pin;
use crate::progression::{Casting, stairs};
use crate::random::Fraction;
use crate::settings::{SETTINGS, Settings, SettingsError};
use crate::spawns::{SpawnKind, SpawnTables};
use crate::templates::{Catalog, Fit};
use std::fmt::Display;
use std::sync::Arc;

/// Valid settings, ready to generate from. One plan serves any number of seeds.
#[derive(Clone)]
pub struct Plan {
    /// Those of its floor, with any floor ranges applied.
    pub(crate) settings: Settings,
    /// The settings as they were given, if they have floor ranges.
    given: Option<Box<Settings>>,
    pub(crate) bounds: Rect,
    pub(crate) floor_number: u32,
    /// The least rock between two stretches of floor, and around them all: a wall and its face.
    pub(crate) wall_thickness: i32,
    pub(crate) corridor_width: i32,
    pub(crate) room_size: Limits<i32>,
    pub(crate) room_padding: Limits<i32>,
    pub(crate) split: Limits<Fraction>,
    pub(crate) max_rooms: Option<usize>,
    pub(crate) tables: Arc<SpawnTables>,
    pub(crate) catalog: Catalog,
    pub(crate) pins: Vec<Pin>,
    /// Learned only if `wfc` is the algorithm.
    pub(crate) wfc: Option<Arc<wfc::Model>>,
    pub(crate) casting: Casting,
    /// For the locks and the boss.
    pub(crate) rooms_needed: usize,
    /// With `align_stairs`, the plans of the floors before and after.
    pub(crate) adjoining: [Option<Arc<Plan>>; 2],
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
        let floor = settings.floor_number;
        let mut plan = Self::of_floor(settings, floor)?;
        plan.given = (!settings.floor_ranges.is_empty()).then(|| Box::new(settings.clone()));
        if settings.align_stairs {
            stairs::check(&plan)?;
            for (slot, floor) in plan.adjoining.iter_mut().zip([floor - 1, floor + 1]) {
                *slot =
                    (floor > 0).then(|| Self::of_floor(settings, floor)).transpose()?.map(Arc::new);
            }
        }
        Ok(plan)
    }

    /// One for each of [`Settings::distinct_floors`], so that no floor's mistake waits for a player to find it.
    pub fn of_all_floors(settings: &Settings) -> Result<Vec<Self>, SettingsError> {
        let plan = |floor_number| Self::new(&Settings { floor_number, ..settings.clone() });
        settings.distinct_floors().into_iter().map(plan).collect()
    }

    fn of_floor(all: &Settings, floor: i64) -> Result<Self, SettingsError> {
        Self::compile(all.on_floor(floor)?).map_err(|error| match all.distinct_floors() == [1] {
            true => error,
            false => SettingsError { key: format!("on floor {floor}, {}", error.key), ..error },
        })
    }

    fn compile(owned: Settings) -> Result<Self, SettingsError> {
        let (settings, defaults) = (&owned, Settings::default());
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
        let fit = Fit { interior: bounds.grown(-wall), body, wall };
        let mut catalog = Catalog::compile(settings, fit)?;
        let casting = Casting::new(settings, &mut catalog)?;
        Ok(Self {
            rooms_needed: rooms_needed(settings, &casting)?,
            adjoining: [None, None],
            given: None,
            bounds,
            floor_number: settings.floor_number as u32,
            wall_thickness: wall_thickness as i32,
            corridor_width: settings.corridor_width as i32,
            room_size: room_size.map(|size| size as i32),
            room_padding: room_padding.map(|padding| padding as i32),
            split: split.map(Fraction::new),
            max_rooms: (settings.max_rooms > 0).then_some(settings.max_rooms as usize),
            tables: Arc::new(SpawnTables::new(settings, &catalog)?),
            pins: Pin::compile_all(settings, &catalog, fit)?,
            catalog,
            casting,
            wfc: wfc::Model::learn(settings)?.map(Arc::new),
            settings: owned,
        })
    }

    /// Where floor may lie.
    pub(crate) fn interior(&self) -> Rect {
        self.bounds.grown(-self.wall_thickness)
    }

    pub(crate) fn fit(&self) -> Fit {
        Fit { interior: self.interior(), body: self.corridor_width, wall: self.wall_thickness }
    }

    /// The re-roll that this kind of spawn is at.
    pub(crate) fn variation(&self, kind: SpawnKind) -> u32 {
        match kind {
            SpawnKind::Loot | SpawnKind::Chest => self.settings.loot_variation as u32,
            SpawnKind::Enemy | SpawnKind::Trap => self.settings.enemy_variation as u32,
            SpawnKind::Decor => self.settings.decor_variation as u32,
            SpawnKind::Key => 0,
        }
    }

    /// As they were given.
    pub fn settings(&self) -> &Settings {
        self.given.as_deref().unwrap_or(&self.settings)
    }

    /// With the floor ranges of its floor applied.
    pub fn floor_settings(&self) -> &Settings {
        &self.settings
    }
}

impl<T> Limits<T> {
    fn map<U>(self, convert: impl Fn(T) -> U) -> Limits<U> {
        Limits { min: convert(self.min), max: convert(self.max) }
    }
}

fn rooms_needed(settings: &Settings, casting: &Casting) -> Result<usize, SettingsError> {
    let for_locks = 1 + settings.lock_count;
    let (cause, least) = match casting.has_boss() && for_locks < 3 {
        true => ("boss_room".into(), 3),
        false => (format!("a lock_count of {}", settings.lock_count), for_locks),
    };
    if (1..least).contains(&settings.max_rooms) {
        let allowed = format!("0 or at least {least}, for {cause}");
        return Err(SettingsError::new("max_rooms", settings.max_rooms, allowed));
    }
    // Stairs that are given need rooms to spare, or they may be next to each other.
    let spare = if settings.align_stairs && least > 1 { 6 } else { 0 };
    let wanted = least.max(for_locks + settings.small_key_count) + spare;
    Ok(if settings.max_rooms > 0 { wanted.min(settings.max_rooms) } else { wanted } as usize)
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
