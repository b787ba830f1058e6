//! The Godot side of Sky Director: thin nodes over `sky-core`, and a driver for each thing driven.

// What only the editor's modules call is left unused.
#![cfg_attr(target_family = "wasm", allow(dead_code))]

mod director;
mod display;
mod editor;
mod engine;
mod entry;
mod files;
mod helpers;
mod loans;
mod network;
#[cfg(feature = "probe")]
mod probe;
mod registry;
mod simulation;
mod sound;
mod stage;
