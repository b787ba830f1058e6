//! Earth's real sun and moon: NREL's solar position algorithm, and Meeus's lunar series.

use std::sync::{Mutex, PoisonError};

use glam::{DMat3, DVec3};
use solar_positioning::time::JulianDate;
use solar_positioning::{SolarPositions, delta_t};

use super::lunar_series;
use crate::base::portable::Portable;

pub(super) const TILT_RAD: f64 = 0.409_092_8;
pub(super) const MOON_DISTANCE_KM: f64 = 385_000.0;
pub(super) const UNIX_EPOCH_JULIAN: f64 = 2_440_587.5;
const J2000_UNIX_DAYS: f64 = 10_957.5;
const ASTRONOMICAL_UNIT_KM: f64 = 149_597_870.7;

/// From Earth's centre, in the equatorial axes of the date.
#[derive(Clone, Copy, Debug)]
pub(super) struct Positions {
    pub sun_km: DVec3,
    pub moon_km: DVec3,
    /// Greenwich apparent sidereal time, in radians, not wrapped.
    pub greenwich_angle: f64,
}

/// Terrestrial Time minus Universal Time.
pub(super) fn delta_t_seconds(unix_days: f64) -> f64 {
    delta_t::estimate((1970.0 + unix_days / 365.2425).clamp(0.0, 3000.0)).expect("the year is in range")
}

impl Positions {
    /// The Moon in ecliptic axes, carried along with a sun that is at another longitude, so that it
    /// keeps its real phases however short the year is.
    pub fn moon_beside_sun_at(&self, longitude: f64) -> DVec3 {
        let [sun, moon] = [self.sun_km, self.moon_km].map(|position| position.rotate_x(-TILT_RAD));
        moon.rotate_z(longitude - sun.y.portable_atan2(sun.x))
    }

    /// `unix_days` must lie within a few days of the range of [`super::Date`].
    pub fn at(unix_days: f64) -> Self {
        let delta_t = delta_t_seconds(unix_days);
        let sun = JulianDate::new(UNIX_EPOCH_JULIAN + unix_days, delta_t)
            .and_then(|date| SolarPositions::new().for_time_from_julian(date))
            .expect("the algorithm covers the years -2000 to 6000");
        let sun_distance = sun.earth_radius_vector().unwrap_or(1.0) * ASTRONOMICAL_UNIT_KM;

        let days = unix_days - J2000_UNIX_DAYS;
        let centuries = (days + delta_t / 86_400.0) / 36_525.0;
        let node = (125.044_52 - 1_934.136_261 * centuries).to_radians();
        let twice_sun = 2.0 * (280.4665 + 36_000.769_8 * centuries).to_radians();
        let nutation_deg = (-17.2 * node.portable_sin() - 1.32 * twice_sun.portable_sin()) / 3600.0;
        let tilt_deg = 23.439_291 - 0.013_004_2 * centuries
            + (9.2 * node.portable_cos() + 0.57 * twice_sun.portable_cos()) / 3600.0;
        let moon = lunar_series::position(centuries);
        let moon_km = unit(moon.longitude_deg + nutation_deg, moon.latitude_deg) * moon.distance_km;

        let mean_angle_deg = 280.460_618_37 + 360.985_647_366_29 * days + 0.000_387_933 * centuries * centuries;
        Self {
            sun_km: unit(sun.right_ascension(), sun.declination()) * sun_distance,
            moon_km: DMat3::from_rotation_x(tilt_deg.to_radians()) * moon_km,
            greenwich_angle: (mean_angle_deg + nutation_deg * TILT_RAD.portable_cos()).to_radians(),
        }
    }
}

fn unit(around_deg: f64, above_deg: f64) -> DVec3 {
    let (sin, cos) = above_deg.to_radians().portable_sin_cos();
    DVec3::new(cos, 0.0, sin).rotate_z(around_deg.to_radians())
}

/// A place at sea level from Earth's centre, in its own compass frame.
pub(super) fn observer_km(latitude_deg: f64) -> DVec3 {
    const EQUATORIAL_RADIUS_KM: f64 = 6378.137;
    const ECCENTRICITY_SQUARED: f64 = 0.006_694_38;
    let (sin, cos) = latitude_deg.to_radians().portable_sin_cos();
    let squash = 1.0 - ECCENTRICITY_SQUARED * sin * sin;
    DVec3::new(0.0, squash, ECCENTRICITY_SQUARED * sin * cos) * (EQUATORIAL_RADIUS_KM / squash.sqrt())
}

/// Positions for every frame. The series cost microseconds, so they are summed every two hours and
/// joined by straight lines, which is good to 0.0001°. Its cache changes no answer.
#[derive(Debug, Default)]
pub(crate) struct Ephemeris(Mutex<Option<Interval>>);

/// The positions at one knot and at the next.
#[derive(Clone, Copy, Debug)]
struct Interval {
    knot: f64,
    from: Positions,
    to: Positions,
}

impl Ephemeris {
    const KNOTS_IN_A_DAY: f64 = 12.0;

    pub(super) fn at(&self, unix_days: f64) -> Positions {
        let place = unix_days * Self::KNOTS_IN_A_DAY;
        let knot = place.floor();
        let at_knot = |knot: f64| Positions::at(knot / Self::KNOTS_IN_A_DAY);
        let mut cache = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let Interval { from, to, .. } = match *cache {
            Some(cached) if cached.knot == knot => cached,
            Some(cached) if cached.knot + 1.0 == knot => {
                *cache.insert(Interval { knot, from: cached.to, to: at_knot(knot + 1.0) })
            }
            _ => *cache.insert(Interval { knot, from: at_knot(knot), to: at_knot(knot + 1.0) }),
        };
        let t = place - knot;
        Positions {
            sun_km: from.sun_km.lerp(to.sun_km, t),
            moon_km: from.moon_km.lerp(to.moon_km, t),
            greenwich_angle: from.greenwich_angle + (to.greenwich_angle - from.greenwich_angle) * t,
        }
    }
}
