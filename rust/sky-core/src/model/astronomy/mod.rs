//! Where the sun, the moons and the stars stand: Earth's real ones, or an invented planet's.
//!
//! Directions are in the compass frame: Y is up, north is -Z and east is +X.

pub mod almanac;
mod earth;
mod eclipse;
mod lunar_series;
mod site;
mod utc_offset;

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use arrayvec::ArrayVec;
use glam::{DMat3, DVec3, Mat3, Vec3};
use serde::Serialize;
pub(crate) use site::UNIX_SECONDS;
pub use site::{BadDate, Date, Site, SiteError};
pub use utc_offset::{BadUtcOffset, UtcOffset};

use crate::base::color::Rgb;
use crate::base::portable::Portable;
use crate::base::time::Moment;
use crate::model::atmosphere::Atmosphere;

/// The most moons that a planet may have.
pub const MAX_MOONS: usize = 64;

/// What decides a world's physical sky: its orbit, its sun, its moons and its air.
#[derive(Debug, Serialize)]
pub struct Planet {
    /// `None` is Earth's real one.
    pub(crate) orbit: Option<Orbit>,
    /// A calendar's or a climate's year, which the sun then follows instead of the orbit's.
    pub(crate) counted_year: Option<CountedYear>,
    /// In radians.
    pub(crate) sun_radius: f32,
    /// Above the air, square on to the sun.
    pub(crate) sun_lux: f32,
    /// Largest first, by their size in the sky.
    pub moons: Vec<Moon>,
    /// `None` on an airless planet, whose stars show by day.
    pub atmosphere: Option<Atmosphere>,
    /// A game's own identifiers, which are passed on and never loaded.
    #[serde(skip)]
    pub textures: BTreeMap<String, String>,
    #[serde(skip)]
    pub(crate) ephemeris: earth::Ephemeris,
}

/// A circular orbit about the sun.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Orbit {
    pub tilt_rad: f64,
    pub year_days: f64,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct CountedYear {
    pub days: f64,
    /// In the site's own hemisphere, so that the calendar's winter is the sun's there too.
    pub spring_equinox_day: f64,
}

/// One of a planet's moons. [`MoonView`] says how it looks at a given moment.
#[derive(Debug, Serialize)]
pub struct Moon {
    /// Its key in the world file's `planet.moons`.
    pub id: String,
    /// `None` is the real Moon's.
    pub(crate) orbit: Option<MoonOrbit>,
    /// In radians, at its mean distance.
    pub(crate) radius: f32,
    pub(crate) albedo: f32,
    #[serde(skip)]
    #[cfg_attr(not(feature = "display"), expect(dead_code, reason = "only the view reads it"))]
    pub(crate) color: Rgb,
}

/// A circular orbit about the planet.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct MoonOrbit {
    /// Against the stars.
    pub period_days: f64,
    /// To the planet's own orbit.
    pub inclination_rad: f64,
    pub node_rad: f64,
    /// Turns ahead of the sun at the start of day 0: 0 is new and 0.5 is full.
    pub starting_phase: f64,
}

/// A disc in the sky.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Disc {
    /// A unit vector to its centre, in the compass frame.
    pub direction: Vec3,
    /// In radians.
    pub radius: f32,
}

impl Disc {
    /// Of its centre above the horizon, from -90 to 90.
    pub fn altitude_deg(&self) -> f32 {
        self.direction.y.clamp(-1.0, 1.0).portable_asin().to_degrees()
    }

    /// The compass bearing, from 0 to 360.
    pub fn azimuth_deg(&self) -> f32 {
        self.direction.x.portable_atan2(-self.direction.z).to_degrees().rem_euclid(360.0)
    }
}

/// A moon as it is seen from one place at one moment.
#[derive(Clone, Copy, Debug)]
pub struct MoonView {
    /// Its place and size in the sky. It may be below the horizon.
    pub disc: Disc,
    /// The share of its face that the sun lights.
    pub illumination: f32,
    /// The share of its face that is in the planet's shadow.
    pub eclipsed: f32,
}

/// The sky over one place at one moment.
#[derive(Clone, Debug)]
pub struct Heavens {
    /// Its place and size in the sky, without refraction. It may be below the horizon.
    pub sun: Disc,
    /// The share of the sun's disc that no moon hides.
    pub sun_showing: f32,
    /// In the order of [`Planet::moons`].
    pub moons: ArrayVec<MoonView, MAX_MOONS>,
    /// From equatorial axes (X to the March equinox, Z to the north pole) to the compass frame.
    pub from_equatorial: Mat3,
    /// The pole of the planet's orbit, toward which the moons' north poles point.
    pub orbit_pole: Vec3,
}

/// The sun's place among the stars, and how far the planet has turned.
struct Orientation {
    sun: DVec3,
    /// The sun's mean longitude, for moons to count their phases from.
    longitude_at_start: f64,
    /// Its longitude now, unless it is Earth's real sun.
    invented_longitude: Option<f64>,
    from_equatorial: DMat3,
}

