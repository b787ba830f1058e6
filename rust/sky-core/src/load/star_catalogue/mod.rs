//! A game's own stars, from a table as it is downloaded or typed.

mod angle;
mod columns;
mod table;

use std::ops::RangeInclusive;

use angle::{Angle, Unit};
use columns::{Coordinate, Notation};
use glam::Vec3;
use table::{Row, Table};

use crate::base::names::quoted;
use crate::base::portable::Portable;
use crate::base::problem::{Code, Problem, Problems};
use crate::load::reader;
use crate::model::stars::{EQUATORIAL_TO_GALACTIC, Star};

/// Of a longer catalogue, the brightest are kept.
pub const MAX_STARS: usize = 65_535;
/// Larger catalogues are refused unread.
pub const MAX_CATALOGUE_BYTES: usize = 64 << 20;

/// Catalogues that list the sun give it -26.7.
const BRIGHTEST: f64 = -20.0;
const SUN_COLOR_INDEX: f64 = 0.65;

/// The stars, brightest first. Other columns are ignored, and so are entries without a position or a magnitude.
pub fn read_catalogue(file_name: &str, bytes: &[u8]) -> Result<Vec<Star>, Vec<Problem>> {
    let mut problems = Problems::new(file_name);
    let stars = reader::decode_up_to(MAX_CATALOGUE_BYTES, bytes, &mut problems)
        .and_then(|text| Table::find(&text, &mut problems))
        .and_then(|table| read_stars(&table, &mut problems));
    problems.into_result(stars)
}

fn read_stars(table: &Table, problems: &mut Problems) -> Option<Vec<Star>> {
    let columns = &table.columns;
    let ra_notation = table.notation(&columns.ra, problems)?;
    let ra_notation = Notation { decimal: ra_unit(table, ra_notation), ..ra_notation };
    let dec_notation = table.notation(&columns.dec, problems)?;
    if ra_notation.decimal.is_none() && plain_right_ascensions(table).next().is_some() {
        let advice = "its numbers could be hours or degrees; rename the column to ra_hours or ra_deg";
        problems.add(table.place(table.header.line, columns.ra.whole), Code::InvalidType, advice);
        return None;
    }

    let (mut stars, mut entries, mut blank_entries) = (Vec::new(), 0, 0);
    for row in table.entries() {
        entries += 1;
        if let Some(fault) = table.fault_in(&row) {
            problems.add(format_args!("line {}", row.line), Code::Syntax, fault);
        } else if row.is_blank(columns.magnitude) || row.is_blank(columns.ra.whole) && row.is_blank(columns.dec.whole) {
            blank_entries += 1;
        } else {
            stars.extend(Entry { table, row: &row, problems }.star(ra_notation, dec_notation));
        }
        if problems.is_full() {
            return None;
        }
    }
    if entries > 0 && blank_entries == entries {
        let advice = "no row has both a position and a magnitude; check that the header names the right columns";
        problems.add(format_args!("line {}", table.header.line), Code::InvalidType, advice);
    }
    stars.sort_by(|a, b| a.magnitude.total_cmp(&b.magnitude));
    stars.truncate(MAX_STARS);
    Some(stars)
}

/// Those that are one number with no unit.
fn plain_right_ascensions(table: &Table) -> impl Iterator<Item = f64> {
    let angles = table.entries().filter_map(|row| Angle::parse(&table.columns.ra.text(&row)));
    angles.filter(|angle| angle.unit.is_none() && !angle.is_sexagesimal).map(|angle| angle.value)
}

/// Numbers past 24 cannot be hours. One in ten must be, so that a typing slip does not move every star.
fn ra_unit(table: &Table, notation: Notation) -> Option<Unit> {
    notation.decimal.or_else(|| {
        let (mut count, mut past_24) = (0, 0);
        for value in plain_right_ascensions(table) {
            count += 1;
            past_24 += usize::from(value > 24.0);
        }
        let is_degrees = past_24 > 0 && past_24 * 10 >= count;
        if is_degrees { Some(Unit::Degrees) } else { table.columns.is_hyg.then_some(Unit::Hours) }
    })
}

/// One star's row, and where its faults are recorded.
struct Entry<'a> {
    table: &'a Table,
    row: &'a Row,
    problems: &'a mut Problems,
}

impl Entry<'_> {
    fn star(&mut self, ra_notation: Notation, dec_notation: Notation) -> Option<Star> {
        let columns = &self.table.columns;
        let ra_deg = self.degrees(&columns.ra, ra_notation, 0.0..=360.0);
        let dec_deg = self.degrees(&columns.dec, dec_notation, -90.0..=90.0);
        let magnitude = self.number(columns.magnitude, -30.0..=30.0);
        let color_column = columns.color_index.filter(|&column| !self.row.is_blank(column));
        let color_index = color_column.map_or(Some(SUN_COLOR_INDEX), |column| self.number(column, -1.0..=6.0));

        let (rise, level) = (dec_deg?.to_radians() as f32).portable_sin_cos();
        let equatorial = Vec3::new(level, 0.0, rise).rotate_z(ra_deg?.to_radians() as f32);
        Some(Star {
            direction: EQUATORIAL_TO_GALACTIC * equatorial,
            magnitude: magnitude.filter(|&magnitude| magnitude >= BRIGHTEST)? as f32,
            color_index: color_index? as f32,
        })
    }

    fn number(&mut self, column: usize, range: RangeInclusive<f64>) -> Option<f64> {
        let cell = self.row.cell(column);
        let expected = || format!("a number from {} to {}", range.start(), range.end());
        match angle::decimal(cell) {
            Some(number) if range.contains(&number) => Some(number),
            Some(_) => self.refuse(column, Code::OutOfRange, cell, &expected()),
            None => self.refuse(column, Code::InvalidType, cell, &expected()),
        }
    }

    fn degrees(&mut self, coordinate: &Coordinate, notation: Notation, range: RangeInclusive<f64>) -> Option<f64> {
        let (column, text) = (coordinate.whole, coordinate.text(self.row));
        let Some(angle) = Angle::parse(&text) else {
            return self.refuse(
                column,
                Code::InvalidType,
                &text,
                "a number, or one with minutes and seconds as in 12 30 45.5",
            );
        };
        let unit = angle.unit.or(if angle.is_sexagesimal { Some(notation.sexagesimal) } else { notation.decimal })?;
        if let Some(stated) = notation.stated.filter(|&stated| stated != unit) {
            let expected = format!("a number of {stated}, as the column says; for {unit}, rename the column");
            return self.refuse(column, Code::InvalidType, &text, &expected);
        }
        let degrees = angle.value * unit.degrees();
        if !range.contains(&degrees) {
            let [least, most] = [range.start(), range.end()].map(|limit| (limit / unit.degrees()) as f32);
            return self.refuse(column, Code::OutOfRange, &text, &format!("a number from {least} to {most} {unit}"));
        }
        Some(degrees)
    }

    fn refuse(&mut self, column: usize, code: Code, found: &str, expected: &str) -> Option<f64> {
        let place = self.table.place(self.row.line, column);
        self.problems.add(place, code, format!("found {}, expected {expected}", quoted(found)));
        None
    }
}
