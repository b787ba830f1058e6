//! The red flash threshold of WCAG 2.2, worked out from its definition.

use glam::Vec3;
use palette::convert::FromColorUnclamped;
use palette::{LinSrgb, Xyz};
use sky_core::base::color::{Rgb, luminance};
use sky_core::view::frame::Frame;
use sky_core::view::presenter::View;
use sky_core::{Command, Nanos};

use crate::fixture::*;

/// Saturated reds, each with another colour of the same luminance.
const PAIRS: [[&str; 2]; 5] = [
    ["#ff0000", "#7f7f7f"],
    ["#ff0000", "#009400"],
    ["#ff0000", "#6969ff"],
    ["#800000", "#3d3d3d"],
    // Only just saturated, and only just far enough apart.
    ["#ff8700", "#89a3ff"],
];

/// Two phases that differ only in the colour of `part`.
fn two_phases(part: &str, colors: [&str; 2]) -> Sky {
    let [red, other] = colors.map(|color| {
        let parts = ["color", "ambient", "sky", "fog"]
            .map(|name| format!(r#""{name}": "{}""#, if name == part { color } else { "#000000" }));
        let rest = r#""key": "sun", "elevation": 90, "azimuth": 0, "intensity": 1, "fogDensity": 0.01"#;
        format!("{{ {rest}, {} }}", parts.join(", "))
    });
    Sky::new(&format!(
        r#"{{ "phases": [{{ "id": "red", "share": 0.5 }}, {{ "id": "other", "share": 0.5 }}],
            "clock": {{ "phaseBlendSeconds": 0 }},
            "look": {{ "ambientFloor": 0, "phases": {{ "red": {red}, "other": {other} }} }} }}"#
    ))
}

/// The sky, the fog and the ground.
fn on_screen(sky: &Sky, frame: &Frame) -> [Rgb; 3] {
    let ground = frame.ambient + frame.key.color * frame.key.energy * frame.key.direction.y.max(0.0);
    [frame.sky.cloudless(&sky.world().rules.planet, Vec3::Y), frame.fog.color, ground]
}

fn is_saturated_red(color: Rgb) -> bool {
    color.x / color.element_sum() >= 0.8
}

/// In the CIE 1976 UCS diagram.
fn chromaticity(color: Rgb) -> glam::Vec2 {
    let Xyz { x, y, z, .. } = Xyz::from_color_unclamped(LinSrgb::new(color.x, color.y, color.z));
    glam::vec2(4.0 * x, 9.0 * y) / (x + 15.0 * y + 3.0 * z)
}

/// The most pairs of opposing transitions to or from a saturated red in any second at 60 frames a second.
fn red_flashes(frames: &[[Rgb; 3]]) -> usize {
    let in_window = |window: &[[Rgb; 3]], part: usize| {
        let (mut start, mut last_was_to_red, mut transitions) = (0, None, 0);
        for end in 1..window.len() {
            let to = window[end][part];
            let is_transition = |from: Rgb| {
                is_saturated_red(from) != is_saturated_red(to) && chromaticity(from).distance(chromaticity(to)) > 0.2
            };
            let is_opposing = last_was_to_red != Some(is_saturated_red(to));
            if is_opposing && window[start..end].iter().any(|from| is_transition(from[part])) {
                (start, last_was_to_red, transitions) = (end, Some(is_saturated_red(to)), transitions + 1);
            }
        }
        transitions / 2
    };
    frames.windows(61).step_by(3).flat_map(|window| (0..3).map(move |part| in_window(window, part))).max().unwrap()
}

/// Three seconds as they would be with no limit, and as they are shown.
fn play(sky: &mut Sky, reduce_flashing: bool, each_frame: impl Fn(&mut Sky, usize)) -> [Vec<[Rgb; 3]>; 2] {
    let (mut presenter, view) = (sky.presenter(""), View { reduce_flashing, ..View::default() });
    let frames = (0..180).map(|frame| {
        sky.wait(1.0 / 60.0);
        each_frame(sky, frame);
        presenter.update(sky.world(), &sky.conditions(), None, &view, 1.0 / 60.0);
        (on_screen(sky, &sky.frame("")), on_screen(sky, presenter.frame()))
    });
    <(Vec<_>, Vec<_>)>::into(frames.unzip())
}

fn jump_every(frames: usize) -> impl Fn(&mut Sky, usize) {
    move |sky, frame| _ = sky.gm(["time red", "time other"][frame / frames % 2])
}

#[test]
fn saturated_red_flashes_at_most_three_times_a_second_though_the_luminance_is_steady() {
    for (part, colors) in ["color", "ambient", "sky", "fog"].into_iter().flat_map(|part| PAIRS.map(|it| (part, it))) {
        let mut sky = two_phases(part, colors);
        let jumping = play(&mut sky, false, jump_every(3));
        let [_, reduced] = play(&mut sky, true, jump_every(3));
        sky.run(Command::SetDayLength(Some(Nanos::from_millis(100))));
        for [unlimited, shown] in [jumping, play(&mut sky, false, |_, _| {})] {
            let drift = |frame: &[Rgb; 3], it: usize| (luminance(frame[it]) - luminance(unlimited[0][it])).abs();
            assert!(unlimited.iter().all(|frame| (0..3).all(|it| drift(frame, it) < 0.02)), "{part} {colors:?}");
            assert!(red_flashes(&unlimited) > 6, "{part} {colors:?}");
            assert!((1..=3).contains(&red_flashes(&shown)), "{part} {colors:?}: {}", red_flashes(&shown));
        }
        assert_eq!(red_flashes(&reduced), 0, "{part} {colors:?}");
    }
}

#[test]
fn slow_changes_to_red_and_quick_ones_between_other_hues_are_not_held_back() {
    for (colors, frames) in [(PAIRS[0], 30), (["#009400", "#6969ff"], 3)] {
        let [unlimited, shown] = play(&mut two_phases("ambient", colors), false, jump_every(frames));
        assert_eq!(shown, unlimited, "{colors:?}");
    }
}
