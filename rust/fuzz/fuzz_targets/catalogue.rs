//! Reads any bytes as a star catalogue, and makes its textures.

#![no_main]

use sky_core::{stars, textures};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(stars) = stars::read_catalogue("s", bytes) {
        assert!(
            stars.iter().all(|star| star.direction.is_normalized() && (star.magnitude + star.color_index).is_finite())
        );
        textures::star_cells(&stars);
        textures::star_list(&stars);
    }
});
