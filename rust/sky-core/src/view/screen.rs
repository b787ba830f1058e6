//! Fits a frame's light and fog to what the game's render settings will do with them.

use super::frame::KeyLight;
use super::presenter::Lighting;
use super::tonemapper::Tonemapper;
use crate::base::color::{Rgb, luminance};
use crate::base::curve::smoothstep;

/// The surface for which the corrections are exact: mid-grey, and met by the key light at a slant.
const ALBEDO: f32 = 0.25;
const SLANT: f32 = 0.65;
const MOST_LIGHT_GAIN: f32 = 4.0;

/// The game's render settings, as far as they change how light is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Screen {
    /// `None` is the linear one.
    pub tonemapper: Option<Tonemapper>,
    /// What the camera multiplies lights and the sky by, over what the frame was exposed for. Godot leaves ambient
    /// light and fog out of that.
    pub exposure: f32,
    /// `Some` if the key light is added to the picture after sRGB encoding, as Compatibility does with one that casts shadows.
    pub late_key: Option<LateKey>,
}

impl Default for Screen {
    fn default() -> Self {
        Self { tonemapper: None, exposure: 1.0, late_key: None }
    }
}

/// How to correct a key light that is added after encoding.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LateKey {
    /// Whether it is tonemapped by itself too.
    pub is_tonemapped: bool,
    /// An author's colour is left as written, and the correction made to the energy alone.
    pub keeps_color: bool,
    /// Whether some of it may be shown as ambient light.
    pub may_scatter: bool,
}

impl Screen {
    /// What a white of the sky shader's stands for, where the game uses physical light units. Compatibility
    /// exposes the sky while it is still encoded.
    pub fn sky_nits(&self, lighting: &Lighting, is_exposed_encoded: bool) -> f32 {
        let correction = if is_exposed_encoded { self.exposure.max(1e-9).powf(1.0 / 2.2 - 1.0) } else { 1.0 };
        correction / lighting.exposure
    }

    /// What to give the engine, so that `lighting` is what is seen.
    pub fn fit(&self, mut lighting: Lighting) -> Lighting {
        if let Some(tonemapper) = &self.tonemapper {
            // A toe would crush the night. A curve that brightens is the game's look, and is left to do so.
            let Lighting { ambient, key, .. } = lighting;
            let grey = (luminance(ambient + key.color * key.energy * SLANT) * ALBEDO).clamp(1e-4, 0.18);
            let gain = (tonemapper.uncurved(grey) / grey).clamp(1.0, MOST_LIGHT_GAIN);
            lighting.ambient *= gain;
            lighting.key.energy *= gain;
            lighting.fog.color = tonemapper.light_for(lighting.fog.color);
            lighting.on_particles *= gain;
        }
        if let Some(late_key) = self.late_key {
            if late_key.may_scatter {
                scatter_key(&mut lighting);
            }
            let tonemapper = self.tonemapper.as_ref().filter(|_| late_key.is_tonemapped);
            lighting.key = key_added_after_encoding(&lighting, tonemapper, late_key.keeps_color);
        }
        lighting.ambient *= self.exposure;
        lighting.fog.color *= self.exposure;
        lighting.on_particles *= self.exposure;
        lighting
    }
}

/// Fog dims a late key light before it is encoded, which leaves far too much of it: half-hidden ground outshines
/// the sky, in a line along the horizon. So in haze, part of the light arrives as ambient light instead.
fn scatter_key(lighting: &mut Lighting) {
    const MOST_SCATTERED: f32 = 0.5;
    /// Godot's rough surfaces give back more of a direct light when they are seen at a slant, as the ground is.
    const SLANT_GAIN: f32 = 1.7;
    let share = MOST_SCATTERED * smoothstep(0.0005, 0.006, lighting.fog.density);
    let key = &mut lighting.key;
    lighting.ambient +=
        key.color * (key.energy * share * key.direction.y.max(0.0) * lighting.ambient_share * SLANT_GAIN);
    key.energy *= 1.0 - share;
}

fn key_added_after_encoding(lighting: &Lighting, tonemapper: Option<&Tonemapper>, keeps_color: bool) -> KeyLight {
    let Lighting { ambient, key, .. } = *lighting;
    let mapped = |light: Rgb| tonemapper.map_or(light, |it| light.map(|channel| it.curve(channel).clamp(0.0, 1.0)));
    let unmapped =
        |shown: Rgb| tonemapper.map_or(shown, |it| shown.map(|channel| it.uncurved(channel) - it.uncurved(0.0)));
    let encoded = |light: Rgb| mapped(light * ALBEDO).powf(1.0 / 2.4);
    let added = encoded(ambient + key.color * key.energy * SLANT) - encoded(ambient);
    // The encoding takes this off whatever is added.
    let toe = (added * 4.0).min(Rgb::splat(0.055 / 1.055));
    let light = unmapped((added + toe).clamp(Rgb::ZERO, Rgb::ONE).powf(2.4)) / (ALBEDO * SLANT);
    let color = if keeps_color || light == Rgb::ZERO { key.color } else { light / light.max_element() };
    KeyLight { color, energy: luminance(light) / luminance(color).max(1e-9), ..key }
}
