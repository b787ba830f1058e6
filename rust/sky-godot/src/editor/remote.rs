//! Lets the editor's dock steer a game that it started. A release export, or a game with no debugger, has none of this.

use godot::classes::EngineDebugger;
use godot::prelude::*;

use crate::engine::convert::by_id;
use crate::engine::{has_debugger, scene_tree};
use crate::registry::{Space, directors};

const PREFIX: &str = "sky_director";

#[derive(GodotClass)]
#[class(init, internal, rename = SkyDirectorRemote)]
struct Remote;

#[godot_api]
impl Remote {
    /// Carries out the commands in `data`, and reports what the dock needs to mirror the sky.
    #[func]
    fn on_message(_name: GString, data: VarArray) -> bool {
        let root = scene_tree().and_then(|tree| Space::of(&*tree.get_root()?));
        let main = || by_id::<Node>(directors::main(root));
        for command in data.iter_shared() {
            main().map(|mut director| director.call("send_command", &[command]));
        }
        if let Some(mut director) = main() {
            let getters = ["get_world_file", "get_climate_file", "get_running_state", "get_command_problem"];
            let report = VarArray::from(&getters.map(|getter| director.call(getter, &[])));
            EngineDebugger::singleton().send_message(&format!("{PREFIX}:report"), &report);
        }
        true
    }
}

pub fn listen() {
    if let Some(mut tree) = scene_tree().filter(|_| has_debugger()) {
        let remote = Remote::new_gd();
        tree.set_meta("_sky_director_remote", &remote.to_variant());
        EngineDebugger::singleton().register_message_capture(PREFIX, &remote.callable("on_message"));
    }
}
