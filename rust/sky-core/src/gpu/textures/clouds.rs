//! The two tiling textures that `clouds.gdshaderinc` builds its clouds from.

use fastrand::Rng;

use super::Texture;
use super::field::Field;

const SIZE: usize = 512;

/// The layer from above. R is a field in which cumulus forms where it is high, G and B are its slope, and A is cirrus.
pub async fn cloud_shapes() -> Texture {
    let random = &mut Rng::with_seed(0xc10d);
    let square = || Field::new(SIZE, SIZE);
    let cumulus = square().noise(random, [5, 5], 3, 0.5, 0.9).await;
    let cumulus = cumulus.lumps(random, [(9, 1.0), (22, 0.36), (50, 0.12)]).await;
    let cumulus = cumulus.normalised(0.15);

    // Fibres along the wind, bent by larger eddies and gathered into patches.
    let fibres = square().noise(random, [4, 16], 5, 1.0, 0.82).await.normalised(0.2);
    let eddies = square().noise(random, [4, 4], 5, 60.0, 0.46).await;
    let patches = square().noise(random, [3, 4], 7, 1.0, 0.68).await.normalised(0.2);
    Texture::rgba8(SIZE, SIZE, |x, y| {
        let [across, down] = cumulus.slope(x, y, 2).map(|slope| 0.5 + slope * 16.0);
        let cirrus = 0.45 * fibres.between_rows(x, y as f32 + eddies.at(x, y)) + 0.55 * patches.at(x, y);
        [cumulus.at(x, y), across, down, cirrus]
    })
    .await
}

/// The lumps on a cloud's surface. R is its height, G and B are its slope, and A is a ragged noise.
pub async fn cloud_billows() -> Texture {
    let random = &mut Rng::with_seed(0xb111);
    let billows = Field::new(SIZE, SIZE).lumps(random, [(12, 1.0), (26, 0.52), (58, 0.25)]).await;
    let billows = billows.noise(random, [64, 64], 3, 0.22, 0.62).await.normalised(0.16);
    let ragged = Field::new(SIZE, SIZE).noise(random, [12, 12], 5, 1.0, 0.66).await.normalised(0.16);
    Texture::rgba8(SIZE, SIZE, |x, y| {
        let [across, down] = billows.slope(x, y, 3).map(|slope| 0.5 + slope * 9.0);
        [billows.at(x, y), across, down, ragged.at(x, y)]
    })
    .await
}
