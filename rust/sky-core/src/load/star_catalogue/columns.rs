//! Which columns hold a star's position, magnitude and colour, by their titles.

use super::angle::Unit;
use super::table::Row;

/// Each list is in order of preference. Case, spaces and punctuation do not count.
const RA: [&str; 4] = ["ra", "raj2000", "raicrs", "rightascension"];
const DEC: [&str; 7] = ["dec", "dej2000", "decj2000", "deicrs", "de", "decl", "declination"];
const MAGNITUDE: [&str; 8] = ["mag", "vmag", "magnitude", "magv", "v", "hpmag", "gmag", "photgmeanmag"];
const COLOR_INDEX: [&str; 4] = ["bv", "ci", "colorindex", "colourindex"];
/// VizieR gives these in degrees, unless they are sexagesimal or its row of units says otherwise.
const VIZIER_RA: [&str; 2] = ["raj2000", "raicrs"];
/// Columns of the HYG database, whose `ra` is in hours.
const HYG: [&str; 2] = ["ci", "rarad"];

pub struct Columns {
    pub ra: Coordinate,
    pub dec: Coordinate,
    pub magnitude: usize,
    pub color_index: Option<usize>,
    pub is_hyg: bool,
}

/// Right ascension or declination. Some catalogues split it over several columns.
pub struct Coordinate {
    sign: Option<usize>,
    pub whole: usize,
    minutes: Option<usize>,
    seconds: Option<usize>,
    /// What its title says of it.
    pub notation: Notation,
}

/// The units of a coordinate.
#[derive(Clone, Copy)]
pub struct Notation {
    /// The one that its title or the row of units names.
    pub stated: Option<Unit>,
    /// That of a plain number, if it is known.
    pub decimal: Option<Unit>,
    /// That of a number with minutes.
    pub sexagesimal: Unit,
}

impl Columns {
    /// The columns, or the names of those that are missing.
    pub fn find<'a>(titles: impl Iterator<Item = &'a str>) -> Result<Self, Vec<&'static str>> {
        let titles = Titles(titles.map(plain_title).collect());
        let ra = titles.coordinate(&RA, Unit::Hours, |name| VIZIER_RA.contains(&name).then_some(Unit::Degrees));
        let dec = titles.coordinate(&DEC, Unit::Degrees, |_| Some(Unit::Degrees));
        let magnitude = titles.first_of(&MAGNITUDE);
        let missing =
            [(ra.is_none(), "right ascension"), (dec.is_none(), "declination"), (magnitude.is_none(), "magnitude")];
        let (Some(ra), Some(dec), Some(magnitude)) = (ra, dec, magnitude) else {
            return Err(missing.into_iter().filter_map(|(is_missing, name)| is_missing.then_some(name)).collect());
        };
        Ok(Self {
            ra,
            dec,
            magnitude,
            color_index: titles.first_of(&COLOR_INDEX),
            is_hyg: titles.first_of(&HYG).is_some(),
        })
    }

    /// The last one that a star needs.
    pub fn last_needed(&self) -> usize {
        self.ra.whole.max(self.dec.whole).max(self.magnitude)
    }
}

impl Coordinate {
    /// Its cells as one text, such as `-00:30:00`.
    pub fn text(&self, row: &Row) -> String {
        let cell = |column: Option<usize>| column.map_or("", |column| row.cell(column));
        let parts = [row.cell(self.whole), cell(self.minutes), cell(self.seconds)].join(":");
        format!("{}{}", cell(self.sign), parts.trim_end_matches(':'))
    }
}

struct Titles(Vec<String>);

impl Titles {
    fn first_of(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|name| self.0.iter().position(|title| title == name))
    }

    /// A title that gives a unit, such as `ra_deg` or `RAh`, is preferred to a bare one.
    fn coordinate(
        &self,
        names: &[&str],
        sexagesimal: Unit,
        usual: impl Fn(&str) -> Option<Unit>,
    ) -> Option<Coordinate> {
        let with_unit = |unit: Unit| {
            names.iter().find_map(|name| {
                let is_it = |title: &String| {
                    // RAh1900 is for another equinox.
                    title
                        .strip_prefix(name)
                        .is_some_and(|rest| !rest.contains(char::is_numeric) && Unit::named(rest) == Some(unit))
                };
                Some((*name, self.0.iter().position(is_it)?, Some(unit)))
            })
        };
        let bare = || names.iter().find_map(|name| Some((*name, self.first_of(&[name])?, None)));
        let (name, whole, stated) = with_unit(Unit::Degrees)
            .or_else(|| with_unit(Unit::Hours).filter(|_| sexagesimal == Unit::Hours))
            .or_else(bare)
            .or_else(|| with_unit(Unit::Radians))?;

        let part = |endings: &[&str]| {
            self.0.iter().position(|title| title.strip_prefix(name).is_some_and(|rest| endings.contains(&rest)))
        };
        // A table may have both DEdeg and DEd. The minutes are those of DEd.
        let first_part = part(if sexagesimal == Unit::Hours { &["h"] } else { &["d"] });
        let is_split = first_part.map_or(stated.is_none_or(|stated| stated == sexagesimal), |column| column == whole);
        let minutes = part(&["m", "min", "minutes"]).filter(|_| is_split);
        Some(Coordinate {
            sign: part(&["-", "sign"]).filter(|_| is_split),
            whole,
            minutes,
            seconds: part(&["s", "sec", "seconds"]).filter(|_| minutes.is_some()),
            notation: Notation { stated, decimal: stated.or(usual(name)), sexagesimal },
        })
    }
}

/// In lower case, and without punctuation but for the dash of `DE-`, which is the declination's sign.
fn plain_title(title: &str) -> String {
    let plain: String = title.chars().filter(|c| c.is_alphanumeric() || *c == '°').collect();
    plain.to_lowercase() + if title.trim_end_matches([' ', '"']).ends_with('-') { "-" } else { "" }
}
