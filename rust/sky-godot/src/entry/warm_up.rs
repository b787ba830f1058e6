//! A browser compiles each function when it is first called, which is most of what the first director costs there.

use godot::classes::ClassDb;
use godot::prelude::*;

use crate::director::SkyDirector;

/// Makes one of each node that a director makes, and runs a director that is never in the tree. Call it as the game loads.
pub fn run() {
    for class in
        ["Camera3D", "DirectionalLight3D", "GPUParticles3D", "MeshInstance3D", "SubViewport", "WorldEnvironment"]
    {
        ClassDb::singleton().instantiate(class).try_to::<Gd<Node>>().into_iter().for_each(Gd::free);
    }
    let mut director = SkyDirector::new_alloc();
    director.call("send_command", vslice!["weather rain"]);
    director.call("get_render_payload", &[]);
    director.free();
}
