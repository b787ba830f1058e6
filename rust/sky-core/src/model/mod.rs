//! How a sky works: its bodies, its air, its year and its day. Nothing here knows of a world or its file.

pub mod astronomy;
pub mod atmosphere;
pub mod calendar;
pub(crate) mod phase;
pub mod stars;
pub(crate) mod sun_arc;
