use glam::{Mat3, Vec2, Vec3, vec3};
use proptest::prelude::*;
use sky_core::view::focus::{Eye, Focus, Lens, Terrain};
use sky_core::view::particle_box::{CameraMotion, ParticleBox};

const SPAWN_BOX: Vec3 = vec3(20.0, 12.0, 20.0);

fn eye(position: Vec3, pitch_deg: f32, lens: Lens) -> Eye {
    Eye { position, axes: Mat3::from_rotation_x(-pitch_deg.to_radians()), lens }
}

fn wide() -> Lens {
    Lens::Perspective(Vec2::new(1.36, 0.77))
}

fn level(y: f32) -> Terrain {
    Terrain::through(Vec3::Y * y)
}

#[test]
fn someone_on_the_edge_of_a_cliff_keeps_the_fog_of_eye_level() {
    let eye = eye(Vec3::Y * 401.7, 40.0, wide());
    let focus = Focus::of(&eye, Terrain { beneath_y: Some(400.0), ahead: Some(vec3(0.0, 0.0, -480.0)) });
    assert_eq!(focus.point, eye.position);
    assert_eq!((focus.fog(&eye).begin, focus.fog(&eye).thinned(0.02)), (0.0, 0.02));
}

#[test]
fn a_high_camera_has_its_focus_where_its_middle_ray_meets_the_ground() {
    for lens in [wide(), Lens::Orthographic(Vec2::splat(30.0))] {
        let focus = Focus::of(&eye(Vec3::Y * 400.0, 45.0, lens), level(100.0));
        assert!(focus.point.distance(vec3(0.0, 100.0, -300.0)) < 2.0, "{focus:?}");
    }
}

#[test]
fn particles_near_the_middle_of_the_box_stay_put_while_zooming_far_from_the_origin() {
    let mut fitted = ParticleBox::new(SPAWN_BOX);
    let mut last: Option<Vec3> = None;
    for step in 0..400 {
        let eye = eye(vec3(5000.0, 2.0 * 1.01_f32.powi(step), 3000.0), 50.0, wide());
        fitted.fit(SPAWN_BOX, &eye, &Focus::of(&eye, level(0.0)));
        let in_boxes = fitted.shift - fitted.edges.inverse() * (eye.position + eye.forward() * fitted.lead);
        let moved = in_boxes - last.replace(in_boxes).unwrap_or(in_boxes);
        assert!((moved - moved.round()).length() < 0.03, "step {step} moves them by {moved} boxes");
    }
}

#[test]
fn a_camera_that_is_moved_in_every_other_frame_has_a_steady_speed_and_a_cut_has_none() {
    let mut motion = CameraMotion::default();
    let speeds: Vec<_> =
        (0..120).map(|frame| motion.follow(Vec3::X * (frame / 2) as f32 * 0.5, 1.0 / 120.0).x).collect();
    assert!(speeds[100..].iter().all(|speed| (speed - 30.0).abs() < 2.0), "{speeds:?}");

    let mut motion = CameraMotion::default();
    motion.follow(Vec3::ZERO, 1.0 / 60.0);
    assert_eq!(motion.follow(Vec3::X * 50.0, 1.0 / 60.0), Vec3::ZERO);
}

proptest! {
    #![proptest_config(crate::fixture::seeded(256))]

    #[test]
    fn fog_hides_under_a_third_of_a_high_cameras_focus_and_thicker_fog_hides_more(
        height in 12.0_f32..2000.0, pitch in 0.0_f32..90.0, density in 0.0001_f32..0.1,
    ) {
        let eye = eye(Vec3::Y * height, pitch, wide());
        let focus = Focus::of(&eye, level(0.0));
        let fog = focus.fog(&eye);
        let hidden = |density| 1.0 - (-(fog.thinned(density) * (focus.metres - fog.begin)).powi(2)).exp();
        prop_assert!(hidden(density) < 0.333 && hidden(density * 1.5) >= hidden(density) * 0.999);
    }

    #[test]
    fn rising_by_a_hundredth_changes_the_focus_and_the_fog_only_a_little(
        height in 1.0_f32..2000.0, pitch in -30.0_f32..90.0, density in 0.0001_f32..0.05,
    ) {
        let [(low_point, low), (high_point, high)] = [height, height * 1.01].map(|height| {
            let eye = eye(Vec3::Y * height, pitch, wide());
            let focus = Focus::of(&eye, level(0.0));
            let metres = (height * 2.0 - focus.fog(&eye).begin).max(0.0);
            (focus.point, (-(focus.fog(&eye).thinned(density) * metres).powi(2)).exp())
        });
        prop_assert!(low_point.distance(high_point) < height * 0.1 && (low - high).abs() < 0.02);
    }
}
