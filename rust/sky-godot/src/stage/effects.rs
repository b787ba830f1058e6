//! The weather's own nodes, which the first director in a space makes as its children.

use std::sync::Arc;

use godot::classes::{Engine, GpuParticles3D};
use godot::prelude::*;
use sky_core::World;
use sky_core::view::sound::Heard;

use super::globals::GlobalsDriver;
use super::plan::Plan;
use super::shelter::{self, ShelterAtlas, ShelterDriver};
use super::sight::ShownView;
use super::view_effects::ViewEffects;
use crate::engine::parts::{is_child_of, keep_if_wanted};
use crate::engine::{has_display, is_editor};
use crate::sound::{self, Listening, SoundPlayer, Sounds};

#[derive(Default)]
pub struct Effects {
    pub views: Vec<ViewEffects>,
    atlas: Option<ShelterAtlas>,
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

impl Effects {
    pub fn set(&mut self, director: &mut Gd<Node>, plan: &Plan) {
        self.is_editor = is_editor();
        let draws = plan.led_space.is_some() && has_display();
        if !draws {
            self.warm_up = ShaderWarmUp::Over;
        }
        self.globals = (plan.is_main && draws).then(|| self.globals.take().unwrap_or_else(GlobalsDriver::new));
        self.set_views(director, plan, draws && !plan.world.rules.weather.is_empty());
        let has_sound = plan.is_main && draws && plan.settings.switches.sound && !self.is_editor && sound::can_mix();
        keep_if_wanted(&mut self.sound, has_sound, director, SoundPlayer::new, SoundPlayer::node);
    }

    fn set_views(&mut self, director: &mut Gd<Node>, plan: &Plan, has_shelter: bool) {
        // The shelter cameras go with the atlas.
        if !has_shelter || self.atlas.as_ref().is_none_or(|atlas| !is_child_of(atlas.node(), director)) {
            self.views.iter_mut().for_each(|view| view.shelter = None);
        }
        keep_if_wanted(&mut self.atlas, has_shelter, director, ShelterAtlas::new, ShelterAtlas::node);
        let count = plan.views_show_weather.len();
        self.views.resize_with(count.max(self.views.len()), ViewEffects::default);
        for (index, view) in self.views.iter_mut().enumerate() {
            view.set(director, plan, index, self.atlas.as_ref().filter(|atlas| atlas.node().is_instance_valid()));
        }
        self.views.truncate(count);
        if let Some(atlas) = self.atlas.as_mut().filter(|atlas| atlas.node().is_instance_valid()) {
            let columns: Vec<_> =
                self.views.iter().map(|view| view.shelter.as_ref().map(ShelterDriver::pictures)).collect();
            atlas.arrange(&columns, shelter::texels(plan.settings.quality));
        }
        if let Some(globals) = &mut self.globals {
            globals.set_atlas(
                self.atlas.as_ref().filter(|it| it.node().is_instance_valid()).and_then(ShelterAtlas::texture),
            );
        }
    }

    /// Puts materials back to fair weather, until the next [`Effects::set`].
    pub fn release(&mut self) {
        self.globals = None;
    }

    pub fn particles(&self) -> Option<Gd<GpuParticles3D>> {
        self.views.first()?.particles()
    }

    pub fn is_warming_up(&self) -> bool {
        matches!(self.warm_up, ShaderWarmUp::Until(_))
    }

    /// Call it in the physics frame, where rays may be cast even if physics has its own thread.
    pub fn mix_sound(&mut self) {
        self.sound.iter_mut().for_each(SoundPlayer::run_physics_frame);
    }

    pub fn refresh_shelter(&mut self) {
        self.views.iter_mut().flat_map(|view| &mut view.shelter).for_each(ShelterDriver::invalidate);
    }

    pub fn shelter_refreshes(&self) -> i64 {
        self.views.iter().flat_map(|view| &view.shelter).map(|shelter| shelter.refreshes).sum()
    }

    pub fn write(&mut self, world: &World, shown: &[ShownView], real_seconds: f32) {
        let first = &shown[0];
        if self.warm_up != ShaderWarmUp::Over {
            self.warm_up_shaders(first.sight.is_some());
        }
        let is_warming_up = self.is_warming_up();
        for (effects, view) in self.views.iter_mut().zip(shown) {
            if effects.write(view, real_seconds, is_warming_up) {
                self.atlas.iter_mut().for_each(ShelterAtlas::copy_maps);
            }
        }
        if let Some(globals) = &mut self.globals {
            let changes = first.changes;
            if changes.frame {
                globals.write(first.presenter.frame(), &world.look);
            }
            // The editor redraws whenever a global is written, so a still preview holds still.
            let moves = !self.is_editor || self.views[0].is_falling() || changes.frame || changes.drift;
            globals.animate(first.presenter, if moves { real_seconds } else { 0.0 });
            globals.write_views(shown.iter().zip(&self.views).map(|(view, effects)| (view, effects.shelter.as_ref())));
        }
        if let Some((sound, metres)) = self.sound.as_mut().zip(first.changes.thunder) {
            sound.thunder = Some(metres);
        }
    }

    fn warm_up_shaders(&mut self, has_viewer: bool) {
        let drawn = Engine::singleton().get_frames_drawn();
        self.warm_up = match self.warm_up {
            ShaderWarmUp::Due if has_viewer => ShaderWarmUp::Until(drawn + WARM_UP_FRAMES),
            ShaderWarmUp::Until(end) if drawn >= end => ShaderWarmUp::Over,
            same => same,
        };
        // The shelter camera draws the particles with shaders of its own, and at first there were none to draw.
        if self.warm_up == ShaderWarmUp::Until(drawn + 2) {
            self.refresh_shelter();
        }
        let is_warming_up = self.is_warming_up();
        self.views.iter_mut().for_each(|view| view.run_particles(is_warming_up));
    }

    /// What needs doing only a few times a second. The first view is the one that is heard.
    pub fn poll_scene(&mut self, world: &Arc<World>, shown: &[ShownView], sounds: &Sounds, collision_mask: u32) {
        for (effects, view) in self.views.iter_mut().zip(shown) {
            view.sight.iter().for_each(|sight| effects.poll_scene(sight, view.presenter.lantern_level() > 0.0));
        }
        let Some(sound) = &mut self.sound else {
            return;
        };
        match shown[0].sight {
            Some(sight) => {
                let (heard, position) = (Heard::new(shown[0].presenter), sight.pose.origin);
                sound.listen(Listening { world: world.clone(), heard, position, collision_mask }, sounds);
            }
            None => sound.fade_out(),
        }
    }
}
