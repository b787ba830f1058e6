//! A game's own values that follow the time of day.

use serde::Serialize;

use crate::base::time::TimeOfDay;

/// A value through the day: straight lines between its points, and on round through midnight.
#[derive(Debug, Serialize)]
pub struct DailyCurve(Vec<(TimeOfDay, f64)>);

impl DailyCurve {
    /// `points` must be in order of time. With none, the curve is 0.
    pub(crate) fn new(points: Vec<(TimeOfDay, f64)>) -> Self {
        Self(points)
    }

    /// The value at `time`, in whatever unit the game gave the points.
    pub fn at(&self, time: TimeOfDay) -> f64 {
        let (points, next) = (&self.0, self.0.partition_point(|&(at, _)| at <= time));
        let (Some(&(from, start)), Some(&(to, end))) =
            (points[..next].last().or(points.last()), points.get(next).or(points.first()))
        else {
            return 0.0;
        };
        let since = |time: TimeOfDay| TimeOfDay::wrapping(time.nanos() - from.nanos()).nanos();
        let length = if since(to) == 0 { TimeOfDay::DAY } else { since(to) };
        start + (end - start) * since(time) as f64 / length as f64
    }
}
