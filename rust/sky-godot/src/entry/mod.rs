//! The library's entry point. It fits gdext to the engine that loads it, or says why it cannot.

mod late_binding;
mod needed_classes;
mod precision;
mod warm_up;

use godot::prelude::*;
use godot::sys;

use crate::{editor, engine, loans, registry, sound, stage};

/// Gives one of the engine's functions by its name.
type GetFunction = unsafe extern "C" fn(*const std::ffi::c_char) -> sys::GDExtensionInterfaceFunctionPtr;

/// The engine's function of this name and type. Every one that is asked for is in Godot 4.6.
macro_rules! engine_function {
    ($get:expr, $name:literal as $type:ty) => {
        std::mem::transmute::<unsafe extern "C" fn(), $type>($get($name.as_ptr()).expect("the engine is 4.6 or newer"))
    };
}
use engine_function;

/// `sky_director.gdextension` names it.
#[unsafe(no_mangle)]
unsafe extern "C" fn sky_director_init(
    get_function: GetFunction,
    library: sys::GDExtensionClassLibraryPtr,
    initialization: *mut sys::GDExtensionInitialization,
) -> sys::GDExtensionBool {
    // SAFETY: Godot calls this once, on the main thread, with the arguments that gdext's entry point takes.
    unsafe {
        if !precision::fits(get_function) {
            return false.into();
        }
        sky_director_start_gdext(Some(late_binding::interpose(get_function)), library, initialization)
    }
}

struct SkyDirectorExtension;

// SAFETY: the library starts gdext once, from above, and keeps its safeguards on.
#[gdextension(entry_symbol = sky_director_start_gdext)]
unsafe impl ExtensionLibrary for SkyDirectorExtension {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Scene {
            engine::threads::note_main_thread();
            needed_classes::report_missing();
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
            if cfg!(target_family = "wasm") {
                warm_up::run();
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
            stage::forget_textures();
        }
        if stage == InitStage::Core {
            // SAFETY: after the last stage, gdext only frees what it holds.
            unsafe { late_binding::forget_methods() };
        }
    }
}
