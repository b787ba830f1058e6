use glam::Vec3;
use proptest::prelude::*;
use sky_core::view::tonemapper::Tonemapper;

#[test]
fn each_curve_has_its_published_points() {
    // Reinhard's is x / (1 + x) for a white without bounds, AgX keeps mid-grey, and Filmic keeps black.
    assert!((Tonemapper::reinhard(1e6).curve(1.0) - 0.5).abs() < 1e-4);
    assert!((Tonemapper::agx(16.29, 1.25).curve(0.18) - 0.18).abs() < 1e-4);
    assert!(Tonemapper::filmic(6.0).curve(0.0).abs() < 1e-4);
}

proptest! {
    #![proptest_config(crate::fixture::seeded(256))]

    #[test]
    fn a_grey_comes_back_through_any_tonemapper_and_no_sky_is_bright_enough_to_rival_the_sun(
        white in 0.0_f32..16.0, contrast in 1.0_f32..2.0, grey in 0.002_f32..0.4, color in prop::array::uniform3(0.0_f32..=1.0),
    ) {
        let all = [Tonemapper::reinhard(white), Tonemapper::filmic(white), Tonemapper::aces(white), Tonemapper::agx(white, contrast)];
        for tonemapper in all {
            let shown = tonemapper.curve(tonemapper.light_for(Vec3::splat(grey)).y);
            prop_assert!((shown / grey - 1.0).abs() < 0.05, "{shown} by {tonemapper:?}");
            let light = tonemapper.light_for(color.into());
            prop_assert!(light.is_finite() && light.min_element() >= 0.0 && light.max_element() < 6.0, "{light}");
        }
    }
}
