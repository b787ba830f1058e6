//! The Godot side of Sky Director: thin nodes over `sky-core`, and a driver for each thing driven.

mod almanac;
mod area_weather;
mod convert;
mod director;
mod editor;
mod files;
mod helpers;
mod network;
#[cfg(feature = "probe")]
mod probe;
mod rays;
mod registry;
mod schedule;
mod skybox_time;
mod sound;
mod stage;

use godot::prelude::*;

struct SkyDirectorExtension;

// SAFETY: the library has no entry point but this one, and keeps gdext's safeguards on.
#[gdextension]
unsafe impl ExtensionLibrary for SkyDirectorExtension {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::MainLoop {
            stage::register_globals();
            stage::prepare_textures();
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            sound::wait_for_silence();
            stage::wait_for_textures();
        }
    }
}
