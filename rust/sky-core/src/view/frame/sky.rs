//! All that the sky shader draws.

use arrayvec::ArrayVec;
use glam::{Mat3, Vec3, Vec4};

use super::Flash;
use crate::base::color::{Grade, Rgb};
use crate::model::astronomy::{Disc, Planet};
use crate::world::look::Aurora;

/// How many of the moons that are up are drawn.
pub(crate) const MAX_DRAWN_MOONS: usize = 8;
pub(crate) const CUMULUS_BASE_KM: f32 = 1.5;
pub(crate) const CUMULUS_THICKNESS_KM: f32 = 1.4;
pub(crate) const CIRRUS_KM: f32 = 6.0;
/// A closed deck's brightness over that of a cloud in shade.
pub(crate) const DECK_GAIN: f32 = 1.15;
/// How far the shoulder eases a colour's channels together, which keeps its hue, rather than each alone.
pub(crate) const SHOULDER_HUE_SHARE: f32 = 0.25;

/// The sky of one frame. Directions are in the scene's axes. Colours are exposed, but come before the grade and the shoulder.
#[derive(Clone, Debug, PartialEq)]
pub struct Sky {
    /// An authored sky's gradient, or the glow of a physical one at night.
    pub zenith: Rgb,
    /// That gradient's colour at the horizon.
    pub horizon: Rgb,
    /// The air as the sun lights it, then as the brightest moon does.
    pub glows: [Option<Glow>; 2],
    /// As drawn, which may be larger than life.
    pub sun: Disc,
    /// At the middle of the disc.
    pub sun_color: Rgb,
    /// How bright the ring around a totally eclipsed sun is.
    pub corona: f32,
    /// The moons that are above the horizon.
    pub moons: ArrayVec<MoonDisc, MAX_DRAWN_MOONS>,
    /// The stars and the Milky Way.
    pub stars: Stars,
    /// The cumulus and the cirrus.
    pub clouds: Clouds,
    /// The rainbow's brightness. 0 draws none.
    pub rainbow: f32,
    /// `None` while the sky is too bright for it, and in a world without one.
    pub aurora: Option<Aurora>,
    /// Lightning's light in the clouds.
    pub flash: Flash,
    /// The tints of the weather and the area's mood, and the exposure trim.
    pub grade: Grade,
    /// Light above this is eased toward 1, so that a sky needs no tonemapper.
    pub shoulder: f32,
    /// The sine of the elevation up to which the fog hides most of the sky.
    pub haze: f32,
}

/// The atmosphere's table, lit by one source.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glow {
    /// Toward the source.
    pub direction: Vec3,
    /// The depth in the table for the source's height, from 0 to 1.
    pub slice: f32,
    /// The sky's mean luminance for each lux of the source. The table's texels are stored divided by it.
    pub mean: f32,
    /// Multiplies the table's radiance.
    pub gain: Rgb,
    /// The colour of the haze's forward scattering.
    pub lobe: Rgb,
}

/// A moon as it is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoonDisc {
    /// Its place and size, which may be larger than life.
    pub disc: Disc,
    /// Toward the sun that lights it.
    pub lit_from: Vec3,
    /// Toward its north pole.
    pub north: Vec3,
    /// Of its brightest highlands, when it is full.
    pub color: Rgb,
    /// The brightness of its night side, as a share of that.
    pub earthshine: f32,
    /// Turns its surface, so that moons differ.
    pub variant: f32,
}

/// How the stars are turned, and how many of them show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stars {
    /// From the scene's axes to galactic ones.
    pub to_galactic: Mat3,
    /// Stars fade out as they near this magnitude.
    pub magnitude_limit: f32,
    /// 0 draws none.
    pub brightness: f32,
    /// Multiplies the Milky Way's light. 0 draws none.
    pub milky_way: f32,
}

/// How much cloud there is, and how it is lit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Clouds {
    /// The share of the sky that cumulus covers.
    pub cover: f32,
    /// The share of the sky that cirrus covers.
    pub cirrus: f32,
    /// How far the clouds have closed into a deck that hides the sky's own colour.
    pub veil: f32,
    /// How dark the undersides are, from 0 to 1.
    pub darkness: f32,
    /// Toward the sun or moon that lights them.
    pub lit_from: Vec3,
    /// The direct light on cumulus.
    pub lit: Rgb,
    /// The colour of cumulus in shade.
    pub shade: Rgb,
    /// The colour of cirrus, with direct light and skylight together.
    pub cirrus_color: Rgb,
    /// The level direction in which the prevailing wind blows.
    pub downwind: Vec3,
}

impl Sky {
    pub(super) fn gradient(zenith: Rgb, horizon: Rgb) -> Self {
        Self {
            zenith,
            horizon,
            glows: [None; 2],
            sun: Disc::default(),
            sun_color: Rgb::ZERO,
            corona: 0.0,
            moons: ArrayVec::new(),
            stars: Stars { to_galactic: Mat3::IDENTITY, magnitude_limit: 0.0, brightness: 0.0, milky_way: 0.0 },
            clouds: Clouds::default(),
            rainbow: 0.0,
            aurora: None,
            flash: Flash::NONE,
            grade: Grade::NONE,
            shoulder: 1.0,
            haze: 0.0,
        }
    }

    /// Roughly the colour of the air, over the whole sky.
    pub(crate) fn mean(&self) -> Rgb {
        self.grade.apply(self.zenith + self.glows.iter().flatten().map(|glow| glow.gain * glow.mean).sum::<Rgb>())
    }

    /// The colour on screen along `view`, without clouds, discs, stars or fog.
    pub fn cloudless(&self, planet: &Planet, view: Vec3) -> Rgb {
        let low = 1.0 - (view.y.max(0.0) * 2.0).min(1.0);
        let mut color = self.zenith.lerp(self.horizon, low * low * low);
        if let Some(atmosphere) = &planet.atmosphere {
            color += self
                .glows
                .iter()
                .flatten()
                .map(|glow| atmosphere.table().radiance(view, glow.direction) * glow.gain)
                .sum::<Rgb>();
        }
        self.finish(color)
    }

    /// The grade and then the shoulder, as the shader applies them.
    pub(super) fn finish(&self, color: Rgb) -> Rgb {
        let color = self.grade.apply(color);
        if self.shoulder >= 1.0 {
            return color;
        }
        let light = color.extend(color.max_element().max(1e-6));
        let over = (light - self.shoulder).max(Vec4::ZERO);
        let each = light - over * over / (over + 1.0 - self.shoulder);
        each.truncate().lerp(color * each.w / light.w, SHOULDER_HUE_SHARE)
    }
}
