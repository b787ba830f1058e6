//! Keeps the game's reflection probes in step with the sky. One that was drawn once, at noon, would light the night.

use godot::classes::ReflectionProbe;
use godot::classes::reflection_probe::{AmbientMode, UpdateMode};
use godot::prelude::*;
use sky_core::base::color::luminance;
use sky_core::view::presenter::Lighting;

use crate::loans::Loan;
use crate::registry::Space;
use crate::registry::scene_nodes::{self, Kind};

/// A probe takes some frames to draw, and starts again if it is asked again.
const LEAST_POLLS_APART: u32 = 8;
/// In ambient light under this luminance, outdoor probes give none of their own. That would be of the real
/// night sky, and so far below the world's floor.
const DIM: f32 = 0.12;

#[derive(Default)]
pub struct ReflectionProbes {
    space: Option<Space>,
    drives_ambient: bool,
    drawn_in: Option<Lighting>,
    polls_since: u32,
    is_dim: bool,
    ambient_modes: Vec<Loan<ReflectionProbe>>,
}

impl ReflectionProbes {
    /// With no space, it leaves every probe alone.
    pub fn configure(&mut self, space: Option<Space>, drives_ambient: bool) {
        if space != self.space || !drives_ambient {
            self.release();
        }
        self.space = space;
        self.drives_ambient = drives_ambient;
    }

    pub fn release(&mut self) {
        self.ambient_modes.clear();
    }

    /// Call it a few times a second.
    pub fn poll(&mut self, lighting: &Lighting) {
        let Some(space) = self.space else {
            return;
        };
        self.polls_since = self.polls_since.saturating_add(1);
        if self.drawn_in.is_none_or(|old| self.polls_since >= LEAST_POLLS_APART && lighting.shows_in_probes(&old)) {
            self.drawn_in = Some(*lighting);
            self.polls_since = 0;
            self.is_dim = luminance(lighting.ambient) < DIM;
            redraw(space);
        }
        if self.is_dim && self.drives_ambient {
            self.take_ambient(space);
        } else {
            self.release();
        }
    }

    fn take_ambient(&mut self, space: Space) {
        self.ambient_modes.retain(|loan| loan.object().is_instance_valid() && loan.object().is_inside_tree());
        let is_outdoor = |node: &Gd<Node>| {
            let probe = node.clone().cast::<ReflectionProbe>();
            probe.get_ambient_mode() == AmbientMode::ENVIRONMENT && !probe.is_set_as_interior()
        };
        for probe in scene_nodes::of_kind_if::<ReflectionProbe>(space, Kind::Probe, is_outdoor) {
            if let Some(mut loan) = Loan::new(&probe, &["ambient_mode"], None) {
                loan.write(|probe| probe.set_ambient_mode(AmbientMode::DISABLED));
                self.ambient_modes.push(loan);
            }
        }
    }
}

/// The engine draws a face in each frame, and only of the probes that are in view.
fn redraw(space: Space) {
    for mut probe in scene_nodes::of_kind::<ReflectionProbe>(space, Kind::Probe) {
        if probe.get_update_mode() == UpdateMode::ONCE {
            // Setting it, even to the same, is what has the probe drawn.
            probe.set_update_mode(UpdateMode::ONCE);
        }
    }
}
