//! Light that has been scattered more than once: Hillaire's Ψms.

use std::f32::consts::PI;

use glam::Vec3A;

use super::sunlight::{SHELLS, Sunlight, shell_height, shell_share};
use super::{Air, Ray, integrate_step, read};
use crate::base::gradual::pause;
use crate::base::portable::Portable;

const HEIGHTS: usize = 20;
const SUNS: usize = 44;
/// Twilight falls off exponentially, so a shell's row is filled in finely from the logarithms.
const FINE_SUNS: usize = 256;
const RAYS_ABOVE: usize = 14;
const RAYS_BELOW: usize = 5;
const AZIMUTHS: usize = 6;
const STEPS: usize = 20;

/// Suns are even in `up / (|up| + SPREAD)`, from 30° below the horizon to overhead.
const SPREAD: f32 = 0.25;
const FIRST: f32 = -0.5 / (0.5 + SPREAD);
const LAST: f32 = 1.0 / (1.0 + SPREAD);

/// The radiance that arrives at one shell from all round, after one or more scatterings.
pub(super) struct Multiple([Vec3A; FINE_SUNS]);

impl Multiple {
    /// One for each shell.
    pub async fn for_shells(air: &Air, sunlight: &[Sunlight]) -> Vec<Self> {
        let height = |row: usize| shell_height(air, row as f32 / (HEIGHTS - 1) as f32);
        let mut logarithms = Vec::with_capacity(HEIGHTS);
        for row in 0..HEIGHTS {
            logarithms.push(gather(air, sunlight, height(row)).map(|it| (it + 1e-20).ln()));
            pause().await;
        }
        let shell = |shell: usize| {
            let place = (shell as f32 + 0.5) / SHELLS as f32 * (HEIGHTS - 1) as f32;
            let [below, above] = [0, 1].map(|next| &logarithms[place as usize + next]);
            Self(std::array::from_fn(|fine| {
                let sun = fine as f32 * (SUNS - 1) as f32 / (FINE_SUNS - 1) as f32;
                read(below, sun).lerp(read(above, sun), place.fract()).exp()
            }))
        };
        (0..SHELLS).map(shell).collect()
    }

    #[inline]
    pub fn toward(&self, up: f32) -> Vec3A {
        read(&self.0, (up / (up.abs() + SPREAD) - FIRST).max(0.0) * ((FINE_SUNS - 1) as f32 / (LAST - FIRST)))
    }
}

/// Ψms at one height, for each sun.
fn gather(air: &Air, sunlight: &[Sunlight], height_km: f32) -> [Vec3A; SUNS] {
    let suns: [(f32, f32); SUNS] = std::array::from_fn(|sun| {
        let t = FIRST + (LAST - FIRST) * sun as f32 / (SUNS - 1) as f32;
        let up = (SPREAD * t / (1.0 - t.abs())).min(1.0);
        (up, (1.0 - up * up).sqrt())
    });
    let azimuths: [f32; AZIMUTHS] =
        std::array::from_fn(|index| (PI * (index as f32 + 0.5) / AZIMUTHS as f32).portable_cos());

    let mut second_order = [Vec3A::ZERO; SUNS];
    let mut add = |weight: Vec3A, (height, [level, vertical]): (f32, [f32; 2]), on_ground: bool| {
        let place = (shell_share(air, height) * SHELLS as f32 - 0.5).clamp(0.0, SHELLS as f32 - 1.001);
        let (below, above, between) = (&sunlight[place as usize], &sunlight[place as usize + 1], place.fract());
        for (sum, &(sun_up, sun_level)) in second_order.iter_mut().zip(&suns) {
            // With the sun well up, the light hardly differs from one azimuth to the next.
            let azimuths: &[f32] = if sun_up > 0.25 { &[0.707, -0.707] } else { &azimuths };
            let lit = |azimuth: &f32| {
                let up = sun_up * vertical + sun_level * azimuth * level;
                if on_ground {
                    below.toward(up) * up.max(0.0)
                } else {
                    below.toward(up).lerp(above.toward(up), between)
                }
            };
            *sum += azimuths.iter().map(lit).sum::<Vec3A>() * weight / azimuths.len() as f32;
        }
    };

    let mut returned = Vec3A::ZERO;
    for (up, share, hits_ground) in directions(air.horizon(height_km)) {
        let ray = Ray::new(air, height_km, up);
        let length = if hits_ground { ray.distance_to_ground() } else { ray.distance_up_to(air.depth_km) };
        // Steps are shortest where the air is densest.
        let along = |step: f32| match step / STEPS as f32 {
            s if hits_ground => length * s * (2.0 - s),
            s if up > 0.0 => length * s * s,
            s => length * s * (0.5 + 0.5 * s),
        };
        let mut transmittance = Vec3A::splat(share);
        for step in (0..STEPS).map(|step| step as f32).filter(|_| length > 0.0) {
            let point = ray.point(along(step + 0.5));
            let medium = air.at(point.0);
            let scattered = integrate_step(&medium, along(step + 1.0) - along(step), &mut transmittance)
                * (medium.rayleigh + medium.mie);
            returned += scattered;
            add(scattered / (4.0 * PI), point, false);
        }
        if hits_ground {
            add(transmittance * air.ground_albedo / PI, ray.point(length), true);
        }
    }
    // Each further order returns the same share of the one before, so they sum as a geometric series.
    second_order.map(|light| light / (1.0 - returned).max(Vec3A::splat(0.01)))
}

/// Cosines from straight up that crowd toward the bright horizon, each with its share of the sphere
/// and whether it meets the ground.
fn directions(horizon: f32) -> impl Iterator<Item = (f32, f32, bool)> {
    [(RAYS_ABOVE, 1.0 - horizon), (RAYS_BELOW, -1.0 - horizon)].into_iter().flat_map(move |(count, span)| {
        (0..count).map(move |index| {
            let s = (index as f32 + 0.5) / count as f32;
            (horizon + span * s * s, span.abs() * s / count as f32, span < 0.0)
        })
    })
}
