//! Units, names and small pieces of arithmetic that are not specific to a sky.

pub mod color;
pub mod compass;
pub(crate) mod curve;
pub mod gradual;
pub mod names;
pub(crate) mod portable;
pub mod problem;
pub mod time;
