//! How a day's elapsed time is shared among its hours.

use serde::{Deserialize, Serialize};

use super::time::{Moment, Nanos, TimeOfDay};

const MILLION: u32 = 1_000_000;
const QUARTER_DAY: i128 = TimeOfDay::DAY as i128 / 4;

/// The share of a day's length that 18:00 to 06:00 takes, in millionths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct NightShare(pub u32);

impl NightShare {
    /// Every hour is as long as any other.
    pub const EVEN: Self = Self(MILLION / 2);
    pub const LEAST: f64 = 0.01;
    pub const MOST: f64 = 0.99;

    pub fn new(share: f64) -> Self {
        Self((share * f64::from(MILLION)).round() as u32)
    }

    pub fn is_valid(self) -> bool {
        (Self::new(Self::LEAST).0..=Self::new(Self::MOST).0).contains(&self.0)
    }
}

/// Turns readings of the day clock, which runs evenly, into days and times of day, and back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Day {
    pub length: Nanos,
    pub night_share: NightShare,
}

/// A part of a day in which time passes at one rate.
struct Stretch {
    /// In nanoseconds of the day clock since midnight.
    clock: [i128; 2],
    /// In game nanoseconds since midnight.
    game: [i128; 2],
}

impl Day {
    /// A day of 24 real hours.
    pub const REAL: Self = Self::even(Nanos(TimeOfDay::DAY as i128));

    /// One tick of a climate at the highest rate.
    pub const SHORTEST: Nanos = Nanos::from_millis(1);

    pub const fn even(length: Nanos) -> Self {
        Self { length, night_share: NightShare::EVEN }
    }

    pub fn moment_at(self, day_clock: Nanos) -> Moment {
        let day = day_clock.0.div_euclid(self.length.0);
        let into_day = day_clock.0 - day * self.length.0;
        let Stretch { clock, game } = self.stretch(|stretch| into_day < stretch.clock[1]);
        let time = game[0] + (into_day - clock[0]) * (game[1] - game[0]) / (clock[1] - clock[0]);
        Moment { day: day.clamp(i64::MIN.into(), i64::MAX.into()) as i64, time: TimeOfDay::wrapping(time as i64) }
    }

    /// The first reading of the day clock that is not before `moment`.
    pub fn day_clock_at(self, moment: Moment) -> Nanos {
        let time = i128::from(moment.time.nanos());
        let Stretch { clock, game } = self.stretch(|stretch| time < stretch.game[1]);
        let into_stretch = num_integer::div_ceil((time - game[0]) * (clock[1] - clock[0]), game[1] - game[0]);
        Nanos(i128::from(moment.day) * self.length.0 + clock[0] + into_stretch)
    }

    /// How long the day would be if all of it passed as quickly as its quickest hours.
    #[cfg(feature = "display")]
    pub fn length_at_quickest(self) -> Nanos {
        let shorter_half = self.night_share.0.min(MILLION - self.night_share.0);
        Nanos(self.length.0 * i128::from(shorter_half) / i128::from(NightShare::EVEN.0))
    }

    /// Whether a reading of the day clock from a save or a peer is near enough to day 0 to work with.
    pub fn is_sane(self, day_clock: Nanos) -> bool {
        day_clock.0.unsigned_abs() / self.length.0.unsigned_abs() < 2_000_000_000_000_000_000
    }

    /// The first stretch that `is_wanted`, or else the last.
    fn stretch(self, is_wanted: impl Fn(&Stretch) -> bool) -> Stretch {
        let length = self.length.0;
        if self.night_share == NightShare::EVEN {
            return Stretch { clock: [0, length], game: [0, 4 * QUARTER_DAY] };
        }
        let half_night = length * i128::from(self.night_share.0) / i128::from(2 * MILLION);
        let morning = Stretch { clock: [0, half_night], game: [0, QUARTER_DAY] };
        let daytime = Stretch { clock: [half_night, length - half_night], game: [QUARTER_DAY, 3 * QUARTER_DAY] };
        let evening = Stretch { clock: [length - half_night, length], game: [3 * QUARTER_DAY, 4 * QUARTER_DAY] };
        [morning, daytime].into_iter().find(is_wanted).unwrap_or(evening)
    }
}
