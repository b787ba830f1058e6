//! The weather's own nodes, which the first director in a space makes as its children.

use std::sync::Arc;

use godot::classes::{Engine, GpuParticles3D};
use godot::prelude::*;
use sky_core::World;
use sky_core::presenter::{Changes, Presenter};
use sky_core::sound::Heard;
use sky_core::weather::{Ground, Strike};

use super::bolt::BoltDriver;
use super::globals::GlobalsDriver;
use super::particles::ParticleDriver;
use super::shelter::ShelterDriver;
use super::{Plan, Viewer, casting, has_display};
use crate::convert::alive;
use crate::sound::{Listening, SoundPlayer, Sounds};

#[derive(Default)]
pub struct Effects {
    particles: Option<ParticleDriver>,
    shelter: Option<ShelterDriver>,
    bolt: Option<BoltDriver>,
    sound: Option<Gd<SoundPlayer>>,
    globals: Option<GlobalsDriver>,
    is_editor: bool,
    rehearsal: Rehearsal,
}

/// Enough for the engine to have changed from its general pipelines to the specialised ones, and used those.
const REHEARSAL_FRAMES: i32 = 8;

/// In the first frames with a camera every effect is drawn unseen, so that none compiles a shader when a storm breaks.
#[derive(Clone, Copy, Default, PartialEq)]
enum Rehearsal {
    #[default]
    Due,
    Until(i32),
    Over,
}

/// Makes or dismisses a driver and its node.
fn keep<'a, T, N: Inherits<Node>>(
    driver: &'a mut Option<T>,
    wanted: bool,
    director: &mut Gd<Node>,
    make: fn() -> T,
    node: fn(&T) -> &Gd<N>,
) -> Option<&'a mut T> {
    driver.take_if(|driver| !node(driver).is_instance_valid());
    if !wanted {
        casting::dismiss(node(&driver.take()?).clone().upcast());
        return None;
    }
    Some(driver.get_or_insert_with(|| {
        let driver = make();
        casting::adopt(director, &node(&driver).clone().upcast());
        driver
    }))
}

impl Effects {
    pub fn set(&mut self, director: &mut Gd<Node>, plan: &Plan) {
        self.is_editor = Engine::singleton().is_editor_hint();
        if !plan.leads || !has_display() {
            self.rehearsal = Rehearsal::Over;
        }
        let (falls, draws) = (plan.leads && plan.switches.particles, plan.leads && has_display());
        self.globals = (plan.is_main && draws).then(|| self.globals.take().unwrap_or_else(GlobalsDriver::new));
        if let Some(particles) = keep(&mut self.particles, falls, director, ParticleDriver::new, ParticleDriver::node) {
            particles.configure(plan);
        }
        let has_weather = draws && !plan.world.rules.weather.is_empty();
        if let Some(shelter) = keep(&mut self.shelter, has_weather, director, ShelterDriver::new, ShelterDriver::node) {
            shelter.configure(plan.quality, plan.shelter_layers);
        }
        let has_bolts = draws && plan.world.look.has_bolts;
        keep(&mut self.bolt, has_bolts, director, BoltDriver::new, BoltDriver::node);
        let sounds = plan.is_main && draws && plan.switches.sound && !self.is_editor;
        keep(&mut self.sound, sounds, director, SoundPlayer::new_alloc, |sound| sound);
    }

    /// Puts materials back to fair weather, until the next [`Effects::set`].
    pub fn release(&mut self) {
        self.globals = None;
    }

    pub fn particles(&self) -> Option<Gd<GpuParticles3D>> {
        alive(self.particles.as_ref().map(ParticleDriver::node))
    }

    pub fn is_rehearsing(&self) -> bool {
        matches!(self.rehearsal, Rehearsal::Until(_))
    }

    pub fn refresh_shelter(&mut self) {
        self.shelter.iter_mut().for_each(ShelterDriver::invalidate);
    }

