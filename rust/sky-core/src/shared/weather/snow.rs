//! How snow piles up and thaws, and how much of it is left from long ago.
//!
//! Its depth is a running sum that is held between 0 and 1, so a deep fall or a full thaw hides all that came before.
//! The search goes back an hour at a time until it meets one, which it mostly does within a few days.

use super::{Timeline, WeatherMix};
use crate::base::names::{Index, WeatherIx};
use crate::base::time::Nanos;
use crate::world::Rules;

/// The elapsed seconds in which the heaviest fall covers the ground.
const SECONDS_TO_PILE: f32 = 300.0;
/// The elapsed seconds in which full cover melts at `FASTEST_THAW_CELSIUS`, and in the heaviest rain.
pub(super) const SECONDS_TO_THAW: f32 = 300.0;
const FASTEST_THAW_CELSIUS: f32 = 10.0;
/// Rain melts snow at its full rate from this temperature up.
const WARM_RAIN_CELSIUS: f32 = 4.0;

/// Snow that fell before this many hours ago is gone, even where it has never thawed.
const HOURS_BACK: i128 = 400 * 24;
/// An hour of the search is a game hour, or this long if days are short.
const SHORTEST_HOUR: Nanos = Nanos::from_millis(150_000);
/// Weather is read at most this often in an hour of the search.
const MOST_READINGS_IN_AN_HOUR: i128 = 15;

/// How hard it rains and snows, each from 0 to 1.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Fall {
    pub rain: f32,
    pub snow: f32,
}

impl Fall {
    pub const NONE: Self = Self { rain: 0.0, snow: 0.0 };

    pub fn of(rules: &Rules, mix: &WeatherMix) -> Self {
        Self { rain: rules.fall(mix, |it| it.rainfall), snow: rules.fall(mix, |it| it.snowfall) }
    }

    /// How much deeper snow gets in an elapsed second. It is negative in a thaw.
    pub fn snow_rate(self, celsius: f32) -> f32 {
        let warmth = (celsius / FASTEST_THAW_CELSIUS).clamp(0.0, 1.0);
        let thaw = dry_share(self.snow) * warmth * warmth + self.rain * (celsius / WARM_RAIN_CELSIUS).clamp(0.0, 1.0);
        self.snow / SECONDS_TO_PILE - thaw / SECONDS_TO_THAW
    }
}

/// A fall of a quarter of full strength stops all drying and thawing.
pub(super) fn dry_share(fall: f32) -> f32 {
    (1.0 - 4.0 * fall).max(0.0)
}

/// What a stretch of weather makes of any depth: it adds `gain`, and holds the result within `limits`.
#[derive(Clone, Copy)]
struct Change {
    gain: f32,
    limits: [f32; 2],
}

impl Change {
    const fn of(gain: f32) -> Self {
        Self { gain, limits: [0.0, 1.0] }
    }

    fn apply(self, depth: f32) -> f32 {
        (depth + self.gain).clamp(self.limits[0], self.limits[1])
    }

    fn then(self, later: Self) -> Self {
        Self { gain: self.gain + later.gain, limits: self.limits.map(|limit| later.apply(limit)) }
    }

    fn hides_the_past(self) -> bool {
        self.apply(0.0) == self.apply(1.0)
    }
}

/// How far back the search goes in a world with days of this length.
pub(super) fn look_back(day_length: Nanos) -> Nanos {
    Nanos(hour(day_length).0 * HOURS_BACK)
}

fn hour(day_length: Nanos) -> Nanos {
    Nanos(day_length.0 / 24).max(SHORTEST_HOUR)
}

/// The depth at an elapsed time. It leaves out the blends of automatic weather, which hardly matter this long afterward.
pub(super) fn depth_at(timeline: &Timeline, elapsed: Nanos) -> f32 {
    if !timeline.can_snow() {
        return 0.0;
    }
    let day_length = timeline.state.day(timeline.rules).length;
    let (hour, oldest) = (hour(day_length), elapsed - look_back(day_length));
    let mut reader = Reader { timeline, hour, last: None };
    let (mut since, mut end) = (Change::of(0.0), elapsed);
    while end > oldest && !since.hides_the_past() {
        if let Some(day_start) = frozen_day_before(timeline, day_length, end) {
            end = day_start;
            continue;
        }
        let hour_start = Nanos((end.0 - 1).div_euclid(hour.0) * hour.0);
        since = reader.change(hour_start, hour_start.max(oldest), end).then(since);
        end = hour_start;
    }
    since.apply(0.0)
}

/// The start of the day that ends at `end`, if a force held off snow for all of it and nothing thawed. A game may keep
/// the sky clear for a whole winter, which would otherwise be searched hour by hour.
fn frozen_day_before(timeline: &Timeline, day_length: Nanos, end: Nanos) -> Option<Nanos> {
    /// The day's mean is read once, and moves by less than this within it.
    const MARGIN_CELSIUS: f32 = 2.0;
    let span = hour(day_length).0 * 24;
    let start = Some(Nanos(end.0 - span)).filter(|_| span <= day_length.0 && end.0 % span == 0)?;
    let since = start.max(Nanos::ZERO);
    let effects = &timeline.rules.effects[timeline.forced_at(since)?.index()];
    let is_steady = timeline.next_change(since) >= end && !timeline.is_force_blending(since);
    let is_frozen =
        || effects.temperature(timeline.day_temperatures(&timeline.time_of_year(start)).highest()) < -MARGIN_CELSIUS;
    (is_steady && effects.snowfall == 0.0 && is_frozen()).then_some(start)
}

/// Reads one area's weather hour by hour.
struct Reader<'a> {
    timeline: &'a Timeline<'a>,
    hour: Nanos,
    /// The slot that was picked last, since several hours share one.
    last: Option<(i64, Option<WeatherIx>)>,
}

impl Reader<'_> {
    /// From `at` to `end`, which lie within the hour that begins at `hour_start`.
    fn change(&mut self, hour_start: Nanos, mut at: Nanos, end: Nanos) -> Change {
        let fair_celsius = self.timeline.fair_temperature(hour_start);
        let mut change = Change::of(0.0);
        while at < end {
            let soonest = at + Nanos(self.hour.0 / MOST_READINGS_IN_AN_HOUR);
            let (mix, next) = if self.timeline.is_force_blending(at) {
                (self.timeline.mix_at(at).0, soonest)
            } else {
                (WeatherMix::pure(self.weather_at(at)), self.timeline.next_change(at).max(soonest))
            };
            let (rules, next) = (self.timeline.rules, next.min(end));
            let rate = Fall::of(rules, &mix).snow_rate(rules.temperature_in(&mix, fair_celsius));
            change = change.then(Change::of(rate * (next - at).seconds() as f32));
            at = next;
        }
        change
    }

    /// Weather that is forced when a world starts has always been there.
    fn weather_at(&mut self, elapsed: Nanos) -> Option<WeatherIx> {
        self.timeline.forced_at(elapsed.max(Nanos::ZERO)).or_else(|| {
            let slot = self.timeline.slot_at(elapsed);
            let known = self.last.filter(|&(known, _)| known == slot);
            self.last.insert(known.unwrap_or_else(|| (slot, self.timeline.automatic(slot)))).1
        })
    }
}
