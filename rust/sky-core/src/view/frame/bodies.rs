//! The sun's disc, the moons and the stars, as they are drawn.

use glam::{Vec3, vec3};

use super::sky::{MAX_DRAWN_MOONS, MoonDisc, Sky, Stars};
use crate::base::color::Rgb;
use crate::base::curve::smoothstep;
use crate::model::astronomy::{Disc, Heavens, Planet};
use crate::model::stars;
use crate::world::look::Backdrop;

/// Far above white, so that a game's glow picks it up.
const SUN_BRIGHTNESS: f32 = 14.0;
const BRIGHTEST_MOON: f32 = 1.25;
/// Sunlight bent through the planet's air, on a moon in its shadow.
const ECLIPSED_MOON: Rgb = vec3(0.26, 0.06, 0.02);

impl Backdrop {
    /// Discs that are large already are enlarged less.
    fn drawn_radius(&self, radius: f32) -> f32 {
        radius * (1.0 + (self.disc_scale - 1.0) / (1.0 + radius * 25.0)).max(0.1)
    }
}

/// The hue that the air gives to a disc, and how much it dims it, both eased for the screen.
fn through_air(planet: &Planet, up: f32) -> Rgb {
    let share = planet.transmittance(up);
    share / share.max_element().max(1e-6).powf(0.6)
}

pub(super) fn add_sun(sky: &mut Sky, planet: &Planet, heavens: &Heavens, backdrop: &Backdrop) {
    sky.sun = Disc { radius: backdrop.drawn_radius(heavens.sun.radius), ..heavens.sun };
    let up = heavens.sun.direction.y;
    // The glare around the disc goes with it, behind a moon or below the horizon.
    let showing = heavens.sun_showing.sqrt() * smoothstep(-3.0 * sky.sun.radius, -sky.sun.radius, up);
    sky.sun_color = through_air(planet, up) * SUN_BRIGHTNESS * showing;
    sky.corona = 1.5 * smoothstep(0.01, 0.0, heavens.sun_showing);
}

/// `sunlit_white` is how bright white rock would be drawn in full sun.
pub(super) fn add_moons(sky: &mut Sky, planet: &Planet, heavens: &Heavens, backdrop: &Backdrop, sunlit_white: f32) {
    let sun = heavens.sun;
    for (index, (moon, view)) in planet.moons.iter().zip(&heavens.moons).enumerate() {
        let radius = backdrop.drawn_radius(view.disc.radius);
        if view.disc.direction.y < -radius || sky.moons.len() == MAX_DRAWN_MOONS {
            continue;
        }
        // Enlarged discs would overlap too early, so near the sun the gap is enlarged with them.
        let offset = view.disc.direction - sun.direction;
        let (contact, drawn_contact) = (sun.radius + view.disc.radius, backdrop.drawn_radius(sun.radius) + radius);
        let fade = smoothstep(drawn_contact * 4.0 + contact, contact, offset.length());
        let extra = (drawn_contact / contact - 1.0) * offset.length().min(contact) * fade;
        let direction = (view.disc.direction + offset.normalize_or_zero() * extra).normalize();

        let bright = sunlit_white * moon.albedo;
        let bright = bright / (1.0 + bright / BRIGHTEST_MOON);
        let shadow = Rgb::ONE.lerp(ECLIPSED_MOON, view.eclipsed * view.eclipsed);
        sky.moons.push(MoonDisc {
            disc: Disc { direction, radius },
            lit_from: sun.direction,
            north: heavens.orbit_pole.reject_from_normalized(direction).normalize_or(Vec3::X),
            color: moon.color * shadow * through_air(planet, direction.y).powf(0.6) * bright,
            // The planet is full in the moon's sky when the moon is new in the planet's.
            earthshine: 0.022 * (1.0 - view.illumination).powi(2) * smoothstep(0.6, 1.0, bright / BRIGHTEST_MOON),
            variant: if moon.orbit.is_some() { index as f32 + 1.0 } else { 0.0 },
        });
    }
}

/// `sun_altitude_deg` is `None` where no air makes twilight. `sky_luminance` is the sky's as shown.
pub(super) fn add_stars(
    sky: &mut Sky,
    heavens: &Heavens,
    backdrop: &Backdrop,
    sun_altitude_deg: Option<f32>,
    sky_luminance: f32,
) {
    let magnitude_limit = stars::shown_limit(sun_altitude_deg.unwrap_or(-90.0));
    // Moonlight drowns the faintest stars and the Milky Way.
    let dark = smoothstep(0.02, 0.0, sky_luminance);
    sky.stars = Stars {
        to_galactic: stars::EQUATORIAL_TO_GALACTIC * heavens.from_equatorial.transpose(),
        magnitude_limit: magnitude_limit.min(5.6 + 2.0 * dark),
        brightness: if sun_altitude_deg.is_some_and(|altitude| altitude > 0.0) {
            0.0
        } else {
            backdrop.star_brightness
        },
        milky_way: backdrop.milky_way * smoothstep(4.5, 7.0, magnitude_limit) * smoothstep(0.3, 1.0, dark),
    };
}
