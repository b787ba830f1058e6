//! Light, sky and fog from a planet's air, sun and moons, exposed for a screen.
//!
//! Noon is ten million times brighter than starlight. Like an eye, the exposure takes up most of
//! that and leaves a little, so that night still looks like night.
//!
//! A source's height is `direction.y`, the sine of its altitude. Constants in that unit end in `_SINE`.

use std::f32::consts::PI;

use glam::{Vec3, vec3};

use super::sky::{CIRRUS_KM, CUMULUS_BASE_KM, CUMULUS_THICKNESS_KM, Clouds, Glow, Sky};
use super::{Fog, Frame, KeyLight, bodies};
use crate::base::color::{Grade, Rgb, luminance};
use crate::base::curve::smoothstep;
use crate::model::astronomy::{Heavens, Planet};
use crate::model::atmosphere::{Daylight, SkyTable};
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

/// The weights in the meter of the whole sky, the horizon, the glare around the source, and direct sun.
const METER_SKY: f32 = 0.6;
const METER_HORIZON: f32 = 0.2;
const METER_GLARE: f32 = 0.12;
const METER_SUN: f32 = 0.12;
/// Where the sky's light starts to be eased toward 1.
const SHOULDER: f32 = 0.45;
/// A glow that would be shown darker than this is not drawn.
const FAINTEST_GLOW: f32 = 1e-5;
/// Totality shows the stars of a twilight with the sun this far down.
const ECLIPSE_TWILIGHT_DEG: f32 = 9.0;
const AIRLESS_GROUND_ALBEDO: f32 = 0.15;

/// The sun or a moon as a light.
#[derive(Clone, Copy)]
struct Source {
    direction: Vec3,
    /// Above the air.
    lux: Rgb,
}

impl Source {
    fn on_ground(self, planet: &Planet) -> Self {
        Self { lux: self.lux * planet.direct_share(self.direction.y), ..self }
    }
}

/// The air, as lit by the sun and by one moon, which stands in for them all.
struct LitAir {
    sources: [Source; 2],
    /// For each source. `None` if it is dark, or if there is no air.
    daylights: [Option<Daylight>; 2],
    gain: f32,
}

impl LitAir {
    fn new(
        planet: &Planet,
        heavens: &Heavens,
        moons: impl Iterator<Item = Source>,
        table: Option<&SkyTable>,
        gain: f32,
    ) -> Self {
        const MOON_STARTS_SINE: f32 = -0.1;
        const MOON_IS_UP_SINE: f32 = 0.02;
        let risen = |moon: Source| Source {
            lux: moon.lux * smoothstep(MOON_STARTS_SINE, MOON_IS_UP_SINE, moon.direction.y),
            ..moon
        };
        let sun = Source { direction: heavens.sun.direction, lux: SUNLIGHT * planet.scattered_sun_lux(heavens) };
        let sources = [sun, brightest(moons.map(risen))];
        let daylights = sources
            .map(|source| table.filter(|_| source.lux != Rgb::ZERO).map(|table| table.daylight(source.direction.y)));
        Self { sources, daylights, gain }
    }

    fn moon(&self) -> Source {
        self.sources[1]
    }

    /// One part of the air's light from both sources, in cd/m².
    fn light(&self, part: impl Fn(&Daylight) -> Rgb) -> Rgb {
        let lit = self.daylights.iter().zip(self.sources);
        lit.filter_map(|(daylight, source)| Some(part(daylight.as_ref()?) * source.lux * self.gain)).sum()
    }

    fn glows(&self, exposure: f32) -> [Option<Glow>; 2] {
        [0, 1].map(|index| {
            let Daylight { slice, mean, lobe, .. } = self.daylights[index]?;
            let source = self.sources[index];
            let gain = source.lux * (self.gain * exposure);
            (gain.y * mean > FAINTEST_GLOW).then_some(Glow { direction: source.direction, slice, mean, gain, lobe })
        })
    }
}

