//! `extends`: a JSON Merge Patch on a shipped world, in which ids match in any case.

use serde_json::Value;

use super::reader::{NOTES, parse};
use super::{Shipped, inheritance};
use crate::base::names::{same_id, unknown};
use crate::base::problem::{Code, Problems};
use crate::base::time::TimeOfDay;

/// What the keys of an object are.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Keys {
    Fields,
    Ids,
    Times,
}

impl Keys {
    /// For the object at `path` in a world file.
    pub fn at(path: &[String]) -> Self {
        match path.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["areaWeather" | "areas" | "signaturePhase" | "weatherEffects" | "seasons" | "curves" | "latitudes"]
            | ["weatherChange", "weights" | "conditions"]
            | ["weatherChange", "memory", "forbid"]
            | ["latitudes", _, "weightScales" | "seasons"]
            | ["latitudes", _, "seasons", _]
            | ["seasons", _, "weights"]
            | ["planet", "moons" | "textures"]
            | ["look", "phases" | "weather"]
            | ["look", "weather", _, "fog"]
            | ["look", "particles", "kinds"] => Self::Ids,
            ["curves", _] => Self::Times,
            _ => Self::Fields,
        }
    }

    pub fn mean_the_same(self, one: &str, other: &str) -> bool {
        let time = |key: &str| key.trim().parse::<TimeOfDay>().ok();
        one == other
            || match self {
                Self::Fields => false,
                Self::Ids => same_id(one, other) && !NOTES.contains(&one) && !NOTES.contains(&other),
                Self::Times => time(one).is_some_and(|one| time(other) == Some(one)),
            }
    }

    /// The one of `keys` that `key` stands for: the very same, or else another spelling of it.
    pub fn find<'a>(self, key: &str, mut keys: impl Iterator<Item = &'a String> + Clone) -> Option<&'a String> {
        keys.clone().find(|known| *known == key).or_else(|| keys.find(|known| self.mean_the_same(known, key)))
    }
}

/// An object's keys. Any other value has none.
pub(crate) fn keys_of(json: &Value) -> impl Iterator<Item = &String> + Clone {
    json.as_object().map(|members| members.keys()).into_iter().flatten()
}

/// The world that `file` means. The file loses its `extends`, and its ids take the shipped world's spelling.
pub(crate) fn extended(file: &mut Value, shipped: Shipped, problems: &mut Problems) -> Option<Value> {
    let Some(base) = file.as_object_mut()?.remove("extends") else {
        return Some(file.clone());
    };
    let Some(name) = base.as_str() else {
        problems.add("extends", Code::InvalidType, "expected the name of a shipped world, in quotes");
        return None;
    };
    let Some((_, text)) = shipped.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) else {
        problems.add("extends", Code::MissingReference, unknown("shipped world", name, shipped.iter().map(|it| it.0)));
        return None;
    };
    let mut base = extended(&mut parse(text.as_bytes(), problems)?, shipped, problems)?;
    inheritance::drop_replaced_states(&mut base, file);
    respell(file, &base, &[]);
    let mut merged = base.clone();
    json_patch::merge(&mut merged, file);
    inheritance::fit_added_states(&mut merged, &base, file);
    Some(merged)
}

/// The base's spelling is kept, since an area's weather is drawn from the bytes of its id.
///
/// A patch that also has the base's own spelling means two entries, as in `"moon": null, "Moon": {}`.
fn respell(patch: &mut Value, base: &Value, path: &[String]) {
    let (Some(members), Some(base_members)) = (patch.as_object_mut(), base.as_object()) else {
        return;
    };
    let keys = Keys::at(path);
    for (key, base) in base_members {
        if let Some(written) = keys.find(key, members.keys()).cloned()
            && let Some(mut member) = members.insert(written.clone(), Value::Null)
        {
            respell(&mut member, base, &[path, std::slice::from_ref(key)].concat());
            if written != *key {
                members.shift_remove(&written);
            }
            members.insert(key.clone(), member);
        }
    }
}

/// Puts the patch's null fields back, so that a misspelt one is reported instead of removing nothing.
pub(super) fn restore_null_fields(merged: &mut Value, patch: &Value, path: &mut Vec<String>) {
    let (Some(members), Some(patch_members)) = (merged.as_object_mut(), patch.as_object()) else {
        return;
    };
    let has_fields = Keys::at(path) == Keys::Fields;
    for (key, patch) in patch_members {
        if let Some(member) = members.get_mut(key) {
            path.push(key.clone());
            restore_null_fields(member, patch, path);
            path.pop();
        } else if has_fields {
            members.insert(key.clone(), Value::Null);
        }
    }
}
