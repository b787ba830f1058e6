//! Units, names and small sums that know nothing of skies.

pub mod color;
pub mod compass;
pub(crate) mod curve;
pub mod names;
pub mod problem;
pub mod time;
