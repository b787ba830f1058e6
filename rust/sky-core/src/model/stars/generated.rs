//! An invented sky with the real one's counts of bright and faint stars.

use std::f32::consts::TAU;

use glam::Vec3;

use super::Star;
use crate::base::portable::Portable;

/// How many real stars are at or brighter than each magnitude.
const COUNTS: [(f32, f32); 6] = [(-1.4, 1.0), (1.0, 15.0), (3.0, 174.0), (4.0, 518.0), (6.0, 5080.0), (6.5, 9100.0)];

/// Brightest first.
pub fn generate() -> Vec<Star> {
    let mut random = fastrand::Rng::with_seed(0x57a2);
    let star = |rank: u32| {
        // Stars crowd toward the plane of the galaxy.
        let spread = random.f32() * 2.0 - 1.0;
        let height = if random.f32() < 0.4 { spread * random.f32() * 0.45 } else { spread };
        let (sin, cos) = (random.f32() * TAU).portable_sin_cos();
        let level = (1.0 - height * height).sqrt();
        // Those that the eye sees are mostly hot white stars or orange giants.
        let scatter = random.f32() + random.f32() - 1.0;
        let color_index = if random.f32() < 0.58 { 0.15 + scatter * 0.45 } else { 1.15 + scatter * 0.55 };
        Star { direction: Vec3::new(cos * level, sin * level, height), magnitude: magnitude(rank as f32), color_index }
    };
    (1..=COUNTS[COUNTS.len() - 1].1 as u32).map(star).collect()
}

/// Between the known counts, the count grows by a fixed ratio with each magnitude.
fn magnitude(rank: f32) -> f32 {
    let index = COUNTS.iter().position(|&(_, count)| rank <= count).unwrap_or_default().max(1);
    let ((bright, fewer), (faint, more)) = (COUNTS[index - 1], COUNTS[index]);
    faint - (faint - bright) * (more / rank).portable_ln() / (more / fewer).portable_ln()
}
