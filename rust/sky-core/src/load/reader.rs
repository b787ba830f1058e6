//! From a file's bytes to its typed form, collecting every problem that can be found on the way.

use std::collections::BTreeSet;
use std::fmt;

use serde::de::{self, DeserializeOwned, MapAccess, SeqAccess};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_path_to_error::Segment;

use super::file::{ClimateFile, OUT_OF_RANGE, WorldFile};
use super::strict::Strict;
use super::{Shipped, patch};
use crate::base::names::unknown;
use crate::base::problem::{Code, Problem, Problems};

/// Larger files are refused unread.
pub const MAX_FILE_BYTES: usize = 16 << 20;
/// The most objects and lists that `serde_json` reads inside one another, counting the outermost.
const MAX_DEPTH: usize = 127;

/// Keys that the loader ignores in any object of a world file.
pub(crate) const NOTES: [&str; 2] = ["note", "proposed"];
/// Keys that it ignores at the root.
pub(super) const ROOT_PROSE: [&str; 8] =
    ["$schema", "decision", "status", "rules", "nightFloor", "gm", "gmPanel", "audio"];
/// Keys that it ignores in an entry of `phases` or `weather`.
pub(super) const LIST_PROSE: [&str; 3] = ["look", "sound", "particles"];

pub(super) fn read_world(bytes: &[u8], shipped: Shipped, problems: &mut Problems) -> Option<WorldFile> {
    let mut file = parse(bytes, problems)?;
    let is_patch = file.get("extends").is_some();
    let mut json = patch::extended(&mut file, shipped, problems)?;
    if is_patch {
        patch::restore_null_fields(&mut json, &file, &mut Vec::new());
    }
    remove_notes(&mut json);
    let root = json.as_object_mut()?;
    root.retain(|key, _| !ROOT_PROSE.contains(&key.as_str()));
    for list in ["phases", "weather"] {
        let entries = root.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten();
        for entry in entries.filter_map(Value::as_object_mut) {
            entry.retain(|key, _| !LIST_PROSE.contains(&key.as_str()));
        }
    }
    let mut world: WorldFile = typed(json, is_patch, problems)?;
    world.spell_areas_alike();
    Some(world)
}

/// Whether a file means to be a climate rather than a world, be it right or wrong.
pub fn is_climate(bytes: &[u8]) -> bool {
    parse(bytes, &mut Problems::new(""))
        .is_some_and(|json| json["kind"] == "climate" || json.get("day_ticks").is_some())
}

pub(super) fn read_climate(bytes: &[u8], problems: &mut Problems) -> Option<ClimateFile> {
    let mut json = parse(bytes, problems)?;
    json.as_object_mut()?.remove("$schema");
    typed(json, false, problems)
}

/// The text of a file, which may be UTF-8, or UTF-16 with a byte-order mark.
pub(crate) fn decode(bytes: &[u8], problems: &mut Problems) -> Option<String> {
    decode_up_to(MAX_FILE_BYTES, bytes, problems)
}

pub(crate) fn decode_up_to(most_bytes: usize, bytes: &[u8], problems: &mut Problems) -> Option<String> {
    if bytes.len() > most_bytes {
        problems.add(
            Problem::ROOT,
            Code::OutOfRange,
            format!("the file is over the limit of {} MiB", most_bytes >> 20),
        );
        return None;
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed || text.contains('\0') {
        problems.add(Problem::ROOT, Code::Unreadable, "the text is in an unknown encoding; save it as UTF-8");
        return None;
    }
    Some(text.into_owned())
}

/// The file's root object.
pub(crate) fn parse(bytes: &[u8], problems: &mut Problems) -> Option<Value> {
    let text = decode(bytes, problems)?;
    match serde_json::from_str::<UniqueKeys>(&text).and_then(|_| serde_json::from_str(&text)) {
        Ok(root @ Value::Object(_)) => return Some(root),
        Ok(_) => problems.add(Problem::ROOT, Code::InvalidType, "the file must hold one object, in { and }"),
        Err(error) if error.to_string().starts_with("recursion limit") => {
            let place = format!("line {} column {}", error.line(), error.column());
            problems.add(
                Problem::ROOT,
                Code::Syntax,
                format!("the nesting is over the limit of {MAX_DEPTH} levels at {place}"),
            );
        }
        Err(error) => problems.add(Problem::ROOT, Code::Syntax, format!("{error}{}", syntax_advice(&text, &error))),
    }
    None
}

/// Names the habits from other formats that JSON's own messages leave unexplained.
fn syntax_advice(text: &str, error: &serde_json::Error) -> &'static str {
    let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default().as_bytes();
    match line.split_at(error.column().saturating_sub(1).min(line.len())) {
        (_, [b'/' | b'#', ..]) => "; JSON has no comments",
        (_, [b'N' | b'I', ..]) => "; JSON has no NaN or Infinity, and text needs quotes",
        ([.., b'0'..=b'9', b','], [b'0'..=b'9', ..]) => "; write decimals with a point, as in 0.5",
        (_, [b'\'', ..] | [0xe2, 0x80, ..]) => "; use straight double quotes",
        _ => "",
    }
}

