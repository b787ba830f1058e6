//! The table in a catalogue's text: its header, its row of units, and its entries with their lines.

use csv::StringRecord;

use super::angle::Unit;
use super::columns::{Columns, Coordinate, Notation};
use crate::base::names::quoted;
use crate::base::problem::{Code, Problems};

const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];
/// The header is looked for this far down. VizieR's notes take a few lines for each column.
const MOST_LINES_ABOVE_HEADER: usize = 5000;
/// What databases and spreadsheets write for a value that they lack.
const BLANKS: [&str; 8] = ["", "-", "--", "---", "~", "null", "na", "n/a"];
const UNCLOSED_QUOTE: &str = "a quote opens in this row and is not closed; close it, or take it out";

pub struct Table {
    /// From the header on, with a line feed after every line.
    text: String,
    delimiter: char,
    pub header: Row,
    units: Option<Row>,
    pub columns: Columns,
}

#[derive(Default)]
pub struct Row {
    pub line: usize,
    cells: StringRecord,
    has_unclosed_quote: bool,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default().trim_matches(|c: char| c.is_whitespace() || c == '"')
    }

    pub fn is_blank(&self, column: usize) -> bool {
        BLANKS.iter().any(|blank| blank.eq_ignore_ascii_case(self.cell(column)))
    }

    /// Whether it is empty, or only rules off the rows above it.
    fn is_spacing(&self) -> bool {
        self.cells.as_slice().chars().all(|c| c.is_whitespace() || "-=+:".contains(c))
    }

    /// The CSV reader misses a comment that is indented, or that a spreadsheet has put in quotes.
    fn is_comment(&self) -> bool {
        self.cell(0).starts_with('#') && (1..self.cells.len()).all(|column| self.cell(column).is_empty())
    }
}

impl Table {
    /// The header is the first line that names the columns. It may be a comment, if no other line does.
    pub fn find(text: &str, problems: &mut Problems) -> Option<Self> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n") + "\n";
        let lines = text.lines().take(MOST_LINES_ABOVE_HEADER).enumerate().filter(|(_, line)| !line.trim().is_empty());
        let (comments, others): (Vec<_>, Vec<_>) = lines.partition(|(_, line)| line.starts_with('#'));

