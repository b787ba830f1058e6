//! The form of a lightning bolt: a crooked channel from the cloud to the ground, and its forks.

use fastrand::Rng;
use glam::{Vec3, vec3};

const CHANNEL_POINTS: usize = 97;

/// A line that is drawn as one ribbon.
#[derive(Clone, Debug, PartialEq)]
pub struct Limb {
    /// Each with its brightness from 0 to 1. The foot of the bolt is the origin, and its top is 1 up.
    pub points: Vec<(Vec3, f32)>,
}

/// How tall a bolt is drawn, in metres, from this far off. A near one is shorter, so that its forks show.
pub fn height(metres_away: f32) -> f32 {
    (metres_away * 0.55).clamp(60.0, 900.0)
}

/// The main channel comes first.
pub fn limbs(shape: u32) -> Vec<Limb> {
    let random = &mut Rng::with_seed(u64::from(shape).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let top = Vec3::Y + jitter(random).with_y(0.0) * 0.25;
    let mut limbs = vec![crooked(random, [top, Vec3::ZERO], CHANNEL_POINTS, [1.0, 1.0])];
    for fork in 0..18 {
        // The first forks leave the channel, and the rest leave those.
        let parent = &limbs[if fork < 7 { 0 } else { random.usize(1..8) }].points;
        let (from, brightness) = parent[random.usize(parent.len() / 6..parent.len() * 2 / 3)];
        let length = from.y * brightness.sqrt() * (0.3 + 0.45 * random.f32());
        let to = from + (jitter(random).with_y(0.0).normalize_or(Vec3::X) * 0.75 - Vec3::Y * 0.8) * length;
        limbs.push(crooked(random, [from, to], 25, [brightness * 0.55, 0.06]));
    }
    limbs
}

fn jitter(random: &mut Rng) -> Vec3 {
    vec3(random.f32(), random.f32(), random.f32()) * 2.0 - 1.0
}

/// Halves the line again and again, and pushes each middle aside.
fn crooked(random: &mut Rng, [from, to]: [Vec3; 2], count: usize, [first, last]: [f32; 2]) -> Limb {
    fn split(random: &mut Rng, points: &mut [(Vec3, f32)]) {
        if let [(from, first), _, .., (to, last)] = *points {
            let middle = points.len() / 2;
            let t = middle as f32 / (points.len() - 1) as f32;
            let aside = jitter(random) * vec3(1.0, 0.4, 1.0) * 0.085 * from.distance(to).powf(0.72);
            points[middle] = (from.lerp(to, t) + aside, first + (last - first) * t);
            split(random, &mut points[..=middle]);
            split(random, &mut points[middle..]);
        }
    }
    let mut points = vec![(from, first); count];
    points[count - 1] = (to, last);
    split(random, &mut points);
    Limb { points }
}
