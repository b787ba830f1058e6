use std::f64::consts::PI;

use glam::{DVec3, Vec3};
use sky_core::base::compass::direction_from;
use sky_core::model::atmosphere::{Air, SkyTable};

use crate::fixture::*;

/// The same model by plain integration in three dimensions, with no table and no shared work.
struct Reference<'a>(&'a Air);

impl Reference<'_> {
    fn radius(&self) -> f64 {
        self.0.planet_radius_km.into()
    }

    /// Rayleigh scattering, Mie scattering and extinction.
    fn medium(&self, point: DVec3) -> [DVec3; 3] {
        let (air, height) = (self.0, (point.length() - self.radius()).max(0.0));
        let rayleigh = air.rayleigh_scattering.as_dvec3() * (-height / f64::from(air.rayleigh_scale_km)).exp();
        let aerosol = (-height / f64::from(air.mie_scale_km)).exp();
        let ozone = (1.0 - (height - f64::from(air.ozone_peak_km)).abs() / f64::from(air.ozone_half_width_km)).max(0.0);
        let mie = air.mie_scattering.as_dvec3() * aerosol;
        [
            rayleigh,
            mie,
            rayleigh + mie + air.mie_absorption.as_dvec3() * aerosol + air.ozone_absorption.as_dvec3() * ozone,
        ]
    }

    /// How far a ray goes, and whether it ends on the ground.
    fn reach(&self, from: DVec3, along: DVec3) -> (f64, bool) {
        let discriminant = |radius: f64| from.dot(along).powi(2) - from.length_squared() + radius * radius;
        match discriminant(self.radius()) {
            ground if ground > 0.0 && from.dot(along) < 0.0 => (-from.dot(along) - ground.sqrt(), true),
            _ => (discriminant(self.radius() + f64::from(self.0.depth_km)).max(0.0).sqrt() - from.dot(along), false),
        }
    }

    /// Calls `visit` with points of a ray, the medium there, and the length that each counts for.
    /// Returns the ray's transmittance.
    fn walk(&self, from: DVec3, along: DVec3, steps: u32, mut visit: impl FnMut(DVec3, [DVec3; 3], DVec3)) -> DVec3 {
        let (length, grounded) = self.reach(from, along);
        let at =
            |step: f64| length * if grounded { step / f64::from(steps) } else { (step / f64::from(steps)).powi(2) };
        let mut seen = DVec3::ONE;
        for step in (0..steps).map(f64::from) {
            let point = from + along * at(step + 0.5);
            let medium = self.medium(point);
            let passed = (-medium[2] * (at(step + 1.0) - at(step))).exp();
            visit(point, medium, seen * (1.0 - passed) / medium[2]);
            seen *= passed;
        }
        seen
    }

    fn sunlight(&self, point: DVec3, sun: DVec3, steps: u32) -> DVec3 {
        if self.reach(point, sun).1 { DVec3::ZERO } else { self.walk(point, sun, steps, |_, _, _| {}) }
    }

    fn multiple(&self, point: DVec3, sun: DVec3) -> DVec3 {
        let (zeniths, azimuths) = (48, 8);
        let up = point.normalize();
        let sunward = sun.reject_from(up).normalize_or(up.any_orthonormal_vector());
        let (mut second_order, mut returned) = (DVec3::ZERO, DVec3::ZERO);
        for (zenith, azimuth) in (0..zeniths).flat_map(|zenith| (0..azimuths).map(move |azimuth| (zenith, azimuth))) {
            // Cubed, to put more rays near the level; half the circle stands for both halves.
            let s = (f64::from(zenith) + 0.5) / f64::from(zeniths) * 2.0 - 1.0;
            let (cos, share) = (s * s * s, 3.0 * s * s / f64::from(zeniths * azimuths));
            let level = sunward.rotate_axis(up, PI * (f64::from(azimuth) + 0.5) / f64::from(azimuths));
            let along = up * cos + level * (1.0 - cos * cos).sqrt();
            let seen = self.walk(point, along, 24, |at, [rayleigh, mie, _], length| {
                returned += (rayleigh + mie) * length * share;
                second_order += (rayleigh + mie) * length * self.sunlight(at, sun, 20) * share / (4.0 * PI);
            });
            if let (length, true) = self.reach(point, along) {
                let normal = (point + along * length).normalize();
                let lit = self.sunlight(normal * (self.radius() + 1e-6), sun, 20) * normal.dot(sun).max(0.0);
                second_order += seen * lit * f64::from(self.0.ground_albedo) / PI * share;
            }
        }
        second_order / (1.0 - returned)
    }

    fn radiance(&self, view: DVec3, sun: DVec3) -> DVec3 {
        let (cos, g) = (view.dot(sun), self.0.mie_anisotropy.as_dvec3());
        let mie_phase = (1.0 - g * g) / (4.0 * PI * (1.0 + g * g - 2.0 * g * cos).powf(1.5));
        let (eye, mut radiance) = (DVec3::Y * self.radius(), DVec3::ZERO);
        self.walk(eye, view, 400, |at, [rayleigh, mie, _], length| {
            radiance += (rayleigh * 3.0 / (16.0 * PI) * (1.0 + cos * cos) + mie * mie_phase)
                * length
                * self.sunlight(at, sun, 200);
        });
        self.walk(eye, view, 24, |at, [rayleigh, mie, _], length| {
            radiance += (rayleigh + mie) * length * self.multiple(at, sun)
        });
        radiance
    }
}

