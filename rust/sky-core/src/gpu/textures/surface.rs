//! The tiling noise that `weather.gdshaderinc` shapes puddles, snow and cloud shadows with.

use fastrand::Rng;

use super::Texture;
use super::field::Field;

const SIZE: usize = 256;

/// R is broad and rough, G and B are its slope, and A is smooth. R and A are spread evenly about 0.5.
pub async fn surface_noise() -> Texture {
    let random = &mut Rng::with_seed(0x5afe);
    let rough = Field::new(SIZE, SIZE).noise(random, [6, 6], 5, 1.0, 0.55).await.normalised(0.16);
    let smooth = Field::new(SIZE, SIZE).noise(random, [8, 8], 3, 1.0, 0.45).await.normalised(0.16);
    Texture::rgba8(SIZE, SIZE, |x, y| {
        let [across, down] = rough.slope(x, y, 1).map(|slope| 0.5 + slope * 8.0);
        [rough.at(x, y), across, down, smooth.at(x, y)]
    })
    .await
}
