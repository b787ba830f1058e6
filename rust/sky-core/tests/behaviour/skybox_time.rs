use sky_core::TimeOfDay;
use sky_core::view::skybox_time::{SkyboxTime, Transition};

fn hour(hours: f64) -> TimeOfDay {
    TimeOfDay::from_hours(hours).unwrap()
}

/// The signed hours that each frame moves.
fn play(transition: &mut Transition, beneath: TimeOfDay, frames: usize) -> Vec<f64> {
    let step = |_| {
        let before = transition.shown(beneath).hours();
        transition.advance(1.0 / 60.0);
        (transition.shown(beneath).hours() - before + 36.0) % 24.0 - 12.0
    };
    (0..frames).map(step).collect()
}

#[test]
fn from_23_to_1_is_two_hours_forward_or_22_back_and_removal_returns_to_the_clock() {
    for (mode, there, back) in [(0, 2.0, 22.0), (1, -22.0, -2.0)] {
        let mut transition = Transition::default();
        transition.aim(SkyboxTime::new(3600, mode).ok(), hour(23.0));
        let steps = play(&mut transition, hour(23.0), 130);
        assert!((steps.iter().sum::<f64>() - there).abs() < 1e-6 && steps.iter().all(|step| step * there >= 0.0));
        assert!(
            steps[0].abs() < steps[60].abs() / 20.0 && steps[113].abs() < steps[60].abs() / 4.0,
            "it eases in and out"
        );
        assert_eq!(transition.shown(hour(23.0)), hour(1.0));

        transition.aim(None, hour(23.0));
        assert!((play(&mut transition, hour(23.0), 130).iter().sum::<f64>() - back).abs() < 1e-6);
        assert!(!transition.is_active() && transition.shown(hour(23.5)) == hour(23.5));
    }
}

#[test]
fn a_new_target_midway_is_taken_up_without_a_jolt() {
    let mut transition = Transition::default();
    transition.aim(SkyboxTime::new(12 * 3600, 0).ok(), hour(6.0));
    let first = play(&mut transition, hour(6.0), 50);
    transition.aim(SkyboxTime::new(18 * 3600, 0).ok(), hour(6.0));
    let second = play(&mut transition, hour(6.0), 130);
    assert!((second[0] / first[49] - 1.0).abs() < 0.1);
    assert!((first.iter().chain(&second).sum::<f64>() - 12.0).abs() < 1e-6);
}

#[test]
fn a_time_that_is_keyed_every_frame_is_followed_steadily() {
    let mut transition = Transition::default();
    let keyed = |frame: i64| {
        transition.aim(SkyboxTime::new(5 * 3600 + frame * 6, 0).ok(), hour(5.0));
        play(&mut transition, hour(5.0), 1)[0] * 3600.0
    };
    let steps: Vec<f64> = (0..1200).map(keyed).collect();
    // It runs about a third faster than the keys while it makes up for its gentle start.
    assert!(
        steps.iter().all(|&step| (0.0..8.5).contains(&step))
            && steps[300..].iter().all(|step| (step - 6.0).abs() < 0.3)
    );
    assert!(7200.0 - steps.iter().sum::<f64>() < 60.0 * 6.0, "it trails by under a second");
}

/// The bytes are written by hand from the message's definition.
#[test]
fn it_reads_and_writes_pb_skybox_time() {
    let (noon, backward) = ([0x08, 0xc0, 0xd1, 0x02], [0x10, 0x01]);
    assert_eq!(SkyboxTime::default().at(12, 0).unwrap().to_protobuf(), noon);
    assert_eq!(SkyboxTime::new(43_200, 1).unwrap().to_protobuf(), [&noon[..], &backward].concat());
    assert_eq!(SkyboxTime::from_protobuf(&[&backward[..], &[0x18, 0x05], &noon].concat()), SkyboxTime::new(43_200, 1));
    assert_eq!(SkyboxTime::from_protobuf(&[]), SkyboxTime::new(0, 0));
    assert!(SkyboxTime::from_protobuf(&noon[..3]).unwrap_err().starts_with("not a PBSkyboxTime"));
    assert!(SkyboxTime::from_protobuf(&[0x08, 0x81, 0xa3, 0x05]).unwrap_err().contains("86401 is out of range"));
    assert!(SkyboxTime::from_protobuf(&[0x10, 0x02]).unwrap_err().starts_with("transition_mode"));
}
