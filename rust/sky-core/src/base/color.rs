//! Colour in linear light, and the one kind of grade that tints, saturation and exposure reduce to.

use glam::Vec3;
use palette::Srgb;

/// Linear light with sRGB primaries. It may exceed 1.
pub type Rgb = Vec3;

/// Relative luminance, as WCAG defines it.
pub fn luminance(color: Rgb) -> f32 {
    color.dot(Vec3::new(0.2126, 0.7152, 0.0722))
}

/// Decodes sRGB channels, each from 0 to 1, to linear light.
pub fn from_srgb(encoded: [f32; 3]) -> Rgb {
    Vec3::from_array(Srgb::from(encoded).into_linear::<f32>().into())
}

/// Three or six hex digits, with or without `#`.
pub(crate) fn from_hex(text: &str) -> Option<Rgb> {
    // `palette` slices by byte, and takes a sign for a digit.
    let digits =
        Some(text.strip_prefix('#').unwrap_or(text)).filter(|it| it.bytes().all(|it| it.is_ascii_hexdigit()))?;
    Some(from_srgb(digits.parse::<Srgb<u8>>().ok()?.into_format::<f32>().into()))
}

/// Encodes linear light as sRGB channels, which are from 0 to 1 if the light is.
#[cfg(any(feature = "display", feature = "schema"))]
pub fn to_srgb(color: Rgb) -> [f32; 3] {
    Srgb::<f32>::from_linear(palette::LinSrgb::from(color.to_array())).into()
}

/// Splits light into a colour that is nowhere above 1 and an energy that is at least 1.
#[cfg(feature = "display")]
pub fn split_energy(light: Rgb) -> (Rgb, f32) {
    let energy = light.max_element().max(1.0);
    (light / energy, energy)
}

/// Maps a colour `c` to `keep * c + luminance(c) * tint`.
///
/// Grades of this form compose and blend into the same form, so a shader needs just four numbers
/// for any stack of weather, mood and exposure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grade {
    /// The share of the colour that stays as it is.
    pub keep: f32,
    /// What is added for each unit of the colour's luminance.
    pub tint: Rgb,
}

impl Grade {
    /// Leaves every colour as it is.
    pub const NONE: Self = Self::gain(1.0);

    /// Multiplies every channel by `gain`.
    pub const fn gain(gain: f32) -> Self {
        Self { keep: gain, tint: Vec3::ZERO }
    }

    /// Mixes in `weight` of `tint`, scaled to the luminance of the colour that it is mixed into.
    pub fn toward(tint: Rgb, weight: f32) -> Self {
        // Black has no hue, so it tints toward grey.
        let hue = if luminance(tint) > 0.0 { tint / luminance(tint) } else { Vec3::ONE };
        Self { keep: 1.0 - weight, tint: hue * weight }
    }

    /// At 1 it leaves colours as they are, and at 0 it makes them grey.
    pub fn saturation(saturation: f32) -> Self {
        Self::toward(Vec3::ONE, 1.0 - saturation)
    }

    /// The grade that applies this one first, and `next` to the result.
    pub fn then(self, next: Self) -> Self {
        Self {
            keep: self.keep * next.keep,
            tint: self.tint * next.keep + next.tint * (self.keep + luminance(self.tint)),
        }
    }

    /// From this grade at a `t` of 0 to `other` at 1.
    pub fn lerp(self, other: Self, t: f32) -> Self {
        Self { keep: self.keep + (other.keep - self.keep) * t, tint: self.tint.lerp(other.tint, t) }
    }

    /// The graded colour, with no channel below 0.
    pub fn apply(self, color: Rgb) -> Rgb {
        (color * self.keep + self.tint * luminance(color)).max(Vec3::ZERO)
    }
}
