//! Keeps a jump of the day clock from rewriting the weather that has been, or moving the clouds.
//!
//! A slot picks by the date, the hour and the place that were in force when it began, so the journal keeps how the
//! clock was set before each recent jump.

use serde::{Deserialize, Serialize};

use super::CloudPosition;
use crate::base::time::Nanos;
use crate::shared::clock::ClockSetting;
use crate::shared::conditions::Conditions;
use crate::shared::state::State;
use crate::world::Rules;
use crate::world::weather::MAX_SLOT_LENGTHS;

/// Beyond this many, only those that a slot which still shows began under are kept.
const MOST_KEPT: usize = 16;
/// A setting that began no slot and held for less than this is forgotten, as while a game tweens the time.
const BRIEFEST_KEPT: Nanos = Nanos::from_millis(60_000);

/// How the clock was set up to and including an elapsed time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PastSetting {
    pub until: Nanos,
    pub setting: ClockSetting,
}

/// Oldest first. The oldest also stands for all that have been forgotten before it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct PastSettings(pub Vec<PastSetting>);

impl PastSettings {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn fits(&self) -> bool {
        self.0.len() <= MOST_KEPT + 2 * MAX_SLOT_LENGTHS
            && self.0.iter().all(|past| past.until.is_sane() && past.setting.is_sane())
    }

    pub fn record(&mut self, rules: &Rules, past: PastSetting) {
        let slot_lengths = || rules.dated_slot_lengths.iter().map(|length| length.0);
        let begins_a_slot = |after: Nanos, until: Nanos| {
            slot_lengths().any(|length| until.0.div_euclid(length) > after.0.div_euclid(length))
        };
        match self.0.last_mut() {
            Some(last) if last.setting == past.setting => return last.until = last.until.max(past.until),
            Some(last) if past.until - last.until < BRIEFEST_KEPT && !begins_a_slot(last.until, past.until) => return,
            _ => self.0.push(past),
        }
        while self.0.len() > MOST_KEPT {
            let holding = |at: i128| self.0.partition_point(|kept| kept.until.0 < at);
            let showing: Vec<usize> = slot_lengths()
                .flat_map(|length| [0, 1].map(|back| holding((past.until.0.div_euclid(length) - back) * length)))
                .collect();
            let idle =
                (1..self.0.len() - 1).find(|&index| !begins_a_slot(self.0[index - 1].until, self.0[index].until));
            let Some(index) = idle.or_else(|| (0..self.0.len()).find(|index| !showing.contains(index))) else {
                return;
            };
            self.0.remove(index);
        }
    }
}

impl State {
    /// How the clock was set at an elapsed time. For one that is still to come, that is how it is set now.
    pub(crate) fn clock_setting_at(&self, rules: &Rules, elapsed: Nanos) -> ClockSetting {
        let past = &self.journal.past_settings.0;
        let kept = past.get(past.partition_point(|past| past.until < elapsed));
        kept.map_or_else(|| self.clock_setting(rules), |past| past.setting)
    }
}

/// What a jump must leave as it was.
pub(crate) struct WeatherPast {
    clouds: CloudPosition,
    past: PastSetting,
}

impl WeatherPast {
    /// `None` in a world whose weather does not depend on the date or the hour.
    pub fn before_jump(conditions: &Conditions) -> Option<Self> {
        let Conditions { rules, state, elapsed, .. } = *conditions;
        (!rules.dated_slot_lengths.is_empty()).then(|| Self {
            clouds: CloudPosition { at: elapsed, metres: conditions.cloud_drift().metres_at(elapsed) },
            past: PastSetting { until: elapsed, setting: state.clock_setting(rules) },
        })
    }

    /// Writes into `state` what its clock no longer gives, if it has jumped.
    pub fn keep(self, rules: &Rules, state: &mut State) {
        if state.clock_setting(rules) != self.past.setting {
            state.journal.clouds = self.clouds;
            state.journal.past_settings.record(rules, self.past);
        }
    }
}
