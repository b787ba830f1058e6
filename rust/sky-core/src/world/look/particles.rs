//! Weather particles: their kinds, and how many each quality tier may have.

use glam::Vec3;

use crate::base::color::Rgb;

/// The most particle kinds that a world may have. The particle shaders hold as many.
pub const MAX_KINDS: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quality {
    Low,
    Mid,
    #[default]
    High,
    Ultra,
}

impl Quality {
    pub const ALL: [Self; 4] = [Self::Low, Self::Mid, Self::High, Self::Ultra];
}

/// What a particle is made of, which sets how it moves and lands: water splashes, and snow flutters and settles.
#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(serde::Serialize, schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Matter {
    Water,
    Snow,
    Dust,
}

impl Matter {
    /// How far a particle wanders from side to side as it falls.
    pub fn flutter_metres(self) -> f32 {
        match self {
            Self::Snow => 0.25,
            Self::Water | Self::Dust => 0.0,
        }
    }

    /// The share of particles that are splashes, for a kind that does not give one.
    pub(crate) fn default_splash_share(self) -> f32 {
        match self {
            Self::Water => 0.2,
            Self::Snow | Self::Dust => 0.0,
        }
    }
}

/// Lengths are in metres, and speeds in metres a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Kind {
    pub matter: Matter,
    /// The share of the weather's wind that carries it, on top of its own speed.
    pub carried: f32,
    /// The shares of its particles that are splashes on the ground, and broad faint veils.
    pub splashes: f32,
    pub veils: f32,
    pub wind_speed: f32,
    pub fall_speed: f32,
    pub gust_speed: f32,
    pub width: f32,
    pub stretch: f32,
    pub lifetime_seconds: f32,
    pub color: Rgb,
    pub alpha: f32,
}

#[derive(Debug)]
pub struct Particles {
    pub spawn_box: Vec3,
    pub near_fade: f32,
    pub kinds: Vec<Kind>,
    pub(crate) caps: [u32; 4],
}

impl Particles {
    /// The most weather particles that may be alive at once.
    pub fn cap(&self, quality: Quality) -> u32 {
        self.caps[quality as usize]
    }
}
