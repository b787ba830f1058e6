//! Day, night and weather as a pure function of a world file, a seed and a clock reading.
//!
//! ```text
//! world file ─► World = Rules + Look
//! Command ─► Authority ─► State
//! (Rules, State, now) ─► Conditions        shared and exact; needs no display
//! (World, Conditions, View) ─► Presenter ─► Frame      local; what a renderer draws
//! ```
//!
//! The crate opens no file or socket and reads no clock: bytes and time are arguments.

pub mod ambience;
pub mod areas;
pub mod astronomy;
pub mod atmosphere;
pub mod authority;
pub mod calendar;
pub mod clock;
pub mod color;
pub mod command;
pub mod conditions;
pub mod document;
pub mod events;
pub mod light;
pub mod look;
pub mod names;
pub mod net;
pub mod payload;
pub mod phase;
pub mod presenter;
pub mod readability;
pub mod recurrence;
pub mod schedule;
pub mod skybox_time;
pub mod sound;
pub mod stars;
pub mod state;
pub mod textures;
pub mod time;
pub mod timekeeper;
pub mod weather;
pub mod world;

mod curve;
mod presets;
mod review;
mod save;

pub use authority::Authority;
pub use command::{Command, Refusal};
pub use conditions::Conditions;
pub use state::State;
pub use time::{Moment, Nanos, Speed, TimeOfDay};
pub use world::World;
