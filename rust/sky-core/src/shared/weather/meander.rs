//! How the wind's direction wanders.
//!
//! The air follows one winding track, and the wind blows along it. A place on the track is a function of how far the
//! clouds have drifted along the prevailing wind, so they turn with the wind and never jump.

use crate::base::noise::{Noise, Position, signed_share};
use crate::base::portable::Portable;
use crate::world::Rules;

/// A breeze of 10 m/s passes a bend of the track in about half an hour.
const METRES_BETWEEN_BENDS: f64 = 20_000.0;
const STREAM: u64 = u64::from_be_bytes(*b"meanders");

/// One place on the track.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Meander {
    /// To the right of the prevailing wind, looking downwind.
    pub across_metres: f64,
    /// How far the wind has turned from the prevailing one, clockwise from above.
    pub turn_deg: f32,
}

impl Meander {
    /// Where the track is once the clouds have drifted `along_metres`.
    pub fn new(rules: &Rules, seed: i64, along_metres: f64) -> Self {
        if rules.steepest_meander == 0.0 {
            return Self::default();
        }
        let at = Position::of(along_metres / METRES_BETWEEN_BENDS);
        let (noise, t) = (Noise::new(seed, STREAM), at.share());
        let [a, b, c] = [0, 1, 2].map(|ahead| signed_share(noise.knot(at.knot().wrapping_add(ahead))));
        // A quadratic B-spline, whose slope is continuous and at most 2.
        let (before, after) = (b - a, c - b);
        let value = a.midpoint(b) + before * t + (after - before) * t * t / 2.0;
        let scale = rules.steepest_meander / 2.0;
        let slope = (before + (after - before) * t) * scale;
        Self {
            across_metres: value * scale * METRES_BETWEEN_BENDS,
            turn_deg: (slope as f32).portable_atan2(1.0).to_degrees(),
        }
    }
}
