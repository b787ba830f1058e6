//! The weather's own nodes, which the first director in a space makes as its children.

use std::sync::Arc;

use godot::classes::{Engine, GpuParticles3D};
use godot::prelude::*;
use sky_core::World;
use sky_core::shared::weather::{Ground, Strike};
use sky_core::view::presenter::{Changes, Presenter};
use sky_core::view::sound::Heard;

use super::bolt::BoltDriver;
use super::globals::GlobalsDriver;
use super::particles::ParticleDriver;
use super::plan::Plan;
use super::shelter::ShelterDriver;
use crate::engine::convert::alive;
use crate::engine::parts::{add_part, remove_part};
use crate::engine::{has_display, is_editor};
use crate::sound::{self, Listening, SoundPlayer, Sounds};

#[derive(Default)]
pub struct Effects {
    particles: Option<ParticleDriver>,
    shelter: Option<ShelterDriver>,
    bolt: Option<BoltDriver>,
    sound: Option<SoundPlayer>,
    globals: Option<GlobalsDriver>,
    is_editor: bool,
    warm_up: ShaderWarmUp,
}

/// Enough for the engine to have changed from its general pipelines to the specialised ones, and used those.
const WARM_UP_FRAMES: i32 = 8;

/// In the first frames with a camera every effect is drawn unseen, so that none compiles a shader when a storm breaks.
#[derive(Clone, Copy, Default, PartialEq)]
enum ShaderWarmUp {
    #[default]
    Due,
    Until(i32),
    Over,
}

/// Makes or removes a driver and its node.
fn keep_if_wanted<'a, T, N: Inherits<Node>>(
    driver: &'a mut Option<T>,
    wanted: bool,
    director: &mut Gd<Node>,
    make: fn() -> T,
    node: fn(&T) -> &Gd<N>,
) -> Option<&'a mut T> {
    driver.take_if(|driver| !node(driver).is_instance_valid());
    // Adding the previous node ran the game's signal handlers, which may have freed the whole level.
    if !wanted || !director.is_inside_tree() {
        remove_part(node(&driver.take()?).clone().upcast());
        return None;
    }
    if driver.is_none() {
        add_part(director, &node(driver.insert(make())).clone().upcast());
    }
    driver.as_mut().filter(|driver| node(driver).is_instance_valid())
}

impl Effects {
    pub fn set(&mut self, director: &mut Gd<Node>, plan: &Plan) {
        self.is_editor = is_editor();
        let leads = plan.led_space.is_some();
        if !leads || !has_display() {
            self.warm_up = ShaderWarmUp::Over;
        }
        let has_particles = leads && plan.settings.switches.particles;
        let draws = leads && has_display();
        self.globals = (plan.is_main && draws).then(|| self.globals.take().unwrap_or_else(GlobalsDriver::new));
        if let Some(particles) =
            keep_if_wanted(&mut self.particles, has_particles, director, ParticleDriver::new, ParticleDriver::node)
        {
            particles.configure(plan);
        }
        let has_weather = draws && !plan.world.rules.weather.is_empty();
        if let Some(shelter) =
            keep_if_wanted(&mut self.shelter, has_weather, director, ShelterDriver::new, ShelterDriver::node)
        {
            shelter.configure(plan.settings.quality, plan.settings.shelter_layers);
        }
        let has_bolts = draws && plan.world.look.has_bolts;
        keep_if_wanted(&mut self.bolt, has_bolts, director, BoltDriver::new, BoltDriver::node);
        let has_sound = plan.is_main && draws && plan.settings.switches.sound && !self.is_editor && sound::can_mix();
        keep_if_wanted(&mut self.sound, has_sound, director, SoundPlayer::new, SoundPlayer::node);
    }

    /// Puts materials back to fair weather, until the next [`Effects::set`].
    pub fn release(&mut self) {
        self.globals = None;
    }

    pub fn particles(&self) -> Option<Gd<GpuParticles3D>> {
        alive(self.particles.as_ref().map(ParticleDriver::node))
    }

    pub fn is_warming_up(&self) -> bool {
        matches!(self.warm_up, ShaderWarmUp::Until(_))
    }

    /// Call it in the physics frame, where rays may be cast even if physics has its own thread.
    pub fn mix_sound(&mut self) {
        self.sound.iter_mut().for_each(SoundPlayer::run_physics_frame);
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
        if self.warm_up != ShaderWarmUp::Over {
            self.warm_up_shaders(pose());
        }
        let is_warming_up = self.is_warming_up();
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
            let unseen = (Strike { position: Default::default(), is_called: false, shape: 0 }, 0.0);
            bolt.write(presenter.bolt().or(is_warming_up.then_some(unseen)), || Some(pose()?.origin));
        }
        if let Some((sound, metres)) = self.sound.as_mut().zip(changes.thunder) {
            sound.thunder = Some(metres);
        }

        let needs_shelter = self.shelter.is_some() && frame.surfaces.ground != Ground::DRY;
        let pose = if is_falling || is_warming_up || needs_shelter { pose() } else { None };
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

    fn warm_up_shaders(&mut self, viewer: Option<Transform3D>) {
        let drawn = Engine::singleton().get_frames_drawn();
        self.warm_up = match self.warm_up {
            ShaderWarmUp::Due if viewer.is_some() => ShaderWarmUp::Until(drawn + WARM_UP_FRAMES),
            ShaderWarmUp::Until(end) if drawn >= end => ShaderWarmUp::Over,
            same => same,
        };
        // The shelter camera draws the particles with shaders of its own, and at first there were none to draw.
        if self.warm_up == ShaderWarmUp::Until(drawn + 2) {
            self.refresh_shelter();
        }
        let is_warming_up = self.is_warming_up();
        self.particles.iter_mut().for_each(|particles| particles.run(is_warming_up));
    }

    /// What needs doing only a few times a second.
    pub fn poll_scene(
        &mut self,
        (world, presenter): (&Arc<World>, &Presenter),
        pose: impl Fn() -> Option<Transform3D>,
        sounds: &Sounds,
        collision_mask: u32,
    ) {
        let lit = self.particles.as_mut().filter(|particles| particles.is_showing());
        let pose = if lit.is_some() || self.sound.is_some() { pose() } else { None };
        let Some(pose) = pose else {
            if let Some(sound) = &mut self.sound {
                sound.fade_out();
            }
            return;
        };
        if let Some(particles) = lit {
            particles.find_lamps(pose.origin, presenter.lantern_level() > 0.0);
        }
        if let Some(sound) = &mut self.sound {
            let heard = Heard::new(presenter);
            sound.listen(Listening { world: world.clone(), heard, position: pose.origin, collision_mask }, sounds);
        }
    }
}