        let mut closest: Option<(usize, &str, Vec<&str>)> = None;
        for (index, line) in others.into_iter().chain(comments) {
            for delimiter in DELIMITERS {
                let missing = match Columns::find(line.split(delimiter)) {
                    Ok(_) => return Self::starting_at(&text, index + 1, delimiter, problems),
                    Err(missing) => missing,
                };
                if closest.as_ref().is_none_or(|(.., fewest)| missing.len() < fewest.len()) {
                    closest = Some((index + 1, line, missing));
                }
            }
        }
        let (line, found, missing) = closest.unwrap_or((1, "", vec!["position", "magnitude"]));
        report_missing(line, found, &missing, problems);
        None
    }

    fn starting_at(text: &str, line: usize, delimiter: char, problems: &mut Problems) -> Option<Self> {
        let above: usize = text.split_inclusive('\n').take(line - 1).map(str::len).sum();
        let text = text[above..].trim_start_matches('#');
        let mut rows = rows(text, delimiter, line);
        let header = rows.next().unwrap_or_default();
        if header.has_unclosed_quote {
            problems.add(format_args!("line {line}"), Code::Syntax, UNCLOSED_QUOTE);
            return None;
        }
        let found = text.lines().next().unwrap_or_default();
        let columns = Columns::find(header.cells.iter());
        let columns = columns.map_err(|missing| report_missing(line, found, &missing, problems)).ok()?;
        let units = rows.next().filter(|row| {
            let is_wordy = |column| !row.cell(column).contains(|c: char| c.is_ascii_digit());
            let has_unit = !row.is_blank(columns.ra.whole) || !row.is_blank(columns.dec.whole);
            has_unit && [columns.ra.whole, columns.dec.whole, columns.magnitude].into_iter().all(is_wordy)
        });
        let units = units.filter(|row| !row.has_unclosed_quote && !row.cells.iter().eq(header.cells.iter()));
        Some(Self { text: text.to_owned(), delimiter, header, units, columns })
    }

    /// The rows below the header. Tables that were joined end to end repeat the header and the units.
    pub fn entries(&self) -> impl Iterator<Item = Row> {
        let is_heading = |row: &Row| [&self.header].into_iter().chain(&self.units).any(|it| it.cells == row.cells);
        rows(&self.text, self.delimiter, self.header.line).filter(move |row| !is_heading(row))
    }

    /// The units of a coordinate, by its title and the row of units.
    pub fn notation(&self, coordinate: &Coordinate, problems: &mut Problems) -> Option<Notation> {
        let (column, titled) = (coordinate.whole, coordinate.notation);
        let Some(units) = self.units.as_ref().filter(|units| !units.is_blank(column)) else {
            return Some(titled);
        };
        let advice = match (Unit::named(units.cell(column)), titled.stated) {
            (None, _) => "expected the unit deg, h or rad".to_owned(),
            (Some(unit), Some(other)) if unit != other => format!("but the title says {other}; make the two agree"),
            (Some(unit), _) => return Some(Notation { stated: Some(unit), decimal: Some(unit), ..titled }),
        };
        let found = quoted(units.cell(column));
        problems.add(self.place(units.line, column), Code::InvalidType, format!("found {found}, {advice}"));
        None
    }

    /// Why a row's cells cannot be matched to the columns.
    pub fn fault_in(&self, row: &Row) -> Option<&'static str> {
        if row.has_unclosed_quote {
            Some(UNCLOSED_QUOTE)
        } else if (self.header.cells.len()..row.cells.len()).any(|column| !row.cell(column).is_empty()) {
            Some("the row has more cells than the header; write decimals with a point, and quote any comma")
        } else if row.cells.len() <= self.columns.last_needed() {
            Some("the row has fewer cells than the header; complete it, or start it with # if it is a note")
        } else {
            None
        }
    }

    /// A cell's path in a message.
    pub fn place(&self, line: usize, column: usize) -> String {
        format!("line {line}.{}", self.header.cell(column))
    }
}

fn report_missing(line: usize, found: &str, missing: &[&str], problems: &mut Problems) {
    let message = format!(
        "found {}, with no column for {}; a line must name the columns ra_deg or ra_hours, dec_deg, mag and \
         optionally bv, with commas, semicolons, tabs or | between them",
        quoted(found),
        missing.join(" or ")
    );
    problems.add(format_args!("line {line}"), Code::InvalidType, message);
}

/// The rows that hold something. `text` starts on `first_line`.
fn rows(text: &str, delimiter: char, first_line: usize) -> impl Iterator<Item = Row> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter as u8)
        .has_headers(false)
        .flexible(true)
        .comment(Some(b'#'))
        .from_reader(text.as_bytes());
    let rows = std::iter::from_fn(move || {
        let (start, mut cells) = (reader.position().clone(), StringRecord::new());
        // A flexible reader of valid text has no way to fail.
        reader.read_record(&mut cells).ok().filter(|&has_row| has_row)?;
        let written = &text[start.byte() as usize..reader.position().byte() as usize];
        let skipped = written.lines().take_while(|line| line.is_empty() || line.starts_with('#')).count();
        let has_unclosed_quote = cells.iter().any(|cell| cell.contains(['\n', delimiter]) && !is_closed(cell, written));
        Some(Row { line: first_line + start.line() as usize - 1 + skipped, cells, has_unclosed_quote })
    });
    rows.filter(|row| row.has_unclosed_quote || !row.is_spacing() && !row.is_comment())
}

/// Whether a quoted cell ends with its quote. The reader lets an open one swallow the cells and rows after it.
fn is_closed(cell: &str, row: &str) -> bool {
    [cell, cell.trim_end_matches(' ')].iter().any(|cell| row.contains(&format!("\"{}\"", cell.replace('"', "\"\""))))
}
