//! The Godot side of Sky Director: thin nodes over `sky-core`, and a driver for each thing driven.

mod director;
mod display;
mod editor;
mod engine;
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

use godot::prelude::*;

struct SkyDirectorExtension;

// SAFETY: the library has no entry point but this one, and keeps gdext's safeguards on.
#[gdextension]
unsafe impl ExtensionLibrary for SkyDirectorExtension {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Scene {
            engine::threads::note_main_thread();
        }
        if stage == InitStage::MainLoop {
            engine::globals::register();
            stage::prepare_textures();
            registry::saver::install();
            // The editor waits for its first director, as each of its own nodes would pass the watcher too.
            if !engine::is_editor() {
                registry::watcher::install();
                editor::remote::listen();
            }
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            registry::saver::uninstall();
            loans::stand_ins::forget_material_properties();
            sound::wait_for_silence();
            stage::wait_for_textures();
        }
    }
}
