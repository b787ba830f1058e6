//! What weather and an area's mood do to a frame.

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
