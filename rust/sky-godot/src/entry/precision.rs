//! Refuses an engine of the other precision. Vectors and variants differ in size between them, so nothing would work.

use std::ffi::{CStr, CString};
use std::mem::MaybeUninit;

use godot::sys;

use super::{GetFunction, engine_function};

/// If not, it logs the remedy. `get_function` must be the engine's.
pub(super) unsafe fn fits(get_function: GetFunction) -> bool {
    // SAFETY: both need only that.
    unsafe {
        let misfit = misfit(&engine_name(get_function));
        misfit.inspect(|message| print_error(get_function, message)).is_none()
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

fn misfit(engine: &str) -> Option<String> {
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
