//! The editor's side of the addon. The web's library is only ever in a game, and players must download it.

#[cfg(not(target_family = "wasm"))]
mod document;
#[cfg(not(target_family = "wasm"))]
mod help;
#[cfg(not(target_family = "wasm"))]
mod plugin;
pub mod remote;
