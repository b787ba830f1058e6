//! One area's weather at any elapsed time.

use super::picker::Picker;
use super::{Force, WeatherMix};
use crate::base::names::{AreaIx, Index, WeatherIx};
use crate::base::time::Nanos;
use crate::model::calendar::TimeOfYear;
use crate::shared::state::State;
use crate::world::weather::Regime;
use crate::world::{DayTemperatures, Rules};

/// One area's weather at any elapsed time. Every time costs the same, as nothing is simulated.
#[derive(Clone, Copy)]
pub struct Timeline<'a> {
    pub(super) rules: &'a Rules,
    pub(super) state: &'a State,
    pub(super) regime: &'a Regime,
    area: AreaIx,
    forces: &'a [Force],
}

/// The weather with which a coming slot will start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Forecast {
    /// The forced state if a force will still hold then, and otherwise the slot's own pick.
    pub weather: WeatherIx,
    /// In elapsed time.
    pub starts_at: Nanos,
    /// In °C, at that time.
    pub temperature: f32,
}

impl<'a> Timeline<'a> {
    pub(crate) fn new(rules: &'a Rules, state: &'a State, area: AreaIx) -> Self {
        Self { rules, state, regime: rules.regime(area), area, forces: state.journal.track(area) }
    }

    pub(crate) fn slot_at(&self, elapsed: Nanos) -> i64 {
        elapsed.0.div_euclid(self.regime.slot_length.0) as i64
    }

    pub(crate) fn slot_start(&self, slot: i64) -> Nanos {
        self.regime.slot_start(slot)
    }

    /// What a slot picks when nothing is forced. `None` in a world without weather.
    pub fn automatic(&self, slot: i64) -> Option<WeatherIx> {
        self.picker(slot).pick(slot, None)
    }

    fn picker(&self, slot: i64) -> Picker<'a> {
        let Self { rules, state, regime, area, .. } = *self;
        Picker { rules, regime, area, seed: state.seed, setting: state.clock_setting_at(rules, self.slot_start(slot)) }
    }

    /// The state that is forced at `elapsed`, if one is.
    pub fn forced_at(&self, elapsed: Nanos) -> Option<WeatherIx> {
        let force = self.forces.iter().rfind(|force| force.at <= elapsed)?;
        force.weather.filter(|_| force.until.is_none_or(|until| elapsed < until))
    }

    /// The state at `elapsed`; during a blend, the incoming one.
    pub fn weather_at(&self, elapsed: Nanos) -> Option<WeatherIx> {
        self.forced_at(elapsed).or_else(|| self.automatic(self.slot_at(elapsed)))
    }

    /// The slots after the one that holds `elapsed`.
    pub fn forecast(self, elapsed: Nanos) -> impl Iterator<Item = Forecast> {
        let present = self.slot_at(elapsed);
        let mut before = self.automatic(present);
        (present + 1..).map_while(move |slot| {
            let starts_at = self.slot_start(slot);
            let when = self.time_of_year(starts_at);
            let own = self.picker(slot).pick(slot, Some(when.season));
            let fair_celsius = self.day_temperatures(&when).at(when.moment.time);
            let forced = self.forced_at(starts_at);
            // A slot mostly starts in one state alone, which spares a mix: the forced one, or the last slot's.
            let temperature = if !self.is_force_blending(starts_at) && slot != 0 && self.regime.blend > Nanos::ZERO {
                self.rules.effects[forced.or(before)?.index()].temperature(fair_celsius)
            } else {
                self.rules.temperature_in(&self.mix_at(starts_at).0, fair_celsius)
            };
            before = own;
            Some(Forecast { weather: forced.or(own)?, starts_at, temperature })
        })
    }

    /// When [`Timeline::weather_at`] may next give another answer.
    pub(crate) fn next_change(&self, elapsed: Nanos) -> Nanos {
        let next_slot = match self.forced_at(elapsed) {
            Some(_) => Nanos::NEVER,
            None => self.slot_start(self.slot_at(elapsed) + 1),
        };
        let forced = self.forces.iter().flat_map(|force| [Some(force.at), force.until]).flatten();
        forced.filter(|&at| at > elapsed).fold(next_slot, Nanos::min)
    }

    /// The weather at `elapsed` with its blends, and the time until which that holds still.
    pub fn mix_at(&self, elapsed: Nanos) -> (WeatherMix, Nanos) {
        let mut is_blending = false;
        let mut progress = |since: Nanos, blend: Nanos| {
            is_blending |= elapsed >= since && elapsed < since + blend;
            if elapsed < since { 0.0 } else { (elapsed - since).progress_through(blend) }
        };

        // A world starts in its first slot's weather rather than blending into it.
        let slot = self.slot_at(elapsed);
        let (start, own) = (self.slot_start(slot), self.automatic(slot));
        let before = if slot == 0 || elapsed >= start + self.regime.blend { own } else { self.automatic(slot - 1) };
        let mut automatic = WeatherMix::pure(before);
        if before != own {
            automatic.blend_toward(&WeatherMix::pure(own), progress(start, self.regime.blend));
        }

        // A force that has blended in hides all that came before it.
        let covering = self.forces.iter().rposition(|force| force.at + force.blend <= elapsed).unwrap_or(0);
        let mut mix = automatic;
        for force in &self.forces[covering..] {
            let mut target = force.weather.map_or(automatic, |weather| WeatherMix::pure(Some(weather)));
            if let Some(until) = force.until {
                target.blend_toward(&automatic, progress(until, self.regime.blend));
            }
            mix.blend_toward(&target, progress(force.at, force.blend));
        }
        (mix, if is_blending { elapsed } else { self.next_change(elapsed) })
    }

    /// In °C, before the weather, by how the clock was set then.
    pub(crate) fn fair_temperature(&self, elapsed: Nanos) -> f32 {
        let when = self.time_of_year(elapsed);
        self.day_temperatures(&when).at(when.moment.time)
    }

    pub(super) fn day_temperatures(&self, when: &TimeOfYear) -> DayTemperatures {
        self.rules.day_temperatures(self.state.seed, self.area, when)
    }

    /// By how the clock was set then.
    pub(super) fn time_of_year(&self, elapsed: Nanos) -> TimeOfYear {
        let setting = self.state.clock_setting_at(self.rules, elapsed);
        self.rules.calendar.locate(setting.site, setting.moment_at(elapsed))
    }

    /// Whether a force is rolling in or running out.
    pub(super) fn is_force_blending(&self, elapsed: Nanos) -> bool {
        self.forces.iter().any(|force| {
            (force.at..force.at + force.blend).contains(&elapsed)
                || force.until.is_some_and(|until| (until..until + self.regime.blend).contains(&elapsed))
        })
    }

    /// Whether any snow can have settled here.
    pub(super) fn can_snow(&self) -> bool {
        let mut states = self.regime.possible.iter().chain(self.forces.iter().filter_map(|force| force.weather));
        states.any(|state| self.rules.effects[state.index()].snowfall > 0.0)
    }
}
