//! Light scattered by a planet's air, as seen from the ground.
//!
//! The model is that of Hillaire, "A Scalable and Production Ready Sky and Atmosphere Rendering
//! Technique" (2020): Rayleigh and Mie scattering and ozone, with all orders past the first taken
//! as isotropic. The observer never leaves the ground, so the whole sky is worked out once, for
//! every height of the sun. A moon lights the same table. Refraction is left out.
//!
//! Lengths are in kilometres, and radiance is per unit of the source's illuminance.

mod multiple;
mod sunlight;
mod table;

use std::f32::consts::PI;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use glam::Vec3A;
use serde::Serialize;
pub use table::{Daylight, SkyTable};

use crate::base::color::Rgb;
use crate::base::gradual::Gradual;
use crate::base::portable::Portable;

/// What the air is made of. Coefficients are per kilometre, at the ground.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Air {
    /// From the planet's centre to the ground.
    pub planet_radius_km: f32,
    /// From the ground to the top of the air.
    pub depth_km: f32,
    /// Scattering by molecules, for red, green and blue.
    pub rayleigh_scattering: Rgb,
    /// The height over which molecules thin by a factor of e.
    pub rayleigh_scale_km: f32,
    /// Scattering by dust and haze.
    pub mie_scattering: Rgb,
    /// Absorption by dust and haze.
    pub mie_absorption: Rgb,
    /// The height over which dust and haze thin by a factor of e.
    pub mie_scale_km: f32,
    /// Henyey-Greenstein `g` for each channel.
    pub mie_anisotropy: Rgb,
    /// At the peak of a layer that thins linearly to either side.
    pub ozone_absorption: Rgb,
    /// The height at which the ozone is densest.
    pub ozone_peak_km: f32,
    /// From that height to where the layer ends.
    pub ozone_half_width_km: f32,
    /// The share of light that the ground reflects, from 0 to 1.
    pub ground_albedo: f32,
}

/// The air at one height.
struct Medium {
    rayleigh: Vec3A,
    mie: Vec3A,
    extinction: Vec3A,
}

impl Air {
    fn at(&self, height_km: f32) -> Medium {
        let height = height_km.max(0.0);
        let rayleigh = Vec3A::from(self.rayleigh_scattering) * (-height / self.rayleigh_scale_km).portable_exp();
        let aerosol = (-height / self.mie_scale_km).portable_exp();
        let ozone = (1.0 - (height - self.ozone_peak_km).abs() / self.ozone_half_width_km).max(0.0);
        let mie = Vec3A::from(self.mie_scattering) * aerosol;
        let absorption = Vec3A::from(self.mie_absorption) * aerosol + Vec3A::from(self.ozone_absorption) * ozone;
        Medium { rayleigh, mie, extinction: rayleigh + mie + absorption }
    }

    fn mie_phase(&self, cos_angle: f32) -> Vec3A {
        let g = Vec3A::from(self.mie_anisotropy);
        let spread = 1.0 + g * g - 2.0 * g * cos_angle;
        (1.0 - g * g) / (4.0 * PI * spread * spread.sqrt())
    }

    /// The cosine from straight up of the horizon, seen from `height_km`.
    fn horizon(&self, height_km: f32) -> f32 {
        -(height_km * (2.0 * self.planet_radius_km + height_km)).max(0.0).sqrt() / (self.planet_radius_km + height_km)
    }
}

fn rayleigh_phase(cos_angle: f32) -> f32 {
    3.0 / (16.0 * PI) * (1.0 + cos_angle * cos_angle)
}

/// A straight line through the air, in the plane of its start's vertical.
#[derive(Clone, Copy)]
struct Ray {
    planet_radius: f64,
    start_radius: f64,
    /// The cosine from straight up.
    up: f64,
}

impl Ray {
    fn new(air: &Air, height_km: f32, up: f32) -> Self {
        let planet_radius = f64::from(air.planet_radius_km);
        Self { planet_radius, start_radius: planet_radius + f64::from(height_km), up: up.into() }
    }

    /// Half the chord that the line cuts from the sphere at `height_km`; 0 if it misses.
    fn half_chord(&self, height_km: f32) -> f64 {
        let radius = self.planet_radius + f64::from(height_km);
        (radius * radius - self.start_radius * self.start_radius * (1.0 - self.up * self.up)).max(0.0).sqrt()
    }

    fn distance_up_to(&self, height_km: f32) -> f32 {
        (self.half_chord(height_km) - self.start_radius * self.up).max(0.0) as f32
    }

    fn distance_to_ground(&self) -> f32 {
        (-self.half_chord(0.0) - self.start_radius * self.up).max(0.0) as f32
    }

    /// The height at `distance`, and the vertical there as parts along the start's level and vertical.
    fn point(&self, distance: f32) -> (f32, [f32; 2]) {
        let distance = f64::from(distance);
        let (level, vertical) = (distance * (1.0 - self.up * self.up).sqrt(), self.start_radius + distance * self.up);
        let radius = (level * level + vertical * vertical).sqrt();
        ((radius - self.planet_radius) as f32, [(level / radius) as f32, (vertical / radius) as f32])
    }
}

/// Steps through `length` of `medium`. Returns the integral of `transmittance` over the step, and leaves it as it
/// is at the far end.
fn integrate_step(medium: &Medium, length: f32, transmittance: &mut Vec3A) -> Vec3A {
    let depth = medium.extinction * length;
    let passed = (-depth).exp();
    // In thin air `1 - passed` would lose its precision, so the Taylor series is used.
    let mean = Vec3A::select(depth.cmplt(Vec3A::splat(0.01)), 1.0 - depth * 0.5, (1.0 - passed) / depth);
    let counted = *transmittance * mean * length;
    *transmittance *= passed;
    counted
}

/// Interpolates between the entries of `row`, at a `place` counted in entries.
#[inline]
fn read(row: &[Vec3A], place: f32) -> Vec3A {
    let index = (place as u32 as usize).min(row.len() - 2);
    row[index] + (row[index + 1] - row[index]) * (place - index as f32)
}

/// Air, with its table made on first use, which a server may never get to.
#[derive(Debug, Serialize)]
pub struct Atmosphere {
    /// What the table is worked out from.
    pub air: Air,
    #[serde(skip)]
    table: Arc<Gradual<SkyTable>>,
}

impl Atmosphere {
    /// Worlds with the same air share a table, so that editing or extending a world does not work it out again.
    pub fn new(air: Air) -> Self {
        static IN_USE: Mutex<Vec<(Air, Weak<Gradual<SkyTable>>)>> = Mutex::new(Vec::new());
        let mut in_use = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        in_use.retain(|(_, table)| table.strong_count() > 0);
        let shared = in_use.iter().find(|(known, _)| *known == air).and_then(|(_, table)| table.upgrade());
        let table = shared.unwrap_or_else(|| {
            let table = Arc::new(Gradual::new(Box::pin(SkyTable::work_out(air.clone()))));
            in_use.push((air.clone(), Arc::downgrade(&table)));
            table
        });
        Self { air, table }
    }

    /// The first call works out what is left of the table. Later calls are free.
    pub fn table(&self) -> &SkyTable {
        self.table.finish()
    }

    /// For working the table out ahead of its first use.
    pub fn gradual_table(&self) -> &Gradual<SkyTable> {
        &self.table
    }
}
