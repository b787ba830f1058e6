//! Earth's real sky for any instant and place, without a world.

use glam::DVec3;
use solar_positioning::{Horizon, Location, SolarEvents};

use super::earth::{Positions, UNIX_EPOCH_JULIAN, delta_t_seconds, observer_km};
use super::{Site, SiteError, UNIX_SECONDS, UtcOffset, from_equatorial};
use crate::base::portable::Portable;
use crate::base::time::{Nanos, TimeOfDay};

/// As seen from sea level, without refraction. Azimuths are compass bearings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Observation {
    /// Of the sun's centre above the horizon; negative below it.
    pub sun_altitude_deg: f64,
    /// From 0 to 360, clockwise from north.
    pub sun_azimuth_deg: f64,
    /// Of the Moon's centre above the horizon; negative below it.
    pub moon_altitude_deg: f64,
    /// From 0 to 360, clockwise from north.
    pub moon_azimuth_deg: f64,
    /// The share of the Moon's face that is lit.
    pub moon_illumination: f64,
}

/// When the sun's upper edge crosses the horizon, with standard refraction, in Unix seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SunTimes {
    /// The day on which a polar day or night begins or ends has only one of the two.
    Crosses {
        /// The day's first rising.
        sunrise: Option<i64>,
        /// The day's last setting.
        sunset: Option<i64>,
    },
    /// A polar day: the sun does not set.
    AlwaysUp,
    /// A polar night: the sun does not rise.
    AlwaysDown,
}

/// Why the almanac has no answer.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum AlmanacError {
    /// The latitude or the longitude is out of range.
    #[error(transparent)]
    Site(#[from] SiteError),
    /// The instant is outside the years 1 to 2999.
    #[error("unix_seconds: {unix_seconds} is outside the years 1 to 2999; give seconds, not milliseconds")]
    Time {
        /// The instant that was asked for.
        unix_seconds: i64,
    },
    /// The search for sunrise and sunset failed, with this message from the `solar-positioning` crate.
    #[error("{0}")]
    Search(String),
}

/// Where the sun and the Moon stand at an instant in the years 1 to 2999. North and east are positive.
pub fn observe(unix_seconds: i64, latitude_deg: f64, longitude_deg: f64) -> Result<Observation, AlmanacError> {
    let real = Positions::at(checked_days(unix_seconds, latitude_deg, longitude_deg)?);
    let to_compass = from_equatorial(latitude_deg, real.greenwich_angle + longitude_deg.to_radians());
    let [sun, moon] = [real.sun_km, real.moon_km].map(|position| to_compass * position - observer_km(latitude_deg));
    let altitude = |toward: DVec3| toward.y.portable_atan2(toward.x.portable_hypot(toward.z)).to_degrees();
    let azimuth = |toward: DVec3| toward.x.portable_atan2(-toward.z).to_degrees().rem_euclid(360.0);
    Ok(Observation {
        sun_altitude_deg: altitude(sun),
        sun_azimuth_deg: azimuth(sun),
        moon_altitude_deg: altitude(moon),
        moon_azimuth_deg: azimuth(moon),
        moon_illumination: 0.5 - 0.5 * (real.sun_km - real.moon_km).normalize().dot(real.moon_km.normalize()),
    })
}

/// For the day that holds `unix_seconds`, from midnight to midnight at `utc_offset`, or else by local mean solar time.
pub fn sun_times(
    unix_seconds: i64,
    latitude_deg: f64,
    longitude_deg: f64,
    utc_offset: Option<UtcOffset>,
) -> Result<SunTimes, AlmanacError> {
    let days = checked_days(unix_seconds, latitude_deg, longitude_deg)?;
    let midnight = UNIX_EPOCH_JULIAN + days - clock_reading(unix_seconds, longitude_deg, utc_offset).hours() / 24.0;
    let location = Location { latitude: latitude_deg, longitude: longitude_deg };
    let events = SolarEvents::new()
        .for_interval_from_julian(midnight, midnight + 1.0, location, delta_t_seconds(days), Horizon::SunriseSunset)
        .map_err(|error| AlmanacError::Search(error.to_string()))?;
    let unix = |julian: &f64| ((julian - UNIX_EPOCH_JULIAN) * 86_400.0).round() as i64;
    Ok(match (events.always_above(), events.always_below()) {
        (true, _) => SunTimes::AlwaysUp,
        (_, true) => SunTimes::AlwaysDown,
        _ => SunTimes::Crosses { sunrise: events.rises.first().map(unix), sunset: events.sets.last().map(unix) },
    })
}

/// What a clock reads at an instant: one at `utc_offset`, or else one that keeps local mean solar time.
pub fn clock_reading(unix_seconds: i64, longitude_deg: f64, utc_offset: Option<UtcOffset>) -> TimeOfDay {
    Site { longitude_deg, utc_offset, ..Site::default() }
        .moment_at(Nanos(i128::from(unix_seconds) * Nanos::SECOND.0))
        .time
}

fn checked_days(unix_seconds: i64, latitude_deg: f64, longitude_deg: f64) -> Result<f64, AlmanacError> {
    Site { latitude_deg, longitude_deg, ..Site::default() }.check()?;
    if !UNIX_SECONDS.contains(&unix_seconds) {
        return Err(AlmanacError::Time { unix_seconds });
    }
    Ok(unix_seconds as f64 / 86_400.0)
}
