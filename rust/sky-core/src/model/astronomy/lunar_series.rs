//! The Moon's position, by the series of Meeus, "Astronomical Algorithms", chapter 47.
//!
//! Terms under 0.00045° are left out.

use crate::base::portable::Portable;

/// Multiples of the four mean angles, then millionths of a degree of longitude and metres of distance.
#[rustfmt::skip]
const LONGITUDE_AND_DISTANCE: [([i8; 4], i32, i32); 50] = [
    ([0, 0, 1, 0], 6288774, -20905355), ([2, 0, -1, 0], 1274027, -3699111), ([2, 0, 0, 0], 658314, -2955968),
    ([0, 0, 2, 0], 213618, -569925), ([0, 1, 0, 0], -185116, 48888), ([0, 0, 0, 2], -114332, -3149),
    ([2, 0, -2, 0], 58793, 246158), ([2, -1, -1, 0], 57066, -152138), ([2, 0, 1, 0], 53322, -170733),
    ([2, -1, 0, 0], 45758, -204586), ([0, 1, -1, 0], -40923, -129620), ([1, 0, 0, 0], -34720, 108743),
    ([0, 1, 1, 0], -30383, 104755), ([2, 0, 0, -2], 15327, 10321), ([0, 0, 1, 2], -12528, 0),
    ([0, 0, 1, -2], 10980, 79661), ([4, 0, -1, 0], 10675, -34782), ([0, 0, 3, 0], 10034, -23210),
    ([4, 0, -2, 0], 8548, -21636), ([2, 1, -1, 0], -7888, 24208), ([2, 1, 0, 0], -6766, 30824),
    ([1, 0, -1, 0], -5163, -8379), ([1, 1, 0, 0], 4987, -16675), ([2, -1, 1, 0], 4036, -12831),
    ([2, 0, 2, 0], 3994, -10445), ([4, 0, 0, 0], 3861, -11650), ([2, 0, -3, 0], 3665, 14403),
    ([0, 1, -2, 0], -2689, -7003), ([2, 0, -1, 2], -2602, 0), ([2, -1, -2, 0], 2390, 10056),
    ([1, 0, 1, 0], -2348, 6322), ([2, -2, 0, 0], 2236, -9884), ([0, 1, 2, 0], -2120, 5751),
    ([0, 2, 0, 0], -2069, 0), ([2, -2, -1, 0], 2048, -4950), ([2, 0, 1, -2], -1773, 4130),
    ([2, 0, 0, 2], -1595, 0), ([4, -1, -1, 0], 1215, -3958), ([0, 0, 2, 2], -1110, 0),
    ([3, 0, -1, 0], -892, 3258), ([2, 1, 1, 0], -810, 2616), ([4, -1, -2, 0], 759, -1897),
    ([0, 2, -1, 0], -713, -2117), ([2, 2, -1, 0], -700, 2354), ([2, 1, -2, 0], 691, 0),
    ([2, -1, 0, -2], 596, 0), ([4, 0, 1, 0], 549, -1423), ([0, 0, 4, 0], 537, -1117),
    ([4, -1, 0, 0], 520, -1571), ([1, 0, -2, 0], -487, -1739),
];

/// Multiples of the four mean angles, then millionths of a degree of latitude.
#[rustfmt::skip]
const LATITUDE: [([i8; 4], i32); 36] = [
    ([0, 0, 0, 1], 5128122), ([0, 0, 1, 1], 280602), ([0, 0, 1, -1], 277693), ([2, 0, 0, -1], 173237),
    ([2, 0, -1, 1], 55413), ([2, 0, -1, -1], 46271), ([2, 0, 0, 1], 32573), ([0, 0, 2, 1], 17198),
    ([2, 0, 1, -1], 9266), ([0, 0, 2, -1], 8822), ([2, -1, 0, -1], 8216), ([2, 0, -2, -1], 4324),
    ([2, 0, 1, 1], 4200), ([2, 1, 0, -1], -3359), ([2, -1, -1, 1], 2463), ([2, -1, 0, 1], 2211),
    ([2, -1, -1, -1], 2065), ([0, 1, -1, -1], -1870), ([4, 0, -1, -1], 1828), ([0, 1, 0, 1], -1794),
    ([0, 0, 0, 3], -1749), ([0, 1, -1, 1], -1565), ([1, 0, 0, 1], -1491), ([0, 1, 1, 1], -1475),
    ([0, 1, 1, -1], -1410), ([0, 1, 0, -1], -1344), ([1, 0, 0, -1], -1335), ([0, 0, 3, 1], 1107),
    ([4, 0, 0, -1], 1021), ([4, 0, -1, 1], 833), ([0, 0, 1, -3], 777), ([4, 0, -2, 1], 671),
    ([2, 0, 0, -3], 607), ([2, 0, 2, -1], 596), ([2, -1, 1, -1], 491), ([2, 0, -2, 1], -451),
];

/// From Earth's centre, against the mean ecliptic and equinox of the date.
pub(super) struct Position {
    pub longitude_deg: f64,
    pub latitude_deg: f64,
    pub distance_km: f64,
}

/// `centuries` are Julian centuries of Terrestrial Time since J2000.
pub(super) fn position(centuries: f64) -> Position {
    let t = centuries;
    let angle = |[a, b, c, d]: [f64; 4]| (a + t * (b + t * (c + t * d))).rem_euclid(360.0).to_radians();
    let mean_longitude = angle([218.316_447_7, 481_267.881_234_21, -0.001_578_6, 1.0 / 538_841.0]);
    let elongation = angle([297.850_192_1, 445_267.111_403_4, -0.001_881_9, 1.0 / 545_868.0]);
    let sun_anomaly = angle([357.529_109_2, 35_999.050_290_9, -0.000_153_6, 0.0]);
    let anomaly = angle([134.963_396_4, 477_198.867_505_5, 0.008_741_4, 1.0 / 69_699.0]);
    let from_node = angle([93.272_095, 483_202.017_523_3, -0.003_653_9, 0.0]);

    // Terms in the sun's anomaly shrink with the eccentricity of Earth's orbit.
    let eccentricity = 1.0 - t * (0.002_516 + t * 0.000_007_4);
    let term = |multiples: [i8; 4]| {
        let angles = [elongation, sun_anomaly, anomaly, from_node].into_iter().zip(multiples);
        let (sin, cos) = angles.map(|(angle, times)| angle * f64::from(times)).sum::<f64>().portable_sin_cos();
        let scale = eccentricity.powi(multiples[1].abs().into());
        (sin * scale, cos * scale)
    };

    let venus = angle([119.75, 131.849, 0.0, 0.0]);
    let jupiter = angle([53.09, 479_264.29, 0.0, 0.0]);
    let mut longitude = 3958.0 * venus.portable_sin()
        + 1962.0 * (mean_longitude - from_node).portable_sin()
        + 318.0 * jupiter.portable_sin();
    let mut metres = 385_000_560.0;
    for (multiples, along, out) in LONGITUDE_AND_DISTANCE {
        let (sin, cos) = term(multiples);
        longitude += f64::from(along) * sin;
        metres += f64::from(out) * cos;
    }
    let periodic: f64 = LATITUDE.iter().map(|&(multiples, size)| f64::from(size) * term(multiples).0).sum();
    Position {
        longitude_deg: mean_longitude.to_degrees() + longitude / 1e6,
        latitude_deg: (periodic - 2235.0 * mean_longitude.portable_sin()) / 1e6,
        distance_km: metres / 1e3,
    }
}
