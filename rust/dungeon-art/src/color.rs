//! Colours and how they blend.

/// Red, green, blue and alpha, not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub [u8; 4]);

impl Color {
    pub(crate) const CLEAR: Self = Self([0; 4]);
    /// Outlines and shadows are violet, since pure black makes colours look muddy.
    pub(crate) const INK: Self = Self::hex(0x171322);

    pub(crate) const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue, u8::MAX])
    }

    /// Shades of one material, darkest first.
    pub(crate) const fn ramp<const N: usize>(shades: [u32; N]) -> [Self; N] {
        let mut ramp = [Self::CLEAR; N];
        let mut index = 0;
        while index < N {
            ramp[index] = Self::hex(shades[index]);
            index += 1;
        }
        ramp
    }

    pub(crate) const fn with_alpha(self, alpha: u8) -> Self {
        let [red, green, blue, _] = self.0;
        Self([red, green, blue, alpha])
    }

    pub const fn alpha(self) -> u8 {
        self.0[3]
    }

    /// This colour laid on top of `below`.
    pub(crate) fn over(self, below: Self) -> Self {
        let top_share = u32::from(self.alpha()) * 255;
        let below_share = u32::from(below.alpha()) * u32::from(255 - self.alpha());
        let total = top_share + below_share;
        if total == 0 {
            return Self::CLEAR;
        }
        let mix = |channel: usize| {
            let sum =
                u32::from(self.0[channel]) * top_share + u32::from(below.0[channel]) * below_share;
            (sum / total) as u8
        };
        Self([mix(0), mix(1), mix(2), (total / 255) as u8])
    }
}
