//! Light, sky and fog from a planet's air, sun and moons, exposed for a screen.
//!
//! Noon is ten million times brighter than starlight. Like an eye, the exposure takes up most of
//! that and leaves a little, so that night still looks like night.

use std::f32::consts::PI;

use glam::{Vec3, vec3};

use super::sky::{CIRRUS_KM, CUMULUS_BASE_KM, CUMULUS_THICKNESS_KM, Clouds, Glow, Sky};
use super::{Fog, Frame, KeyLight, bodies};
use crate::base::color::{Grade, Rgb, luminance};
use crate::base::curve::smoothstep;
use crate::model::astronomy::{Heavens, Planet};
use crate::model::atmosphere::Daylight;
use crate::world::look::Look;

/// The meter's reading at Earth's noon in cd/m², and the exposure that gives a key energy near 1.3 there.
const NOON_METER: f32 = 16_000.0;
const NOON_EXPOSURE: f32 = 3.8e-5;
/// The picture's brightness follows this power of the world's.
const ADAPTATION: f32 = 0.21;
/// The eye adapts no further than to about a third of full moonlight.
const DARKEST_METER: f32 = 0.012;
const BRIGHTEST_KEY: f32 = 1.6;
/// Three wavelengths stand in for the whole spectrum, which leaves a low sky a little too green.
const SUNLIGHT: Rgb = vec3(1.05, 0.985, 0.98);
/// Night vision is bluer than moonlight is, and a scene needs more of it to read.
const MOONLIGHT: Rgb = vec3(0.66, 0.88, 1.5);
const MOON_KEY_GAIN: f32 = 3.0;
/// Airglow and unresolved stars, as shown.
const NIGHT_ZENITH: Rgb = vec3(0.0020, 0.0036, 0.0092);
const NIGHT_HORIZON: Rgb = vec3(0.0075, 0.0120, 0.0220);
/// Cumulus is lit as at the first whole kilometre above its tops.
const CUMULUS_KM: f32 = (CUMULUS_BASE_KM + CUMULUS_THICKNESS_KM).ceil();

/// The sun or a moon as a lamp.
#[derive(Clone, Copy)]
struct Source {
    direction: Vec3,
    /// Above the air.
    lux: Rgb,
}

