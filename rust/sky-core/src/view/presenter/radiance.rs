//! When to refilter the sky for reflections, which costs far more than drawing it.

use glam::{Vec3, vec3};

use super::lighting::differs;
use crate::base::color::Rgb;
use crate::view::frame::Frame;

/// The engine spreads a refresh over several frames; this leaves it idle most of the time.
const LEAST_SECONDS_APART: f32 = 0.5;
/// A change of colour that shows in a reflection, as a share of its brightest channel.
const VISIBLE_CHANGE: f32 = 0.03;
/// A darker colour counts as this bright, so that changes in a black sky refresh nothing.
const DARKEST_COLOR: f32 = 0.01;
/// About one texel of the radiance map, in radians, and in metres of drift for a cloud overhead.
const VISIBLE_TURN_RAD: f32 = 0.02;
const VISIBLE_DRIFT_METRES: f64 = 40.0;

/// Enough of a sky to tell whether its reflection has changed.
#[derive(Clone, Copy, Debug)]
struct SkySummary {
    colors: [Rgb; 5],
    source: Vec3,
}

impl SkySummary {
    fn of(frame: &Frame) -> Self {
        let (sky, clouds) = (&frame.sky, &frame.sky.clouds);
        let cover = vec3(clouds.cover, clouds.cirrus, 1.0);
        Self {
            colors: [sky.mean(), frame.fog.color, clouds.lit, cover, Rgb::splat(sky.haze)],
            source: frame.key.direction,
        }
    }
}

#[derive(Debug)]
pub(super) struct Radiance {
    filtered: SkySummary,
    filtered_drift: f64,
    outdated: bool,
    seconds_since: f32,
}

impl Radiance {
    pub fn new(frame: &Frame, drift_metres: f64) -> Self {
        Self {
            filtered: SkySummary::of(frame),
            filtered_drift: drift_metres,
            outdated: false,
            seconds_since: LEAST_SECONDS_APART,
        }
    }

    /// Call it with each frame that differs from the last.
    pub fn notice(&mut self, frame: &Frame) {
        let (old, new) = (&self.filtered, SkySummary::of(frame));
        self.outdated = old.source.distance(new.source) > VISIBLE_TURN_RAD
            || old
                .colors
                .into_iter()
                .zip(new.colors)
                .any(|(old, new)| differs(old, new, VISIBLE_CHANGE, DARKEST_COLOR));
    }

    /// Whether to refresh now.
    pub fn update(&mut self, frame: &Frame, drift_metres: f64, cut: bool, real_seconds: f32) -> bool {
        self.seconds_since += real_seconds;
        let outdated = self.outdated || (drift_metres - self.filtered_drift).abs() > VISIBLE_DRIFT_METRES;
        let refresh = outdated && (cut || self.seconds_since >= LEAST_SECONDS_APART);
        if refresh {
            *self = Self { seconds_since: 0.0, ..Self::new(frame, drift_metres) };
        }
        refresh
    }
}
