//! What is the same for every player: the state, the commands that change it, and what follows from it.
//!
//! It reads a world's rules, and never its look.

pub mod ambience;
pub mod authority;
pub mod clock;
pub mod command;
pub mod conditions;
pub mod events;
pub mod light;
pub mod recurrence;
mod save;
pub mod schedule;
pub mod state;
#[cfg(feature = "display")]
pub mod timekeeper;
pub mod weather;
