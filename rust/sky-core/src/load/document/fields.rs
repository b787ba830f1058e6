//! What an editor shows of a world: one field for each value that its schema allows there.

use serde_json::Value;

use super::{Document, Path};
use crate::base::names::{same_id, unqualified};
use crate::load::patch::keys_of;
use crate::load::reader::NOTES;
use crate::model::calendar::REAL_SEASONS;

/// Past this many entries of one map, the rest are left to a text editor.
const MOST_ENTRIES: usize = 64;
/// These are lists that grow and shrink, or belong to another tool.
const LEFT_OUT: [&str; 7] = ["extends", "climate", "latitudes", "curves", "reviewMatrix", "textures", "budget"];

/// The kind of control that edits a [`Field`].
#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    /// A section that may be left out. On, it is an object.
    Section,
    /// True or false.
    Switch,
    /// One number within limits.
    Number {
        /// The lowest value allowed.
        least: f64,
        /// The highest value allowed.
        most: f64,
        /// Whether it must be an integer.
        is_whole: bool,
    },
    /// Three numbers, or in the file one for all three.
    Triple,
    /// An sRGB colour, written as `#rrggbb`.
    Color,
    /// Free text, such as an id or a time.
    Text,
    /// One of these texts.
    Choice(Vec<String>),
    /// A list of texts.
    Texts,
    /// A list of whole numbers.
    Counts,
}

/// One value of a world file that an editor can show and change.
#[derive(Clone, Debug)]
pub struct Field {
    /// Its path with slashes.
    pub name: String,
    /// For [`Document::get`] and [`Document::set`].
    pub path: Path,
    /// How it is edited.
    pub form: Form,
    /// What it is when left out. Null if that has a meaning of its own.
    pub default: Value,
    /// The schema's help text for it, or empty.
    pub description: String,
}

impl Document {
    /// `schema` is the world file's JSON Schema.
    pub fn fields(&self, schema: &Value) -> Vec<Field> {
        let mut fields = Vec::new();
        self.walk(schema, &[], "", &mut fields);
        fields
    }

    fn walk(&self, schema: &Value, path: &[String], name: &str, fields: &mut Vec<Field>) {
        let value = self.get(path);
        let mut add = |name: String, form| {
            let description = schema["description"].as_str().unwrap_or_default().to_owned();
            fields.push(Field { name, path: path.to_vec(), form, default: schema["default"].clone(), description });
        };
        let children: Vec<(String, &Value)> = if let Some(members) = schema["properties"].as_object() {
            if schema.get("default").is_some_and(Value::is_null) {
                add(format!("{name}/enabled"), Form::Section);
                if value.is_null() {
                    return;
                }
            }
            // Other fields refer to an id, so it is not for changing one letter at a time.
            let members = members.iter().filter(|(key, _)| *key != "id" && !LEFT_OUT.contains(&key.as_str()));
            members.map(|(key, member)| (key.clone(), member)).collect()
        } else if let entry @ Value::Object(_) = &schema["additionalProperties"] {
            self.keys(path).into_iter().map(|key| (key, entry)).collect()
        } else if schema["items"].get("properties").is_some() {
            let items = value.as_array().into_iter().flatten().take(MOST_ENTRIES);
            items.filter_map(|item| Some((item["id"].as_str()?.to_owned(), &schema["items"]))).collect()
        } else {
            return add(name.to_owned(), form(schema));
        };
        for (key, member) in children {
            let name = if name.is_empty() { key.clone() } else { format!("{name}/{}", key.replace('/', "∕")) };
            self.walk(member, &[path, &[key]].concat(), &name, fields);
        }
    }

    /// A map's keys, and then the ids that it could have.
    fn keys(&self, path: &[String]) -> Vec<String> {
        let merged = &self.draft.merged;
        let own = |map: &Value| -> Vec<String> { keys_of(map).cloned().collect() };
        let ids = |list: &str| -> Vec<String> {
            merged[list]
                .as_array()
                .into_iter()
                .flatten()
                .filter_map(|item| Some(item["id"].as_str()?.to_owned()))
                .collect()
        };
        let possible = match path.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["look", "weather"] | ["weatherEffects"] | [.., "weights" | "conditions" | "forbid"] => ids("weather"),
            ["areas" | "areaWeather" | "signaturePhase"] => {
                [own(&merged["areaWeather"]), own(&merged["areas"])].concat()
            }
            ["seasons"] => self.season_keys(),
            _ => Vec::new(),
        };
        let mut keys: Vec<String> = Vec::new();
        for key in own(self.get(path)).into_iter().chain(possible).filter(|key| !NOTES.contains(&key.as_str())) {
            if keys.len() < MOST_ENTRIES && keys.iter().all(|known| !same_id(known, &key)) {
                keys.push(key);
            }
        }
        keys
    }

    /// A key for each season that has no entry. A climate file's own seasons keep their package, which lets the
    /// world load without that file.
    fn season_keys(&self) -> Vec<String> {
        let Ok(world) = self.load() else {
            return Vec::new();
        };
        let has_key = |id: &str| keys_of(&self.draft.merged["seasons"]).any(|key| same_id(key, id));
        let ids = world.rules.calendar.seasons.iter().map(|(_, id)| (id, unqualified(id)));
        ids.filter(|&(id, plain)| !has_key(id) && !has_key(plain))
            .map(|(id, plain)| if self.climate.is_some() && !REAL_SEASONS.contains(&plain) { id } else { plain })
            .map(str::to_owned)
            .collect()
    }
}

fn form(schema: &Value) -> Form {
    let is = |kind: &str, schema: &Value| schema["type"] == kind || schema["type"][0] == kind;
    let texts = |list: &Value| -> Vec<String> {
        list.as_array().into_iter().flatten().filter_map(|it| it.as_str().map(str::to_owned)).collect()
    };
    match (schema["minimum"].as_f64(), schema["maximum"].as_f64()) {
        _ if schema.get("items").is_some() => {
            if is("string", &schema["items"]) {
                Form::Texts
            } else if is("integer", &schema["items"]) {
                Form::Counts
            } else {
                Form::Triple
            }
        }
        (Some(least), Some(most)) => Form::Number { least, most, is_whole: is("integer", schema) },
        _ if is("boolean", schema) => Form::Switch,
        _ if schema["format"] == "color-hex" => Form::Color,
        _ if schema.get("enum").is_some() => Form::Choice(texts(&schema["enum"])),
        _ => Form::Text,
    }
}
