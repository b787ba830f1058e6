//! The Godot side of Sky Director: thin nodes over `sky-core`, and a driver for each thing driven.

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

use godot::prelude::*;

struct SkyDirectorExtension;

// SAFETY: the library starts gdext once, from `entry`, and keeps its safeguards on.
#[gdextension(entry_symbol = sky_director_start_gdext)]
unsafe impl ExtensionLibrary for SkyDirectorExtension {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Scene {
            engine::threads::note_main_thread();
            entry::needed_classes::report_missing();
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

    fn on_main_loop_frame() {
        engine::background::take_steps();
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            registry::saver::uninstall();
            loans::stand_ins::forget_material_properties();
            sound::wait_for_silence();
            engine::background::wait_for_threads();
        }
        if stage == InitStage::Core {
            // SAFETY: after the last stage, gdext only frees what it holds.
            unsafe { entry::forget_methods() };
        }
    }
}
