//! How difficulty, the floor and the distance from the start raise danger and reward. All in thousandths.

use crate::map::{Map, Room};
use crate::random::{Fraction, Random};
use crate::settings::{Difficulty, Settings};

const MOST_FROM_FLOORS: i64 = 4000;

pub(super) struct Pacing {
    most_enemies: i64,
    danger: i64,
    luck: i64,
    distance_ramp: i64,
    farthest: i64,
}

impl Pacing {
    pub fn new(map: &Map, settings: &Settings) -> Self {
        let thousandths = |value| Fraction::new(value).0 / 1000;
        let (danger, luck) = match settings.difficulty {
            Difficulty::Easy => (700, -200),
            Difficulty::Medium => (1000, 0),
            Difficulty::Hard => (1500, 500),
        };
        let from_floors =
            (thousandths(settings.floor_ramp) * (settings.floor_number - 1)).min(MOST_FROM_FLOORS);
        Self {
            // A density of 0.3 is one to three, and other densities scale both ends.
            most_enemies: Fraction::new(settings.enemy_density).times(10).0,
            danger: danger * (1000 + from_floors) / 1000,
            luck: luck + from_floors,
            distance_ramp: thousandths(settings.distance_ramp),
            farthest: map.rooms.iter().map(|room| room.distance).max().unwrap_or(0).max(1).into(),
        }
    }

    pub fn luck(&self, room: &Room) -> i64 {
        self.luck + self.distance_ramp * (self.depth(room) - 500) / 1000
    }

    pub fn enemy_budget(&self, room: &Room, random: &mut Random) -> i32 {
        let by_chance = i64::from(random.between(0, 1000)) * (1000 - self.distance_ramp);
        let share = (by_chance + self.depth(room) * self.distance_ramp) / 1000;
        let least = self.most_enemies / 3;
        let usual = least + (self.most_enemies - least) * share / 1000;
        random.round(Fraction(usual * self.danger / 1000))
    }

    fn depth(&self, room: &Room) -> i64 {
        1000 * i64::from(room.distance) / self.farthest
    }
}
