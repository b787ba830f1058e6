//! The sky's textures, generated in a few milliseconds each, so that the addon ships no image.
//!
//! They are made in steps: see [`crate::base::gradual`].

mod clouds;
mod field;
mod milky_way;
mod moon;
mod star_map;
mod surface;

pub use clouds::{cloud_billows, cloud_shapes};
pub(super) use milky_way::MILKY_WAY_REACH;
pub use milky_way::milky_way;
pub use moon::moon_surface;
pub(super) use star_map::{STAR_CELLS, STAR_REACH_RAD, STEPS_IN_A_MAGNITUDE};
pub use star_map::{star_cells, star_list};
pub use surface::surface_noise;

use glam::Vec4;

use crate::base::gradual::pause;
use crate::model::atmosphere::SkyTable;

/// The channels of a texel, and how each is stored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    /// Two bytes.
    Rg8,
    /// Four bytes.
    Rgba8,
    /// Four 16-bit floats.
    RgbaHalf,
    /// Four 32-bit floats, which shaders read with `floats_at`.
    RgbaFloat,
}

/// Rows from the top, in little-endian bytes.
#[derive(Clone, Debug)]
pub struct Texture {
    /// In texels.
    pub width: usize,
    /// In texels.
    pub height: usize,
    /// How to read `bytes`.
    pub format: Format,
    /// Every texel, with no padding and no mipmaps.
    pub bytes: Vec<u8>,
}

impl Texture {
    /// `texel` gives each place's channels, from 0 to 1.
    async fn rgba8(width: usize, height: usize, texel: impl Fn(usize, usize) -> [f32; 4]) -> Self {
        let mut bytes = Vec::with_capacity(width * height * 4);
        for y in 0..height {
            bytes.extend((0..width).flat_map(|x| texel(x, y).map(|channel| (channel * 255.0 + 0.5) as u8)));
            pause().await;
        }
        Self { width, height, format: Format::Rgba8, bytes }
    }
}

/// The layers of the atmosphere's 3D texture.
pub fn atmosphere_slices(table: &SkyTable) -> impl Iterator<Item = Texture> {
    let [width, height, _] = SkyTable::SIZE;
    table.texels().chunks(width * height).map(move |slice| {
        let mut bytes = vec![0; slice.len() * 8];
        for (texel, bytes) in slice.iter().zip(bytes.as_chunks_mut::<8>().0) {
            let halves = texel.clamp(Vec4::splat(-6e4), Vec4::splat(6e4)).to_array().map(half::f16::from_f32);
            bytes.copy_from_slice(halves.map(half::f16::to_le_bytes).as_flattened());
        }
        Texture { width, height, format: Format::RgbaHalf, bytes }
    })
}
