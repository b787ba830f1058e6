//! The world file as it is written. These types go no further than the loader.

use std::collections::BTreeMap;

/// Declares one object of a file: its fields, each with the value that it has when left out.
macro_rules! section {
    ($(#[$doc:meta])* $name:ident { $($(#[$about:meta])* $field:ident: $type:ty = $default:expr,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(serde::Serialize, schemars::JsonSchema))]
        #[serde(default, deny_unknown_fields, rename_all = "camelCase", expecting = "an object")]
        pub(crate) struct $name {
            $($(#[$about])* pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }
    };
}

mod climate;
mod look;
mod planet;
mod scalars;
mod weather;

pub(crate) use climate::*;
pub(crate) use look::*;
pub(crate) use planet::*;
pub(crate) use scalars::*;
pub(crate) use weather::*;

pub(crate) type ById<T> = BTreeMap<String, T>;

section! {
    WorldFile {
        /// The length of the day, and when it starts.
        clock: ClockFile = ClockFile::default(),
        /// The parts of the day, in order.
        phases: Vec<PhaseFile> = Vec::new(),
        /// The weather states. A world may have none.
        weather: Vec<WeatherFile> = Vec::new(),
        /// The states that each area's automatic weather picks from.
        area_weather: ById<Vec<String>> = ById::new(),
        /// Each area's mood, water, sound and climate, by id.
        areas: ById<AreaFile> = ById::new(),
        /// The phase that shows each area best.
        signature_phase: ById<String> = ById::new(),
        /// How automatic weather is picked, and how it changes.
        weather_change: WeatherChangeFile = WeatherChangeFile::default(),
        /// What each state means for gameplay.
        weather_effects: ById<EffectsFile> = ById::new(),
        /// Left out, it is the real one.
        calendar: Option<CalendarFile> = None,
        /// Sets the day's length, the seasons and their weather.
        climate: Option<ClimateFile> = None,
        /// Each season's temperature, odds and colour, by id.
        seasons: ById<SeasonFile> = ById::new(),
        /// From the coldest hour to the warmest, in °C.
        daily_temperature_swing: Within<0, 1000> = Within(8.0),
        /// The temperatures and the odds at each of several latitudes, by a name of your choice. Left out, all are alike.
        latitudes: ById<ZoneFile> = ById::new(),
        /// Named values through the day, each as times and the values at them.
        curves: ById<ById<Within<-1_000_000_000, 1_000_000_000>>> = ById::new(),
        /// The sun, the moons and the air. A world without `look.phases` takes its look from them.
        planet: Option<PlanetFile> = None,
        /// The loops of every area that names none of its own.
        sound: SoundFile = SoundFile::default(),
        /// How many particles and draw calls the weather may have.
        budget: BudgetFile = BudgetFile::default(),
        /// Light, sky, fog and particles. Peers may differ in its colours.
        look: LookFile = LookFile::default(),
        /// The states in which the review captures every area.
        review_matrix: Vec<ReviewFile> = Vec::new(),
    }
}

impl WorldFile {
    /// An area may be in both `areaWeather` and `areas`. Its id is as `areaWeather` spells it.
    pub fn spell_areas_alike(&mut self) {
        let spellings: BTreeMap<_, _> = self.area_weather.keys().map(|id| (id.to_lowercase(), id)).collect();
        for written in self.areas.keys().cloned().collect::<Vec<_>>() {
            if let Some(&id) = spellings.get(&written.to_lowercase())
                && !self.areas.contains_key(id)
                && let Some(area) = self.areas.remove(&written)
            {
                self.areas.insert(id.clone(), area);
            }
        }
    }
}

section! {
    ClockFile {
        /// Real minutes in a day at 1x.
        day_length_minutes: Positive<1_000_000_000> = Positive(120.0),
        /// The share of a day's real length that 18:00 to 06:00 takes, from 0.01 to 0.99.
        night_share: Share = Within(0.5),
        /// The real seconds at 1x that the blend between two phases takes.
        phase_blend_seconds: Within<0, 1_000_000_000> = Within(90.0),
        /// When the first phase starts.
        dawn_starts_at: ClockTime = ClockTime::hour(5),
        /// The time on day 0 when the world starts.
        starts_at: ClockTime = ClockTime::hour(9),
        /// The rate of a climate's ticks.
        ticks_per_second: Whole<1, 1000> = Whole(60),
        /// Makes the clock follow system time: the world starts at this Unix time, in seconds.
        unix_anchor: Option<Within<0, 32_503_680_000>> = None,
    }
}

section! {
    PhaseFile {
        /// Its name in commands and scripts.
        id: String = String::new(),
        /// The part of the day that it takes. The shares add up to 1.
        share: Option<Positive<1>> = None,
        /// The share of the day that the blend at its start takes, instead of `clock.phaseBlendSeconds`.
        blend_share: Option<Share> = None,
        /// Instead of a share: it starts when the rising sun passes this altitude, in degrees.
        sun_rises_past: Option<Within<-90, 90>> = None,
        /// Instead of a share: it starts when the setting sun passes this altitude, in degrees.
        sun_sets_past: Option<Within<-90, 90>> = None,
        /// Whether it counts as night. Unless given, it does if its id is `night` or its key light is the moon.
        night: Option<bool> = None,
        /// Whether lanterns are lit. Unless given, they are at night and in the phase `dusk`.
        lanterns: Option<bool> = None,
    }
}

section! {
    WeatherFile {
        /// Its name in commands and scripts.
        id: String = String::new(),
    }
}

section! {
    AreaFile {
        /// The area's grade and fog, over every phase and weather state.
        mood: MoodFile = MoodFile::default(),
        /// It gives the area its own weights, slot length and temperatures.
        climate: Option<ClimateFile> = None,
        /// In °C.
        temperature_offset: Celsius = Within(0.0),
        /// With memory, areas of one region share their bad days and their cold spells. Empty is the world's own.
        region: String = String::new(),
        /// An area with water has mist at dawn.
        water: Option<WaterFile> = None,
        /// The area's own loops.
        sound: SoundFile = SoundFile::default(),
    }
}

section! {
    WaterFile {
        /// The height of its surface in the scene, in metres.
        level: Within<-100_000, 100_000> = Within(0.0),
        /// How thick its mist is.
        mist: Within<0, 4> = Within(1.0),
    }
}

section! {
    /// Each names a built-in sound, an entry of the director's `sounds`, or `none`.
    SoundFile {
        /// Unless given, it is the world's, or `birds`.
        day: Option<String> = None,
        /// Unless given, it is the world's, or `crickets`.
        night: Option<String> = None,
    }
}

type ParticleCount = Whole<0, 1_000_000>;

section! {
    BudgetFile {
        /// A tier's cap is its total times this.
        weather_share_of_total_live_particles: Share = Within(0.1),
        /// The cap at Low.
        low_tier_weather_particles: ParticleCount = Whole(0),
        /// Weather particles take one, and a lightning bolt takes a second.
        extra_draw_calls_max: Whole<0, 1000> = Whole(2),
        /// The game's whole budget of particles.
        tier_live_particle_totals: TierTotalsFile = TierTotalsFile::default(),
    }
}

section! {
    TierTotalsFile {
        /// At Low quality.
        low: ParticleCount = Whole(900),
        /// At Mid quality.
        mid: ParticleCount = Whole(2000),
        /// At High quality.
        high: ParticleCount = Whole(5000),
        /// At Ultra quality.
        ultra: ParticleCount = Whole(8000),
    }
}

section! {
    /// A state in which every area is captured for review.
    ReviewFile {
        /// A phase's id.
        phase: String = String::new(),
        /// A state, or `heaviest the area allows`.
        weather: String = String::new(),
    }
}
