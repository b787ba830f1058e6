//! Loads any text as a save. The checksum is put right, as an editor of saves would.

#![no_main]

use sky_core::{Authority, Nanos};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut sky = Authority::new(sky_fuzz::earth(), Nanos::ZERO);
    let before = sky.state().clone();
    let mut json: serde_json::Value = serde_json::from_str(text).unwrap_or_default();
    let mut text = text.to_owned();
    if json.get("state").is_some() {
        json["checksum"] =
            format!("{:016x}", siphasher::sip::SipHasher24::new().hash(json["state"].to_string().as_bytes())).into();
        text = json.to_string();
    }
    match sky.load(Nanos::ZERO, &text) {
        Ok(_) => sky_fuzz::exercise(&sky),
        Err(_) => assert!(*sky.state() == before, "a refused save changed the sky"),
    }
});
