//! What materials are told.

use glam::Vec3;

use crate::base::color::Grade;
use crate::shared::weather::Ground;

/// The weather as it shows on the ground, on plants and on cloth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surfaces {
    /// How wet, flooded and snowy the ground is.
    pub ground: Ground,
    /// The season's colour, for grass and leaves.
    pub ground_cover: Grade,
    /// From 0 to 1.
    pub rainfall: f32,
    /// Along the prevailing wind and without gusts, in metres a second.
    pub wind: Vec3,
    /// How far gusts take the wind from its speed, as a share of it.
    pub gustiness: f32,
}

impl Surfaces {
    /// Dry ground and still air.
    pub(crate) const CALM: Self =
        Self { ground: Ground::DRY, ground_cover: Grade::NONE, rainfall: 0.0, wind: Vec3::ZERO, gustiness: 0.0 };
}
