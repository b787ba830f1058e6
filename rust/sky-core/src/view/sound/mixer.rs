//! Cross-fades the loops toward what the listener should hear.

use crate::base::curve::smoothstep;
use crate::base::names::Index;
use crate::shared::weather::WeatherMix;
use crate::view::areas::AreaMix;
use crate::view::presenter::Presenter;
use crate::world::World;

/// A roof of up to this thickness only muffles the weather. Each further `QUIETING_METRES` takes 8.7 dB off it.
const ROOF_METRES: f32 = 1.0;
const QUIETING_METRES: f32 = 8.0;
const FADE_SECONDS: f32 = 2.5;
const SHELTER_SECONDS: f32 = 0.6;
/// Gusts are sampled only a few times a second, so their gain glides, by at most this much each second.
const GUST_GAIN_A_SECOND: f32 = 1.0;
const LOUDEST_GUST: f32 = 1.5;
const BREEZE_LOOP: &str = "wind";
const GALE_LOOP: &str = "gale";
// The loudest that each part gets. With thunder they add up to about 1.
const BED_GAIN: f32 = 0.22;
const WIND_GAIN: f32 = 0.26;
const RAIN_GAIN: f32 = 0.34;
const STATE_GAIN: f32 = 0.45;
const THUNDER_GAIN: f32 = 0.5;
const NEAR_THUNDER_METRES: f32 = 600.0;
const HALF_GAIN_THUNDER_METRES: f32 = 2500.0;

/// What there is to hear where the listener is.
#[derive(Clone, Debug, PartialEq)]
pub struct Heard {
    areas: AreaMix,
    is_night: bool,
    weather: WeatherMix,
    /// From 0 until the clouds have closed, to 1.
    fall_scale: f32,
    rainfall: f32,
    snow_depth: f32,
    /// Without gusts, in metres a second.
    wind_speed: f32,
    /// What the present gust multiplies that by.
    gust_factor: f32,
    indoors: f32,
}

impl Heard {
    /// For a listener who is where the presenter's viewer is.
    pub fn new(presenter: &Presenter) -> Self {
        let (frame, areas) = (presenter.frame(), presenter.areas());
        Self {
            areas: areas.clone(),
            is_night: frame.phase.is_night,
            weather: *presenter.weather(),
            fall_scale: frame.precipitation.fall_scale,
            rainfall: frame.surfaces.rainfall,
            snow_depth: frame.surfaces.ground.snow_depth,
            wind_speed: frame.surfaces.wind.length(),
            gust_factor: presenter.gust().speed_factor(frame.surfaces.gustiness),
            indoors: areas.indoors.amount,
        }
    }
}

/// What is over the listener.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cover {
    /// The share of open sky, from 0 to 1.
    pub openness: f32,
    /// From the ceiling to the open air, where that is least.
    pub depth_metres: f32,
}

impl Cover {
    /// Open sky.
    pub const NONE: Self = Self { openness: 1.0, depth_metres: 0.0 };
}

/// One loop, and how far it has faded in.
#[derive(Debug)]
pub struct Voice {
    /// A name in [`super::BUILT_IN`], or one of the game's own sounds.
    pub name: String,
    /// The square of its gain over `loudest`. Unrelated sounds add by power, so a fade has no dip.
    power: f32,
    target: f32,
    loudest: f32,
    /// Multiplies the gain of a wind loop. `None` for the others.
    gust_gain: Option<f32>,
}

impl Voice {
    /// Linear. A voice that has fallen silent has 0.
    pub fn gain(&self) -> f32 {
        self.power.sqrt() * self.loudest * self.gust_gain.unwrap_or(1.0)
    }

    /// Whether it is sounding or about to, so that its sound must be ready.
    pub fn is_wanted(&self) -> bool {
        self.power > 0.0 || self.target > 0.0
    }
}

/// Works out each loop's gain and the muffling indoors. It plays nothing itself.
#[derive(Debug, Default)]
pub struct Mixer {
    voices: Vec<Voice>,
    /// From 0 in the open to 1 indoors.
    muffling: f32,
    /// From 0 in the open to 1 where no weather is heard.
    burial: f32,
}

impl Mixer {
    /// Every loop that has been wanted so far, each always at the same place.
    pub fn voices(&self) -> &[Voice] {
        &self.voices
    }

