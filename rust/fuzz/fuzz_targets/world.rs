//! Loads any bytes as a world, edits it, and runs it.

#![no_main]

use std::sync::Arc;

use sky_core::load::document::Document;
use sky_core::{Authority, Nanos, World};
use sky_worlds::SHIPPED;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Holding it keeps the table of its air, which most inputs share.
    sky_fuzz::earth();
    if let Ok(mut document) = Document::open("w", bytes.to_vec(), SHIPPED) {
        document.set(&["look".into(), "ambientFloor".into()], 0.5.into(), &Default::default());
    }
    match World::load("w", bytes, SHIPPED) {
        Ok(world) => sky_fuzz::exercise(&Authority::new(Arc::new(world), Nanos::ZERO)),
        Err(problems) => assert!(!problems.is_empty(), "a refusal names its cause"),
    }
});
