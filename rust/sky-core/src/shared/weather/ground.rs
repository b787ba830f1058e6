//! How wet and how snowy the ground is, from a look back through the weather.
//!
//! The weather is read on a grid of elapsed time and the ground is a straight line between grid
//! points, so it is continuous, the same for everyone, and costs as much in a century as now.

use glam::FloatExt;

use super::snow::{self, Fall, SECONDS_TO_THAW, dry_share};
use super::{Timeline, WeatherMix};
use crate::base::names::AreaIx;
use crate::base::time::Nanos;
use crate::shared::conditions::Conditions;
#[cfg(feature = "display")]
use crate::world::Rules;

const STEP: Nanos = Nanos::from_millis(10_000);
const STEPS_BACK: i128 = 240;
/// Snow thaws by the temperature at the start of each run of this many steps.
const STEPS_AT_ONE_TEMPERATURE: i128 = 6;
/// Older weather leaves no trace but snow.
pub(super) const LOOK_BACK: Nanos = Nanos(STEP.0 * (STEPS_BACK + 1));

// The elapsed seconds that each change takes from 0 to 1, or from 1 to 0.
const SECONDS_TO_SOAK: f32 = 30.0;
const SECONDS_TO_DRY: f32 = 360.0;
const SECONDS_TO_FILL_PUDDLES: f32 = 150.0;
const SECONDS_TO_DRAIN_PUDDLES: f32 = 900.0;

/// What recent weather has left on an area's ground. Each value is from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ground {
    /// The heaviest rain soaks it in 30 seconds of elapsed time, and it dries in 6 minutes.
    pub wetness: f32,
    /// The heaviest rain fills them in 2.5 minutes, and they drain in 15.
    pub puddles: f32,
    /// The heaviest snow piles it up in 5 minutes. It lies while it freezes, and thaws in 5 minutes at 10 °C.
    pub snow_depth: f32,
}

impl Ground {
    /// No water and no snow.
    pub const DRY: Self = Self { wetness: 0.0, puddles: 0.0, snow_depth: 0.0 };

    pub(crate) fn lerp(self, other: Self, t: f32) -> Self {
        Self {
            wetness: self.wetness.lerp(other.wetness, t),
            puddles: self.puddles.lerp(other.puddles, t),
            snow_depth: self.snow_depth.lerp(other.snow_depth, t),
        }
    }

    /// After a long spell of this weather.
    #[cfg(feature = "display")]
    pub(crate) fn settled(rules: &Rules, mix: &WeatherMix) -> Self {
        Self::DRY.after(LOOK_BACK.seconds() as f32, Fall::of(rules, mix), 0.0)
    }

    fn after(self, seconds: f32, fall: Fall, celsius: f32) -> Self {
        let rain = fall.rain;
        let snow_depth = (self.snow_depth + seconds * fall.snow_rate(celsius)).clamp(0.0, 1.0);
        let melting_seconds = ((self.snow_depth - snow_depth).max(0.0) * SECONDS_TO_THAW).min(seconds);
        let wetness = (self.wetness + melting_seconds / SECONDS_TO_FILL_PUDDLES).min(1.0);
        Self {
            wetness: (wetness + seconds * rain / SECONDS_TO_SOAK
                - (seconds - melting_seconds) * dry_share(rain) / SECONDS_TO_DRY)
                .clamp(0.0, 1.0),
            puddles: (self.puddles
                + seconds * (rain / SECONDS_TO_FILL_PUDDLES - dry_share(rain) / SECONDS_TO_DRAIN_PUDDLES))
                .clamp(0.0, 1.0),
            snow_depth,
        }
    }
}

/// One area's ground over one step of the grid, for readers that ask every frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GroundSpan {
    step: i128,
    ends: [Ground; 2],
}

impl GroundSpan {
    pub fn new(conditions: &Conditions, area: AreaIx) -> Self {
        let step = conditions.elapsed.0.div_euclid(STEP.0);
        Self { step, ends: [step, step + 1].map(|step| ground_at_step(conditions, area, step)) }
    }

    /// Moves to the step that holds the present. The rules and the state must be those that it was made with.
    pub fn ground(&mut self, conditions: &Conditions, area: AreaIx) -> Ground {
        let into = |step: i128| conditions.elapsed - Nanos(step * STEP.0);
        if (STEP..STEP + STEP).contains(&into(self.step)) {
            let (step, start) = (self.step + 1, self.ends[1]);
            let timeline = conditions.timeline(area);
            let stays_dry = start == Ground::DRY
                && Fall::of(conditions.rules, &mix_at(&timeline, step).0) == Fall::NONE
                && snow::depth_at(&timeline, Nanos((step + 1 - STEPS_BACK) * STEP.0)) == 0.0;
            *self = Self {
                step,
                ends: [start, if stays_dry { start } else { ground_at_step(conditions, area, step + 1) }],
            };
        } else if !(Nanos::ZERO..STEP).contains(&into(self.step)) {
            *self = Self::new(conditions, area);
        }
        match self.ends {
            [start, end] if start == end => start,
            [start, end] => start.lerp(end, into(self.step).progress_through(STEP)),
        }
    }
}

impl Conditions<'_> {
    /// An area's ground now. Each call replays the last 40 minutes of its weather, and for snow up to 400 days.
    pub fn ground(&self, area: AreaIx) -> Ground {
        GroundSpan::new(self, area).ground(self, area)
    }
}

/// The weather in a step, and the next step in which that may differ.
fn mix_at(timeline: &Timeline, step: i128) -> (WeatherMix, i128) {
    // A world has always had the weather that it starts with.
    let (mix, until) = timeline.mix_at(Nanos(step.max(0) * STEP.0));
    (mix, num_integer::div_ceil(until.0, STEP.0).max(step + 1))
}

/// Replays the weather of the [`STEPS_BACK`] steps before `end`, starting from dry ground under the snow that lay then.
fn ground_at_step(conditions: &Conditions, area: AreaIx, end: i128) -> Ground {
    let (rules, timeline) = (conditions.rules, conditions.timeline(area));
    let mut step = end - STEPS_BACK;
    let mut ground = Ground { snow_depth: snow::depth_at(&timeline, Nanos(step * STEP.0)), ..Ground::DRY };
    while step < end {
        let (mix, change) = mix_at(&timeline, step);
        let (fall, change) = (Fall::of(rules, &mix), change.min(end));
        while step < change {
            let (next, celsius) = if ground.snow_depth > 0.0 || fall.snow > 0.0 {
                let first = step - step.rem_euclid(STEPS_AT_ONE_TEMPERATURE);
                let celsius = rules.temperature_in(&mix, timeline.fair_temperature(Nanos(first * STEP.0)));
                (change.min(first + STEPS_AT_ONE_TEMPERATURE), celsius)
            } else {
                (change, 0.0)
            };
            ground = ground.after((next - step) as f32 * STEP.seconds() as f32, fall, celsius);
            step = next;
        }
    }
    ground
}