    pub fn shelter_refreshes(&self) -> i64 {
        self.shelter.as_ref().map_or(0, |shelter| shelter.refreshes)
    }

    /// `pose` finds the viewer, which costs a little.
    pub fn write(
        &mut self,
        (world, presenter): (&World, &Presenter),
        changes: Changes,
        real_seconds: f32,
        pose: impl Fn() -> Option<Transform3D>,
    ) {
        let frame = presenter.frame();
        if self.rehearsal != Rehearsal::Over {
            self.rehearse(pose());
        }
        let rehearsing = self.is_rehearsing();
        if let Some(particles) = self.particles.as_mut().filter(|_| changes.frame) {
            particles.write(frame);
        }
        let is_falling = self.particles.as_ref().is_some_and(ParticleDriver::is_showing);
        if let Some(globals) = &mut self.globals {
            if changes.frame {
                globals.write(frame, &world.look);
            }
            // The editor redraws whenever a global is written, so a still preview holds still.
            let moves = !self.is_editor || is_falling || changes.frame || changes.drift;
            globals.animate(presenter, if moves { real_seconds } else { 0.0 });
        }
        if let Some(bolt) = &mut self.bolt {
            bolt.write(
                presenter
                    .bolt()
                    .or(rehearsing
                        .then_some((Strike { position: Default::default(), is_called: false, shape: 0 }, 0.0))),
                || Some(pose()?.origin),
            );
        }
        if let Some((sound, metres)) = self.sound.as_mut().zip(changes.thunder) {
            sound.bind_mut().thunder = Some(metres);
        }

        let pose = (is_falling || rehearsing || self.shelter.is_some() && frame.surfaces.ground != Ground::DRY)
            .then(pose)
            .flatten();
        if let Some((particles, pose)) = self.particles.as_mut().zip(pose) {
            particles.follow(pose);
        }
        if let Some((map, place)) =
            self.shelter.as_mut().and_then(|it| it.update(pose.map(|pose| pose.origin), real_seconds))
        {
            self.particles.iter_mut().for_each(|particles| particles.set_shelter(&map, place));
            self.globals.iter_mut().for_each(|globals| globals.set_shelter(&map, place));
        }
    }

    fn rehearse(&mut self, viewer: Option<Transform3D>) {
        let drawn = Engine::singleton().get_frames_drawn();
        self.rehearsal = match self.rehearsal {
            Rehearsal::Due if viewer.is_some() => Rehearsal::Until(drawn + REHEARSAL_FRAMES),
            Rehearsal::Until(end) if drawn >= end => Rehearsal::Over,
            same => same,
        };
        // The shelter camera draws the particles with shaders of its own, and at first there were none to draw.
        if self.rehearsal == Rehearsal::Until(drawn + 2) {
            self.refresh_shelter();
        }
        let rehearsing = self.is_rehearsing();
        self.particles.iter_mut().for_each(|particles| particles.run(rehearsing));
    }

    /// What needs doing only a few times a second.
    pub fn look_around(
        &mut self,
        (world, presenter): (&Arc<World>, &Presenter),
        viewer: &Viewer,
        sounds: &Sounds,
        collision_mask: u32,
    ) {
        let lit = self.particles.as_mut().filter(|particles| particles.is_showing());
        let Some(pose) = (lit.is_some() || self.sound.is_some()).then(|| viewer.pose()).flatten() else {
            return self.sound.iter_mut().for_each(|sound| sound.bind_mut().hush());
        };
        if let Some(particles) = lit {
            particles.find_lamps(pose.origin, presenter.lantern_level() > 0.0);
        }
        if let Some(sound) = &mut self.sound {
            let heard = Heard::new(presenter.frame(), presenter.areas());
            sound
                .bind_mut()
                .listen(Listening { world: world.clone(), heard, position: pose.origin, collision_mask }, sounds);
        }
    }
}
