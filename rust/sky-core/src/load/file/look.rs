//! The `look` section of the world file, and an area's mood.

use serde::Deserialize;

use super::{ById, ClockTime, Hex, Positive, Share, Within};
use crate::world::look::Matter;

type Scale = Within<0, 100>;
type Density = Within<0, 10>;

section! {
    LookFile {
        /// An authored world's light, sky and fog in each phase, by id.
        phases: ById<PhaseLookFile> = ById::new(),
        /// What each weather state does to the look, by id.
        weather: ById<WeatherLookFile> = ById::new(),
        /// The least relative luminance of the ambient light.
        ambient_floor: Share = Within(0.035),
        /// Moves an authored world's sun across the sky. Left out, it holds still in each phase.
        sun_arc: Option<SunArcFile> = None,
        /// Left out, the world has no clouds.
        clouds: Option<CloudsFile> = None,
        /// Left out, the world has no stars.
        stars: Option<StarsFile> = None,
        /// How many times their true size the sun and the moons are drawn.
        disc_scale: Within<1, 20> = Within(3.6),
        /// Multiplies a physical sky, with its ambient light and fog, against the direct light. 1 is true to life.
        sky_brightness: Within<0, 10> = Within(2.6),
        /// The haze of a physical world in clear weather, per metre.
        fog_density: Density = Within(0.0),
        /// The brightness of the bow after rain.
        rainbow: Within<0, 10> = Within(1.0),
        /// Left out, the world has no aurora.
        aurora: Option<AuroraFile> = None,
        /// For the addon's materials: light fades in over this much of the cosine on each side of the terminator.
        terminator_softness: Share = Within(0.0),
        /// Rain, snow and dust.
        particles: ParticlesFile = ParticlesFile::default(),
        /// The colours of telegraphs and nameplates.
        telegraph: TelegraphFile = TelegraphFile::default(),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(serde::Serialize, schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub(crate) enum KeyFile {
    Sun,
    Moon,
}

section! {
    PhaseLookFile {
        /// Whether the light is the sun or the moon.
        key: KeyFile = KeyFile::Sun,
        /// Degrees above the horizon.
        elevation: Within<-90, 90> = Within(45.0),
        /// The compass bearing of the light's source, in degrees.
        azimuth: Within<-360, 360> = Within(180.0),
        /// The key light's colour.
        color: Hex = Hex::default(),
        /// Godot's light energy.
        intensity: Scale = Within(1.0),
        /// The ambient light's colour.
        ambient: Hex = Hex(glam::vec3(0.25, 0.3, 0.4)),
        /// The colour of the sky overhead.
        sky: Hex = Hex(glam::vec3(0.3, 0.5, 0.8)),
        /// The colour of the fog and the horizon.
        fog: Hex = Hex(glam::vec3(0.5, 0.6, 0.7)),
        /// Per metre, in `1 - exp(-(density * metres)^2)`.
        fog_density: Density = Within(0.0),
    }
}

section! {
    WeatherLookFile {
        /// Added to the fog's density, per metre.
        fog_density_add: Density = Within(0.0),
        /// Mixed into the fog and the sky at their own brightness.
        tint: Hex = Hex::default(),
        /// How much of the tint is mixed in.
        tint_weight: Share = Within(0.0),
        /// In an authored world, the fog's colour by phase, instead of the phase's own.
        fog: ById<Hex> = ById::new(),
        /// Multiplies the key light.
        key_scale: Scale = Within(1.0),
        /// Multiplies the ambient light.
        ambient_scale: Scale = Within(1.0),
        /// The share of the sky under cumulus. Unless given, it is the world's, and more as `keyScale` falls.
        cloud_cover: Option<Share> = None,
        /// The share of the sky under cirrus. Unless given, it is the world's.
        cirrus: Option<Share> = None,
        /// How dark the clouds are.
        cloud_darkness: Share = Within(0.0),
        /// The share of the tier's particle cap.
        particles: Share = Within(0.0),
        /// A particle kind, or `none`.
        particle: String = "none".to_owned(),
        /// A loop that plays on top of the wind and the rain: a built-in sound, one of the director's `sounds`, or `none`.
        sound: String = "none".to_owned(),
    }
}

section! {
    /// An area's grade and fog profile, applied over every phase and weather state.
    MoodFile {
        /// Mixed into light, sky and fog at their own brightness.
        tint: Hex = Hex::default(),
        /// How much of the tint is mixed in.
        tint_weight: Share = Within(0.0),
        /// 1 leaves colours as they are, and 0 is grey.
        saturation: Within<0, 4> = Within(1.0),
        /// Multiplies light, sky and fog.
        exposure: Scale = Within(1.0),
        /// Mixed into the fog alone.
        fog_tint: Hex = Hex::default(),
        /// How much of the fog's tint is mixed in.
        fog_tint_weight: Share = Within(0.0),
        /// Multiplies the fog's density.
        fog_density_scale: Scale = Within(1.0),
        /// Added to the fog's density, per metre.
        fog_density_add: Density = Within(0.0),
    }
}

section! {
    /// The clouds of fair weather.
    CloudsFile {
        /// The share of the sky under cumulus.
        cover: Share = Within(0.25),
        /// The share of the sky under cirrus.
        cirrus: Share = Within(0.3),
    }
}

section! {
    SunArcFile {
        /// When it rises.
        rises: ClockTime = ClockTime::hour(6),
        /// When it sets.
        sets: ClockTime = ClockTime::hour(18),
        /// At its highest, in degrees.
        elevation: Within<0, 90> = Within(60.0),
        /// Its compass bearing at its highest, in degrees.
        azimuth: Within<-360, 360> = Within(180.0),
        /// Mixed into the light, the horizon and the fog while the sun is low.
        low_tint: Hex = Hex::default(),
        /// How much of that tint is mixed in.
        low_tint_weight: Share = Within(0.0),
    }
}

section! {
    AuroraFile {
        /// Multiplies its light.
        brightness: Within<0, 10> = Within(1.0),
        /// Of a curtain's lower edge.
        color: Hex = Hex(glam::vec3(0.06, 1.0, 0.3)),
        /// Of a curtain's top.
        top_color: Hex = Hex(glam::vec3(0.55, 0.08, 0.75)),
        /// The compass bearing at which it hangs, in degrees.
        azimuth: Within<-360, 360> = Within(0.0),
    }
}

section! {
    StarsFile {
        /// Multiplies the stars' light.
        brightness: Scale = Within(1.0),
        /// Multiplies the Milky Way's light.
        milky_way: Scale = Within(1.0),
    }
}

section! {
    ParticlesFile {
        /// The size in metres of the box that follows the camera.
        spawn_box: Vec<Positive<10_000>> = vec![Positive(36.0), Positive(14.0), Positive(36.0)],
        /// Particles fade in from the camera to this depth, in metres.
        near_fade: Within<0, 1000> = Within(2.5),
        /// The kinds that weather states may name, by id.
        kinds: ById<KindFile> = ById::new(),
    }
}

section! {
    KindFile {
        /// Unless given, it is water for an id with the word `rain`, snow for one with `snow`, and otherwise dust.
        matter: Option<Matter> = None,
        /// The share of the weather's wind, with its gusts, that carries it on top of `speed`.
        carried: Share = Within(0.0),
        /// The share of its particles that are splashes. Unless given, it is 0.2 for water.
        splashes: Option<Share> = None,
        /// The share of its particles that are broad, faint veils.
        veils: Share = Within(0.0),
        /// Along the wind, in metres a second.
        speed: Within<0, 1000> = Within(1.0),
        /// Downward, in metres a second.
        fall: Within<-1000, 1000> = Within(1.0),
        /// A streak's width in metres.
        size: Positive<100> = Positive(0.05),
        /// A streak's length over its width. 1 is round.
        stretch: Within<1, 1000> = Within(1.0),
        /// The random spread of velocity on each axis, in metres a second.
        gust: Within<0, 1000> = Within(0.0),
        /// Its opacity.
        alpha: Share = Within(0.5),
        /// In seconds.
        lifetime: Positive<1000> = Positive(2.0),
        /// Its colour in white light.
        color: Hex = Hex::default(),
    }
}

section! {
    TelegraphFile {
        /// Inside a telegraph.
        fill: Hex = Hex(glam::vec3(1.0, 0.102, 0.023)),
        /// The inner edge.
        edge_light: Hex = Hex(glam::vec3(1.0, 0.88, 0.745)),
        /// The outer rim.
        edge_dark: Hex = Hex(glam::vec3(0.006, 0.0015, 0.0)),
        /// The WCAG contrast that the review asks for.
        min_contrast: Within<1, 21> = Within(3.0),
    }
}

impl KindFile {
    pub fn matter(&self, id: &str) -> Matter {
        self.matter
            .or_else(|| matter_named_in(id))
            .or_else(|| matter_named_in(&split_camel_case(id)))
            .unwrap_or(Matter::Dust)
    }
}

/// With one of these after it, `rain` or `snow` is still what falls. A rainbow and a snowdrop are not.
const RAIN_ENDINGS: &str =
    "s y ing fall drop drops droplet droplets water storm storms shower showers squall streak streaks";
const SNOW_ENDINGS: &str = "s y ing fall flake flakes drift drifts storm storms shower showers squall flurry flurries";

fn matter_named_in(id: &str) -> Option<Matter> {
    let id = id.to_lowercase();
    let has_word = |stem: &str, endings: &str| {
        let mut found = id.split(|c: char| !c.is_alphabetic()).filter_map(|word| word.strip_prefix(stem));
        found.any(|ending| ending.is_empty() || endings.split(' ').any(|known| known == ending))
    };
    if has_word("rain", RAIN_ENDINGS) {
        Some(Matter::Water)
    } else {
        has_word("snow", SNOW_ENDINGS).then_some(Matter::Snow)
    }
}

fn split_camel_case(id: &str) -> String {
    let mut words = String::new();
    for letter in id.chars() {
        if letter.is_uppercase() && words.ends_with(char::is_lowercase) {
            words.push(' ');
        }
        words.push(letter);
    }
    words
}