/// The frame before weather and mood.
pub(super) fn compose(planet: &Planet, heavens: &Heavens, look: &Look) -> Frame {
    /// It is morning once the sun's direction is this far to the east.
    const MORNING_EASTING: f32 = 0.2;
    let table = planet.atmosphere.as_ref().map(|atmosphere| atmosphere.table());
    let sun = Source { direction: heavens.sun.direction, lux: SUNLIGHT * planet.sun_lux * heavens.sun_showing };
    let moons = moon_sources(planet, heavens);
    let air = LitAir::new(planet, heavens, moons.clone(), table, look.sky_brightness);
    let (skylight, horizon) = (air.light(|it| it.sky), air.light(|it| it.horizon));
    let key = key_source(planet, sun, moons);

    let air_meter = METER_SKY * luminance(skylight)
        + METER_HORIZON * luminance(horizon)
        + METER_GLARE * luminance(air.light(|it| it.glare));
    let exposure = exposure(planet, heavens, sun, key, air_meter);

    let mut sky = night_gradient(table.is_some(), exposure);
    sky.glows = air.glows(exposure);
    bodies::add_sun(&mut sky, planet, heavens, &look.backdrop);
    let sunlit_white = planet.sun_lux * look.sky_brightness * exposure / PI;
    bodies::add_moons(&mut sky, planet, heavens, &look.backdrop, sunlit_white);
    let twilight_deg = table.map(|_| twilight_altitude_deg(heavens));
    bodies::add_stars(&mut sky, heavens, &look.backdrop, twilight_deg, luminance(skylight) * exposure);

    let shown_skylight = skylight * exposure + sky.zenith.lerp(sky.horizon, 0.3);
    if let Some(table) = table {
        sky.clouds = lit_clouds(table, [sun, air.moon()], exposure, shown_skylight, is_dark(heavens));
    }
    let shown_key = key.lux * exposure / PI;
    let shown_horizon = horizon * exposure;
    let ambient = ambient(planet, shown_skylight, shown_horizon, shown_key * key.direction.y.max(0.0));
    let fog = Fog::new(shown_horizon + sky.horizon, look.fog_density);
    let morning = smoothstep(0.0, MORNING_EASTING, sun.direction.x);
    let key = key_light(key.direction, shown_key);
    Frame { exposure, ..Frame::before_weather(look, key, ambient, fog, sky, sun.direction.y, morning) }
}

/// Earth's exposure, from under a full moon at a `daylight` of 0 to noon at 1.
pub(super) fn usual_exposure(daylight: f32) -> f32 {
    const MOONLIT_EXPOSURE: f32 = 0.5;
    MOONLIT_EXPOSURE * (NOON_EXPOSURE / MOONLIT_EXPOSURE).powf(daylight)
}

/// Whether the sun is down, or all but totally eclipsed.
fn is_dark(heavens: &Heavens) -> bool {
    const ECLIPSED_SHARE: f32 = 0.01;
    heavens.sun.direction.y < 0.0 || heavens.sun_showing < ECLIPSED_SHARE
}

/// Moonlight is a millionth of sunlight, so by day there are none.
fn moon_sources(planet: &Planet, heavens: &Heavens) -> impl Iterator<Item = Source> + Clone {
    let is_dark = is_dark(heavens);
    planet.moons.iter().zip(&heavens.moons).filter(move |_| is_dark).map(|(moon, view)| Source {
        direction: view.disc.direction,
        lux: MOONLIGHT * moon.color.lerp(Rgb::ONE, 0.5) * (planet.sun_lux * moon.reflected(view)),
    })
}

/// The source that casts the scene's shadows, with the light that reaches the ground.
fn key_source(planet: &Planet, sun: Source, moons: impl Iterator<Item = Source>) -> Source {
    let moons = moons.map(|moon| Source { lux: moon.lux * MOON_KEY_GAIN, ..moon }.on_ground(planet));
    brightest([sun.on_ground(planet)].into_iter().chain(moons))
}

/// What turns cd/m² into the screen's values. `air_meter` is the air's part of the meter's reading.
fn exposure(planet: &Planet, heavens: &Heavens, sun: Source, key: Source, air_meter: f32) -> f32 {
    // The eye adapts over some minutes after sunset, even where no air makes a twilight.
    const SUNSET_SINE: f32 = -0.008;
    const ADAPTING_SINE: f32 = 0.005;
    let lingering = ((sun.direction.y - SUNSET_SINE).min(0.0) / ADAPTING_SINE).exp();
    let sunlight = luminance(sun.lux * planet.transmittance(sun.direction.y)) / PI * lingering;
    let mut meter = air_meter + METER_SUN * sunlight;

    // An eclipse is over before the eye has adapted to it, so the meter ignores this power of its dimming.
    const ECLIPSE_LAG: f32 = 0.25;
    const TWILIGHT_ENDS_SINE: f32 = -0.2;
    if sun.direction.y > TWILIGHT_ENDS_SINE {
        meter /= heavens.sun_showing.max(1e-4).powf(ECLIPSE_LAG);
    }
    let adapted = NOON_EXPOSURE * ((meter + DARKEST_METER) / NOON_METER).powf(ADAPTATION - 1.0);
    adapted.min(BRIGHTEST_KEY / (key.lux.max_element() / PI).max(sunlight).max(1e-9))
}

/// A sky with only the airglow, which comes in as the exposure opens up.
fn night_gradient(has_air: bool, exposure: f32) -> Sky {
    // Noon's exposure as a share of the present one.
    const STARTS_AT: f32 = 0.03;
    const FULL_AT: f32 = 0.001;
    let night = if has_air { smoothstep(STARTS_AT, FULL_AT, NOON_EXPOSURE / exposure) } else { 0.0 };
    let mut sky = Sky::gradient(NIGHT_ZENITH * night, NIGHT_HORIZON * night);
    sky.shoulder = SHOULDER;
    sky
}

