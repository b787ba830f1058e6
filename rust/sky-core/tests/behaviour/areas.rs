use glam::{Affine3A, Quat, Vec3, vec3};
use proptest::prelude::*;
use sky_core::base::names::{AreaIx, Index};
use sky_core::view::areas::{AreaMap, Content, Volume};
use sky_core::view::presenter::{Presenter, View};
use sky_core::view::sound::{Heard, Mixer};

use crate::fixture::{Sky, patched, seeded};

fn cube(area: usize, x: f32, size: f32, priority: i64) -> Volume {
    let content = Content::Area { area: AreaIx::new(area), priority };
    Volume::new(content, Affine3A::from_translation(Vec3::X * x), Vec3::splat(size), 10.0)
}

fn map(volumes: impl IntoIterator<Item = Volume>) -> AreaMap {
    AreaMap::new((0..).zip(volumes))
}

#[test]
fn priority_wins_and_then_the_smaller_box() {
    let map = map([cube(1, 0.0, 0.0, 0), cube(2, 0.0, 100.0, 0), cube(3, 0.0, 10.0, 0), cube(4, 40.0, 72.0, 1)]);
    assert_eq!([-500.0, -20.0, 0.0, 4.5].map(|x| map.area_at(Vec3::X * x).index()), [1, 2, 3, 4]);
}

#[test]
fn a_box_follows_its_nodes_turn_and_scale() {
    let transform = Affine3A::from_scale_rotation_translation(
        vec3(3.0, 1.0, 1.0),
        Quat::from_rotation_y(90_f32.to_radians()),
        Vec3::ZERO,
    );
    let map = map([Volume::new(Content::Area { area: AreaIx::new(1), priority: 0 }, transform, Vec3::splat(2.0), 0.0)]);
    assert_eq!(
        [Vec3::Z * 2.9, Vec3::Z * 3.1, Vec3::X * 1.1, Vec3::NAN].map(|at| map.area_at(at).index()),
        [1, 0, 0, 0]
    );
}

#[test]
fn a_box_that_is_skewed_flat_or_unbounded_on_a_slant_holds_its_far_points() {
    let holds = |matrix: glam::Mat3, size: Vec3, point: Vec3| {
        let content = Content::Area { area: AreaIx::new(1), priority: 0 };
        map([Volume::new(content, Affine3A::from_mat3(matrix), size, 0.0)]).area_at(point).index() == 1
    };
    let slant = glam::Mat3::from_rotation_z(0.5);
    assert!(holds(slant, vec3(10.0, 0.0, 10.0), slant * Vec3::Y * 1e5));
    assert!(!holds(slant, vec3(10.0, 0.0, 10.0), Vec3::Y * 1e5));
    let skewed = glam::Mat3::from_cols(Vec3::X, vec3(1.0, 0.01, 0.0), Vec3::Z);
    assert!(holds(skewed, Vec3::splat(10.0), Vec3::Y * 400.0));
    assert!(holds(glam::Mat3::from_diagonal(vec3(1.0, 0.0, 1.0)), Vec3::splat(10.0), Vec3::Y * 400.0));
}

#[test]
fn boxes_that_touch_cross_fade_with_no_gap() {
    let mut map = map([cube(1, -100.0, 200.0, 0), cube(2, 100.0, 200.0, 0)]);
    let mut last = 1.0;
    for step in -1000..1000 {
        let mix = map.mix_at(Vec3::X * step as f32 * 0.1);
        assert!(mix.weights.iter().all(|&(area, _)| area != AreaIx::OUTSIDE));
        let first = mix.weights.iter().find(|(area, _)| area.index() == 1).map_or(0.0, |&(_, weight)| weight);
        assert!((0.0..0.02).contains(&(last - first)), "step {step}");
        last = first;
    }
    assert_eq!(last, 0.0);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_walk_among_boxes_that_come_go_move_and_grow_sees_the_same_mix_as_a_fresh_look(
        mut cubes in prop::collection::vec((0_usize..20, -90_f32..90.0, 1_f32..40.0, 0_i64..3), 0..40),
        steps in prop::collection::vec((-20_f32..20.0, 0_usize..40, -90_f32..90.0), 40),
    ) {
        let fresh = |cubes: &[_]| map(cubes.iter().map(|&(area, x, size, priority)| cube(area, x, size, priority)));
        let (mut walked, mut at) = (fresh(&cubes), vec3(0.0, 12.0, 0.0));
        for (step, key, x) in steps {
            if key + 1 == cubes.len() {
                cubes.pop();
                walked.set(key as i64, None);
            } else {
                let key = key.min(cubes.len());
                let changed = (key % 20, x, 1.0 + step.abs() * 2.0, key as i64 % 3);
                cubes.splice(key..cubes.len().min(key + 1), [changed]);
                walked.set(key as i64, Some(cube(changed.0, changed.1, changed.2, changed.3)));
            }
            at.x += step;
            let mix = walked.mix_at(at);
            prop_assert!((mix.weights.iter().map(|(_, weight)| weight).sum::<f32>() - 1.0).abs() < 1e-5);
            prop_assert_eq!(mix.inside, walked.area_at(at));
            prop_assert_eq!(mix, fresh(&cubes).mix_at(at));
        }
    }
}

#[test]
fn an_interior_darkens_muffles_and_clears_the_mist_inside_and_fades_outside() {
    let mut sky = Sky::new(&patched("earth", r#""areas": { "lake": { "water": {} } }"#));
    sky.gm("weather clear").gm("time 06:00");
    let room = Volume::new(Content::Interior { darkness: 0.8 }, Affine3A::IDENTITY, Vec3::splat(4.0), 2.0);
    let mut map = map([room, cube(sky.area("lake").index(), 0.0, 0.0, 0)]);
    let [inside, porch, outside] = [0.0, 3.0, 9.0].map(|x| {
        let presenter = Presenter::new(sky.world(), &sky.conditions(), map.mix_at(Vec3::X * x), View::default());
        let (frame, mut mixer) = (presenter.frame(), Mixer::default());
        mixer.advance(5.0, &Heard::new(&presenter), 1.0, true);
        vec3(frame.ambient.y, frame.fog.mist.density, mixer.gain())
    });
    assert!((inside / outside).abs_diff_eq(vec3(0.2, 0.0, 0.55), 1e-4), "{inside} {outside}");
    assert!(porch.abs_diff_eq(inside.midpoint(outside), 1e-4), "{porch}");
}
