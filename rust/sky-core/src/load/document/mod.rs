//! A world file that is being edited.
//!
//! It is the saved text and a short list of edits. The text to save is made by applying the edits
//! to it in place, so notes, key order and layout stay as the user wrote them, an edit that is
//! undone leaves no trace, and edits carry over onto a file that has changed outside.

mod fields;
mod splice;

pub use fields::{Field, Form};
use serde_json::{Value, json};

use crate::base::names::same_id;
use crate::base::problem::{Problem, Problems};
use crate::load::patch::{self, Keys, keys_of};
use crate::load::{ClimateSource, Shipped, reader};
use crate::world::World;

/// Keys, and the ids of list items, from the root.
pub type Path = Vec<String>;

/// The maps that have areas' ids for keys. An entry in one of the first two makes an area exist.
const AREA_MAPS: [&str; 3] = ["areas", "areaWeather", "signaturePhase"];

/// A world file's saved text, with the edits that have been made to it since.
pub struct Document {
    name: String,
    shipped: Shipped<'static>,
    saved: Vec<u8>,
    /// The world that it extends, or null.
    base: Value,
    /// In order. A null removes the field.
    edits: Vec<(Path, Value)>,
    draft: Draft,
    /// The name and the bytes of the climate file that it is used with.
    climate: Option<(String, Vec<u8>)>,
}

/// The text with the edits in it, and what that means once `extends` is followed.
struct Draft {
    bytes: Vec<u8>,
    extends: Option<Value>,
    merged: Value,
}

impl Document {
    /// The text must be JSON, but the world in it may have faults.
    pub fn open(name: &str, saved: Vec<u8>, shipped: Shipped<'static>) -> Result<Self, Vec<Problem>> {
        let draft = Draft::new(name, saved.clone(), shipped)?;
        let bare = draft.extends.as_ref().map(|base| json!({ "extends": base }));
        let base = bare.and_then(|mut bare| patch::extended(&mut bare, shipped, &mut Problems::new(name)));
        Ok(Self {
            name: name.to_owned(),
            shipped,
            saved,
            base: base.unwrap_or_default(),
            edits: Vec::new(),
            draft,
            climate: None,
        })
    }

    /// Gives it the name and the bytes of a climate file to be checked with. Its seasons get fields too.
    pub fn set_climate(&mut self, climate: Option<(String, Vec<u8>)>) {
        self.climate = climate;
    }

    /// What to save.
    pub fn bytes(&self) -> &[u8] {
        &self.draft.bytes
    }

    /// Whether [`Document::bytes`] differs from the saved text.
    pub fn is_edited(&self) -> bool {
        self.draft.bytes != self.saved
    }

    /// The world as it is with the edits and the climate, or what is wrong with it.
    pub fn load(&self) -> Result<World, Vec<Problem>> {
        let climate = self.climate.as_ref().map(|(file_name, bytes)| ClimateSource { area: "", file_name, bytes });
        World::load_with_climates(&self.name, self.bytes(), self.shipped, climate.as_slice())
    }

    /// Takes what the file now holds, and keeps the edits. If that is not JSON, nothing changes.
    pub fn rebase(&mut self, saved: Vec<u8>) -> Result<(), Vec<Problem>> {
        let edits = if saved == self.bytes() { Vec::new() } else { self.edits.clone() };
        let opened = Self::open(&self.name, saved, self.shipped)?;
        *self = Self { edits, climate: self.climate.take(), ..opened };
        self.apply();
        Ok(())
    }

    /// Null if neither the file nor the world that it extends gives it.
    pub fn get(&self, path: &[String]) -> &Value {
        self.spelled(path).iter().fold(&self.draft.merged, |value, key| child(value, key))
    }

    /// Adds an area, or takes away one that was added since the file was opened or saved, with its edits.
    pub fn set_area(&mut self, id: &str, exists: bool) {
        let has_area =
            |world: &Value| AREA_MAPS[..2].iter().any(|map| Keys::Ids.find(id, keys_of(&world[map])).is_some());
        if exists {
            if !has_area(&self.draft.merged) {
                self.set(&["areas".to_owned(), id.to_owned()], json!({}), &Value::Null);
            }
        } else if Draft::new(&self.name, self.saved.clone(), self.shipped).is_ok_and(|saved| !has_area(&saved.merged)) {
            self.edits.retain(
                |(path, _)| !matches!(&path[..], [map, area, ..] if AREA_MAPS.contains(&map.as_str()) && same_id(area, id)),
            );
            self.apply();
        }
    }

