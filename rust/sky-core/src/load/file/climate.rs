//! A climate file, and the world file's calendar and seasons.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::{ById, Hex, OUT_OF_RANGE, Share, Whole, Within};
use crate::base::names::quoted;

pub(crate) type Ticks = Whole<1, 2_147_483_647>;
pub(crate) type Weight = Within<0, 2_147_483_647>;
pub(crate) type Celsius = Within<-1000, 1000>;

/// Sets the length of the day, the seasons and their weather. Only the temperatures may be left out.
// The rest are optional here so that all the missing ones can be listed.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(serde::Serialize, schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct ClimateFile {
    /// Always `climate`.
    pub kind: Option<String>,
    /// Such as `core:mild`.
    pub id: Option<ContentId>,
    /// The length of a day, in ticks.
    pub day_ticks: Option<Ticks>,
    /// The length of a weather slot, in ticks.
    pub weather_period_ticks: Option<Ticks>,
    /// From the coldest hour to the warmest, in °C.
    pub daily_temperature_swing: Option<Within<0, 1000>>,
    /// In the order of the year.
    pub seasons: Option<Vec<ClimateSeasonFile>>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(serde::Serialize, schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct ClimateSeasonFile {
    /// Such as `core:spring`.
    pub season: Option<ContentId>,
    /// How many days it lasts.
    pub days: Option<Ticks>,
    /// The mean at its middle, in °C.
    pub temperature: Option<Celsius>,
    /// The odds of each state in it.
    pub weather_weights: Option<Vec<ClimateWeightFile>>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(serde::Serialize, schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct ClimateWeightFile {
    /// A weather state, such as `core:rain`.
    pub weather: Option<ContentId>,
    /// Its relative odds.
    pub weight: Option<Weight>,
}

/// Text that matches `^[a-z][a-z0-9_]{0,31}:[a-z][a-z0-9_]{0,95}$`.
#[derive(Clone, Debug)]
pub(crate) struct ContentId(pub String);

impl ContentId {
    pub fn is_valid(id: &str) -> bool {
        let is_word = |word: &str, longest: usize| {
            let allowed = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'_';
            word.len() <= longest
                && word.starts_with(|first: char| first.is_ascii_lowercase())
                && word.bytes().all(allowed)
        };
        id.split_once(':').is_some_and(|(package, name)| is_word(package, 32) && is_word(name, 96))
    }
}

impl<'de> Deserialize<'de> for ContentId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let id = String::deserialize(deserializer)?;
        if Self::is_valid(&id) {
            return Ok(Self(id));
        }
        let form = "up to 32 and then up to 96 of a-z, 0-9 and _, each part starting with a letter";
        Err(Error::custom(format!("{OUT_OF_RANGE}found {}, expected an id such as \"core:rain\": {form}", quoted(&id))))
    }
}

section! {
    CalendarFile {
        /// Days in a week.
        days_in_week: Whole<1, 1000> = Whole(7),
        /// Weeks in a month.
        weeks_in_month: Whole<1, 1000> = Whole(4),
        /// Months in a year.
        months_in_year: Whole<1, 1000> = Whole(12),
        /// Months in a season.
        months_in_season: Whole<1, 1000> = Whole(3),
        /// The days in each month. They replace `weeksInMonth` and `monthsInYear`.
        month_lengths: Vec<Whole<1, 1_000_000>> = Vec::new(),
        /// The days in each season, which add up to the year. They replace `monthsInSeason`.
        season_lengths: Vec<Whole<1, 1_000_000_000>> = Vec::new(),
        /// The day of the year on which the first season starts.
        seasons_start_on_day: Whole<1, 1_000_000_000> = Whole(1),
        /// The year of day 0.
        first_year: Whole<0, 1_000_000_000> = Whole(1),
        /// Empty, or one name for each day of the week.
        day_names: Vec<String> = Vec::new(),
        /// Empty, or one name for each month.
        month_names: Vec<String> = Vec::new(),
        /// The seasons' ids, in order. Four seasons are spring, summer, autumn and winter unless given.
        seasons: Vec<String> = Vec::new(),
    }
}

section! {
    SeasonFile {
        /// The mean at its middle, in °C.
        temperature: Option<Celsius> = None,
        /// They replace `weatherChange.weights` one by one.
        weights: ById<Weight> = ById::new(),
        /// Mixed into grass and leaves at their own brightness. Unless given, it suits the season's id.
        ground_cover: Option<Hex> = None,
        /// How much of that colour is mixed in.
        ground_cover_weight: Option<Share> = None,
    }
}