    /// The frequency above which sound is cut, in hertz.
    pub fn cutoff(&self) -> f32 {
        20_000.0 * 0.025_f32.powf(self.muffling)
    }

    /// Linear, for all the sounds together.
    pub fn gain(&self) -> f32 {
        1.0 - 0.45 * self.muffling
    }

    /// Linear, for thunder.
    pub fn thunder_gain(&self) -> f32 {
        self.gain() * (1.0 - self.burial)
    }

    /// Has every loop fade out.
    pub fn fade_out(&mut self) {
        self.voices.iter_mut().for_each(|voice| voice.target = 0.0);
    }

    /// Sets how loud each loop should become. `rain` names the loop for the surface under the listener.
    pub fn set_targets(&mut self, World { rules, look, .. }: &World, heard: &Heard, rain: &str, cover: Cover) {
        self.fade_out();
        let let_through = (-(cover.depth_metres - ROOF_METRES).max(0.0) / QUIETING_METRES).exp();
        self.burial = 1.0 - let_through;
        let outdoors = let_through * let_through;
        let gale = smoothstep(12.0, 25.0, heard.wind_speed);
        // Birds and insects fall silent in foul weather.
        let wildlife = (1.0 - heard.rainfall * 1.4).max(0.0) * (1.0 - gale) * (1.0 - heard.snow_depth);
        for &(area, weight) in &heard.areas.weights {
            let beds = &look.beds[area.index()];
            if let Some(bed) = if heard.is_night { &beds.night } else { &beds.day } {
                // An area may be a cave, with a sound of the game's own.
                let share = if super::BUILT_IN.iter().any(|(name, _)| name == bed) { outdoors } else { 1.0 };
                self.add_target(bed, BED_GAIN, share * weight * (0.04 + 0.96 * wildlife * wildlife));
            }
        }
        let breeze = smoothstep(2.0, 18.0, heard.wind_speed).powi(2) * (1.0 - gale);
        self.add_target(BREEZE_LOOP, WIND_GAIN, outdoors * breeze);
        self.add_target(GALE_LOOP, WIND_GAIN, outdoors * gale);
        self.add_target(rain, RAIN_GAIN, outdoors * heard.rainfall);
        for (state, weight) in heard.weather.iter() {
            if let Some(name) = &look.weather[state.index()].sound {
                let begun = if rules.effects[state.index()].has_fall() { heard.fall_scale } else { 1.0 };
                self.add_target(name, STATE_GAIN, outdoors * weight * begun);
            }
        }
    }

    /// Moves the fades on. `openness` is the share of open sky above the listener.
    /// Fades wait until every wanted sound `is_ready`.
    pub fn advance(&mut self, real_seconds: f32, heard: &Heard, openness: f32, is_ready: bool) {
        let toward = |value: f32, target: f32, most: f32| value + (target - value).clamp(-most, most);
        for voice in self.voices.iter_mut().filter(|_| is_ready) {
            voice.power = toward(voice.power, voice.target, real_seconds / FADE_SECONDS);
            if let Some(gain) = &mut voice.gust_gain {
                *gain = toward(*gain, heard.gust_factor.min(LOUDEST_GUST), real_seconds * GUST_GAIN_A_SECOND);
            }
        }
        let muffling = (0.6 * (1.0 - openness)).max(heard.indoors);
        self.muffling = toward(self.muffling, muffling, real_seconds / SHELTER_SECONDS);
    }

    fn add_target(&mut self, name: &str, loudest: f32, power: f32) {
        match self.voices.iter_mut().find(|voice| voice.name == name) {
            Some(voice) => voice.target = (voice.target + power).min(1.0),
            None if power > 0.0 => {
                let gust_gain = [BREEZE_LOOP, GALE_LOOP].contains(&name).then_some(1.0);
                self.voices.push(Voice { name: name.to_owned(), power: 0.0, target: power, loudest, gust_gain })
            }
            None => {}
        }
    }
}

/// The names of the far thunder and the near one.
pub const THUNDERS: [&str; 2] = ["thunder", "thunder_near"];

/// The sound and its linear gain for a strike this far off.
pub fn thunder(metres: f32) -> (&'static str, f32) {
    (THUNDERS[usize::from(metres < NEAR_THUNDER_METRES)], THUNDER_GAIN / (1.0 + metres / HALF_GAIN_THUNDER_METRES))
}
