//! Loads any bytes as a climate, for a world and for an area, and runs it.

#![no_main]

use std::sync::Arc;

use sky_core::load::ClimateSource;
use sky_core::{Authority, Nanos, World};
use sky_worlds::SHIPPED;

const WORLD: &[u8] = br#"{
    "phases": [{ "id": "day", "share": 1 }], "look": { "phases": { "day": {} }, "clouds": {} }, "areas": { "yard": {} },
    "weather": [{ "id": "clear" }, { "id": "rain" }, { "id": "snow" }, { "id": "fog" }, { "id": "wind" }, { "id": "thunder" }, { "id": "overcast" }]
}"#;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let area = if bytes.len().is_multiple_of(2) { "" } else { "yard" };
    match World::load_with_climates("w", WORLD, SHIPPED, &[ClimateSource { area, file_name: "c", bytes }]) {
        Ok(world) => sky_fuzz::exercise(&Authority::new(Arc::new(world), Nanos::ZERO)),
        Err(problems) => assert!(!problems.is_empty(), "a refusal names its cause"),
    }
});