/// The sun's altitude, or in an eclipse the altitude at which twilight would be as dark.
fn twilight_altitude_deg(heavens: &Heavens) -> f32 {
    const STARS_COME_OUT_SHARE: f32 = 0.02;
    let dimmed_deg = ECLIPSE_TWILIGHT_DEG * smoothstep(STARS_COME_OUT_SHARE, 0.0, heavens.sun_showing);
    heavens.sun.altitude_deg().min(if dimmed_deg > 0.0 { 0.0 } else { 90.0 }) - dimmed_deg
}

/// The brightest source at a height, already exposed. It stays in view there for a while after it has set on the ground.
fn source_aloft(table: &SkyTable, sources: [Source; 2], km: f32, exposure: f32) -> Source {
    // The horizon dips with the root of the height. At 1 km a source fades between these two.
    const FADE_STARTS_SINE: f32 = -0.008;
    const FADE_ENDS_SINE: f32 = -0.03;
    /// Its colour is read this much higher, where the air has not yet taken nearly all of its light.
    const LIFT_SINE: f32 = 0.012;
    let (fade_starts, fade_ends) = (FADE_STARTS_SINE * km.sqrt(), FADE_ENDS_SINE * km.sqrt());
    brightest(sources.into_iter().map(|source| {
        let share = table.transmittance(km, source.direction.y.max(fade_starts) + LIFT_SINE);
        let lux = source.lux * share * smoothstep(fade_ends, fade_starts, source.direction.y) * exposure / PI;
        Source { lux, ..source }
    }))
}

/// The clouds' colours. `skylight` is already exposed.
fn lit_clouds(table: &SkyTable, sources: [Source; 2], exposure: f32, skylight: Rgb, is_dark: bool) -> Clouds {
    // The eye takes a cloud under a high sun for white.
    const WHITE_ABOVE_SINE: f32 = 0.7;
    const COLORED_BELOW_SINE: f32 = 0.1;
    // Bright light is compressed toward one over these.
    const CUMULUS_COMPRESSION: f32 = 0.3;
    const CIRRUS_COMPRESSION: f32 = 0.6;
    const CUMULUS_GAIN: f32 = 1.65;
    // A shaded side gets paled skylight, and some direct light through the cloud.
    const SHADE_SATURATION: f32 = 0.7;
    const SHADE_SKY_SHARE: f32 = 0.85;
    const SHADE_DIRECT_SHARE: f32 = 0.1;

    let cumulus = source_aloft(table, sources, CUMULUS_KM, exposure);
    let cirrus = source_aloft(table, sources, CIRRUS_KM, exposure);
    let up = cumulus.direction.y;
    let saturation = if is_dark { 1.0 } else { smoothstep(WHITE_ABOVE_SINE, COLORED_BELOW_SINE, up) };
    let lit = Grade::saturation(saturation).apply(cumulus.lux);
    let lit = lit / (1.0 + CUMULUS_COMPRESSION * lit.max_element()) * CUMULUS_GAIN;
    let shade = Grade::saturation(SHADE_SATURATION).apply(skylight) * SHADE_SKY_SHARE
        + lit * SHADE_DIRECT_SHARE * up.max(0.0).sqrt();
    let cirrus_color = cirrus.lux / (1.0 + CIRRUS_COMPRESSION * cirrus.lux.max_element()) + skylight.lerp(shade, 0.5);
    Clouds { lit_from: cumulus.direction, lit, shade, cirrus_color, ..Clouds::default() }
}

/// The sky, the horizon and light bounced off the ground. All three arguments are already exposed.
fn ambient(planet: &Planet, skylight: Rgb, horizon: Rgb, key_on_level_ground: Rgb) -> Rgb {
    const SATURATION: f32 = 0.75;
    const SKY_SHARE: f32 = 0.7;
    const HORIZON_SHARE: f32 = 0.11;
    const BOUNCE_SHARE: f32 = 0.28;
    let albedo = planet.atmosphere.as_ref().map_or(AIRLESS_GROUND_ALBEDO, |atmosphere| atmosphere.air.ground_albedo);
    let bounce = (key_on_level_ground + skylight) * albedo;
    Grade::saturation(SATURATION).apply(skylight * SKY_SHARE + horizon * HORIZON_SHARE) + bounce * BOUNCE_SHARE
}

fn key_light(direction: Vec3, light: Rgb) -> KeyLight {
    let energy = light.max_element();
    KeyLight { direction, color: if energy > 0.0 { light / energy } else { Rgb::ONE }, energy }
}

/// The brightest source. It fades to nothing as the next brightest draws level with it, so that
/// the key light can pass from one to the other without a pop.
fn brightest(sources: impl Iterator<Item = Source>) -> Source {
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
