//! The light and fog that the engine is given, held still between changes that would show.

use crate::base::color::Rgb;
use crate::view::frame::{Fog, Frame, KeyLight};

/// The key light turns in steps of this many radians (0.1°, well inside the sun's disc). Each turn
/// redraws the shadow map on another grid, so a light that turned every frame would shimmer.
const TURN_STEP_RAD: f32 = 0.001_745;
/// This share of a colour is under half of one 8-bit step.
const VISIBLE_SHARE: f32 = 0.003;
/// The fog's colour moves by about one 8-bit step at a time, since from Godot 4.8 each write of it refilters the
/// radiance map: <https://github.com/godotengine/godot/issues/107958>.
const FOG_STEP: f32 = 1.0 / 255.0;

/// The parts of a [`Frame`] that go to the engine's own light and environment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lighting {
    /// The directional light. It turns in steps of 0.1°, so that shadows do not shimmer.
    pub key: KeyLight,
    /// Colour times energy.
    pub ambient: Rgb,
    /// The distance fog and the ground mist.
    pub fog: Fog,
    /// The light on a particle.
    pub on_particles: Rgb,
    /// What the frame has multiplied cd/m² by.
    pub exposure: f32,
    /// The share of the ambient light that interiors have left.
    pub(crate) ambient_share: f32,
}

impl Lighting {
    pub(super) fn of(frame: &Frame) -> Self {
        let Frame { key, ambient, fog, exposure, ambient_share, .. } = *frame;
        Self { key, ambient, fog, on_particles: frame.precipitation.light, exposure, ambient_share }
    }

    /// The key light in lux, where the game uses physical light units.
    pub fn key_lux(&self) -> f32 {
        self.key.energy * std::f32::consts::PI / self.exposure
    }

    /// Whether a reflection probe that was drawn in the `old` light now looks wrong.
    pub fn shows_in_probes(&self, old: &Self) -> bool {
        const SHARE: f32 = 0.1;
        const TURN_COSINE: f32 = 0.985;
        let direct = |it: &Self| it.key.color * it.key.energy;
        differs(old.ambient, self.ambient, SHARE, 0.0)
            || differs(direct(old), direct(self), SHARE, self.ambient.max_element())
            || self.key.energy > 0.0 && self.key.direction.dot(old.key.direction) < TURN_COSINE
    }

    /// Makes the key light the mean of this view's and `others`, as all the views of a scene have the one light.
    pub fn share_key(&mut self, others: impl Iterator<Item = KeyLight>) {
        let (mut light, mut views) = (self.key.color * self.key.energy, 1.0);
        for other in others {
            light += other.color * other.energy;
            views += 1.0;
        }
        if views > 1.0 && light != Rgb::ZERO {
            self.key = KeyLight { color: light / light.max_element(), energy: light.max_element() / views, ..self.key };
        }
    }

    /// Takes up each part of `new` that has moved far enough, or that has stopped moving since `last`.
    pub(super) fn follow(&mut self, last: &Self, new: &Self) {
        macro_rules! follow {
            ($($part:ident).+, $far:expr) => {
                if new.$($part).+ == last.$($part).+ || $far(self.$($part).+, new.$($part).+) {
                    self.$($part).+ = new.$($part).+;
                }
            };
        }
        let colors = |held: Rgb, new: Rgb| differs(held, new, VISIBLE_SHARE, 0.0);
        let numbers = |held: f32, new: f32| (new - held).abs() > VISIBLE_SHARE * held.max(new);
        follow!(key.direction, |held: glam::Vec3, new| held.distance_squared(new) >= TURN_STEP_RAD * TURN_STEP_RAD);
        follow!(key.color, colors);
        follow!(key.energy, numbers);
        follow!(ambient, colors);
        follow!(on_particles, colors);
        follow!(exposure, numbers);
        follow!(fog.color, |held, new| (perceived(new) - perceived(held)).abs().max_element() > FOG_STEP);
        follow!(fog.density, numbers);
        follow!(fog.mist.density, numbers);
        self.ambient_share = new.ambient_share;
        self.fog.begin = new.fog.begin;
        self.fog.mist.top = new.fog.mist.top;
    }
}

/// Near enough the sRGB encoding, in which equal steps look equal.
fn perceived(color: Rgb) -> Rgb {
    color.max(Rgb::ZERO).sqrt()
}

/// Whether a channel has changed by `share` of the brightest one, counting none as darker than `dark`.
pub(super) fn differs(old: Rgb, new: Rgb, share: f32, dark: f32) -> bool {
    (new - old).abs().max_element() > share * old.max(new).max_element().max(dark)
}
