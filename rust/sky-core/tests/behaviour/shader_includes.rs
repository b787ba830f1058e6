use std::fs;
use std::path::Path;

use sky_core::gpu::includes::{REWRITE_COMMAND, generate};

#[test]
fn the_generated_shader_includes_are_current() {
    let shaders = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../addons/sky_director/shaders");
    for include in generate() {
        let saved = fs::read_to_string(shaders.join(include.file_name)).unwrap_or_default();
        assert!(saved == include.text, "{} is stale; run: {REWRITE_COMMAND}", include.file_name);
    }
}
