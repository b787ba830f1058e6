//! Picks a slot's automatic weather: a draw by the odds, then the state's conditions, then the forbidden steps.

use std::cell::LazyCell;

use crate::base::names::{AreaIx, Index, SeasonIx, WeatherIx};
use crate::base::time::Nanos;
use crate::shared::clock::ClockSetting;
use crate::world::Rules;
use crate::world::weather::{Memory, PLANNED_SLOTS, Regime, StateSet, slot_hash};

/// A chain of `otherwise` may run in a circle, as from rain to snow and back, so it is followed only this far.
const MOST_STAND_INS: usize = 8;

/// One area's picks, under one setting of the clock.
pub(super) struct Picker<'a> {
    pub rules: &'a Rules,
    pub regime: &'a Regime,
    pub area: AreaIx,
    pub seed: i64,
    pub setting: ClockSetting,
}

impl Picker<'_> {
    /// `season` is that of the slot's start, if the caller has it already. `None` in a world without weather.
    pub fn pick(&self, slot: i64, season: Option<SeasonIx>) -> Option<WeatherIx> {
        match &self.rules.memory {
            Some(memory) if memory.forbids_any() => self.planned(memory, slot),
            _ => self.fitting(slot, season),
        }
    }

    fn drawn(&self, slot: i64, season: impl Fn() -> SeasonIx) -> Option<WeatherIx> {
        let Self { rules, regime, area, seed, .. } = *self;
        let draw = match &rules.memory {
            Some(memory) => memory.storminess(seed, rules.by_area[area.index()].streams, slot),
            None => slot_hash(seed, rules.areas.id(area), slot),
        };
        match rules.latitudes.at(self.setting.site.latitude_deg).filter(|_| !regime.is_a_climates) {
            Some(place) => regime.odds(&season).pick_scaled(draw, place.weight_scales(season())),
            None => regime.odds(season).pick(draw),
        }
    }

    /// The drawn state if it can happen then, else its stand-in, else the nearest that can. If none can, it stands.
    fn fitting(&self, slot: i64, season: Option<SeasonIx>) -> Option<WeatherIx> {
        let season = LazyCell::new(|| season.unwrap_or_else(|| self.season_of(slot)));
        let drawn = self.drawn(slot, || *season)?;
        if self.regime.is_a_climates || self.rules.requirements.is_empty() {
            return Some(drawn);
        }
        let can_happen = self.test_for(slot, *season);
        let stand_in = |state: &WeatherIx| self.rules.requirements[state.index()].otherwise;
        let stand_ins = std::iter::successors(Some(drawn), stand_in).take(MOST_STAND_INS);
        let neighbours = std::iter::once_with(|| self.calmer_then_stormier(drawn)).flatten();
        stand_ins.chain(neighbours).find(|&state| can_happen(state)).or(Some(drawn))
    }

    fn season_of(&self, slot: i64) -> SeasonIx {
        self.rules.calendar.season(&self.setting.site, self.setting.moment_at(self.regime.slot_start(slot)).day)
    }

    /// Tells whether a state can happen in `slot`.
    fn test_for(&self, slot: i64, season: SeasonIx) -> impl Fn(WeatherIx) -> bool {
        let Self { rules, regime, area, seed, setting } = *self;
        let start = regime.slot_start(slot);
        let middle = LazyCell::new(move || setting.moment_at(start + Nanos(regime.slot_length.0 / 2)));
        // The state is still there while the next one blends in.
        let temperatures = LazyCell::new(move || {
            let [from, to] = [start, start + regime.slot_length + regime.blend].map(|at| setting.moment_at(at));
            let middle = setting.moment_at(start + Nanos(regime.slot_length.0 / 2));
            rules.day_temperatures(seed, area, &rules.calendar.locate(setting.site, middle)).range(from, to)
        });
        // The middles of longer slots would all fall at the same one or two hours.
        let has_hours = regime.slot_length.0 * 2 < setting.day.length.0;
        let in_season = regime.possible.without(regime.barred[season.index()]);
        move |state| {
            let requirement = rules.requirements.get(state.index()).filter(|_| !regime.is_a_climates);
            let in_its_weather = |celsius: f32| celsius + rules.effects[state.index()].temperature_offset;
            in_season.contains(state)
                && requirement.is_none_or(|it| {
                    (!has_hours || it.hours.is_none() || it.allows_time(middle.time))
                        && (!it.limits_temperature() || it.allows_temperatures(temperatures.map(in_its_weather)))
                })
        }
    }

    /// The other states: the calmer ones from the nearest on, and then the stormier ones. Rain is no stand-in for fog.
    fn calmer_then_stormier(&self, state: WeatherIx) -> impl Iterator<Item = WeatherIx> {
        let (calmer, stormier) = self.rules.calm_to_stormy.split_at(self.rank(state));
        let has_fall = |state: &WeatherIx| self.rules.effects[state.index()].has_fall();
        let stormier = stormier[1..].iter().filter(move |other| has_fall(&state) || !has_fall(other));
        calmer.iter().rev().chain(stormier).copied()
    }

    fn rank(&self, state: WeatherIx) -> usize {
        self.rules.calm_to_stormy.iter().position(|&other| other == state).expect("the order has every state")
    }

    /// The pick on a way through its run of slots that takes no forbidden step, and strays as little as it can.
    fn planned(&self, memory: &Memory, slot: i64) -> Option<WeatherIx> {
        let place = slot.rem_euclid(PLANNED_SLOTS as i64) as usize;
        if place == 0 {
            return self.fitting(slot, None);
        }
        let first = slot - place as i64;
        let mut wanted = [WeatherIx::new(0); PLANNED_SLOTS + 1];
        for (step, state) in wanted.iter_mut().enumerate() {
            *state = self.fitting(first + step as i64, None)?;
        }
        if wanted.windows(2).all(|pair| !memory.after(pair[0], StateSet::of(pair[1])).is_empty()) {
            return Some(wanted[place]);
        }

        // For each slot, the states from which the end of the run can still be reached.
        let mut open = wanted.map(StateSet::of);
        for step in (1..PLANNED_SLOTS).rev() {
            let can_happen = self.test_for(first + step as i64, self.season_of(first + step as i64));
            let states = self.regime.possible.iter().filter(|&state| state == wanted[step] || can_happen(state));
            open[step] = memory.before(open[step + 1], states.collect());
        }
        let mut state = wanted[0];
        for step in 1..=place {
            let distance = |other: &WeatherIx| self.rank(*other).abs_diff(self.rank(wanted[step]));
            // An area's list may leave no way round.
            state = memory.after(state, open[step]).iter().min_by_key(distance).unwrap_or(wanted[step]);
        }
        Some(state)
    }
}
