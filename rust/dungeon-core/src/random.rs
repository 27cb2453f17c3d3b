//! Every random decision goes through here. Values are drawn from raw ChaCha words by our own
//! arithmetic, because libraries change their sampling between versions.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// A part of the generator with a stream of its own. The value is XORed into the seed.
#[derive(Clone, Copy)]
#[repr(u32)]
pub(crate) enum System {
    Layout = 0,
    Loot = 0x1234_5678,
    Enemies = 0x9ABC_DEF0,
    Corridors = 0x0F1E_2D3C,
    Loops = 0x4B5A_6978,
    Endpoints = 0x8796_A5B4,
    Pools = 0xC3D2_E1F0,
    Treasure = 0x1357_9BDF,
    Chests = 0x2468_ACE0,
    Decor = 0xDEC0_DEC0,
    Surfaces = 0x5F5F_A0A0,
    Markers = 0x3A24_E253,
    Shapes = 0x5AA9_E5A5,
    SetPieces = 0x5E79_1ECE,
    Lakes = 0x1A4E_51A4,
    TileVariants = 0x7117_E5E5,
    Roles = 0x2011_E5A1,
    Locks = 0x10C4_5EED,
    Traps = 0x7249_5A11,
    Boss = 0xB055_B055,
    DeadEnds = 0xDEAD_E4D5,
    Dividers = 0xD171_DE25,
    Stairs = 0x57A1_2500,
    FreeCells = 0xF2EE_CE11,
    Quotas = 0x9007_A500,
}

/// The source of all streams of one floor of one seed.
#[derive(Clone, Copy)]
pub(crate) struct Streams {
    seed: i64,
    floor_number: u32,
    attempt: u32,
    variation: u32,
}

impl Streams {
    pub fn new(seed: i64, floor_number: u32) -> Self {
        Self { seed, floor_number, attempt: 0, variation: 0 }
    }

    /// Fresh streams, for a stage that has to start over. Stages within it can do the same.
    pub fn attempt(self, attempt: u8) -> Self {
        Self { attempt: self.attempt << 8 | u32::from(attempt), ..self }
    }

    /// Other streams for each number but 0.
    pub fn varied(self, variation: u32) -> Self {
        Self { variation, ..self }
    }

    pub fn on_floor(self, floor_number: u32) -> Self {
        Self::new(self.seed, floor_number)
    }

    /// A stream for something that the user named, so that adding another moves nothing of it.
    pub fn open_for_name(self, system: System, name: &str) -> Random {
        self.open_for_room(system, fnv(name.as_bytes()) as u32)
    }

    pub fn open(self, system: System) -> Random {
        self.open_for_room(system, u32::MAX)
    }

    pub fn open_for_room(self, system: System, room: u32) -> Random {
        // XOR alone would make one seed's loot stream another seed's layout stream.
        let mut key = [0; 32];
        key[..8].copy_from_slice(&(self.seed ^ i64::from(system as u32)).to_le_bytes());
        key[8..12].copy_from_slice(&(system as u32).to_le_bytes());
        key[12..16].copy_from_slice(&self.floor_number.to_le_bytes());
        key[16..20].copy_from_slice(&room.to_le_bytes());
        key[20..24].copy_from_slice(&self.attempt.to_le_bytes());
        key[24..28].copy_from_slice(&self.variation.to_le_bytes());
        Random(ChaCha8Rng::from_seed(key))
    }
}

/// The SplitMix64 finaliser: bits for `number` that depend on no other number's.
pub(crate) fn scramble(salt: u64, number: u64) -> u64 {
    let mut bits = salt.wrapping_add(number.wrapping_mul(0x9E37_79B9_7F4A_7C15));
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}

/// The 64-bit FNV-1a hash.
pub(crate) fn fnv(bytes: &[u8]) -> u64 {
    let step = |hash: u64, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
    bytes.iter().fold(0xCBF2_9CE4_8422_2325, step)
}

/// A non-negative number in millionths, so that no float shapes a dungeon.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) struct Fraction(pub i64);

impl Fraction {
    pub const ONE: i64 = 1_000_000;

    pub fn new(value: f64) -> Self {
        Self((value * Self::ONE as f64).round() as i64)
    }

    pub fn is_zero(self) -> bool {
        self.0 == 0
    }

    pub fn times(self, count: i32) -> Self {
        Self(self.0 * i64::from(count))
    }

    pub fn floor(self) -> i32 {
        (self.0 / Self::ONE) as i32
    }

    pub fn ceil(self) -> i32 {
        Self(self.0 + Self::ONE - 1).floor()
    }
}

pub(crate) struct Random(ChaCha8Rng);

