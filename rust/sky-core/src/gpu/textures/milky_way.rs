//! The band of the galaxy.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Vec3, vec3};

use super::Texture;
use super::field::Field;

const WIDTH: usize = 1024;
const HEIGHT: usize = 128;
/// The sine of the galactic latitude at the top and the bottom.
pub(crate) const MILKY_WAY_REACH: f32 = 0.42;

/// Galactic longitude across, with the centre in the middle. It holds the square root of the light.
pub async fn milky_way() -> Texture {
    let random = &mut Rng::with_seed(0x6a1a);
    let strip = || Field::new(WIDTH, HEIGHT);
    let star_clouds = strip().noise(random, [20, 4], 6, 1.0, 0.72).await.normalised(0.2);
    let dust = strip().noise(random, [24, 5], 5, 1.0, 0.7).await.normalised(0.2);
    let wander = strip().noise(random, [14, 2], 4, 0.07, 0.6).await;
    let bell = |x: f32| 1.0 / (1.0 + x * x * (1.0 + 0.5 * x * x));
    Texture::rgba8(WIDTH, HEIGHT, |x, y| {
        let longitude = (x as f32 / WIDTH as f32 - 0.5) * TAU;
        let across = (y as f32 + 0.5) / HEIGHT as f32 * 2.0 - 1.0;
        let latitude = across * MILKY_WAY_REACH;
        let inner = bell(longitude / 1.4);
        let bulge = bell(longitude / 0.33) * bell(latitude / 0.15);
        let disc = (0.2 + 0.36 * inner) * (bell(latitude / 0.1) + 0.25 * bell(latitude / 0.26));
        let lane = bell((latitude + wander.at(x, y)) / 0.075) * (0.3 + 0.7 * inner);
        let dimming = (dust.at(x, y) + lane * 0.62 - 0.62).max(0.0) * 5.5;

        let glow = (vec3(0.66, 0.76, 1.0) * disc + vec3(1.0, 0.76, 0.5) * bulge * 0.62)
            * (0.3 + 1.15 * star_clouds.at(x, y).max(0.0));
        // Dust dims blue the most.
        let reddened = glow / (1.0 + vec3(0.8, 1.0, 1.2) * dimming * (1.0 + dimming));
        (reddened * (1.0 - across * across).powi(2)).clamp(Vec3::ZERO, Vec3::ONE).sqrt().extend(1.0).to_array()
    })
    .await
}