/// The frame before weather and mood.
pub(super) fn compose(planet: &Planet, heavens: &Heavens, look: &Look) -> Frame {
    let (backdrop, sky_gain) = (&look.backdrop, look.sky_brightness);
    let table = planet.atmosphere.as_ref().map(|atmosphere| atmosphere.table());
    let sun = Source { direction: heavens.sun.direction, lux: SUNLIGHT * planet.sun_lux * heavens.sun_showing };
    // Moonlight is a millionth of sunlight, so by day it is not worth working out.
    let is_dark = sun.direction.y < 0.0 || heavens.sun_showing < 0.01;
    let moons = planet.moons.iter().zip(&heavens.moons).filter(|_| is_dark).map(|(moon, view)| Source {
        direction: view.disc.direction,
        lux: MOONLIGHT * moon.color.lerp(Rgb::ONE, 0.5) * (planet.sun_lux * moon.reflected(view)),
    });
    let on_ground = |source: Source| Source { lux: source.lux * planet.direct_share(source.direction.y), ..source };

    // The air is lit by the sun and by one moon, which stands in for them all.
    let moon =
        leading(moons.clone().map(|moon| Source { lux: moon.lux * smoothstep(-0.1, 0.02, moon.direction.y), ..moon }));
    let in_air = [Source { lux: SUNLIGHT * planet.scattered_sun_lux(heavens), ..sun }, moon];
    let daylights =
        in_air.map(|source| table.filter(|_| source.lux != Rgb::ZERO).map(|table| table.daylight(source.direction.y)));
    let summed = |part: fn(&Daylight) -> Rgb| -> Rgb {
        daylights
            .iter()
            .zip(in_air)
            .filter_map(|(daylight, source)| Some(part(daylight.as_ref()?) * source.lux * sky_gain))
            .sum()
    };
    let (skylight, horizon) = (summed(|it| it.sky), summed(|it| it.horizon));

    let direct_sun = on_ground(sun);
    let key = leading(
        [direct_sun].into_iter().chain(moons.map(|moon| on_ground(Source { lux: moon.lux * MOON_KEY_GAIN, ..moon }))),
    );
    // The eye adapts over some minutes after sunset, even where no air makes a twilight.
    let lingering = ((sun.direction.y + 0.008).min(0.0) / 0.005).exp();
    let sunlight = luminance(sun.lux * planet.transmittance(sun.direction.y)) / PI * lingering;
    let meter = 0.6 * luminance(skylight)
        + 0.2 * luminance(horizon)
        + 0.12 * luminance(summed(|it| it.glare))
        + 0.12 * sunlight;
    // An eclipse is over before the eye has adapted to it.
    let meter = if sun.direction.y > -0.2 { meter / heavens.sun_showing.max(1e-4).powf(0.25) } else { meter };
    let exposure = NOON_EXPOSURE * ((meter + DARKEST_METER) / NOON_METER).powf(ADAPTATION - 1.0);
    let exposure = exposure.min(BRIGHTEST_KEY / (key.lux.max_element() / PI).max(sunlight).max(1e-9));

    let night = if table.is_some() { smoothstep(0.03, 0.001, NOON_EXPOSURE / exposure) } else { 0.0 };
    let mut sky = Sky::gradient(NIGHT_ZENITH * night, NIGHT_HORIZON * night);
    sky.shoulder = 0.45;
    sky.glows = [0, 1].map(|index| {
        let (Daylight { slice, mean, lobe, .. }, source) = (daylights[index]?, in_air[index]);
        let gain = source.lux * (sky_gain * exposure);
        (gain.y * mean > 1e-5).then_some(Glow { direction: source.direction, slice, mean, gain, lobe })
    });
    bodies::add_sun(&mut sky, planet, heavens, backdrop);
    bodies::add_moons(&mut sky, planet, heavens, backdrop, planet.sun_lux * sky_gain * exposure / PI);
    let dimmed_deg = 9.0 * smoothstep(0.02, 0.0, heavens.sun_showing);
    let twilight_deg =
        table.map(|_| heavens.sun.altitude_deg().min(if dimmed_deg > 0.0 { 0.0 } else { 90.0 }) - dimmed_deg);
    bodies::add_stars(&mut sky, heavens, backdrop, twilight_deg, luminance(skylight) * exposure);

    let skylight = skylight * exposure + sky.zenith.lerp(sky.horizon, 0.3);
    if let Some(table) = table {
        // Clouds stand high enough to keep the sun for a while after the ground has lost it.
        let aloft = |km: f32| {
            leading([sun, moon].into_iter().map(|source| {
                let share = table.transmittance(km, source.direction.y.max(-0.008 * km.sqrt()) + 0.012);
                Source {
                    lux: source.lux
                        * share
                        * smoothstep(-0.03 * km.sqrt(), -0.008 * km.sqrt(), source.direction.y)
                        * exposure
                        / PI,
                    ..source
                }
            }))
        };
        let (cumulus, cirrus) = (aloft(CUMULUS_KM), aloft(CIRRUS_KM));
        // The eye takes a cloud under a high sun for white.
        let lit =
            Grade::saturation(smoothstep(0.7, 0.1, cumulus.direction.y).max(f32::from(is_dark))).apply(cumulus.lux);
        let lit = lit / (1.0 + 0.3 * lit.max_element()) * 1.65;
        let shade = Grade::saturation(0.7).apply(skylight) * 0.85 + lit * 0.1 * cumulus.direction.y.max(0.0).sqrt();
        let cirrus_color = cirrus.lux / (1.0 + 0.6 * cirrus.lux.max_element()) + skylight.lerp(shade, 0.5);
        sky.clouds = Clouds { lit_from: cumulus.direction, lit, shade, cirrus_color, ..Clouds::default() };
    }

    let key_light = key.lux * exposure / PI;
    let albedo = planet.atmosphere.as_ref().map_or(0.15, |atmosphere| atmosphere.air.ground_albedo);
    let bounce = (key_light * key.direction.y.max(0.0) + skylight) * albedo;
    let energy = key_light.max_element();
    let color = if energy > 0.0 { key_light / energy } else { Rgb::ONE };
    let ambient = Grade::saturation(0.75).apply(skylight * 0.7 + horizon * exposure * 0.11) + bounce * 0.28;
    let fog = Fog::new(horizon * exposure + sky.horizon, look.fog_density);
    let morning = smoothstep(0.0, 0.2, sun.direction.x);
    Frame::bare(KeyLight { direction: key.direction, color, energy }, ambient, fog, sky, sun.direction.y, morning)
}

/// The brightest source. It fades to nothing as the next brightest draws level with it, so that
/// the one light can pass from one to the other without a pop.
fn leading(sources: impl Iterator<Item = Source>) -> Source {
    let (mut first, mut second) = (None::<Source>, 0.0_f32);
    for source in sources {
        let (lux, best) = (luminance(source.lux), first.map_or(-1.0, |first| luminance(first.lux)));
        second = second.max(lux.min(best));
        if lux > best {
            first = Some(source);
        }
    }
    let first = first.unwrap_or(Source { direction: Vec3::Y, lux: Rgb::ZERO });
    Source { lux: first.lux * smoothstep(1.0, 0.5, second / luminance(first.lux).max(1e-20)), ..first }
}
