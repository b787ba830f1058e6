//! F1 help, whose one text is the `///` comments.
//!
//! A library that has them built in makes exported games print a warning. So packaging has such a
//! library write them out, and the one that users get loads those files in the editor.

use godot::classes::{DirAccess, FileAccess};
#[cfg(feature = "help")]
use godot::prelude::*;

const FOLDER: &str = "res://addons/sky_director/editor/help";

pub fn load() {
    if !DirAccess::dir_exists_absolute(FOLDER) {
        return;
    }
    for name in DirAccess::get_files_at(FOLDER).as_slice() {
        let xml = FileAccess::get_file_as_bytes(&format!("{FOLDER}/{name}"));
        // SAFETY: this is the editor's main thread, and the engine copies the text before it returns.
        unsafe {
            godot::sys::interface_fn!(editor_help_load_xml_from_utf8_chars_and_len)(
                xml.as_slice().as_ptr().cast(),
                xml.len() as i64,
            );
        }
    }
}

#[cfg(feature = "help")]
#[derive(GodotClass)]
#[class(no_init, base = Object)]
struct SkyHelp;

#[cfg(feature = "help")]
#[godot_api]
impl SkyHelp {
    #[func]
    fn pages() -> PackedStringArray {
        godot::docs::__gather_xml_docs().map(|xml| GString::from(&xml)).collect()
    }
}
