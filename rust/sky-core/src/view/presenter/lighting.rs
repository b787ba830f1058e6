//! The light and fog that the engine is given, held still between changes that would show.

use crate::base::color::{Rgb, luminance};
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
}

impl Lighting {
    pub(super) fn of(frame: &Frame) -> Self {
        Self { key: frame.key, ambient: frame.ambient, fog: frame.fog }
    }

    /// The key light for a renderer that adds it to the picture after sRGB encoding, as Godot's
    /// Compatibility renderer does with a light that casts shadows. It is exact for a mid-grey
    /// surface that the light meets at a slant, and close for the rest. With `keep_color`, only the
    /// energy is corrected.
    pub fn key_added_after_encoding(&self, keep_color: bool) -> KeyLight {
        const ALBEDO: f32 = 0.25;
        const SLANT: f32 = 0.65;
        let encoded = |light: Rgb| (light * ALBEDO).powf(1.0 / 2.4);
        let added = encoded(self.ambient + self.key.color * self.key.energy * SLANT) - encoded(self.ambient);
        // The encoding takes this off whatever is added.
        let toe = (added * 4.0).min(Rgb::splat(0.055 / 1.055));
        let light = (added + toe).max(Rgb::ZERO).powf(2.4) / (ALBEDO * SLANT);
        let color = if keep_color || light == Rgb::ZERO { self.key.color } else { light / light.max_element() };
        KeyLight { color, energy: luminance(light) / luminance(color).max(1e-9), ..self.key }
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
        follow!(fog.color, |held, new| (perceived(new) - perceived(held)).abs().max_element() > FOG_STEP);
        follow!(fog.density, numbers);
        follow!(fog.mist.density, numbers);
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
