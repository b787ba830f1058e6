use sky_core::Nanos;
use sky_core::shared::timekeeper::{FrameTimer, Timekeeper};

use crate::fixture::*;

#[test]
fn alone_it_follows_the_games_frames_and_shared_it_follows_the_monotonic_clock_with_no_leap() {
    let (sky, mut time) = (Sky::caravan(), Timekeeper::default());
    let state = sky.authority.state();
    time.advance(state, false, seconds(2.0), || panic!("the clock is not read"));
    time.advance(state, true, seconds(50.0), || seconds(9000.0));
    assert_eq!(time.now(), seconds(2.0));
    time.advance(state, true, Nanos::ZERO, || seconds(9003.0));
    time.advance(state, false, seconds(1.0), || panic!("the clock is not read"));
    time.advance(state, true, Nanos::ZERO, || seconds(9999.0));
    assert_eq!(time.now(), seconds(6.0));
}

#[test]
fn an_anchored_world_is_on_real_time_with_no_peer_until_it_is_detached() {
    let mut sky = Sky::new(&patched("caravan", r#""clock": { "unixAnchor": 1798761600 }"#));
    assert!(Timekeeper::is_on_real_time(sky.authority.state(), false));
    sky.gm("cycle pause");
    assert!(!Timekeeper::is_on_real_time(sky.authority.state(), false));
}

#[test]
fn a_frame_counts_what_ran_at_its_speed_and_a_stall_is_shown_whole() {
    let (mut sky, mut time) = (Sky::caravan(), Timekeeper::default());
    sky.gm("cycle 3");
    let mut frame = |is_shared, game_delta, monotonic| {
        let passed = time.advance(sky.authority.state(), is_shared, seconds(game_delta), || seconds(monotonic));
        (time.end_frame(passed, 0.25), time.simulated_last_frame().seconds())
    };
    assert_eq!(frame(false, 5.0, 0.0), (0.25, 15.0));
    frame(true, 0.0, 100.0);
    assert_eq!(frame(true, 0.0, 100.5), (0.25, 1.5));
    assert_eq!(frame(true, 0.0, 160.5), (60.0, 180.0));
}

#[test]
fn a_frame_is_measured_in_real_seconds_whatever_the_time_scale_or_the_frame_rate() {
    let mut timer = FrameTimer::default();
    timer.real_seconds(0.0, 2.0, seconds(10.0));
    assert_eq!(timer.real_seconds(0.125, 2.0, seconds(11.0)), 0.0625, "a recording's fixed step");
    assert_eq!(timer.real_seconds(0.125, 0.01, seconds(11.25)), 0.25, "a hit-stop that starts in mid-frame");
    assert_eq!(timer.real_seconds(0.0, 0.0, seconds(11.5)), 0.25);
    assert_eq!(timer.real_seconds(0.0, 0.0, seconds(11.625)), 0.125, "a time scale of 0");
    timer.real_seconds(0.0, 1.0, seconds(12.0));
    assert_eq!(timer.real_seconds(8.0 / 60.0, 1.0, seconds(12.5)), 0.5, "two frames a second");
}
