//! A world file that is being edited.
//!
//! It is the saved text and a short list of edits. The text to save is the one with the other
//! applied in place, so notes, key order and layout stay as the user wrote them, an edit that is
//! undone leaves no trace, and edits carry over onto a file that has changed outside.

mod fields;
mod splice;

pub use fields::{Field, Form};
use serde_json::{Value, json};

use crate::world::problem::Problems;
use crate::world::{Problem, Shipped, World, reader};

/// Keys, and the ids of list items, from the root.
pub type Path = Vec<String>;

pub struct Document {
    name: String,
    shipped: Shipped<'static>,
    saved: Vec<u8>,
    /// The world that it extends, or null.
    base: Value,
    /// In order. A null removes the field.
    edits: Vec<(Path, Value)>,
    draft: Draft,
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
        let base = bare.and_then(|bare| reader::extended(bare, shipped, &mut Problems::new(name)));
        Ok(Self { name: name.to_owned(), shipped, saved, base: base.unwrap_or_default(), edits: Vec::new(), draft })
    }

    /// What to save.
    pub fn bytes(&self) -> &[u8] {
        &self.draft.bytes
    }

    pub fn is_edited(&self) -> bool {
        self.draft.bytes != self.saved
    }

    pub fn load(&self) -> Result<World, Vec<Problem>> {
        World::load(&self.name, self.bytes(), self.shipped)
    }

    /// Takes what the file now holds, and keeps the edits. If that is not JSON, nothing changes.
    pub fn rebase(&mut self, saved: Vec<u8>) -> Result<(), Vec<Problem>> {
        let edits = if saved == self.bytes() { Vec::new() } else { self.edits.clone() };
        *self = Self { edits, ..Self::open(&self.name, saved, self.shipped)? };
        self.apply();
        Ok(())
    }

    /// Null if neither the file nor the world that it extends gives it.
    pub fn get(&self, path: &[String]) -> &Value {
        at(&self.draft.merged, path)
    }

    /// `default` is what the field means when it is left out.
    pub fn set(&mut self, path: &[String], value: Value, default: &Value) {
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
        if let Some(earlier) = self.edits.iter().position(|(edited, _)| edited == path) {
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
        let merged = json.and_then(|json| reader::extended(json, shipped, &mut problems));
        problems.or(merged).map(|merged| Self { bytes, extends, merged })
    }
}

fn at<'a>(root: &'a Value, path: &[String]) -> &'a Value {
    path.iter().fold(root, |value, key| match value {
        Value::Array(items) => items.iter().find(|item| item["id"] == *key).unwrap_or(&Value::Null),
        _ => &value[key],
    })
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
    let hex = |value: &Value| crate::color::from_hex(value.as_str()?.trim());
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
