use sky_core::stars::{EQUATORIAL_TO_GALACTIC, Star, generate, read_catalogue};

fn read(text: &str) -> Result<Vec<Star>, String> {
    read_catalogue("s.csv", text.as_bytes()).map_err(|problems| problems[0].to_string())
}

#[test]
fn the_generated_sky_has_the_real_counts_by_magnitude() {
    let stars = generate();
    let counts = [1.0, 3.0, 4.0, 6.0, 6.5].map(|limit| stars.iter().filter(|star| star.magnitude <= limit).count());
    assert_eq!(counts, [15, 174, 518, 5080, 9100]);
}

#[test]
fn a_catalogue_puts_the_galactic_centre_and_the_pole_star_in_their_places() {
    let stars = read("name,ra_hours,dec_deg,mag,bv\n\"Centre, galactic\",17.7603,-28.936,5,\nSol,0,0,-26.7,0.65\nPolaris,2.53,90,2,0.6\n").unwrap();
    assert_eq!(stars.len(), 2);
    assert!(stars[0].direction.distance(EQUATORIAL_TO_GALACTIC.z_axis) < 1e-5 && stars[0].magnitude == 2.0);
    assert!(stars[1].direction.distance(glam::Vec3::X) < 1e-3);
}

#[test]
fn a_catalogue_as_a_spreadsheet_saves_it_is_the_same() {
    assert_eq!(
        read("\u{feff}\r\nRA_deg, Dec_deg, Mag\r\n,,\r\n \"90\", 10 ,1.5,\r\n".replace(" \"", "\"").as_str()),
        read("ra_deg,dec_deg,mag\n90,10,1.5")
    );
    for same in ["ra_hours,dec_deg,mag\n6,10,1.5", "ra_deg;dec_deg;mag\n90;10;1,5", "ra_deg\tdec_deg\tmag\n90\t10\t1.5"]
    {
        assert_eq!(read(same), read("ra_deg,dec_deg,mag\n90,10,1.5"));
    }
}

#[test]
fn a_bad_catalogue_names_the_line_and_the_cause() {
    for (text, expected) in [
        (
            "ra,dec,mag\n1,2,3",
            "line 1: invalid_type: found \"ra,dec,mag\"; the first line must name the columns ra_deg or ra_hours",
        ),
        (
            "ra_hours,dec_deg,mag\n1,2,3\n101.3,2,3",
            "line 3.ra_hours: out_of_range: found \"101.3\", expected a number from 0 to 24",
        ),
        ("ra_deg,dec_deg,mag\n1,2,bright", "line 2.mag: invalid_type"),
        ("ra_deg,dec_deg,mag\n1,NaN,1", "line 2.dec_deg: out_of_range"),
        ("ra_deg,dec_deg,mag\n1,5,2,3", "line 2: syntax: the row has more cells than the header"),
    ] {
        let problem = read(text).unwrap_err();
        assert!(problem.contains(expected), "{problem}");
    }
}
