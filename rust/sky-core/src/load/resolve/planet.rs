//! Turns a file's `planet` section into a [`Planet`].

use crate::base::color::Rgb;
use crate::base::problem::Problems;
use crate::load::file::{AtmosphereFile, Channels, MoonFile, PlanetFile};
use crate::model::astronomy::{CountedYear, MAX_MOONS, Moon, MoonOrbit, Orbit, Planet};
use crate::model::atmosphere::{Air, Atmosphere};

pub(super) fn resolve(file: &PlanetFile, counted_year: Option<CountedYear>, problems: &mut Problems) -> Planet {
    problems.limit("planet.moons", file.moons.len(), MAX_MOONS);
    let mut moons: Vec<Moon> = file.moons.iter().map(|(id, file)| moon(id, file)).collect();
    // Largest first: those are the ones that are drawn when too many are up, and they pass in front.
    moons.sort_by(|a, b| b.radius.total_cmp(&a.radius));
    Planet {
        orbit: file
            .orbit
            .as_ref()
            .map(|orbit| Orbit { tilt_rad: orbit.axial_tilt.0.to_radians(), year_days: orbit.year_days.0 }),
        counted_year,
        sun_radius: file.sun.angular_diameter.f32().to_radians() / 2.0,
        sun_lux: file.sun.illuminance.f32(),
        moons,
        atmosphere: file.atmosphere.as_ref().map(air).map(Atmosphere::new),
        textures: file.textures.clone(),
        ephemeris: Default::default(),
    }
}

fn moon(id: &str, file: &MoonFile) -> Moon {
    Moon {
        id: id.to_owned(),
        orbit: file.orbit.as_ref().map(|orbit| MoonOrbit {
            period_days: orbit.period_days.0,
            inclination_rad: orbit.inclination.0.to_radians(),
            node_rad: orbit.node.0.to_radians(),
            starting_phase: orbit.phase.0,
        }),
        radius: file.angular_diameter.f32().to_radians() / 2.0,
        albedo: file.albedo.f32(),
        color: file.color.0,
    }
}

fn air(file: &AtmosphereFile) -> Air {
    let per_km = |Channels(millionths_per_metre): Channels<0, 1000>| Rgb::from(millionths_per_metre) / 1000.0;
    Air {
        planet_radius_km: file.planet_radius_km.f32(),
        depth_km: file.depth_km.f32(),
        rayleigh_scattering: per_km(file.rayleigh_coefficient),
        rayleigh_scale_km: file.rayleigh_scale_km.f32(),
        mie_scattering: per_km(file.mie_coefficient),
        mie_absorption: per_km(file.mie_absorption),
        mie_scale_km: file.mie_scale_km.f32(),
        mie_anisotropy: Rgb::from(file.mie_anisotropy.0).min(Rgb::splat(0.95)),
        ozone_absorption: per_km(file.ozone_absorption),
        ozone_peak_km: file.ozone_peak_km.f32(),
        ozone_half_width_km: file.ozone_half_width_km.f32(),
        ground_albedo: file.ground_albedo.f32(),
    }
}
