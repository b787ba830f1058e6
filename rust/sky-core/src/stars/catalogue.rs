//! A game's own stars, from CSV.

use std::ops::RangeInclusive;

use glam::Vec3;

use super::{EQUATORIAL_TO_GALACTIC, Star};
use crate::names::quoted;
use crate::world::problem::Problems;
use crate::world::{Code, Problem, reader};

/// Of a longer catalogue, the brightest are kept.
pub const MAX_STARS: usize = 65_535;

const COLUMNS: &str = "the first line must name the columns ra_deg or ra_hours, dec_deg, mag and optionally bv";
/// Catalogues that list the sun give it -26.7.
const BRIGHTEST: f32 = -20.0;

/// The stars, brightest first. Other columns and empty rows are ignored.
pub fn read_catalogue(file_name: &str, bytes: &[u8]) -> Result<Vec<Star>, Vec<Problem>> {
    let mut problems = Problems::new(file_name);
    let stars = reader::decode(bytes, &mut problems).and_then(|text| read_rows(&text, &mut problems));
    problems.or(stars)
}

fn read_rows(text: &str, problems: &mut Problems) -> Option<Vec<Star>> {
    // Spreadsheets that write decimals with a comma put semicolons between cells. The header shows which.
    let delimiter = text.bytes().find(|byte| b",;\t".contains(byte)).unwrap_or(b',');
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(text.as_bytes());
    // A flexible reader of valid text has no way to fail.
    let mut rows = reader.records().flatten().filter(|row| row.iter().any(|cell| !cell.is_empty()));
    let header = rows.next().unwrap_or_default();
    let column = |name: &str| header.iter().position(|title| title.eq_ignore_ascii_case(name));
    let ra = column("ra_deg").map(|at| (at, 360.0)).or(column("ra_hours").map(|at| (at, 24.0)));
    let (Some((ra, full_turn)), Some(dec), Some(mag), bv) = (ra, column("dec_deg"), column("mag"), column("bv")) else {
        let found = header.iter().collect::<Vec<_>>().join(",");
        problems.add("line 1", Code::InvalidType, format!("found {}; {COLUMNS}", quoted(&found)));
        return None;
    };

    let mut stars = Vec::new();
    for row in rows {
        let line = row.position().map_or(0, csv::Position::line);
        if row.iter().skip(header.len()).any(|cell| !cell.is_empty()) {
            let advice = "the row has more cells than the header; write decimals with a point, and quote any comma";
            problems.add(format_args!("line {line}"), Code::Syntax, advice);
            continue;
        }
        let mut number = |at: usize, range: RangeInclusive<f32>| {
            let cell = row.get(at).unwrap_or_default();
            let parsed = if delimiter == b';' { cell.replace(',', ".").parse::<f32>() } else { cell.parse() }.ok();
            parsed.filter(|number| range.contains(number)).or_else(|| {
                let code = if parsed.is_some() { Code::OutOfRange } else { Code::InvalidType };
                let expected = format!("expected a number from {} to {}", range.start(), range.end());
                problems.add(
                    format_args!("line {line}.{}", &header[at]),
                    code,
                    format!("found {}, {expected}", quoted(cell)),
                );
                None
            })
        };
        let color_index = bv
            .filter(|&at| row.get(at).is_some_and(|cell| !cell.is_empty()))
            .map_or(Some(0.65), |at| number(at, -1.0..=6.0));
        if let (Some(ra), Some(dec), Some(magnitude @ BRIGHTEST..), Some(color_index)) =
            (number(ra, 0.0..=full_turn), number(dec, -90.0..=90.0), number(mag, -30.0..=30.0), color_index)
        {
            let (rise, level) = dec.to_radians().sin_cos();
            let equatorial = Vec3::new(level, 0.0, rise).rotate_z(ra / full_turn * std::f32::consts::TAU);
            stars.push(Star { direction: EQUATORIAL_TO_GALACTIC * equatorial, magnitude, color_index });
        }
    }
    stars.sort_by(|a, b| a.magnitude.total_cmp(&b.magnitude));
    stars.truncate(MAX_STARS);
    Some(stars)
}