fn remove_notes(json: &mut Value) {
    match json {
        Value::Object(members) => {
            members.retain(|key, _| !NOTES.contains(&key.as_str()));
            members.values_mut().for_each(remove_notes);
        }
        Value::Array(items) => items.iter_mut().for_each(remove_notes),
        _ => {}
    }
}

/// Serde stops at the first fault, so each faulty member is recorded, dropped, and the rest read again.
fn typed<T: DeserializeOwned>(mut json: Value, is_patch: bool, problems: &mut Problems) -> Option<T> {
    while !problems.is_full() {
        let strict = if is_patch { Strict::of_patch(&json) } else { Strict::new(&json) };
        let error = match serde_path_to_error::deserialize(strict) {
            Ok(file) => return Some(file),
            Err(error) => error,
        };
        let (code, message) = classify(&error.inner().to_string());
        problems.add(error.path(), code, message);
        drop_member(&mut json, error.path())?;
    }
    None
}

fn classify(message: &str) -> (Code, String) {
    // Serde says what it found, which may be any text of the user's, and then what it expected.
    let (found, expected) = message.rsplit_once(", expected ").unwrap_or((message, ""));
    let in_backticks = |opening: &str| found.strip_prefix(opening)?.strip_suffix('`');
    let choices = expected.split('`').skip(1).step_by(2);
    if let Some(field) = in_backticks("unknown field `") {
        (Code::UnknownField, unknown("field", field, choices).to_string())
    } else if let Some(choice) = in_backticks("unknown variant `") {
        (Code::OutOfRange, unknown("choice", choice, choices).to_string())
    } else if let Some(cause) = message.strip_prefix(OUT_OF_RANGE) {
        (Code::OutOfRange, cause.to_owned())
    } else if let Some(found) = found.strip_prefix("invalid type: ") {
        let [found, expected] = [found, expected].map(|kind| match kind {
            "sequence" | "a sequence" => "a list",
            "map" | "a map" => "an object",
            other => other,
        });
        (Code::InvalidType, format!("found {found}, expected {expected}"))
    } else {
        (Code::InvalidType, message.to_owned())
    }
}

/// Removes the object member at `path`. A list item stays, as later ones would be renumbered.
fn drop_member(json: &mut Value, path: &serde_path_to_error::Path) -> Option<Value> {
    let mut segments = path.iter();
    let Segment::Map { key } = segments.next_back()? else {
        return None;
    };
    let parent = segments.try_fold(json, |json, segment| match segment {
        Segment::Map { key } => json.get_mut(key),
        Segment::Seq { index } => json.get_mut(index),
        _ => None,
    })?;
    parent.as_object_mut()?.remove(key)
}

/// Any JSON in which no object repeats a key. `Value` would keep the last one in silence.
struct UniqueKeys;

impl<'de> Deserialize<'de> for UniqueKeys {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self)
    }
}

macro_rules! accept {
    ($($visit:ident($($value:ty)?)),*) => {
        $(fn $visit<E>(self, $(_: $value)?) -> Result<Self, E> {
            Ok(self)
        })*
    };
}

impl<'de> de::Visitor<'de> for UniqueKeys {
    type Value = Self;

    accept!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self, A::Error> {
        while items.next_element::<Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Self, A::Error> {
        let mut keys = BTreeSet::new();
        while let Some(key) = members.next_key::<String>()? {
            if let Some(key) = keys.replace(key).filter(|key| key != "note") {
                return Err(de::Error::custom(format!(
                    "the key {} appears a second time",
                    crate::base::names::quoted(&key)
                )));
            }
            members.next_value::<Self>()?;
        }
        Ok(self)
    }
}
