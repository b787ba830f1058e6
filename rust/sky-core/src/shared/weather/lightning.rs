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

const CELL_LENGTH: Nanos = Nanos::from_millis(2000);
const LATTICE_METRES: f32 = 3000.0;
/// Sparks in a minute, times the share of the lattice that is within sight.
const SPARKS_SEEN_PER_MINUTE: f32 = 30.0 * std::f32::consts::FRAC_PI_4;
/// A strike that is older than this in real time is past, so a stall or a late join brings no burst.
const STALE_AFTER: Nanos = Nanos::from_millis(1500);
const MOST_CELLS_AT_ONCE: i128 = 32;
/// How many scripted strikes one update of the state can carry.
const MOST_SCRIPTED: usize = 16;

/// One bolt of lightning.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strike {
    /// Where it lands in the scene, in metres.
    pub position: Vec3,
    /// Whether a command placed it. The weather's own strikes do not know the terrain, and have a height of 0.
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
            at: Nanos(cell * CELL_LENGTH.0 + (when * CELL_LENGTH.0 as f32) as i128),
            threshold: threshold * SPARKS_SEEN_PER_MINUTE,
            place: vec2(x, z) * LATTICE_METRES,
            shape: (hash >> 20) as u32,
        }
    }

    fn strikes_in(&self, rules: &Rules, weather: &WeatherMix) -> bool {
        self.threshold < rules.fall(weather, |it| it.strikes_per_minute)
    }

    /// `None` if it is out of sight.
    fn seen_from(&self, viewer: Vec3) -> Option<Strike> {
        let place = self.place + ((viewer.xz() - self.place) / LATTICE_METRES).round() * LATTICE_METRES;
        let strike = Strike { position: Vec3::new(place.x, 0.0, place.y), is_called: false, shape: self.shape };
        (place.distance(viewer.xz()) < LATTICE_METRES / 2.0).then_some(strike)
    }
}

/// The latest strikes that came of [`Command::Strike`](crate::Command::Strike). They are shared, but not saved.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct ScriptedStrikes {
    /// How many there have ever been, by which a watcher tells which are new. It wraps.
    count: u32,
    /// Oldest first.
    latest: Vec<ScriptedStrike>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct ScriptedStrike {
    /// The authority's real time.
    at: Nanos,
    position: Vec3,
}

impl ScriptedStrikes {
    pub fn add(&mut self, now: Nanos, position: Vec3) {
        self.latest.retain(|strike| now - strike.at < STALE_AFTER);
        self.latest.drain(..self.latest.len().saturating_sub(MOST_SCRIPTED - 1));
        self.latest.push(ScriptedStrike { at: now, position });
        self.count = self.count.wrapping_add(1);
    }

    pub fn fits(&self) -> bool {
        self.latest.len() <= MOST_SCRIPTED
            && self.latest.iter().all(|strike| strike.at.is_sane() && is_place(strike.position))
    }
}

/// What a [`LightningWatcher`] reports. [`Lightning::sighting`] says whether and where a given viewer sees it.
#[derive(Clone, Copy, Debug)]
pub enum Lightning {
    /// A seeded chance of a strike, which depends on the viewer's weather and place.
    Spark(Spark),
    /// A strike from a command, which every viewer sees.
    Scripted(Strike),
}

/// What one viewer makes of a spark or a scripted strike.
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
            Self::Scripted(strike) => Sighting { shared: Some(strike), shown: Some(strike) },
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

/// Reports each spark and scripted strike once, as its moment passes.
#[derive(Debug, Default)]
pub struct LightningWatcher {
    /// The elapsed time of the last poll.
    polled_at: Nanos,
    /// The elapsed time before which there is nothing to report, unless the state changes.
    due: Nanos,
    revision: Option<u64>,
    /// The state's count of scripted strikes at the last poll.
    scripted_count: u32,
}

impl LightningWatcher {
    /// `now` is the authority's real time.
    pub fn poll(&mut self, conditions: &Conditions, now: Nanos, mut report: impl FnMut(Lightning)) {
        let Conditions { rules, state, elapsed, revision, .. } = *conditions;
        let last_polled_at = self.polled_at;
        self.polled_at = elapsed;
        if self.revision == Some(revision) && elapsed < self.due {
            return;
        }
        self.revision = Some(revision);

        let ScriptedStrikes { count, latest } = &state.scripted_strikes;
        let unreported = count.wrapping_sub(self.scripted_count) as usize;
        self.scripted_count = *count;
        for (strikes_since, strike) in latest.iter().rev().take(unreported).enumerate().rev() {
            if now - strike.at < STALE_AFTER {
                let shape = count.wrapping_sub(strikes_since as u32);
                report(Lightning::Scripted(Strike { position: strike.position, is_called: true, shape }));
            }
        }

        self.due = Nanos::NEVER;
        if rules.has_lightning() {
            let since = last_polled_at.max(elapsed - state.clock.speed.scale(STALE_AFTER));
            let last = elapsed.0.div_euclid(CELL_LENGTH.0);
            self.due = Nanos((last + 1) * CELL_LENGTH.0);
            for cell in since.0.div_euclid(CELL_LENGTH.0).max(last - MOST_CELLS_AT_ONCE)..=last {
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
