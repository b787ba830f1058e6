//! The gust that is seen and heard. It is gameplay's own, unless the clock runs too fast to show that.

use crate::base::time::Nanos;
use crate::shared::conditions::Conditions;
use crate::shared::weather::{Gust, GustNoise};

/// Above this speed of the clock, gusts would flicker, so the same noise is played in real time instead.
const FASTEST_CLOCK_FOLLOWED: f64 = 2.0;
/// Just above the noise's steepest slope at that speed, so it slows nothing but a jump to another time.
const MOST_CHANGE_A_SECOND: f32 = 2.0;

#[derive(Debug)]
pub(super) struct ShownGust {
    noise: GustNoise,
    /// The elapsed time at which the noise was last read.
    read_at: Nanos,
    gust: Gust,
}

impl ShownGust {
    pub fn new(conditions: &Conditions) -> Self {
        let mut noise = GustNoise::new(conditions.state.seed);
        Self { gust: noise.at(conditions.elapsed), noise, read_at: conditions.elapsed }
    }

    pub fn gust(&self) -> Gust {
        self.gust
    }

    pub fn update(&mut self, conditions: &Conditions, real_seconds: f32) {
        if self.noise.seed() != conditions.state.seed {
            self.noise = GustNoise::new(conditions.state.seed);
        }
        self.read_at = if conditions.state.clock.pace().factor() > FASTEST_CLOCK_FOLLOWED {
            self.read_at + Nanos::from_seconds(real_seconds.into())
        } else {
            conditions.elapsed
        };
        let (target, most) = (self.noise.at(self.read_at), MOST_CHANGE_A_SECOND * real_seconds);
        let toward = |shown: f32, target: f32| target.max(shown - most).min(shown + most);
        self.gust.strength = toward(self.gust.strength, target.strength);
        self.gust.veer = toward(self.gust.veer, target.veer);
    }
}
