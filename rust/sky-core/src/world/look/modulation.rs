//! What weather and an area's mood do to a frame.

#[cfg(feature = "display")]
use glam::FloatExt;

use crate::base::color::{Grade, Rgb};
use crate::base::names::KindIx;

#[derive(Clone, Debug)]
pub struct WeatherLook {
    /// In an authored world, the colours that replace the phases' own fog.
    pub fog_by_phase: Vec<Option<Rgb>>,
    pub modulation: Modulation,
    /// The kind that falls, and its share of the particle cap.
    pub particles: Option<(KindIx, f32)>,
}

/// The part of a weather state's look that blends as plain numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Modulation {
    /// For the sky and the fog.
    pub tint: Grade,
    pub fog_density_add: f32,
    pub key_scale: f32,
    pub ambient_scale: f32,
    pub cloud_cover: f32,
    pub cirrus: f32,
    pub cloud_darkness: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mood {
    /// For light, sky and fog.
    pub grade: Grade,
    pub fog_tint: Grade,
    pub fog_density_scale: f32,
    pub fog_density_add: f32,
    /// How thick its dawn mist is, and the height of its top times that.
    pub mist: f32,
    pub mist_top: f32,
}

impl Mood {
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
