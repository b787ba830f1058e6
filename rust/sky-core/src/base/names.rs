//! The ids of a world's phases, weather states and areas, and the indices that stand for them.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fmt;
use std::marker::PhantomData;

use serde::{Deserialize, Serialize};

/// A position in one of a world's lists.
pub trait Index: Copy {
    /// What messages call an item of the list.
    const NOUN: &'static str;
    /// Stands for the item at this position, counted from 0. Nothing checks that the list has one.
    fn new(index: usize) -> Self;
    /// Its position in the list, counted from 0.
    fn index(self) -> usize;
}

macro_rules! index {
    ($name:ident, $noun:literal) => {
        #[doc = concat!("Stands for one ", $noun, " of a world.")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub struct $name(u32);

        impl Index for $name {
            const NOUN: &'static str = $noun;
            fn new(index: usize) -> Self {
                Self(index as u32)
            }
            fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

index!(PhaseIx, "phase");
index!(WeatherIx, "weather state");
index!(AreaIx, "area");
index!(KindIx, "particle kind");
index!(SeasonIx, "season");
index!(CurveIx, "curve");

impl AreaIx {
    /// The area `""`: the world outside every named area.
    pub const OUTSIDE: Self = Self(0);
}

/// Ids in order, looked up without regard to case.
#[derive(Clone, Debug, Serialize)]
pub struct Names<Ix> {
    ids: Vec<String>,
    #[serde(skip)]
    by_lower_case: BTreeMap<String, usize>,
    #[serde(skip)]
    index: PhantomData<Ix>,
}

impl<Ix> Default for Names<Ix> {
    fn default() -> Self {
        Self { ids: Vec::new(), by_lower_case: BTreeMap::new(), index: PhantomData }
    }
}

impl<Ix: Index> Names<Ix> {
    /// Adds `id`, or returns `None` if it is taken.
    pub(crate) fn push(&mut self, id: &str) -> Option<Ix> {
        let Entry::Vacant(entry) = self.by_lower_case.entry(id.to_lowercase()) else {
            return None;
        };
        let index = *entry.insert(self.ids.len());
        self.ids.push(id.to_owned());
        Some(Ix::new(index))
    }

    /// The index of `id`, in whatever case it is written.
    pub fn get(&self, id: &str) -> Option<Ix> {
        let found = self.by_lower_case.get(id).or_else(|| self.by_lower_case.get(&id.to_lowercase()));
        found.copied().map(Ix::new)
    }

    /// `core:rain` is the id `core:rain`, or else `rain`.
    pub(crate) fn get_unqualified(&self, id: &str) -> Option<Ix> {
        self.get(id).or_else(|| self.get(unqualified(id)))
    }

    /// Like [`Names::get_unqualified`], and `winter` is also the first id such as `core:winter`.
    pub(crate) fn get_loosely(&self, id: &str) -> Option<Ix> {
        let same_name = || self.iter().find(|(_, known)| unqualified(known).eq_ignore_ascii_case(unqualified(id)));
        self.get_unqualified(id).or_else(|| same_name().map(|(ix, _)| ix))
    }

    /// Like [`Names::get`], with an error that lists the valid choices.
    pub fn find(&self, id: &str) -> Result<Ix, UnknownName> {
        self.get(id).ok_or_else(|| unknown(Ix::NOUN, id, self.ids.iter().map(String::as_str)))
    }

    /// The id as the world spells it. Panics if `ix` is from another world's longer list.
    pub fn id(&self, ix: Ix) -> &str {
        &self.ids[ix.index()]
    }

    /// Each index with its id, in the list's order.
    pub fn iter(&self) -> impl Iterator<Item = (Ix, &str)> + Clone {
        self.ids.iter().enumerate().map(|(index, id)| (Ix::new(index), id.as_str()))
    }

    /// How many ids there are. A list of areas counts `""`.
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    /// Whether there are no ids, as for the weather of a world that has none.
    pub fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }
}

impl<'a, Ix: Index> FromIterator<&'a str> for Names<Ix> {
    fn from_iter<Ids: IntoIterator<Item = &'a str>>(ids: Ids) -> Self {
        let mut names = Self::default();
        for id in ids {
            names.push(id);
        }
        names
    }
}

/// An id without the package before its colon.
pub(crate) fn unqualified(id: &str) -> &str {
    id.split_once(':').map_or(id, |(_, name)| name)
}

pub(crate) fn same_id(one: &str, other: &str) -> bool {
    if one.is_ascii() && other.is_ascii() {
        return one.eq_ignore_ascii_case(other);
    }
    one.to_lowercase() == other.to_lowercase()
}

/// Spells out what would break a line, steer a terminal, reorder the text around it, or be invisible.
pub fn escaped(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        let is_layout = matches!(
            character,
            '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}'
        );
        if character.is_control() || is_layout {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// Quotes what a user typed, cut short and with control characters made visible.
pub(crate) fn quoted(typed: &str) -> String {
    const SHOWN: usize = 60;
    let start: String = typed.chars().take(SHOWN).collect();
    let cut = if start.len() < typed.len() { "…" } else { "" };
    format!("{start:?}{cut}")
}

/// An id that is not in its list. It reads as `there is no area "x" (did you mean "y"?); choose from y, z`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownName {
    /// What the list holds, such as `weather state`.
    pub noun: &'static str,
    /// The id that was asked for. It may be of any length, and hold control characters.
    pub typed: String,
    /// The valid id that is most like it, if one is close.
    pub likeliest: Option<String>,
    /// The first 24 valid ids.
    pub choices: Vec<String>,
    /// How many valid ids `choices` leaves out.
    pub unlisted: usize,
}

/// The error for a `typed` id that is none of `choices`.
pub fn unknown<'a>(noun: &'static str, typed: &str, choices: impl Iterator<Item = &'a str>) -> UnknownName {
    const MOST_LISTED: usize = 24;
    const MOST_CHARACTERS_COMPARED: usize = 128;
    const LEAST_SIMILARITY: f64 = 0.6;
    let choices: Vec<&str> = choices.filter(|choice| !choice.is_empty()).collect();
    let compared: String = typed.to_lowercase().chars().take(MOST_CHARACTERS_COMPARED).collect();
    let likeliest = choices
        .iter()
        .map(|&choice| (strsim::normalized_damerau_levenshtein(&compared, &choice.to_lowercase()), choice))
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .filter(|&(similarity, _)| similarity >= LEAST_SIMILARITY);
    UnknownName {
        noun,
        typed: typed.to_owned(),
        likeliest: likeliest.map(|(_, choice)| choice.to_owned()),
        choices: choices.iter().take(MOST_LISTED).map(|&choice| choice.to_owned()).collect(),
        unlisted: choices.len().saturating_sub(MOST_LISTED),
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "there is no {} {}", self.noun, quoted(&self.typed))?;
        if self.choices.is_empty() {
            return f.write_str("; this world has none");
        }
        if let Some(likeliest) = &self.likeliest {
            write!(f, " (did you mean \"{likeliest}\"?)")?;
        }
        write!(f, "; choose from {}", self.choices.join(", "))?;
        if self.unlisted > 0 {
            write!(f, " and {} more", self.unlisted)?;
        }
        Ok(())
    }
}

impl std::error::Error for UnknownName {}
