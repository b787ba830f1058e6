//! The worlds that are built into the library.

use std::sync::{Arc, OnceLock};

use sky_core::World;
use sky_worlds::SHIPPED;

/// Directors share each shipped world, so that its atmosphere is worked out once.
pub fn shipped_world(index: usize) -> Arc<World> {
    static LOADED: [OnceLock<Arc<World>>; SHIPPED.len()] = [const { OnceLock::new() }; SHIPPED.len()];
    let (name, text) = SHIPPED[index];
    LOADED[index]
        .get_or_init(|| {
            Arc::new(World::load(name, text.as_bytes(), SHIPPED).expect("the tests load every shipped world"))
        })
        .clone()
}

pub fn built_in_world() -> Arc<World> {
    shipped_world(0)
}