fn check_table(world: &str) {
    let sky = Sky::shipped(world);
    let air = &sky.world().rules.planet.atmosphere.as_ref().unwrap().air;
    let (table, reference) = (SkyTable::new(air), Reference(air));
    let mut random = fastrand::Rng::with_seed(3);
    let mut worst = 0.0_f64;
    for sun_deg in [88.0, 61.0, 33.0, 12.0, 4.0, 0.7, -2.5, -5.8] {
        let sun = direction_from(sun_deg, 0.0);
        let beside_the_sun = (sun_deg.max(0.0) + 1.7, 3.0);
        for (elevation, azimuth) in
            [beside_the_sun, (random.f32() * 8.0, random.f32() * 180.0), (random.f32() * 90.0, random.f32() * 180.0)]
        {
            let view = direction_from(elevation, azimuth);
            let expected = reference.radiance(view.as_dvec3().normalize(), sun.as_dvec3().normalize());
            let error = (table.radiance(view, sun).as_dvec3() / expected - 1.0).abs().max_element();
            println!("{world}: sun {sun_deg}°, view {elevation:.1}° up and {azimuth:.0}° round: {:.1}%", error * 100.0);
            worst = worst.max(error);
        }
        if sun_deg > 0.0 {
            let expected = reference.sunlight(DVec3::Y * reference.radius(), sun.as_dvec3(), 2000);
            worst = worst.max((table.transmittance(0.0, sun.y).as_dvec3() / expected - 1.0).abs().max_element());
        }
    }
    assert!(worst <= 0.03, "{:.1}% from the reference", worst * 100.0);
}

#[test]
fn earths_table_is_within_3_percent_of_brute_force() {
    check_table("earth");
}

#[test]
fn mars_table_is_within_3_percent_of_brute_force() {
    check_table("mars");
}

#[test]
fn straight_up_the_air_passes_what_beers_law_says() {
    let sky = Sky::new(&patched(
        "earth",
        r#""planet": { "atmosphere": { "rayleighCoefficient": 20, "mieCoefficient": 50, "mieAbsorption": 0, "ozoneAbsorption": 2 } }"#,
    ));
    let depth: f32 = 0.020 * 8.0 + 0.050 * 1.2 + 0.002 * 15.0;
    let found = sky.world().rules.planet.atmosphere.as_ref().unwrap().table().transmittance(0.0, 1.0);
    assert!(found.abs_diff_eq(Vec3::splat((-depth).exp()), 0.002), "{found}");
}

#[test]
fn ground_illuminance_is_within_a_factor_of_two_of_measurements() {
    for (sun_deg, measured) in [(89.0, 129_000.0), (30.0, 46_000.0), (10.0, 11_100.0), (0.0, 450.0), (-6.0, 3.4)] {
        let sky = Sky::under_sun("earth", sun_deg);
        let lux = sky.conditions().light(sky.area("")).illuminance_lux.unwrap();
        println!("sun at {sun_deg}°: {lux:.1} lux, against {measured}");
        assert!((0.5..2.0).contains(&(lux / measured)), "{lux} lux at {sun_deg}°");
    }
}
