//! Earth's real sky, for scripts.

use godot::prelude::*;
use sky_core::model::astronomy::almanac::{self, SunTimes};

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

    /// `sunrise` and `sunset` in Unix seconds, for the local day that holds `unix_seconds`; either is
    /// null if that day lacks it. `state` is `rises_and_sets`, `always_up` or `always_down`.
    #[func]
    fn sun_times(unix_seconds: i64, latitude: f64, longitude: f64) -> VarDictionary {
        let times = almanac::sun_times(unix_seconds, latitude, longitude).map(|times| {
            let (state, sunrise, sunset) = match times {
                SunTimes::Crosses { sunrise, sunset } => ("rises_and_sets", sunrise, sunset),
                SunTimes::AlwaysUp => ("always_up", None, None),
                SunTimes::AlwaysDown => ("always_down", None, None),
            };
            let [sunrise, sunset] = [sunrise, sunset].map(crate::engine::convert::or_null);
            vdict! { "state" => state, "sunrise" => &sunrise, "sunset" => &sunset }
        });
        times.map_err(|cause| godot_warn!("SkyAlmanac.sun_times: {cause}")).unwrap_or_default()
    }
}
