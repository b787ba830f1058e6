//! Rewrites the addon's generated shader includes from `gpu/table.rs`. It is for work on this repository.

use std::path::Path;
use std::{fs, io};

fn main() -> io::Result<()> {
    let shaders = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../addons/sky_director/shaders");
    for include in sky_core::gpu::includes::generate() {
        fs::write(shaders.join(include.file_name), include.text)?;
        println!("Wrote {}", include.file_name);
    }
    Ok(())
}
