//! Puts the GM panel in an editor dock.

use godot::classes::editor_dock::DockSlot;
use godot::classes::{EditorDock, EditorPlugin, IEditorPlugin};
use godot::prelude::*;

use crate::director::SkyDirector;
use crate::registry;

const GM_PANEL: &str = "res://addons/sky_director/ui/gm_panel.tscn";

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct SkyDirectorEditorPlugin {
    dock: Option<Gd<EditorDock>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for SkyDirectorEditorPlugin {
    fn enter_tree(&mut self) {
        crate::stage::register_globals();
        let Some(panel) = try_load::<PackedScene>(GM_PANEL).ok().and_then(|scene| scene.instantiate()) else {
            return godot_error!("{GM_PANEL} is missing; unpack the whole addon into res://addons/sky_director");
        };
        let mut dock = EditorDock::new_alloc();
        dock.set_name("Sky");
        dock.set_title("Sky");
        dock.set_default_slot(DockSlot::RIGHT_UL);
        dock.add_child(&panel);
        self.base_mut().add_dock(&dock);
        self.dock = Some(dock);
    }

    /// Comes before every save of resources, some of which send no `EDITOR_PRE_SAVE`.
    fn apply_changes(&mut self) {
        for mut director in registry::all_directors().into_iter().flat_map(Gd::<SkyDirector>::try_from_instance_id) {
            director.bind_mut().release_scene();
        }
    }

    fn exit_tree(&mut self) {
        if let Some(dock) = self.dock.take() {
            self.base_mut().remove_dock(&dock);
            dock.free();
        }
    }
}
