//! Earth's real sky, for scripts.

use std::fmt::Display;

use godot::prelude::*;
use sky_core::model::astronomy::UtcOffset;
use sky_core::model::astronomy::almanac::{self, SunTimes};

use crate::engine::convert::or_null;

/// Earth's real sun and moon, from the year 1 to 2999.
///
/// Angles are in degrees, longitude is positive to the east, and azimuths are compass bearings.
/// Arguments out of range give a warning and an empty dictionary.
#[derive(GodotClass)]
#[class(tool, init)]
struct SkyAlmanac;

#[godot_api]
impl SkyAlmanac {
    /// `sun_altitude`, `sun_azimuth`, `moon_altitude`, `moon_azimuth` and `moon_illumination`, without refraction.
    #[func]
    fn observe(unix_seconds: i64, latitude: f64, longitude: f64) -> VarDictionary {
        let seen = almanac::observe(unix_seconds, latitude, longitude).map(|seen| {
            vdict! {
                "sun_altitude" => seen.sun_altitude_deg,
                "sun_azimuth" => seen.sun_azimuth_deg,
                "moon_altitude" => seen.moon_altitude_deg,
                "moon_azimuth" => seen.moon_azimuth_deg,
                "moon_illumination" => seen.moon_illumination,
            }
        });
        seen.map_err(|cause| godot_warn!("SkyAlmanac.observe: {cause}")).unwrap_or_default()
    }

    /// `sunrise` and `sunset` in Unix seconds, for the local day that holds `unix_seconds`; either is null if that day
    /// lacks it. `state` is `rises_and_sets`, `always_up` or `always_down`. With a `utc_offset` such as `+01:00`, the
    /// day is that zone's, and `sunrise_hour` and `sunset_hour` are what its clocks read.
    #[func]
    fn sun_times(
        unix_seconds: i64,
        latitude: f64,
        longitude: f64,
        #[opt(default = "")] utc_offset: GString,
    ) -> VarDictionary {
        let warn = |cause: &dyn Display| godot_warn!("SkyAlmanac.sun_times: {cause}");
        let Ok(utc_offset) = UtcOffset::parse_optional(&utc_offset.to_string()).inspect_err(|cause| warn(cause)) else {
            return VarDictionary::new();
        };
        let times = almanac::sun_times(unix_seconds, latitude, longitude, utc_offset).map(|times| {
            let (state, sunrise, sunset) = match times {
                SunTimes::Crosses { sunrise, sunset } => ("rises_and_sets", sunrise, sunset),
                SunTimes::AlwaysUp => ("always_up", None, None),
                SunTimes::AlwaysDown => ("always_down", None, None),
            };
            let mut times = vdict! { "state" => state, "sunrise" => &or_null(sunrise), "sunset" => &or_null(sunset) };
            for (key, unix) in
                [("sunrise_hour", sunrise), ("sunset_hour", sunset)].into_iter().filter(|_| utc_offset.is_some())
            {
                times.set(key, &or_null(unix.map(|unix| almanac::clock_reading(unix, longitude, utc_offset).hours())));
            }
            times
        });
        times.inspect_err(|cause| warn(cause)).unwrap_or_default()
    }
}
