//! Light, sky and fog from a table with one row for each phase.

use glam::{FloatExt, Vec3};

use super::sky::{Clouds, MoonDisc, Sky};
use super::{Fog, Frame, KeyLight, Scene, bodies, mean};
use crate::base::color::{Grade, Rgb, luminance};
use crate::base::compass::swing;
use crate::base::curve::smoothstep;
use crate::base::names::{Index, PhaseIx};
use crate::base::time::TimeOfDay;
use crate::model::astronomy::Disc;
use crate::model::phase::PhaseBlend;
use crate::world::Rules;
use crate::world::look::{Daybreak, Look};

const DISC_RADIUS_RAD: f32 = 0.026;
/// The sun's disc is this much brighter than the key light's colour.
const SUN_DISC_GAIN: f32 = 5.0;

impl Daybreak {
    const GATHERING_HOURS: f32 = 0.5;
    const LONGEST_MIST_HOURS: f32 = 4.0;

    /// Mist gathers just before the phase starts, and lifts in the second half of its time.
    fn mist_at(self, time: TimeOfDay) -> f32 {
        let since_start = (time.hours() as f32 - self.starts_at_hours + 12.0).rem_euclid(24.0) - 12.0;
        let lasts = self.phase_hours.min(Self::LONGEST_MIST_HOURS);
        smoothstep(-Self::GATHERING_HOURS, 0.0, since_start) * smoothstep(lasts, lasts / 2.0, since_start)
    }
}

/// The frame before weather and mood, but for the fog colours that weather states have of their own.
pub(super) fn compose(rules: &Rules, look: &Look, blend: PhaseBlend, scene: &Scene) -> Frame {
    let [from, to] = [blend.from, blend.to].map(|phase| &look.phases[phase.index()]);
    let t = blend.progress;
    let fog_in = |phase: PhaseIx| {
        let own = look.phases[phase.index()].fog;
        let colors = scene
            .weather
            .iter()
            .map(|(state, weight)| (look.weather[state.index()].fog_by_phase[phase.index()].unwrap_or(own), weight));
        mean(own, colors, Rgb::lerp)
    };
    let mut fog = Fog::new(fog_in(blend.from).lerp(fog_in(blend.to), t), from.fog_density.lerp(to.fog_density, t));
    let mut key = KeyLight {
        direction: swing(from.direction, to.direction, t),
        color: from.color.lerp(to.color, t),
        energy: from.energy.lerp(to.energy, t),
    };
    let mut night = f32::from(from.moonlit).lerp(f32::from(to.moonlit), t);
    let mut sun_altitude_deg = from.sun_altitude_deg().lerp(to.sun_altitude_deg(), t);
    let mut horizon = fog.color;
    let mut morning = f32::from(from.is_dawn).lerp(f32::from(to.is_dawn), t);

    if let Some(arc) = &rules.sun_arc {
        let (sun, arc_night) = arc.at(scene.moment.time);
        night = arc_night;
        let by_night = look.phases.iter().find(|phase| phase.moonlit).map_or(Vec3::Y, |phase| phase.direction);
        key.direction = swing(sun.with_y(sun.y.max(0.0)).normalize_or(by_night), by_night, night);
        morning = f32::from(scene.moment.time.hours() < 12.0);
        sun_altitude_deg = sun.y.clamp(-1.0, 1.0).asin().to_degrees();
        let low = smoothstep(0.6, 0.1, sun.y) * smoothstep(-0.25, 0.0, sun.y);
        let tinted = |color: Rgb, share: f32| Grade::NONE.lerp(look.low_sun, low * share).apply(color);
        key.color = tinted(key.color, 1.0);
        horizon = tinted(horizon, 1.0);
        fog.color = tinted(fog.color, 0.8);
    }
    let mut sky = Sky::gradient(from.sky.lerp(to.sky, t), horizon);

    // Both discs are hidden while the key light swings between sun and moon, or they would slide across the sky.
    let showing = smoothstep(0.3, 0.5, (night - 0.5).abs());
    let disc = Disc { direction: key.direction, radius: DISC_RADIUS_RAD };
    if night < 0.5 {
        sky.sun = disc;
        sky.sun_color = key.color * SUN_DISC_GAIN * showing;
    } else if showing > 0.0 {
        let north = Vec3::Y.reject_from_normalized(key.direction).normalize_or(Vec3::X);
        let color = key.color.lerp(Rgb::ONE, 0.5) * showing;
        sky.moons.push(MoonDisc { disc, lit_from: -key.direction, north, color, earthshine: 0.0, variant: 0.0 });
    }
    let backdrop = &look.backdrop;
    if backdrop.star_brightness > 0.0 || !rules.planet.moons.is_empty() {
        let heavens = &rules.planet.heavens(scene.site, scene.moment);
        bodies::add_moons(&mut sky, &rules.planet, heavens, backdrop, 3.0.lerp(100.0, night * night));
        let glare = luminance(sky.zenith) * 0.5;
        bodies::add_stars(&mut sky, heavens, backdrop, Some(sun_altitude_deg), glare);
    }

    let lit = key.color * key.energy * 0.6.lerp(0.25, night);
    let shade = sky.zenith.lerp(fog.color, 0.7) * 0.7;
    sky.clouds = Clouds { lit_from: key.direction, lit, shade, cirrus_color: shade + lit, ..Clouds::default() };
    let mut frame = Frame::before_weather(
        look,
        key,
        from.ambient.lerp(to.ambient, t),
        fog,
        sky,
        sun_altitude_deg.to_radians(),
        morning,
    );
    if let Some(daybreak) = look.daybreak {
        frame.mist_time = daybreak.mist_at(scene.moment.time);
    }
    frame
}
