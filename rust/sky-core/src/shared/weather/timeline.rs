//! One area's weather at any elapsed time.

use super::{Force, WeatherMix, history};
use crate::base::names::{AreaIx, WeatherIx};
use crate::base::time::Nanos;
use crate::shared::state::State;
use crate::world::Rules;
use crate::world::weather::{Regime, slot_hash};

/// One area's weather at any elapsed time. Every time costs the same, as nothing is simulated.
#[derive(Clone, Copy)]
pub struct Timeline<'a> {
    rules: &'a Rules,
    state: &'a State,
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
}

impl<'a> Timeline<'a> {
    pub(crate) fn new(rules: &'a Rules, state: &'a State, area: AreaIx) -> Self {
        Self { rules, state, regime: rules.regime(area), area, forces: state.journal.track(area) }
    }

    pub(crate) fn slot_at(&self, elapsed: Nanos) -> i64 {
        elapsed.0.div_euclid(self.regime.slot_length.0) as i64
    }

    pub(crate) fn slot_start(&self, slot: i64) -> Nanos {
        Nanos(i128::from(slot) * self.regime.slot_length.0)
    }

    /// What a slot picks when nothing is forced. `None` in a world without weather.
    pub fn automatic(&self, slot: i64) -> Option<WeatherIx> {
        let odds = self.regime.odds(|| history::season_at(self.rules, self.state, self.slot_start(slot)));
        odds.pick(slot_hash(self.state.seed, self.rules.areas.id(self.area), slot))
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
        (self.slot_at(elapsed) + 1..).map_while(move |slot| {
            let starts_at = self.slot_start(slot);
            Some(Forecast { weather: self.weather_at(starts_at)?, starts_at })
        })
    }

    /// When [`Timeline::weather_at`] may next give another answer.
    pub(crate) fn next_change(&self, elapsed: Nanos) -> Nanos {
        let forced = self.forces.iter().flat_map(|force| [Some(force.at), force.until]).flatten();
        forced.filter(|&at| at > elapsed).fold(self.slot_start(self.slot_at(elapsed) + 1), Nanos::min)
    }

    /// The weather at `elapsed` with its blends, and the time until which that holds still.
    pub fn mix_at(&self, elapsed: Nanos) -> (WeatherMix, Nanos) {
        let mut blending = false;
        let mut progress = |since: Nanos, blend: Nanos| {
            blending |= elapsed >= since && elapsed < since + blend;
            if elapsed < since { 0.0 } else { (elapsed - since).progress_through(blend) }
        };

        let slot = self.slot_at(elapsed);
        // A world starts in its first slot's weather rather than blending into it.
        let (start, own) = (self.slot_start(slot), self.automatic(slot));
        let before = if slot == 0 || elapsed >= start + self.regime.blend { own } else { self.automatic(slot - 1) };
        let mut automatic = WeatherMix::pure(before);
        if before != own {
            automatic.blend_toward(&WeatherMix::pure(own), progress(start, self.regime.blend));
        }

        let mut mix = automatic;
        for force in self.forces {
            let mut target = force.weather.map_or(automatic, |weather| WeatherMix::pure(Some(weather)));
            if let Some(until) = force.until {
                target.blend_toward(&automatic, progress(until, self.regime.blend));
            }
            mix.blend_toward(&target, progress(force.at, force.blend));
        }
        (mix, if blending { elapsed } else { self.next_change(elapsed) })
    }
}
