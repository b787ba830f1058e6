//! Units, names and small pieces of arithmetic that are not specific to a sky.

pub mod color;
pub mod compass;
pub(crate) mod curve;
pub(crate) mod day;
pub mod gradual;
pub mod names;
pub(crate) mod noise;
pub(crate) mod portable;
pub mod problem;
pub mod time;
