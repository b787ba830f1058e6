//! Stars as two look-ups, which keeps them points at any resolution: a direction's cell names the
//! nearest star, and a list holds that star's exact place.

use glam::{Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};

use super::{Format, Texture};
use crate::base::gradual::pause;
use crate::model::stars::Star;

/// Along each side of the map.
pub(crate) const STAR_CELLS: usize = 512;
/// A cell's two bytes are then the column and the row of its star.
const LIST_WIDTH: usize = 256;
/// How far from a star it may be drawn.
pub(crate) const STAR_REACH_RAD: f32 = 0.006;
pub(crate) const STEPS_IN_A_MAGNITUDE: f32 = 100.0;
const STARS_IN_A_STEP: u16 = 1000;

/// The sphere unfolded from an octahedron onto a square.
fn cell(direction: Vec3) -> usize {
    let on_octahedron = direction / direction.abs().element_sum();
    let mut place = on_octahedron.xy();
    if direction.z < 0.0 {
        place = (1.0 - place.yx().abs()) * place.signum();
    }
    let cell = ((place * 0.5 + 0.5) * STAR_CELLS as f32).min(Vec2::splat(STAR_CELLS as f32 - 1.0));
    cell.y as usize * STAR_CELLS + cell.x as usize
}

/// Each cell holds a place in [`star_list`], as R + 256 G. `stars` must be brightest first.
pub async fn star_cells(stars: &[Star]) -> Texture {
    let mut nearest = vec![(u8::MAX, 0_u16); STAR_CELLS * STAR_CELLS];
    for (star, number) in stars.iter().zip(1..=u16::MAX) {
        let (across, down) = star.direction.any_orthonormal_pair();
        for (x, y) in (-2_i8..=2).flat_map(|x| (-2_i8..=2).map(move |y| (x, y))) {
            let offset = (across * f32::from(x) + down * f32::from(y)) * (STAR_REACH_RAD / 2.0);
            // A bright star keeps all its cells, since a bite out of it would show.
            let distance = if star.magnitude < 3.0 { 0 } else { (x * x + y * y) as u8 };
            let held = &mut nearest[cell(star.direction + offset)];
            if distance < held.0 {
                *held = (distance, number);
            }
        }
        if number.is_multiple_of(STARS_IN_A_STEP) {
            pause().await;
        }
    }
    let bytes = nearest.into_iter().flat_map(|(_, number)| number.to_le_bytes()).collect();
    Texture { width: STAR_CELLS, height: STAR_CELLS, format: Format::Rg8, bytes }
}

/// Entry 0 is no star. The others hold a direction, then the magnitude in hundredths plus the colour as a fraction.
pub fn star_list(stars: &[Star]) -> Texture {
    let entry = |star: &Star| {
        let warmth = ((star.color_index + 0.3) / 2.0).clamp(0.0, 0.99);
        star.direction.extend((star.magnitude * STEPS_IN_A_MAGNITUDE).round() + warmth).to_array()
    };
    let entries = [[0.0; 4]].into_iter().chain(stars.iter().map(entry));
    let mut bytes: Vec<u8> = entries.flatten().flat_map(f32::to_le_bytes).collect();
    let height = (stars.len() + 1).div_ceil(LIST_WIDTH);
    bytes.resize(height * LIST_WIDTH * 16, 0);
    Texture { width: LIST_WIDTH, height, format: Format::RgbaFloat, bytes }
}
