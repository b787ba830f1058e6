//! JSON Schemas of the files, made from the types that read them.
//!
//! They check each field alone. What depends on other fields, such as a reference, takes [`crate::world::World::load`].

use std::borrow::Cow;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::file::{Channels, ClimateFile, ClockTime, ContentId, Hex, Positive, Whole, Within, WorldFile};
use super::reader::{LIST_PROSE, NOTES, ROOT_PROSE};
use crate::base::color::to_srgb;

/// The schema of a world file, in JSON Schema draft 7.
pub fn world() -> Value {
    let mut schema = of::<WorldFile>("A Sky Director world", true);
    allow_prose(&mut schema, &ROOT_PROSE);
    for list in ["phases", "weather"] {
        allow_prose(&mut schema["properties"][list]["items"], &LIST_PROSE);
    }
    let about =
        "The name of a shipped world. This file is then a JSON Merge Patch on it, in which null removes a field.";
    schema["properties"]["extends"] = json!({ "description": about, "type": "string" });
    schema
}

/// The schema of a climate file, in JSON Schema draft 7.
pub fn climate() -> Value {
    let mut schema = of::<ClimateFile>("A Sky Director climate", false);
    allow_prose(&mut schema, &["$schema"]);
    schema
}

fn of<T: JsonSchema>(title: &str, is_world: bool) -> Value {
    let tidy = RecursiveTransform(move |schema: &mut Schema| {
        let has_members = schema.get("properties").is_some() || schema.get("additionalProperties").is_some();
        // An object needs no default, as each of its members has one.
        if has_members && schema.get("default").is_some_and(Value::is_object) {
            schema.remove("default");
        }
        if let Some(Value::String(text)) = schema.get_mut("description") {
            *text = text.replace('\n', " ");
        }
        if is_world && let Some(kind @ Value::String(_)) = schema.get_mut("type") {
            *kind = json!([kind.take(), "null"]);
        }
        if let Some(members) = schema.get("properties").and_then(Value::as_object).filter(|_| !is_world) {
            schema.insert(
                "required".into(),
                members.keys().filter(|key| !key.contains("temperature")).cloned().collect(),
            );
        }
        if is_world && has_members {
            schema.insert("patternProperties".into(), json!({ pattern(&NOTES): true }));
        }
    });
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true).with_transform(tidy);
    let mut schema = settings.into_generator().into_root_schema_for::<T>().to_value();
    schema["title"] = title.into();
    schema["type"] = "object".into();
    schema
}

fn pattern(keys: &[&str]) -> String {
    format!("^({})$", keys.join("|").replace('$', "\\$"))
}

fn allow_prose(schema: &mut Value, keys: &[&str]) {
    schema["patternProperties"][pattern(keys)] = true.into();
}

/// Gives a scalar its schema, and the form in which its default is written there.
macro_rules! scalar {
    ([$($generics:tt)*] $type:ty, $schema:tt, |$this:ident| $written:expr) => {
        impl<$($generics)*> JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }

        impl<$($generics)*> Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let $this = self;
                $written.serialize(serializer)
            }
        }
    };
}

scalar!([const LEAST: i64, const MOST: i64] Within<LEAST, MOST>, { "type": "number", "minimum": LEAST, "maximum": MOST }, |it| it.0);
scalar!([const MOST: i64] Positive<MOST>, { "type": "number", "minimum": 0.001, "maximum": MOST }, |it| it.0);
scalar!([const LEAST: u32, const MOST: u32] Whole<LEAST, MOST>, { "type": "integer", "minimum": LEAST, "maximum": MOST }, |it| it.0);
scalar!([] Hex, { "type": "string", "format": "color-hex", "pattern": "^ *#?([0-9a-fA-F]{3}){1,2} *$" }, |it| {
    let [red, green, blue] = to_srgb(it.0).map(|channel| (channel * 255.0).round() as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
});
scalar!([] ClockTime, { "type": "string", "pattern": "^ *[0-9]{1,2}(:[0-5][0-9]){1,2} *$" }, |it| it.0.to_string());
scalar!([] ContentId, { "type": "string", "pattern": "^[a-z][a-z0-9_]{0,31}:[a-z][a-z0-9_]{0,95}$" }, |it| it.0);
scalar!([const LEAST: i64, const MOST: i64] Channels<LEAST, MOST>, {
    "type": ["number", "array", "null"], "minimum": LEAST, "maximum": MOST,
    "items": { "type": "number", "minimum": LEAST, "maximum": MOST }, "minItems": 3, "maxItems": 3,
}, |it| it.0.map(|channel| (f64::from(channel) * 1e4).round() / 1e4));
