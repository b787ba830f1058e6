//! Reads any bytes as a star catalogue, and makes its textures.

#![no_main]

use sky_core::base::gradual::complete;
use sky_core::gpu::textures;
use sky_core::load::star_catalogue;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(stars) = star_catalogue::read_catalogue("s", bytes) {
        assert!(
            stars.iter().all(|star| star.direction.is_normalized() && (star.magnitude + star.color_index).is_finite())
        );
        complete(textures::star_cells(&stars));
        textures::star_list(&stars);
    }
});