impl Planet {
    /// The direction to the sun alone, which is cheaper than [`Planet::heavens`].
    pub fn sun(&self, site: &Site, moment: Moment) -> Vec3 {
        let orientation = self.orientation(site, moment);
        (orientation.from_equatorial * orientation.sun).as_vec3()
    }

    /// Where the sun, the moons and the stars stand over `site`, whose clock reads `moment`.
    pub fn heavens(&self, site: &Site, moment: Moment) -> Heavens {
        let orientation = self.orientation(site, moment);
        let toward_sun = orientation.from_equatorial * orientation.sun;
        let sun = Disc { direction: toward_sun.as_vec3(), radius: self.sun_radius };
        let from_ecliptic = orientation.from_equatorial * DMat3::from_rotation_x(self.tilt_rad());

        let view = |moon: &Moon| {
            let (from_centre, disc) = match moon.orbit {
                Some(orbit) => {
                    let direction = from_ecliptic * orbit.direction(orientation.longitude_at_start, moment);
                    (direction, Disc { direction: direction.as_vec3(), radius: moon.radius })
                }
                None => {
                    let real = self.ephemeris.at(site.unix_days(moment));
                    let position = match orientation.invented_longitude {
                        Some(longitude) => from_ecliptic * real.moon_beside_sun_at(longitude),
                        None => orientation.from_equatorial * real.moon_km,
                    };
                    let seen = position - earth::observer_km(site.latitude_deg);
                    let radius = moon.radius * (earth::MOON_DISTANCE_KM / seen.length()) as f32;
                    (position.normalize(), Disc { direction: seen.normalize().as_vec3(), radius })
                }
            };
            let eclipsed = eclipse::in_planets_shadow(Disc { direction: from_centre.as_vec3(), ..disc }, sun);
            MoonView { disc, illumination: (0.5 - 0.5 * from_centre.dot(toward_sun)).clamp(0.0, 1.0) as f32, eclipsed }
        };
        let moons: ArrayVec<_, MAX_MOONS> = self.moons.iter().map(view).collect();
        Heavens {
            sun,
            sun_showing: moons.iter().map(|moon| 1.0 - eclipse::hidden(sun, moon.disc)).product(),
            moons,
            from_equatorial: orientation.from_equatorial.as_mat3(),
            orbit_pole: from_ecliptic.z_axis.as_vec3(),
        }
    }

    fn tilt_rad(&self) -> f64 {
        self.orbit.map_or(earth::TILT_RAD, |orbit| orbit.tilt_rad)
    }

    fn orientation(&self, site: &Site, moment: Moment) -> Orientation {
        let (turns_at_start, year_days) = match self.counted_year {
            Some(year) => {
                // Spring in the south starts half a year after the March equinox.
                let equinox_turns = if site.latitude_deg < 0.0 { 0.5 } else { 0.0 };
                (equinox_turns - year.spring_equinox_day / year.days, Some(year.days))
            }
            None => (site.date.turns_since_march_equinox(), self.orbit.map(|orbit| orbit.year_days)),
        };
        let invented_longitude = year_days.map(|days| (turns_at_start + (moment.days() / days).fract()) * TAU);
        let (sun, sidereal_angle) = match invented_longitude {
            Some(longitude) => {
                let (sin, cos) = longitude.portable_sin_cos();
                let mean_suns_hour_angle = (site.solar_hours(moment.time) / 24.0 - 0.5) * TAU;
                (DMat3::from_rotation_x(self.tilt_rad()) * DVec3::new(cos, sin, 0.0), longitude + mean_suns_hour_angle)
            }
            None => {
                let real = self.ephemeris.at(site.unix_days(moment));
                (real.sun_km.normalize(), real.greenwich_angle + site.longitude_deg.to_radians())
            }
        };
        let from_equatorial = from_equatorial(site.latitude_deg, sidereal_angle);
        Orientation { sun, longitude_at_start: turns_at_start * TAU, invented_longitude, from_equatorial }
    }
}

impl MoonOrbit {
    /// In ecliptic axes.
    fn direction(&self, suns_longitude_at_start: f64, moment: Moment) -> DVec3 {
        let turns = self.starting_phase + (moment.days() / self.period_days).fract();
        let (sin, cos) = (suns_longitude_at_start + turns * TAU - self.node_rad).portable_sin_cos();
        let (rise, run) = self.inclination_rad.portable_sin_cos();
        DVec3::new(cos, sin * run, sin * rise).rotate_z(self.node_rad)
    }
}

/// `sidereal_angle` is the right ascension that is on the meridian, in radians.
fn from_equatorial(latitude_deg: f64, sidereal_angle: f64) -> DMat3 {
    let (sin_lat, cos_lat) = latitude_deg.to_radians().portable_sin_cos();
    let (sin, cos) = sidereal_angle.portable_sin_cos();
    let east = DVec3::new(-sin, cos, 0.0);
    let up = DVec3::new(cos * cos_lat, sin * cos_lat, sin_lat);
    DMat3::from_cols(east, up, east.cross(up)).transpose()
}
