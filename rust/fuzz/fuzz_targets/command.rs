//! Types any text into an authority, a line at a time.

#![no_main]

use sky_core::{Authority, Nanos};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut authority = Authority::new(sky_fuzz::earth(), Nanos::ZERO);
    for (second, line) in (0..).zip(text.lines()) {
        let before = authority.state().clone();
        let answer = line.parse().and_then(|command| authority.execute(Nanos::from_millis(second * 1000), &command));
        assert!(answer.is_ok() || *authority.state() == before, "a refused command changed the sky");
    }
    sky_fuzz::exercise(&authority);
});
