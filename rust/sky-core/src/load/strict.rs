//! Reads parsed JSON into types, in only the shapes that the schema allows.
//!
//! `serde_json` also fills a struct from a list, field by field, and a choice from an object with one key.
//! It would take `"planet": []` for a planet with nothing on it.

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{Deserializer, Error as _, IntoDeserializer, Visitor};
use serde_json::{Error, Value};

#[derive(Clone, Copy)]
pub(crate) struct Strict<'a> {
    json: &'a Value,
    null_is_left_out: bool,
}

impl<'a> Strict<'a> {
    pub fn new(json: &'a Value) -> Self {
        Self { json, null_is_left_out: false }
    }

    /// In a patch, a field that is null counts as left out. Its name must still be a known one.
    pub fn of_patch(json: &'a Value) -> Self {
        Self { json, null_is_left_out: true }
    }

    fn visit_members<V: Visitor<'a>>(
        self,
        members: impl Iterator<Item = (&'a String, &'a Value)>,
        visitor: V,
    ) -> Result<V::Value, Error> {
        MapDeserializer::new(members.map(|(key, json)| (key.as_str(), Self { json, ..self }))).deserialize_any(visitor)
    }
}

impl<'a> Deserializer<'a> for Strict<'a> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.json {
            Value::Array(items) => {
                SeqDeserializer::new(items.iter().map(|json| Self { json, ..self })).deserialize_any(visitor)
            }
            Value::Object(members) => self.visit_members(members.iter(), visitor),
            scalar => scalar.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.json.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'a>>(self, _: &str, fields: &[&str], visitor: V) -> Result<V::Value, Error> {
        let Value::Object(members) = self.json else {
            return self.json.deserialize_map(visitor);
        };
        let is_left_out = |key: &str, json: &Value| self.null_is_left_out && json.is_null() && fields.contains(&key);
        self.visit_members(members.iter().filter(|(key, json)| !is_left_out(key, json)), visitor)
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, choices: &[&str], visitor: V) -> Result<V::Value, Error> {
        match self.json.as_str() {
            Some(choice) => visitor.visit_enum(choice.into_deserializer()),
            None => Err(Error::custom(format!(
                "found {}, expected one of {}, in quotes",
                super::file::described(self.json),
                choices.join(", ")
            ))),
        }
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf
        unit unit_struct seq tuple tuple_struct map identifier ignored_any
    }
}

impl<'a> IntoDeserializer<'a, Error> for Strict<'a> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
