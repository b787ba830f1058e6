//! What weather, the season and an area's mood do to a frame.

#[cfg(feature = "display")]
use glam::FloatExt;

use crate::base::color::{Grade, Rgb};
use crate::base::names::KindIx;

/// How one weather state looks.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "display"), expect(dead_code, reason = "only the view reads it"))]
pub(crate) struct WeatherLook {
    /// In an authored world, the colours that replace the phases' own fog.
    pub fog_by_phase: Vec<Option<Rgb>>,
    /// What it does to light, fog and clouds.
    pub modulation: Modulation,
    /// The kind that falls, and its share of the particle cap.
    pub particles: Option<(KindIx, f32)>,
    /// The name of a loop that plays on top of the wind and the rain.
    pub sound: Option<String>,
}

/// One season's tint of grass and leaves.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "display"), expect(dead_code, reason = "only the view reads it"))]
pub(crate) struct GroundCover {
    pub grade: Grade,
    /// Whether the file gives its colour. One that goes by the season's name fades where there are no seasons.
    pub is_authored: bool,
}

/// The part of a weather state's look that blends as plain numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Modulation {
    /// For the sky and the fog.
    pub tint: Grade,
    /// Added to the fog's density, per metre.
    pub fog_density_add: f32,
    /// Multiplies the key light's energy.
    pub key_scale: f32,
    /// Multiplies the ambient light.
    pub ambient_scale: f32,
    /// The share of the sky under cumulus.
    pub cloud_cover: f32,
    /// The share of the sky under cirrus.
    pub cirrus: f32,
    /// How dark the clouds' undersides are, from 0 to 1.
    pub cloud_darkness: f32,
}

/// What an area does to the frame of a viewer inside it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mood {
    /// For light, sky and fog.
    pub grade: Grade,
    /// For the fog alone, after `grade`.
    pub fog_tint: Grade,
    /// Multiplies the fog's density.
    pub fog_density_scale: f32,
    /// Added to the fog's density after that, per metre.
    pub fog_density_add: f32,
    /// How thick its dawn mist is.
    pub mist: f32,
    /// The height of the top times `mist`, so that blending with an area without mist leaves the height alone.
    pub mist_top: f32,
}

impl Mood {
    /// Changes nothing.
    pub const NONE: Self = Self {
        grade: Grade::NONE,
        fog_tint: Grade::NONE,
        fog_density_scale: 1.0,
        fog_density_add: 0.0,
        mist: 0.0,
        mist_top: 0.0,
    };
}

#[cfg(feature = "display")]
impl Modulation {
    pub fn lerp(self, other: Self, t: f32) -> Self {
        Self {
            tint: self.tint.lerp(other.tint, t),
            fog_density_add: self.fog_density_add.lerp(other.fog_density_add, t),
            key_scale: self.key_scale.lerp(other.key_scale, t),
            ambient_scale: self.ambient_scale.lerp(other.ambient_scale, t),
            cloud_cover: self.cloud_cover.lerp(other.cloud_cover, t),
            cirrus: self.cirrus.lerp(other.cirrus, t),
            cloud_darkness: self.cloud_darkness.lerp(other.cloud_darkness, t),
        }
    }
}

#[cfg(feature = "display")]
impl Mood {
    pub fn lerp(self, other: Self, t: f32) -> Self {
        Self {
            grade: self.grade.lerp(other.grade, t),
            fog_tint: self.fog_tint.lerp(other.fog_tint, t),
            fog_density_scale: self.fog_density_scale.lerp(other.fog_density_scale, t),
            mist: self.mist.lerp(other.mist, t),
            mist_top: self.mist_top.lerp(other.mist_top, t),
            fog_density_add: self.fog_density_add.lerp(other.fog_density_add, t),
        }
    }
}
