//! What one player sees and hears, for any renderer.

pub mod areas;
pub mod bolt;
pub mod focus;
pub mod frame;
pub mod particle_box;
pub mod payload;
pub mod presenter;
mod presets;
pub mod readability;
pub mod screen;
pub mod skybox_time;
pub mod sound;
pub mod tonemapper;
