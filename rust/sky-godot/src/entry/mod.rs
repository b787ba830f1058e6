//! The library's entry point. It fits gdext to the engine that loads it, or says why it cannot.

mod late_binding;
pub mod needed_classes;

use std::ffi::{CStr, CString};
use std::mem::{MaybeUninit, transmute};

use godot::sys;
pub use late_binding::forget_methods;

/// Gives one of the engine's functions by its name.
type GetFunction = unsafe extern "C" fn(*const std::ffi::c_char) -> sys::GDExtensionInterfaceFunctionPtr;

/// The engine's function of this name and type. Every one that is asked for is in Godot 4.6.
macro_rules! engine_function {
    ($get:expr, $name:literal as $type:ty) => {
        transmute::<unsafe extern "C" fn(), $type>($get($name.as_ptr()).expect("the engine is 4.6 or newer"))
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
        if let Some(misfit) = precision_misfit(&engine_name(get_function)) {
            print_error(get_function, &misfit);
            return false.into();
        }
        crate::sky_director_start_gdext(Some(late_binding::interpose(get_function)), library, initialization)
    }
}

/// Such as "Godot Engine v4.6.3.stable.double.custom_build".
unsafe fn engine_name(get_function: GetFunction) -> String {
    let mut version = MaybeUninit::uninit();
    // SAFETY: the engine fills in the whole struct, and its strings are static.
    unsafe {
        let get_version =
            engine_function!(get_function, c"get_godot_version2" as sys::GDExtensionInterfaceGetGodotVersion2);
        get_version(version.as_mut_ptr());
        CStr::from_ptr(version.assume_init().string).to_string_lossy().into_owned()
    }
}

/// Vectors and variants differ in size between the two precisions, so nothing at all would work.
fn precision_misfit(engine: &str) -> Option<String> {
    let is_engine_double = engine.split('.').any(|part| part == "double");
    let library = if cfg!(feature = "double-precision") { "double" } else { "single" };
    (is_engine_double != cfg!(feature = "double-precision")).then(|| {
        format!(
            "Sky Director is switched off: its library is built for {library} precision, and {engine} is not. \
             To build one that fits, run `cargo xtask package` in Sky Director's source, with GODOT_BIN set to your editor."
        )
    })
}

/// gdext's own logging needs it to have started.
unsafe fn print_error(get_function: GetFunction, message: &str) {
    let message = CString::new(message).unwrap_or_default();
    // SAFETY: each string ends in a zero, and outlives the call.
    unsafe {
        let print = engine_function!(get_function, c"print_error" as sys::GDExtensionInterfacePrintError);
        print(message.as_ptr(), c"sky_director_init".as_ptr(), c"sky_director".as_ptr(), 0, true.into());
    }
}
