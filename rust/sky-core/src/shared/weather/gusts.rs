//! Gusts: smooth noise over elapsed time that strengthens and turns the wind. Gameplay and the display both read it.

use glam::FloatExt;

use crate::base::curve::smoothstep;
use crate::base::time::Nanos;
use crate::world::weather::slot_hash;

/// How far the wind veers at a gustiness of 1.
const VEER_DEG: f32 = 40.0;

/// The noise at one instant. It is the same in every area, and each area's gustiness scales it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Gust {
    /// From -1 in the deepest lull to 1 in the strongest gust.
    pub strength: f32,
    /// From -1 to 1, clockwise from above.
    pub veer: f32,
}

impl Gust {
    /// Multiplies the weather's wind speed.
    pub fn speed_factor(self, gustiness: f32) -> f32 {
        1.0 + gustiness * self.strength
    }

    /// Added to the wind's compass bearing.
    pub fn veer_deg(self, gustiness: f32) -> f32 {
        VEER_DEG * gustiness * self.veer
    }
}

/// One seed's gusts. It caches the knots around the last time asked for, so a steady reader seldom hashes.
#[derive(Debug)]
pub(crate) struct GustNoise {
    seed: i64,
    octaves: [Octave; 2],
}

impl GustNoise {
    pub fn new(seed: i64) -> Self {
        let octave = |millis, weight| Octave { spacing: Nanos::from_millis(millis), weight, span: None };
        Self { seed, octaves: [octave(7000, 0.65), octave(1700, 0.35)] }
    }

    #[cfg(feature = "display")]
    pub fn seed(&self) -> i64 {
        self.seed
    }

    pub fn at(&mut self, elapsed: Nanos) -> Gust {
        let [slow, quick] = self.octaves.each_mut().map(|octave| octave.at(self.seed, elapsed));
        Gust { strength: slow.strength + quick.strength, veer: slow.veer + quick.veer }
    }
}

/// Random knots at even intervals, joined by smooth steps.
#[derive(Debug)]
struct Octave {
    spacing: Nanos,
    weight: f32,
    span: Option<Span>,
}

/// From one knot to the next.
#[derive(Clone, Copy, Debug)]
struct Span {
    start: Nanos,
    from: Gust,
    to: Gust,
}

impl Octave {
    fn at(&mut self, seed: i64, elapsed: Nanos) -> Gust {
        let cached = self.span.filter(|span| span.start <= elapsed && elapsed < span.start + self.spacing);
        let span = cached.unwrap_or_else(|| self.span_around(seed, elapsed));
        self.span = Some(span);
        let t = smoothstep(0.0, 1.0, (elapsed - span.start).progress_through(self.spacing));
        Gust {
            strength: span.from.strength.lerp(span.to.strength, t) * self.weight,
            veer: span.from.veer.lerp(span.to.veer, t) * self.weight,
        }
    }

    fn span_around(&self, seed: i64, elapsed: Nanos) -> Span {
        let random =
            |stream, knot| slot_hash(seed ^ self.spacing.0 as i64, stream, knot) as i64 as f32 / i64::MAX as f32;
        // No area's id has a space, so these streams are no area's weather.
        let at_knot = |knot| Gust { strength: random("gust speed", knot), veer: random("gust veer", knot) };
        let knot = elapsed.0.div_euclid(self.spacing.0);
        Span { start: Nanos(knot * self.spacing.0), from: at_knot(knot as i64), to: at_knot(knot as i64 + 1) }
    }
}
