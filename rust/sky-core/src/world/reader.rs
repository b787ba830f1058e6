//! From a file's bytes to its typed form, collecting every problem that can be found on the way.

use std::collections::BTreeSet;
use std::fmt;

use serde::de::{self, DeserializeOwned, MapAccess, SeqAccess};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_path_to_error::Segment;

use super::Shipped;
use super::file::{ClimateFile, OUT_OF_RANGE, WorldFile};
use super::problem::{Code, Problem, Problems};
use crate::names::unknown;

/// Larger files are refused unread.
pub const MAX_FILE_BYTES: usize = 16 << 20;

pub(crate) const NOTES: [&str; 2] = ["note", "proposed"];
pub(super) const ROOT_PROSE: [&str; 8] =
    ["$schema", "decision", "status", "rules", "nightFloor", "gm", "gmPanel", "audio"];
pub(super) const LIST_PROSE: [&str; 3] = ["look", "sound", "particles"];

pub(super) fn read_world(bytes: &[u8], shipped: Shipped, problems: &mut Problems) -> Option<WorldFile> {
    let mut json = extended(parse(bytes, problems)?, shipped, problems)?;
    remove_notes(&mut json);
    let root = json.as_object_mut()?;
    root.retain(|key, _| !ROOT_PROSE.contains(&key.as_str()));
    for list in ["phases", "weather"] {
        let entries = root.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten();
        for entry in entries.filter_map(Value::as_object_mut) {
            entry.retain(|key, _| !LIST_PROSE.contains(&key.as_str()));
        }
    }
    typed(json, problems)
}

/// Whether a file means to be a climate rather than a world, be it right or wrong.
pub fn is_climate(bytes: &[u8]) -> bool {
    parse(bytes, &mut Problems::new(""))
        .is_some_and(|json| json["kind"] == "climate" || json.get("day_ticks").is_some())
}

pub(super) fn read_climate(bytes: &[u8], problems: &mut Problems) -> Option<ClimateFile> {
    let mut json = parse(bytes, problems)?;
    json.as_object_mut()?.remove("$schema");
    typed(json, problems)
}

/// The text of a file, which may be UTF-8, or UTF-16 with a byte-order mark.
pub(crate) fn decode(bytes: &[u8], problems: &mut Problems) -> Option<String> {
    if bytes.len() > MAX_FILE_BYTES {
        problems.add(
            Problem::ROOT,
            Code::OutOfRange,
            format!("the file is over the limit of {} MiB", MAX_FILE_BYTES >> 20),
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

/// Applies a file that extends a shipped world to that world, as a JSON Merge Patch.
pub(crate) fn extended(mut json: Value, shipped: Shipped, problems: &mut Problems) -> Option<Value> {
    let Some(base) = json.as_object_mut()?.remove("extends") else {
        return Some(json);
    };
    let Some(name) = base.as_str() else {
        problems.add("extends", Code::InvalidType, "expected the name of a shipped world, in quotes");
        return None;
    };
    let Some((_, text)) = shipped.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) else {
        problems.add("extends", Code::MissingReference, unknown("shipped world", name, shipped.iter().map(|it| it.0)));
        return None;
    };
    let mut merged = extended(parse(text.as_bytes(), problems)?, shipped, problems)?;
    json_patch::merge(&mut merged, &json);
    Some(merged)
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
pub(crate) fn typed<T: DeserializeOwned>(mut json: Value, problems: &mut Problems) -> Option<T> {
    while !problems.is_full() {
        let error = match serde_path_to_error::deserialize(&json) {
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
    // Serde quotes what it found, then each thing that it expected, in backticks.
    let unknown = |noun| {
        let mut quoted = message.split('`').skip(1).step_by(2);
        unknown(noun, quoted.next().unwrap_or_default(), quoted)
    };
    if message.starts_with("unknown field") {
        (Code::UnknownField, unknown("field"))
    } else if message.starts_with("unknown variant") {
        (Code::OutOfRange, unknown("choice"))
    } else if let Some(cause) = message.strip_prefix(OUT_OF_RANGE) {
        (Code::OutOfRange, cause.to_owned())
    } else {
        let message = message.replacen("invalid type: ", "found ", 1).replace("sequence", "list");
        (Code::InvalidType, message.replace("a map", "an object").replace("found map", "found an object"))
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
                return Err(de::Error::custom(format!("the key {} appears a second time", crate::names::quoted(&key))));
            }
            members.next_value::<Self>()?;
        }
        Ok(self)
    }
}
