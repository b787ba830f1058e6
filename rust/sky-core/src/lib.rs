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
//!
//! # Layers
//!
//! Each imports only those above it, which `cargo xtask lint` checks.
//!
//! | Layer | Holds |
//! |---|---|
//! | [`base`] | Time, names, colour, curves, the compass and problems |
//! | [`model`] | Astronomy, the atmosphere, calendars, phases and stars |
//! | [`world`] | Data only: the rules, the look, the weather's odds and the fingerprint |
//! | [`load`] | File types, resolving, the schema, the editable document and star catalogues |
//! | [`shared`] | The clock, the state, commands, the authority, saves, conditions, weather and schedules |
//! | [`net`] | The protocol between an authority and its clients |
//! | `view` | Areas, frames, the presenter, the payload, sound and readability |
//! | `gpu` | Texels, shader globals and textures |
//!
//! # Features
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `display` | On | `view`, `gpu`, star catalogues, and what only an engine needs, such as `shared::timekeeper` |
//! | `document` | On | `load::document`, which edits a world file |
//! | `schema` | Off | `load::schema`, the JSON Schemas of the files |
//!
//! A server needs none of them.

#![warn(missing_docs)]

pub mod base;
#[cfg(feature = "display")]
pub mod gpu;
pub mod load;
pub mod model;
pub mod net;
pub mod shared;
#[cfg(feature = "display")]
pub mod view;
pub mod world;

pub use base::time::{Moment, Nanos, Speed, TimeOfDay};
pub use shared::authority::Authority;
pub use shared::command::{Command, Refusal};
pub use shared::conditions::Conditions;
pub use shared::state::State;
pub use world::World;
