//! Lets the editor's dock steer a game that it started. A release export, or a game with no debugger, has none of this.

use godot::classes::{EngineDebugger, Os};
use godot::prelude::*;

use crate::director::SkyDirector;
use crate::registry::{Space, directors};

const PREFIX: &str = "sky_director";

pub fn is_attached() -> bool {
    Os::singleton().is_debug_build() && EngineDebugger::singleton().is_active()
}

/// `on_message` takes the message's name and its data, and calls [`answer`].
pub fn listen(on_message: &Callable) {
    if is_attached() && !EngineDebugger::singleton().has_capture(PREFIX) {
        EngineDebugger::singleton().register_message_capture(PREFIX, on_message);
    }
}

/// Carries out the commands in `data`, and reports what the dock needs to mirror the sky.
pub fn answer(root: Option<Space>, data: &VarArray) {
    let Some(mut director) = directors::main(root).and_then(|id| Gd::<SkyDirector>::try_from_instance_id(id).ok())
    else {
        return;
    };
    for command in data.iter_shared() {
        director.call("send_command", &[command]);
    }
    let report =
        ["get_world_file", "get_climate_file", "save_state", "get_command_problem"].map(|it| director.call(it, &[]));
    EngineDebugger::singleton().send_message(&format!("{PREFIX}:report"), &VarArray::from(&report));
}
