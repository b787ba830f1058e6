//! Frames and textures, laid out as the addon's shaders read them.
//!
//! `table.rs` lists every value that reaches the sky shader, and every constant that Rust and the shaders share.

pub mod depth;
pub mod globals;
pub mod includes;
mod layout;
pub mod table;
pub mod textures;
