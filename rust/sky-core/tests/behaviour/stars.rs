use sky_core::model::stars::generate;

#[test]
fn the_generated_sky_has_the_real_counts_by_magnitude() {
    let stars = generate();
    let counts = [1.0, 3.0, 4.0, 6.0, 6.5].map(|limit| stars.iter().filter(|star| star.magnitude <= limit).count());
    assert_eq!(counts, [15, 174, 518, 5080, 9100]);
}
