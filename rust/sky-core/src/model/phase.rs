//! The parts of the day, and the blends between them.

use glam::Vec3;
use serde::Serialize;

use crate::base::curve::smoothstep;
use crate::base::names::{Index, PhaseIx};
use crate::base::portable::Portable;
use crate::base::time::{Nanos, TimeOfDay};

/// When each phase is.
#[derive(Clone, Debug, Serialize)]
pub enum Schedule {
    ByShare(Timetable),
    BySun(SunPhases),
}

/// Phases that each start when the rising or the setting sun passes an altitude.
#[derive(Clone, Debug, Serialize)]
pub struct SunPhases {
    /// Each phase's [`SunPhases::place`].
    starts: Vec<f64>,
}

impl SunPhases {
    /// The sun is looked at this often, in game nanoseconds, so that a frame need not work it out.
    const STEP_GAME_NANOS: i64 = 10 * TimeOfDay::SECOND;

    /// `starts` must not be empty.
    pub(crate) fn new(starts: Vec<f64>) -> Self {
        Self { starts }
    }

    /// Degrees round the sun's daily circle: from -90 to 90 as it rises, and on to 270 as it sets.
    pub(crate) fn place(altitude_deg: f64, rising: bool) -> f64 {
        if rising { altitude_deg } else { 180.0 - altitude_deg }
    }

    /// The phase at `time`, and the game nanoseconds for which it is sure to last.
    pub(crate) fn phase_at(&self, time: TimeOfDay, sun_at: impl Fn(TimeOfDay) -> Vec3) -> (PhaseIx, i64) {
        let into_step = time.nanos() % Self::STEP_GAME_NANOS;
        let sun = sun_at(TimeOfDay::wrapping(time.nanos() - into_step));
        let place = Self::place(f64::from(sun.y).clamp(-1.0, 1.0).portable_asin().to_degrees(), sun.x > 0.0);
        let since_start = |index: &usize| (place - self.starts[*index]).rem_euclid(360.0);
        let latest = (0..self.starts.len()).min_by(|a, b| since_start(a).total_cmp(&since_start(b)));
        // The phase holds until the sun nears the start of a phase, or the meridian, where its place jumps. Even
        // in a year of one day, the sun takes over a minute to move a degree.
        let from_a_start = (0..self.starts.len()).map(|index| since_start(&index).min(360.0 - since_start(&index)));
        let safe_deg = from_a_start.fold(f64::from(sun.x.abs()).to_degrees(), f64::min);
        let steps = (safe_deg * 60.0) as i64 * TimeOfDay::SECOND / Self::STEP_GAME_NANOS;
        (PhaseIx::new(latest.unwrap_or_default()), steps.max(1) * Self::STEP_GAME_NANOS - into_step)
    }

    /// The middle of the phase's longest stretch, to the minute. `None` if the day lacks it.
    pub(crate) fn middle(&self, phase: PhaseIx, sun_at: impl Fn(TimeOfDay) -> Vec3) -> Option<TimeOfDay> {
        const MINUTES: usize = 24 * 60;
        let at_minute = |minute: usize| TimeOfDay::wrapping(minute as i64 * 60 * TimeOfDay::SECOND);
        let holds: Vec<bool> =
            (0..MINUTES).map(|minute| self.phase_at(at_minute(minute), &sun_at).0 == phase).collect();
        // Starting outside the phase keeps a stretch that spans midnight in one piece.
        let first = holds.iter().position(|holds| !holds).unwrap_or(0);
        let minutes: Vec<usize> = (first..first + MINUTES).collect();
        let stretch = minutes.split(|minute| !holds[minute % MINUTES]).max_by_key(|stretch| stretch.len())?;
        stretch.get(stretch.len() / 2).copied().map(at_minute)
    }
}

/// Phases that each take a fixed share of the day.
#[derive(Clone, Debug, Serialize)]
pub struct Timetable {
    first_starts_at: TimeOfDay,
    /// Game nanoseconds from the first phase's start to each phase's start, then to the day's end.
    bounds: Vec<i64>,
    blend: Nanos,
    /// For each phase, the share of the day that the blend at its start takes, if not `blend`.
    blend_shares: Vec<Option<f64>>,
}

/// Two phases, and how far the look has gone from one to the other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PhaseBlend {
    pub from: PhaseIx,
    pub to: PhaseIx,
    pub progress: f32,
}

impl Timetable {
    /// `shares` must not be empty, and each must be above 0.
    pub(crate) fn new(
        first_starts_at: TimeOfDay,
        shares: &[f64],
        blend: Nanos,
        blend_shares: Vec<Option<f64>>,
    ) -> Self {
        let total: f64 = shares.iter().sum();
        let mut bounds = vec![0];
        let mut sum = 0.0;
        for share in shares {
            sum += share;
            // To the millisecond, so that 0.1 + 0.2 ends on the minute that the author meant.
            bounds.push((sum / total * 86_400_000.0).round() as i64 * 1_000_000);
        }
        Self { first_starts_at, bounds, blend, blend_shares }
    }

    /// The phase's index, and how long ago it began.
    fn locate(&self, time: TimeOfDay) -> (usize, i64) {
        let since_first = TimeOfDay::wrapping(time.nanos() - self.first_starts_at.nanos()).nanos();
        let index = self.bounds.partition_point(|&bound| bound <= since_first) - 1;
        (index, since_first - self.bounds[index])
    }

    fn length(&self, index: usize) -> i64 {
        self.bounds[index + 1] - self.bounds[index]
    }

    /// The phase at `time`, and the game nanoseconds that are left of it.
    pub(crate) fn phase_at(&self, time: TimeOfDay) -> (PhaseIx, i64) {
        let (index, into) = self.locate(time);
        (PhaseIx::new(index), self.length(index) - into)
    }

    pub(crate) fn middle(&self, phase: PhaseIx) -> TimeOfDay {
        let index = phase.index();
        TimeOfDay::wrapping(self.first_starts_at.nanos() + self.bounds[index] + self.length(index) / 2)
    }

    /// A blend is centred on its boundary. It is shortened until it reaches at most 45% of the way
    /// into either phase, so that the middle of a phase is always pure.
    pub fn blend_at(&self, time: TimeOfDay, day_length: Nanos) -> PhaseBlend {
        const MOST_BLENDED_SHARE: f64 = 0.45;
        let count = self.bounds.len() - 1;
        let (index, into) = self.locate(time);
        let (from, to, past_boundary) = if into < self.length(index) / 2 {
            ((index + count - 1) % count, index, into)
        } else {
            (index, (index + 1) % count, into - self.length(index))
        };
        let wanted =
            self.blend_shares[to].unwrap_or(self.blend.seconds() / day_length.seconds()) * TimeOfDay::DAY as f64 / 2.0;
        let reach = wanted.min(MOST_BLENDED_SHARE * self.length(from).min(self.length(to)) as f64).max(0.5);
        let progress = smoothstep(-1.0, 1.0, ((past_boundary as f64 + 0.5) / reach) as f32);
        PhaseBlend { from: PhaseIx::new(from), to: PhaseIx::new(to), progress }
    }
}
