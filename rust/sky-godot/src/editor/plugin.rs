//! The editor's plugin. It is always on, and its interface is in `addons/sky_director/editor`.

use godot::classes::{EditorPlugin, IEditorPlugin, Script};
use godot::prelude::*;

use super::help;
use crate::engine::globals;
use crate::registry::{directors, saver};

const TOOLS: &str = "res://addons/sky_director/editor/tools.gd";

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct SkyDirectorEditorPlugin {
    tools: Option<Gd<Node>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for SkyDirectorEditorPlugin {
    fn enter_tree(&mut self) {
        // An editor that finds the addon while it runs has no start of the main loop to do these.
        globals::register();
        saver::install();
        help::load();
        let Ok(mut script) = try_load::<Script>(TOOLS) else {
            return godot_error!("{TOOLS} is missing; unpack the whole addon into res://addons/sky_director");
        };
        self.tools = script.call("new", &[]).try_to().ok();
        if let Some(tools) = self.tools.clone() {
            self.base_mut().add_child(&tools);
        }
    }

    /// Comes before every save of resources, some of which send no `EDITOR_PRE_SAVE`.
    fn apply_changes(&mut self) {
        directors::all().iter().for_each(|director| director.release_scene());
    }

    fn get_unsaved_status(&self, for_scene: GString) -> GString {
        // A world belongs to no one scene, so it matters only when the editor closes.
        let tools = self.tools.clone().filter(|_| for_scene.is_empty());
        tools.and_then(|mut tools| tools.call("unsaved_status", &[]).try_to().ok()).unwrap_or_default()
    }

    fn save_external_data(&mut self) {
        if let Some(mut tools) = self.tools.clone() {
            let _unborrowed = self.base_mut();
            tools.call("save_worlds", &[]);
        }
    }

    fn exit_tree(&mut self) {
        self.tools.take().into_iter().for_each(|mut tools| tools.queue_free());
    }
}
