//! What can be wrong with a file, and where.

use std::fmt;

use crate::base::names::{Index, Names, escaped};

/// The kind of a [`Problem`]. It is displayed in snake case, as in `out_of_range`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    /// The file cannot be read, or its text is in an unknown encoding.
    Unreadable,
    /// The text is not well-formed JSON or CSV.
    Syntax,
    /// A value is of the wrong kind, or a required field is missing.
    InvalidType,
    /// An id names something that the world does not have.
    MissingReference,
    /// A value is of the right kind but is not allowed, or a limit is passed.
    OutOfRange,
    /// An object has a key that the format does not know.
    UnknownField,
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Unreadable => "unreadable",
            Self::Syntax => "syntax",
            Self::InvalidType => "invalid_type",
            Self::MissingReference => "missing_reference",
            Self::OutOfRange => "out_of_range",
            Self::UnknownField => "unknown_field",
        })
    }
}

/// Reads `file: path.to.field: code: what is wrong and what would be right`, on one line whatever the file holds.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {}: {code}: {}", escaped(.file), escaped(.path), escaped(.message))]
pub struct Problem {
    /// The name that the caller gave the file, or `save` for a save.
    pub file: String,
    /// Where in the file, as in `phases[2].share`, or [`Problem::ROOT`].
    pub path: String,
    /// The kind of problem, for a program to match.
    pub code: Code,
    /// What is wrong and what would be right, for a person. It may hold control characters from the file.
    pub message: String,
}

impl Problem {
    /// The path of a problem with the whole file.
    pub const ROOT: &'static str = "(file)";

    /// For a caller that could not get a file's bytes, so that it can report that like any other problem.
    pub fn unreadable(file: &str, cause: impl fmt::Display) -> Self {
        Self { file: file.into(), path: Self::ROOT.into(), code: Code::Unreadable, message: cause.to_string() }
    }
}

/// The problems found so far in one file.
pub(crate) struct Problems {
    file: String,
    found: Vec<Problem>,
}

impl Problems {
    const MOST: usize = 50;

    pub fn new(file: &str) -> Self {
        Self { file: file.to_owned(), found: Vec::new() }
    }

    pub fn file(&self) -> &str {
        &self.file
    }

    /// Records the problems that `read` finds under the name of another file.
    pub fn in_file<T>(&mut self, file: &str, read: impl FnOnce(&mut Self) -> T) -> T {
        let own = std::mem::replace(&mut self.file, file.to_owned());
        let result = read(self);
        self.file = own;
        result
    }

    /// Records that a field is missing, unless that is because it was dropped for another fault.
    pub fn require<'a, T>(&mut self, path: impl fmt::Display, field: &'a Option<T>) -> Option<&'a T> {
        if field.is_none()
            && !self.found.iter().any(|problem| problem.file == self.file && problem.path == path.to_string())
        {
            self.add(path, Code::InvalidType, "this field is required; add it");
        }
        field.as_ref()
    }

    pub fn is_full(&self) -> bool {
        self.found.len() >= Self::MOST
    }

    pub fn add(&mut self, path: impl fmt::Display, code: Code, message: impl fmt::Display) {
        if !self.is_full() {
            self.found.push(Problem {
                file: self.file.clone(),
                path: path.to_string(),
                code,
                message: message.to_string(),
            });
        }
    }

    /// Resolves a reference, or records that it is missing.
    pub fn find<Ix: Index>(&mut self, path: impl fmt::Display, names: &Names<Ix>, id: &str) -> Option<Ix> {
        // Suggesting the likeliest id reads every one, which is wasted once no more problems are recorded.
        if self.is_full() {
            return names.get(id);
        }
        names.find(id).map_err(|message| self.add(path, Code::MissingReference, message)).ok()
    }

    /// Adds an id that commands will use, or records why it cannot be one.
    pub fn declare<Ix: Index>(&mut self, path: impl fmt::Display, names: &mut Names<Ix>, id: &str) -> Option<Ix> {
        const LONGEST: usize = 129;
        let quoted = crate::base::names::quoted(id);
        if id.is_empty() || id.chars().count() > LONGEST || id.contains(|c: char| c.is_whitespace() || c.is_control()) {
            let advice = format!("{quoted} cannot be typed in a command; use 1 to {LONGEST} characters and no spaces");
            self.add(&path, Code::OutOfRange, advice);
        }
        let declared = names.push(id);
        if declared.is_none() && !id.is_empty() {
            self.add(
                &path,
                Code::OutOfRange,
                format!("the {} {quoted} is there twice; ids must differ by more than case", Ix::NOUN),
            );
        }
        declared
    }

    /// Whether a list is within its limit.
    pub fn limit(&mut self, path: &str, count: usize, most: usize) -> bool {
        if count > most {
            self.add(path, Code::OutOfRange, format!("has {count} entries; the limit is {most}"));
        }
        count <= most
    }

    /// `value` if nothing was wrong. It may be `None` only if something was.
    pub fn into_result<T>(self, value: Option<T>) -> Result<T, Vec<Problem>> {
        value.filter(|_| self.found.is_empty()).ok_or(self.found)
    }
}