    /// `path` with its ids as the world spells them, or else as an earlier edit did.
    fn spelled(&self, path: &[String]) -> Path {
        let (mut spelled, mut value) = (Path::new(), &self.draft.merged);
        for key in path {
            let known = match value {
                Value::Object(members) if members.contains_key(key) => None,
                Value::Array(items) => items.iter().filter_map(|item| item["id"].as_str()).find(|id| same_id(id, key)),
                _ => {
                    let edited = self.edits.iter().filter_map(|(edited, _)| edited.strip_prefix(&spelled[..])?.first());
                    let keys = Keys::at(&spelled);
                    keys.find(key, keys_of(value)).or_else(|| keys.find(key, edited)).map(String::as_str)
                }
            };
            let key = known.unwrap_or(key).to_owned();
            value = child(value, &key);
            spelled.push(key);
        }
        spelled
    }

    /// `default` is what the field means when it is left out.
    pub fn set(&mut self, path: &[String], value: Value, default: &Value) {
        let path = &self.spelled(path)[..];
        // Shares add up to 1, so one phase's gain is the next one's loss.
        if let [list, id, key] = path
            && (list.as_str(), key.as_str()) == ("phases", "share")
            && let Some(phases) = self.draft.merged["phases"].as_array()
            && let Some(index) = phases.iter().position(|phase| phase["id"] == *id)
            && let next = &phases[(index + 1) % phases.len()]
            && let [Some(old), Some(other), Some(new)] = [self.get(path), &next["share"], &value].map(Value::as_f64)
            && let Some(next) = next["id"].as_str().filter(|next| next != id).map(str::to_owned)
        {
            let new = new.min(old + other - 0.001);
            self.edit(&[list.clone(), next, key.clone()], rounded(old + other - new), &Value::Null);
            return self.edit(path, rounded(new), &Value::Null);
        }
        self.edit(path, value, default);
    }

    fn edit(&mut self, path: &[String], value: Value, default: &Value) {
        // A section that is switched off and on again comes back as it was, with its edits.
        if let Some(earlier) = self.edits.iter().position(|(edited, _)| self.spelled(edited) == path) {
            self.edits.remove(earlier);
            self.apply();
        }
        let before = Some(self.get(path)).filter(|before| !before.is_null()).unwrap_or(default);
        if !same(before, &value) {
            self.edits.push((path.to_vec(), value));
            self.apply();
        }
    }

    fn apply(&mut self) {
        let bytes = if self.edits.is_empty() {
            self.saved.clone()
        } else {
            let text = reader::decode(&self.saved, &mut Problems::new("")).expect("it was read before");
            let mark = if self.saved.starts_with(b"\xef\xbb\xbf") { "\u{feff}" } else { "" };
            format!("{mark}{}", splice::apply(&text, &self.base, &self.edits)).into_bytes()
        };
        // Only an edit that takes the file past the size limit fails here, and is then not shown.
        if let Ok(draft) = Draft::new(&self.name, bytes, self.shipped) {
            self.draft = draft;
        }
    }
}

impl Draft {
    fn new(name: &str, bytes: Vec<u8>, shipped: Shipped) -> Result<Self, Vec<Problem>> {
        let mut problems = Problems::new(name);
        let json = reader::parse(&bytes, &mut problems);
        let extends = json.as_ref().and_then(|json| json.get("extends").cloned());
        let merged = json.and_then(|mut json| patch::extended(&mut json, shipped, &mut problems));
        problems.into_result(merged).map(|merged| Self { bytes, extends, merged })
    }
}

/// An object's member, or the item of a list that has this id.
fn child<'a>(value: &'a Value, key: &str) -> &'a Value {
    match value {
        Value::Array(items) => items.iter().find(|item| item["id"] == key).unwrap_or(&Value::Null),
        _ => &value[key],
    }
}

/// To the seven digits that an inspector's 32-bit numbers have, and without a point if it is whole.
pub fn rounded(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() < 1e15 {
        return (number as i64).into();
    }
    format!("{number:.6e}").parse::<f64>().map_or(Value::Null, Value::from)
}

/// Whether an editor would show them alike.
fn same(old: &Value, new: &Value) -> bool {
    let hex = |value: &Value| crate::base::color::from_hex(value.as_str()?.trim());
    match (old, new) {
        (Value::Object(_), Value::Object(_)) => true,
        (Value::Number(old), Value::Number(new)) => old.as_f64().map(rounded) == new.as_f64().map(rounded),
        (Value::Number(_), Value::Array(new)) => new.iter().all(|new| same(old, new)),
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(a, b)| same(a, b))
        }
        (_, Value::String(text)) if text.starts_with('#') && hex(new).is_some() => hex(old) == hex(new),
        _ => old == new,
    }
}
