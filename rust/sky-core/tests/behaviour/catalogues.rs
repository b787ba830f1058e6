use sky_core::load::star_catalogue::read_catalogue;
use sky_core::model::stars::{EQUATORIAL_TO_GALACTIC, Star};

fn read(text: &str) -> Result<Vec<Star>, String> {
    read_catalogue("s.csv", text.as_bytes()).map_err(|problems| problems[0].to_string())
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
            "My stars\nra,dec,size\n1,2,3",
            "line 2: invalid_type: found \"ra,dec,size\", with no column for magnitude; a line must name the columns",
        ),
        ("", "line 1: invalid_type"),
        ("name,note,ra_deg,dec_deg,mag,bv\n\"A,\"B\",1,2,3,0", "line 2: syntax: a quote opens"),
        ("ra,dec,mag\n1,2,3", "line 1.ra: invalid_type: its numbers could be hours or degrees; rename the column"),
        (&format!("ra,dec,mag\n{}101,2,3", "1,2,3\n".repeat(20)), "could be hours or degrees"),
        (
            "ra_deg,dec_deg,mag\n00 42 00,2,3",
            "line 2.ra_deg: invalid_type: found \"00 42 00\", expected a number of degrees",
        ),
        ("ra_deg,dec,mag\nh,deg,mag\n1,2,3", "line 2.ra_deg: invalid_type: found \"h\", but the title says degrees"),
        ("ra,dec,mag\nmas,mas,mag\n1,2,3", "line 2.ra: invalid_type: found \"mas\", expected the unit deg, h or rad"),
        ("ra,dec,mag\n00 61 00,2,3", "line 2.ra: invalid_type"),
        ("ra,dec,mag\n25 00 00,2,3", "line 2.ra: out_of_range"),
        ("ra,dec,mag\n0.5 30,2,3", "line 2.ra: invalid_type"),
        ("RAh,RAm,RAs,DEd,mag\n1,,30,2,3", "line 2.RAh: invalid_type"),
        ("ra_deg,dec_deg,mag\n1,,3", "line 2.dec_deg: invalid_type"),
        ("ra_deg,dec_deg,mag\n1,2,3\n4,5", "line 3: syntax: the row has fewer cells"),
        ("ra_deg,dec_deg,mag,v\n1,2,,3", "no row has both a position and a magnitude"),
        ("# A\r\nra_deg,dec_deg,mag\r\n\r\n# B\r\n1,2,3\r\n\r\n# C\r\n1,2,x", "line 8.mag"),
        (
            "ra_deg,dec_deg,mag,name\n1,2,3,\"A\n4,5,6,B\n",
            "line 2: syntax: a quote opens in this row and is not closed",
        ),
        ("ra_deg,dec_deg,mag,name\n1,2,3,\"A\n4,5,6,\"B\"\n", "line 2: syntax: a quote opens"),
        ("ra_deg,dec_deg,mag,name\n1,2,3,\"A\n4,5,6,\"B\n", "line 2: syntax: a quote opens"),
        ("ra_deg,dec_deg,mag,name\n1,2,3,A\n\n4,5,6,\"B", "line 4: syntax: a quote opens"),
        ("ra_deg,dec_deg,mag,\"name\n1,2,3,A", "line 1: syntax: a quote opens"),
        ("ra_deg,dec_deg,m\u{1b}ag\n1,2,x", "line 2.m\\u{1b}ag"),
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

/// The right ascension and the declination in degrees, the magnitude and the colour of a catalogue's only star.
fn only_star(text: &str) -> [f32; 4] {
    let stars = read(text).unwrap_or_else(|problem| panic!("{text:?}: {problem}"));
    assert_eq!(stars.len(), 1, "{text:?}");
    let toward = EQUATORIAL_TO_GALACTIC.transpose() * stars[0].direction;
    [toward.y.atan2(toward.x).to_degrees(), toward.z.asin().to_degrees(), stars[0].magnitude, stars[0].color_index]
}

fn assert_star(text: &str, expected: [f32; 4]) {
    let found = only_star(text);
    assert!(found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-3), "{text:?}: {found:?}");
}

