//! What every part needs of Godot: conversions, threads, the addon's own nodes and its shaders.

pub mod background;
pub mod convert;
pub mod emission;
pub mod globals;
pub mod lock;
pub mod meshes;
pub mod parts;
pub mod rays;
pub mod retired;
pub mod shaders;
pub mod shipped;
pub mod threads;

use godot::classes::{
    DisplayServer, EditorInterface, Engine, EngineDebugger, Os, ProjectSettings, RenderingServer, Time,
};
use godot::prelude::*;
use sky_core::Nanos;

pub fn has_display() -> bool {
    DisplayServer::singleton().get_name() != "headless"
}

pub fn is_compatibility() -> bool {
    RenderingServer::singleton().get_current_rendering_driver_name().begins_with("opengl3")
}

pub fn has_physical_light_units() -> bool {
    ProjectSettings::singleton()
        .get_setting_with_override("rendering/lights_and_shadows/use_physical_light_units")
        .booleanize()
}

pub fn is_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

/// Whether this is a game that the editor started.
pub fn has_debugger() -> bool {
    Os::singleton().is_debug_build() && EngineDebugger::singleton().is_active()
}

/// Save Branch as Scene and an exporter copy the scene with no notice, but each asks for a file first.
pub fn is_editor_choosing_a_file() -> bool {
    let window = EditorInterface::singleton().get_base_control().and_then(|it| it.get_last_exclusive_window());
    // The question of overwriting a file is the dialog's child.
    let mut nodes = std::iter::successors(window.map(Gd::upcast::<Node>), |node| node.get_parent());
    nodes.any(|node| node.is_class("EditorFileDialog"))
}

pub fn scene_tree() -> Option<Gd<SceneTree>> {
    Engine::singleton().get_main_loop()?.try_cast().ok()
}

/// This machine's monotonic clock.
pub fn monotonic() -> Nanos {
    Nanos(i128::from(Time::singleton().get_ticks_usec()) * 1000)
}

/// The node, its parent, and so on up to the root.
pub fn node_and_ancestors(node: &Gd<Node>) -> impl Iterator<Item = Gd<Node>> + use<> {
    std::iter::successors(Some(node.clone()), |node| node.get_parent())
}

/// The last value written to the engine, so that an equal one is not written again.
pub struct LastWritten<T>(Option<T>);

impl<T> Default for LastWritten<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: PartialEq + Copy> LastWritten<T> {
    pub fn get(&self) -> Option<T> {
        self.0
    }

    /// Notes `value`, and returns whether it is new. If so, the caller must write it.
    pub fn changes_to(&mut self, value: T) -> bool {
        self.0.replace(value) != Some(value)
    }
}
