//! The values of a file, each of which checks itself as it is read.

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::base::color::{self, Rgb};
use crate::base::names::quoted;
use crate::base::time::TimeOfDay;

/// Starts the message of a value that has the right type but is not allowed.
pub(crate) const OUT_OF_RANGE: &str = "out of range: ";

/// A value of the wrong type, for a message.
pub(crate) fn described(found: &Value) -> String {
    match found {
        Value::String(text) => format!("the text {}", quoted(text)),
        Value::Array(_) => "a list".to_owned(),
        Value::Object(_) => "an object".to_owned(),
        plain => plain.to_string(),
    }
}

fn wrong_type<E: Error>(found: &Value, expected: &str) -> E {
    E::custom(format!("found {}, expected {expected}", described(found)))
}

fn number<'de, D: Deserializer<'de>>(deserializer: D, noun: &str, least: f64, most: f64) -> Result<f64, D::Error> {
    let value = Value::deserialize(deserializer)?;
    let expected = || format!("a {noun} from {least} to {most}");
    let number = value.as_f64().filter(|number| noun == "number" || number.fract() == 0.0);
    match number.ok_or_else(|| wrong_type(&value, &expected()))? {
        number if (least..=most).contains(&number) => Ok(number),
        _ => Err(Error::custom(format!("{OUT_OF_RANGE}found {value}, expected {}", expected()))),
    }
}

/// Text that `parse` accepts.
pub(crate) fn text<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    expected: &str,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<T, D::Error> {
    let value = Value::deserialize(deserializer)?;
    let text = value.as_str().ok_or_else(|| wrong_type(&value, expected))?;
    parse(text.trim())
        .ok_or_else(|| Error::custom(format!("{OUT_OF_RANGE}found {}, expected {expected}", quoted(text))))
}

/// A number from `LEAST` to `MOST`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Within<const LEAST: i64, const MOST: i64>(pub f64);

pub(crate) type Share = Within<0, 1>;

impl<const LEAST: i64, const MOST: i64> Within<LEAST, MOST> {
    pub fn f32(self) -> f32 {
        self.0 as f32
    }
}

impl<'de, const LEAST: i64, const MOST: i64> Deserialize<'de> for Within<LEAST, MOST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        number(deserializer, "number", LEAST as f64, MOST as f64).map(Self)
    }
}

/// A number from 0.001 to `MOST`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Positive<const MOST: i64>(pub f64);

impl<const MOST: i64> Positive<MOST> {
    pub fn f32(self) -> f32 {
        self.0 as f32
    }
}

impl<'de, const MOST: i64> Deserialize<'de> for Positive<MOST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        number(deserializer, "number", 0.001, MOST as f64).map(Self)
    }
}

/// A whole number from `LEAST` to `MOST`. `9000.0` is one, as Godot writes integers that way.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Whole<const LEAST: u32, const MOST: u32>(pub u32);

impl<'de, const LEAST: u32, const MOST: u32> Deserialize<'de> for Whole<LEAST, MOST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        number(deserializer, "whole number", LEAST.into(), MOST.into()).map(|number| Self(number as u32))
    }
}

/// A colour, written in sRGB as `#rrggbb` or `#rgb`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hex(pub Rgb);

impl Default for Hex {
    fn default() -> Self {
        Self(Rgb::ONE)
    }
}

impl<'de> Deserialize<'de> for Hex {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        text(deserializer, "a colour such as \"#ffb27a\"", |text| color::from_hex(text).map(Self))
    }
}

/// A time written as `HH:MM`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ClockTime(pub TimeOfDay);

impl ClockTime {
    pub const fn hour(hour: i64) -> Self {
        Self(TimeOfDay::wrapping(hour * 3600 * TimeOfDay::SECOND))
    }
}

impl<'de> Deserialize<'de> for ClockTime {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        text(deserializer, "a time from \"00:00\" to \"24:00\"", |text| text.parse().ok().map(Self))
    }
}

/// Red, green and blue, each from `LEAST` to `MOST`. One number stands for all three.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Channels<const LEAST: i64, const MOST: i64>(pub [f32; 3]);

impl<'de, const LEAST: i64, const MOST: i64> Deserialize<'de> for Channels<LEAST, MOST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let channel = |value| Within::<LEAST, MOST>::deserialize(value).map(Within::f32).map_err(Error::custom);
        match value.as_array().map(Vec::as_slice) {
            None => Ok(Self([channel(&value)?; 3])),
            Some([red, green, blue]) => Ok(Self([channel(red)?, channel(green)?, channel(blue)?])),
            Some(_) => Err(wrong_type(&value, "one number, or three for red, green and blue")),
        }
    }
}
