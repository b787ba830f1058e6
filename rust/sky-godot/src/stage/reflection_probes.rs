//! Has the game's reflection probes drawn again as the light changes. One that was drawn once, at noon, would light the night.

use godot::classes::reflection_probe::UpdateMode;
use godot::classes::rendering_server::ReflectionProbeUpdateMode;
use godot::classes::{ReflectionProbe, RenderingServer};
use godot::prelude::*;
use sky_core::view::presenter::Lighting;

use crate::registry::Space;
use crate::registry::scene_nodes::{self, Kind};

/// A probe takes some frames to draw, and starts again if it is asked again.
const LEAST_POLLS_APART: u32 = 8;

#[derive(Default)]
pub struct ReflectionProbes {
    pub space: Option<Space>,
    drawn_in: Option<Lighting>,
    polls_since: u32,
}

impl ReflectionProbes {
    /// Call it a few times a second. The engine draws a face in each frame, and only of the probes that are in view.
    pub fn poll(&mut self, lighting: &Lighting) {
        self.polls_since = self.polls_since.saturating_add(1);
        let is_stale =
            self.drawn_in.is_none_or(|old| self.polls_since >= LEAST_POLLS_APART && lighting.shows_in_probes(&old));
        let Some(space) = self.space.filter(|_| is_stale) else {
            return;
        };
        self.drawn_in = Some(*lighting);
        self.polls_since = 0;
        let mut server = RenderingServer::singleton();
        for probe in scene_nodes::of_kind::<ReflectionProbe>(space, Kind::Probe) {
            if probe.get_update_mode() == UpdateMode::ONCE {
                server.reflection_probe_set_update_mode(probe.get_base(), ReflectionProbeUpdateMode::ONCE);
            }
        }
    }
}
