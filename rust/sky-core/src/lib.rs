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
//! # A server
//!
//! An [`Authority`] owns the sky, and a [`net::Server`] shares it. Here one client follows it over a link in
//! memory. `examples/udp_server.rs` does the same over a socket.
//!
//! ```
//! use std::sync::Arc;
//!
//! use sky_core::net::{Channel, Client, PeerId, Server};
//! use sky_core::{Authority, Nanos, Refusal, World};
//!
//! const PLAYER: PeerId = 2;
//!
//! let file = br#"{ "extends": "earth", "areas": { "harbour": {} } }"#;
//! let world = Arc::new(World::load("world.json", file, sky_worlds::SHIPPED).expect("the file has no problems"));
//! let harbour = world.rules.areas.find("harbour")?;
//!
//! let mut authority = Authority::new(world.clone(), Nanos::ZERO);
//! let mut server = Server::new(Channel::default());
//! server.access_mut().gms.insert(PLAYER);
//! authority.execute(Nanos::ZERO, &"/gm time 21:30".parse()?)?;
//!
//! // A refusal can be matched, or shown as it is.
//! let refused = authority.execute(Nanos::ZERO, &"/gm weather rian".parse()?);
//! assert!(matches!(refused, Err(Refusal::UnknownWeather(name)) if name.likeliest.as_deref() == Some("rain")));
//!
//! let mut replica = Authority::new(world.clone(), Nanos::ZERO);
//! let session = 7; // A game draws it at random.
//! let mut client = Client::new(Channel::default(), session, Nanos::ZERO, Nanos::ZERO);
//! client.handle_command(Nanos::ZERO, "/gm weather snow harbour".parse()?);
//!
//! for frame in 0..60 {
//!     let now = Nanos::from_millis(frame * 16);
//!     client.handle_tick(&mut replica, now);
//!     while let Some(message) = client.poll_transmit() {
//!         server.handle_packet(&mut authority, now, PLAYER, &message.bytes);
//!     }
//!     server.handle_tick(&authority, now);
//!     while let Some((_peer, message)) = server.poll_transmit() {
//!         client.handle_packet(&mut replica, now, &message.bytes);
//!     }
//! }
//!
//! assert!(client.is_synced());
//! assert_eq!(server.poll_event().map(|event| event.answer), Some(Ok("harbour: snow (forced)".to_owned())));
//! let seen = replica.conditions(client.now());
//! assert_eq!(seen.moment().time.to_string(), "21:30");
//! assert_eq!(seen.weather(harbour), Some(world.rules.weather.find("snow")?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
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

#[deny(clippy::disallowed_methods)]
pub mod base;
#[cfg(feature = "display")]
pub mod gpu;
#[deny(clippy::disallowed_methods)]
pub mod load;
#[deny(clippy::disallowed_methods)]
pub mod model;
#[deny(clippy::disallowed_methods)]
pub mod net;
#[deny(clippy::disallowed_methods)]
pub mod shared;
#[cfg(feature = "display")]
pub mod view;
#[deny(clippy::disallowed_methods)]
pub mod world;

pub use base::time::{Moment, Nanos, Speed, TimeOfDay};
pub use shared::authority::Authority;
pub use shared::command::{Command, Refusal};
pub use shared::conditions::Conditions;
pub use shared::state::State;
pub use world::World;
