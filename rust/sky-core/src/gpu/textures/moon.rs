//! The face of a moon.

use fastrand::Rng;

use super::Texture;
use super::field::Field;
use crate::base::curve::smoothstep;

const SIZE: usize = 256;

/// Roughly where the Moon's dark plains lie with north up: right, down and radius, in disc radii.
const SEAS: [[f32; 3]; 12] = [
    [-0.25, -0.55, 0.30],
    [0.26, -0.45, 0.20],
    [0.50, -0.15, 0.23],
    [0.82, -0.30, 0.14],
    [0.76, 0.14, 0.17],
    [0.55, 0.27, 0.11],
    [-0.70, -0.30, 0.32],
    [-0.62, 0.04, 0.26],
    [-0.26, 0.32, 0.20],
    [-0.58, 0.41, 0.13],
    [0.04, -0.22, 0.12],
    [-0.28, -0.05, 0.16],
];

/// The disc fills the square. R and G are the ground's slope and B is albedo, so a flat normal map is a plain moon.
pub async fn moon_surface() -> Texture {
    let random = &mut Rng::with_seed(0x1034);
    let half = SIZE as f32 / 2.0;
    let mut seas = Field::new(SIZE, SIZE).noise(random, [10, 10], 4, 0.55, 0.62).await;
    for [x, y, radius] in SEAS {
        seas.stamp([(x + 1.0) * half, (y + 1.0) * half], radius * half * 1.3, |sea, squared| {
            *sea += (1.0 - squared).max(0.0)
        });
    }

    let mut ground = Field::new(SIZE, SIZE).noise(random, [16, 16], 4, 1.2, 0.55).await;
    let mut fresh = Field::new(SIZE, SIZE).noise(random, [14, 14], 5, 0.13, 0.8).await;
    for _ in 0..420 {
        let centre = [random.f32(), random.f32()].map(|share| share * SIZE as f32);
        let radius = 2.0 + 11.0 * random.f32().powi(6);
        // The plains are younger than the highlands, so they have fewer craters.
        if seas.at(centre[0] as usize, centre[1] as usize) < 0.4 || random.f32() < 0.2 {
            let rim = |squared: f32| smoothstep(1.0, 0.45, squared) - 1.8 * smoothstep(0.45, 0.1, squared);
            ground.stamp(centre, radius * 1.5, |height, squared| *height += rim(squared) * radius * 0.13);
            let splash = random.f32().powi(5) * 0.3;
            fresh.stamp(centre, radius * 2.5, |bright, squared| *bright += splash * (1.0 - squared).max(0.0).powi(4));
        }
    }
    Texture::rgba8(SIZE, SIZE, |x, y| {
        let [across, down] = ground.slope(x, y, 1).map(|slope| 0.5 + slope * 0.6);
        let albedo = 0.8 - 0.42 * smoothstep(0.15, 0.7, seas.at(x, y));
        [across, down, albedo * (1.0 + fresh.at(x, y) * 1.3), 1.0]
    })
    .await
}