#[test]
fn catalogues_load_in_the_shapes_in_which_they_are_downloaded() {
    let vizier = "#\n#Title: Stars, bright; \"a few\n#Column\t_RAJ2000\t(F10.6)\n\n_RAJ2000;_DEJ2000;HR;Vmag;B-V\n\
        deg;deg; ;mag;mag\n----------;----------;----;-----;-----\n010.500000;+20.250000;   1; 3.10; 0.40\n\
        \x20   ;    ;  92;     ;     \n\n#END#\n";
    for text in [
        vizier,
        &vizier.replace(';', "\t"),
        &vizier.replace(';', "|"),
        &vizier.replace('\n', "\r"),
        "RAJ2000;DEJ2000;Vmag;B-V\n\"h:m:s\";\"d:m:s\";mag;mag\n---;---;---;---\n00 42 00.0;+20 15 00;3.1;0.4",
        "RAJ2000,DEJ2000,Vmag,B-V\n10.5,20.25,3.1,0.4",
        "RAJ2000,DEJ2000,Vmag,B-V\nh,deg,mag,mag\n0.7,20.25,3.1,0.4",
        "id,proper,ra,dec,mag,ci\n0,Sol,0.0,0.0,-26.7,0.656\n1,,0.7,20.25,3.1,0.4\n",
        "\"ra\",\"dec\",\"absmag\",\"mag\",\"ci\",\"rarad\",\"decrad\"\n0.7,20.25,9,3.1,0.4,0.18326,0.35343",
        "HR,RAh,RAm,RAs,DE-,DEd,DEm,DEs,Vmag,B-V\n   1,00,42,00.0,+,20,15,00, 3.10,+0.40\n  92,,,,,,,,,\n",
        "RAh1900,RAm1900,RAh,RAm,DEd1900,DEd,DEm,Vmag,B-V\n5,5,0,42.0,5,20,15,3.1,0.4",
        "RAdeg,DEdeg,RAh,RAm,DE-,DEd,DEm,Vmag,B-V\n10.5,20.25,0,42,+,20,15,3.1,0.4",
        "HR;ra_deg;dec_deg;mag;bv\n1;10.5;20.25;3.1;0.4\n2;    ;    ;   ;   \n3;5;5;;\n",
        "Bright stars; made up, all\n\nRA,Dec,V,B-V\n00:42:00,+20:15:00,3.1,0.4",
        "RA (h),Dec (°),Magnitude,B-V\n0.7,20.25,3.1,0.4\nRA (h),Dec (°),Magnitude,B-V",
        "ra,dec,mag,bv\n0h42m00s,+20° 15′ 00″,3.1,0.4",
        "ra_rad,dec_rad,mag,bv\n0.1832596,0.3534292,3.1,0.4",
        "# ra_deg,dec_deg,mag,bv\n10.5,20.25,3.1,0.4",
        "# mag,dec_deg,ra_deg\nra_deg,dec_deg,mag,bv,note\n#1,1,1,1\n10.5,20.25,3.1,0.4,\"Two\n\"\"lines\"\"\"",
    ] {
        assert_star(text, [10.5, 20.25, 3.1, 0.4]);
    }
}

#[test]
fn a_declination_just_south_of_the_equator_keeps_its_sign() {
    for text in [
        "ra,dec,mag\n06 00 00,-00 30 00,1",
        "ra,dec,mag\n6:00,−0:30,1",
        "RAh,RAm,DE-,DEd,DEm,DEs,Vmag\n6,0,-,00,30,00,1",
        "RAh,RAm,DEd,DEm,Vmag\n6,0,-00,30,1",
        "ra,dec,mag\n90,-0.5,1",
    ] {
        assert_star(text, [90.0, -0.5, 1.0, 0.65]);
    }
}

#[test]
fn a_catalogue_may_be_larger_than_a_world_file() {
    let note = "x".repeat(17 << 20);
    assert_star(&format!("ra_deg,dec_deg,mag,note\n90,10,1,{note}"), [90.0, 10.0, 1.0, 0.65]);
    assert!(read(&note.repeat(4)).unwrap_err().contains("over the limit of 64 MiB"));
}
