//! Weather particles: their kinds, and how many each quality tier may have.

use glam::Vec3;

use crate::base::color::Rgb;

/// The most particle kinds that a world may have.
pub const MAX_KINDS: usize = 20;

/// A tier of cost, which sets the particle cap, the clouds' detail and the size of reflections.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quality {
    /// Flat clouds, no cirrus and the fewest particles.
    Low,
    /// Solid clouds with few samples.
    Mid,
    /// For a desktop graphics card.
    #[default]
    High,
    /// The most cloud samples and particles, and the sharpest reflections.
    Ultra,
}

impl Quality {
    /// From the cheapest up.
    pub const ALL: [Self; 4] = [Self::Low, Self::Mid, Self::High, Self::Ultra];
}

/// What a particle is made of, which sets how it moves and lands: water splashes, and snow flutters and settles.
#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(serde::Serialize, schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "a doc comment on a variant would turn the schema's plain `enum` into a `oneOf`")]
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

/// One kind of weather particle. Lengths are in metres, and speeds in metres a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Kind {
    /// How it moves and lands.
    pub matter: Matter,
    /// The share of the weather's wind that carries it, on top of its own speed.
    pub carried: f32,
    /// The share of its particles that are splashes on the ground.
    pub splashes: f32,
    /// The share of its particles that are broad, faint veils.
    pub veils: f32,
    /// Its own speed downwind.
    pub wind_speed: f32,
    /// Downward. A negative one rises.
    pub fall_speed: f32,
    /// The random spread of its velocity on each axis.
    pub gust_speed: f32,
    /// Of a streak.
    pub width: f32,
    /// A streak's length over its width. 1 is round.
    pub stretch: f32,
    /// How long one lives before it starts again elsewhere.
    pub lifetime_seconds: f32,
    /// In white light.
    pub color: Rgb,
    /// Its opacity, from 0 to 1.
    pub alpha: f32,
}

/// A world's weather particles.
#[derive(Debug)]
pub struct Particles {
    /// The size in metres of the box that follows the camera.
    pub spawn_box: Vec3,
    /// Particles fade in from the camera to this depth, in metres.
    pub near_fade: f32,
    /// At most [`MAX_KINDS`].
    pub kinds: Vec<Kind>,
    pub(crate) caps: [u32; 4],
}

impl Particles {
    /// The most weather particles that may be alive at once.
    pub fn cap(&self, quality: Quality) -> u32 {
        self.caps[quality as usize]
    }
}
