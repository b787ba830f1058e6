//! How wet and how snowy the ground is, from a fixed look back through the weather.
//!
//! The weather is read on a grid of elapsed time and the ground is a straight line between grid
//! points, so it is continuous, the same for everyone, and costs as much in a century as now.

use glam::FloatExt;

use super::{Timeline, WeatherMix, history};
use crate::base::names::{AreaIx, Index};
use crate::base::time::Nanos;
use crate::shared::conditions::Conditions;
use crate::world::Rules;

const STEP: Nanos = Nanos::from_millis(10_000);
const STEPS_BACK: i128 = 240;
/// Older weather leaves no trace.
pub(super) const LOOK_BACK: Nanos = Nanos(STEP.0 * (STEPS_BACK + 1));

// The elapsed seconds that each change takes from 0 to 1, or from 1 to 0.
const SECONDS_TO_SOAK: f32 = 30.0;
const SECONDS_TO_DRY: f32 = 360.0;
const SECONDS_TO_FILL_PUDDLES: f32 = 150.0;
const SECONDS_TO_DRAIN_PUDDLES: f32 = 900.0;
const SECONDS_TO_PILE_SNOW: f32 = 300.0;
const SECONDS_TO_THAW: f32 = 300.0;
const SECONDS_TO_THAW_IN_COLD: f32 = 2400.0;
/// Snow lasts in a season whose mean temperature is below this.
const COLD_SEASON_CELSIUS: f32 = 4.0;

/// What recent weather has left on an area's ground. Each value is from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ground {
    /// The heaviest rain soaks it in 30 seconds of elapsed time, and it dries in 6 minutes.
    pub wetness: f32,
    /// The heaviest rain fills them in 2.5 minutes, and they drain in 15.
    pub puddles: f32,
    /// The heaviest snow piles it up in 5 minutes. It thaws in 5, or in 40 in a cold season.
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
        Self::DRY.after(LOOK_BACK.seconds() as f32, Fall::of(rules, mix), true)
    }

    fn after(self, seconds: f32, Fall { rain, snow }: Fall, is_cold: bool) -> Self {
        // A fall of a quarter of full strength stops all drying and thawing.
        let dry_share = |fall: f32| (1.0 - 4.0 * fall).max(0.0);
        let thaw =
            dry_share(snow) / if is_cold { SECONDS_TO_THAW_IN_COLD } else { SECONDS_TO_THAW } + rain / SECONDS_TO_THAW;
        let snow_depth = (self.snow_depth + seconds * (snow / SECONDS_TO_PILE_SNOW - thaw)).clamp(0.0, 1.0);
        let melting_seconds =
            if is_cold { 0.0 } else { (self.snow_depth - snow_depth).max(0.0) * SECONDS_TO_THAW }.min(seconds);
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

/// How hard it rains and snows, each from 0 to 1.
#[derive(Clone, Copy, PartialEq)]
struct Fall {
    rain: f32,
    snow: f32,
}

impl Fall {
    const NONE: Self = Self { rain: 0.0, snow: 0.0 };

    fn of(rules: &Rules, mix: &WeatherMix) -> Self {
        Self { rain: rules.effect(mix, |it| it.rainfall), snow: rules.effect(mix, |it| it.snowfall) }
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
            let stays_dry =
                start == Ground::DRY && fall_at(conditions, &conditions.timeline(area), step).0 == Fall::NONE;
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
    /// An area's ground now. Each call replays the last 40 minutes of its weather.
    pub fn ground(&self, area: AreaIx) -> Ground {
        GroundSpan::new(self, area).ground(self, area)
    }
}

/// What falls in a step, and the next step in which that may differ.
fn fall_at(conditions: &Conditions, timeline: &Timeline, step: i128) -> (Fall, i128) {
    // A world has always had the weather that it starts with.
    let (mix, until) = timeline.mix_at(Nanos(step.max(0) * STEP.0));
    (Fall::of(conditions.rules, &mix), ((until.0 + STEP.0 - 1) / STEP.0).max(step + 1))
}

/// Replays the weather of the [`STEPS_BACK`] steps before `end`, starting from dry ground.
fn ground_at_step(conditions: &Conditions, area: AreaIx, end: i128) -> Ground {
    let rules = conditions.rules;
    let timeline = conditions.timeline(area);
    let mut ground = Ground::DRY;
    let mut step = end - STEPS_BACK;
    while step < end {
        let (fall, next) = fall_at(conditions, &timeline, step);
        let is_cold = (ground.snow_depth > 0.0 || fall.snow > 0.0) && {
            let slot_start = timeline.slot_start(timeline.slot_at(Nanos(step.max(0) * STEP.0)));
            let season = history::season_at(rules, conditions.state, slot_start);
            rules.temperatures.by_season[season.index()] + rules.temperatures.offset_by_area[area.index()]
                < COLD_SEASON_CELSIUS
        };
        ground = ground.after((next.min(end) - step) as f32 * STEP.seconds() as f32, fall, is_cold);
        step = next;
    }
    ground
}