impl Random {
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// From 0 up to, and without, `count`.
    pub fn below(&mut self, count: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(count)) >> 32) as u32
    }

    /// Both ends are included.
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        debug_assert!(low <= high);
        low + self.below((high - low + 1) as u32) as i32
    }

    pub fn coin(&mut self) -> bool {
        self.below(2) == 1
    }

    pub fn chance(&mut self, chance: Fraction) -> bool {
        i64::from(self.below(Fraction::ONE as u32)) < chance.0
    }

    /// One of the two nearest whole numbers, `value` on average.
    pub fn round(&mut self, value: Fraction) -> i32 {
        value.floor() + i32::from(self.chance(Fraction(value.0 % Fraction::ONE)))
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as u32) as usize]
    }

    /// Removes any one item, so that it cannot be drawn again.
    pub fn take<T>(&mut self, items: &mut Vec<T>) -> Option<T> {
        (!items.is_empty()).then(|| items.swap_remove(self.below(items.len() as u32) as usize))
    }

    /// Draws only as far as it is read.
    pub fn shuffled<T>(&mut self, mut items: Vec<T>) -> impl Iterator<Item = T> {
        std::iter::from_fn(move || self.take(&mut items))
    }

    /// 64 bits, each set with `chance`, rounded down to 1/256.
    pub fn bits(&mut self, chance: Fraction) -> u64 {
        let level = chance.times(256).floor().min(255);
        (0..8).fold(0, |bits, place| {
            if level >> place & 1 == 1 { bits | self.word() } else { bits & self.word() }
        })
    }
}

/// Chooses an index with odds in proportion to its weight.
#[derive(Clone, Debug, Default)]
pub(crate) struct Weights {
    running_totals: Vec<u64>,
}

impl Weights {
    pub fn new(weights: impl IntoIterator<Item = f64>) -> Self {
        let mut this = Self::default();
        this.refill(weights.into_iter().map(Self::whole));
        this
    }

    /// A tiny weight is rare, not impossible.
    pub fn whole(weight: f64) -> u64 {
        Fraction::new(weight).0.max(i64::from(weight > 0.0)) as u64
    }

    pub fn refill(&mut self, weights: impl Iterator<Item = u64>) {
        let mut total = 0;
        self.running_totals.clear();
        self.running_totals.extend(weights.map(|weight| {
            total += weight;
            total
        }));
    }

    pub fn are_all_zero(&self) -> bool {
        self.running_totals.last().is_none_or(|&total| total == 0)
    }

    /// `word` is 64 random bits. If every weight is zero, the first index is chosen.
    pub fn choose(&self, word: u64) -> usize {
        let total = self.running_totals.last().copied().unwrap_or(0);
        let target = ((u128::from(word) * u128::from(total)) >> 64) as u64;
        self.running_totals.partition_point(|&running| running <= target && total > 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_zero_key_gives_the_published_chacha8_block() {
        let mut random = Streams::new(0, 0).open_for_room(System::Layout, 0);
        assert_eq!(random.word().to_le_bytes(), [0x3e, 0x00, 0xef, 0x2f, 0x89, 0x5f, 0x40, 0xd6]);
    }

    #[test]
    fn draws_follow_from_the_raw_words() {
        // The zero key's first words are 0x2fef003e, 0xd6405f89, 0xe8b85b7f and 0xa1a5091f.
        let mut random = Streams::new(0, 0).open_for_room(System::Layout, 0);
        assert_eq!(random.below(256), 0x2f);
        assert_eq!(random.between(10, 25), 10 + 0xd);
        assert_eq!(random.take(&mut (0..16).collect()), Some(0xe));
        assert_eq!(random.round(Fraction::new(2.7)), 3);
    }

    #[test]
    fn no_seed_shares_a_stream_with_another() {
        let loot = Streams::new(5, 1).open(System::Loot).word();
        assert_ne!(loot, Streams::new(5 ^ System::Loot as i64, 1).open(System::Layout).word());
        assert_ne!(loot, Streams::new(5, 2).open(System::Loot).word());
        assert_ne!(loot, Streams::new(5, 1).open_for_room(System::Loot, 0).word());
    }

    #[test]
    fn weights_split_the_range_in_proportion() {
        let weights = Weights::new([0.0, 1.0, 0.0, 3.0]);
        let quarter = 1 << 62;
        assert_eq!(
            [0, quarter - 1, quarter, u64::MAX].map(|word| weights.choose(word)),
            [1, 1, 3, 3]
        );
        assert_eq!(Weights::new([0.0, 0.0]).choose(u64::MAX), 0);
    }
}
