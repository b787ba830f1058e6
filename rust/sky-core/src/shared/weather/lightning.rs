//! When and where lightning strikes.
//!
//! Elapsed time is cut into cells, and each has one seeded spark, which strikes wherever the storm
//! is fierce enough. Its place repeats on a square lattice, and a viewer sees the copy within half
//! the spacing, so players who are near each other see one bolt however large the world is.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use serde::{Deserialize, Serialize};

use super::WeatherMix;
use crate::base::names::{AreaIx, WeatherIx};
use crate::base::time::Nanos;
use crate::shared::command::is_place;
use crate::shared::conditions::Conditions;
use crate::world::Rules;
use crate::world::weather::slot_hash;

const CELL: Nanos = Nanos::from_millis(2000);
const LATTICE_METRES: f32 = 3000.0;
/// Sparks in a minute, times the share of the lattice that is within sight.
const SEEN_IN_A_MINUTE: f32 = 30.0 * std::f32::consts::FRAC_PI_4;
/// A strike that is older than this in real time is past, so a stall or a late join brings no burst.
const FRESH: Nanos = Nanos::from_millis(1500);
const MOST_CELLS_AT_ONCE: i128 = 32;
/// How many called strikes one update of the state can carry.
const MOST_CALLED: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strike {
    pub position: Vec3,
    /// Whether the game called it. The weather's own know no ground, and have a height of 0.
    pub is_called: bool,
    /// Seeds the bolt's form.
    pub shape: u32,
}

/// A strike that happens if the weather allows.
#[derive(Clone, Copy, Debug)]
pub struct Spark {
    at: Nanos,
    /// The strikes a minute that it needs.
    threshold: f32,
    place: Vec2,
    shape: u32,
}

impl Spark {
    fn of_cell(seed: i64, cell: i128) -> Self {
        // No area's id has a space, so this stream is no area's weather.
        let hash = slot_hash(seed, "lightning spark", cell as i64);
        let [when, threshold, x, z] = [0, 16, 32, 48].map(|shift| f32::from((hash >> shift) as u16) / 65536.0);
        Self {
            at: Nanos(cell * CELL.0 + (when * CELL.0 as f32) as i128),
            threshold: threshold * SEEN_IN_A_MINUTE,
            place: vec2(x, z) * LATTICE_METRES,
            shape: (hash >> 20) as u32,
        }
    }

    fn strikes_in(&self, rules: &Rules, weather: &WeatherMix) -> bool {
        self.threshold < rules.effect(weather, |it| it.strikes_per_minute)
    }

    /// `None` if it is out of sight.
    fn seen_from(&self, viewer: Vec3) -> Option<Strike> {
        let place = self.place + ((viewer.xz() - self.place) / LATTICE_METRES).round() * LATTICE_METRES;
        let strike = Strike { position: Vec3::new(place.x, 0.0, place.y), is_called: false, shape: self.shape };
        (place.distance(viewer.xz()) < LATTICE_METRES / 2.0).then_some(strike)
    }
}

/// The strikes that the game called last. They are shared, but not saved.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Called {
    count: u32,
    /// Each with the authority's real time, oldest first.
    latest: Vec<(Nanos, Vec3)>,
}

impl Called {
    pub fn add(&mut self, now: Nanos, position: Vec3) {
        self.latest.retain(|&(at, _)| now - at < FRESH);
        self.latest.drain(..self.latest.len().saturating_sub(MOST_CALLED - 1));
        self.latest.push((now, position));
        self.count = self.count.wrapping_add(1);
    }

    pub fn fits(&self) -> bool {
        self.latest.len() <= MOST_CALLED && self.latest.iter().all(|&(at, position)| at.is_sane() && is_place(position))
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Lightning {
    Spark(Spark),
    Called(Strike),
}

/// What one viewer makes of a spark or a called strike.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sighting {
    /// By the shared weather. This is the one that a game hears of.
    pub shared: Option<Strike>,
    /// By the weather that is shown. This is the one to draw.
    pub shown: Option<Strike>,
}

impl Lightning {
    /// For a viewer in `area`, who may have `previewed` another state.
    pub fn sighting(
        self,
        conditions: &Conditions,
        area: AreaIx,
        previewed: Option<WeatherIx>,
        viewer: Vec3,
    ) -> Sighting {
        match self {
            Self::Called(strike) => Sighting { shared: Some(strike), shown: Some(strike) },
            Self::Spark(spark) => {
                let strike_in =
                    |weather| spark.seen_from(viewer).filter(|_| spark.strikes_in(conditions.rules, &weather));
                let shared = strike_in(conditions.timeline(area).mix_at(spark.at).0);
                Sighting {
                    shared,
                    shown: if previewed.is_some() { strike_in(WeatherMix::pure(previewed)) } else { shared },
                }
            }
        }
    }
}

/// Reports each spark and called strike once, as its moment passes.
#[derive(Debug, Default)]
pub struct LightningWatcher {
    seen: Nanos,
    due: Nanos,
    revision: Option<u64>,
    called: u32,
}

impl LightningWatcher {
    /// `now` is the authority's real time.
    pub fn poll(&mut self, conditions: &Conditions, now: Nanos, mut report: impl FnMut(Lightning)) {
        let Conditions { rules, state, elapsed, revision, .. } = *conditions;
        let seen = std::mem::replace(&mut self.seen, elapsed);
        if self.revision.replace(revision) == Some(revision) && elapsed < self.due {
            return;
        }
        let Called { count, latest } = &state.called;
        let new = count.wrapping_sub(std::mem::replace(&mut self.called, *count)) as usize;
        for (age, &(at, position)) in latest.iter().rev().take(new).enumerate().rev() {
            if now - at < FRESH {
                let shape = count.wrapping_sub(age as u32);
                report(Lightning::Called(Strike { position, is_called: true, shape }));
            }
        }

        self.due = Nanos::NEVER;
        if rules.has_lightning() {
            let (since, last) = (seen.max(elapsed - state.clock.speed.scale(FRESH)), elapsed.0.div_euclid(CELL.0));
            self.due = Nanos((last + 1) * CELL.0);
            for cell in since.0.div_euclid(CELL.0).max(last - MOST_CELLS_AT_ONCE)..=last {
                let spark = Spark::of_cell(state.seed, cell);
                if spark.at > elapsed {
                    self.due = spark.at;
                } else if spark.at > since {
                    report(Lightning::Spark(spark));
                }
            }
        }
    }
}
