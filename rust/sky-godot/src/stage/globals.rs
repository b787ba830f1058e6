//! Writes the global shader uniforms. They are process-wide, so just one director does.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use arrayvec::ArrayVec;
use glam::Vec4;
use godot::classes::{RenderingServer, Texture2D};
use godot::prelude::*;
use sky_core::gpu::globals::SHADER_GLOBALS;
use sky_core::gpu::table::CLOCK_WRAP_SECONDS;
use sky_core::view::frame::Frame;
use sky_core::view::presenter::Presenter;
use sky_core::world::look::Look;

use super::made_textures;
use super::plan::MOST_WEATHER_VIEWS;
use super::shelter::ShelterDriver;
use super::sight::ShownView;
use crate::engine::LastWritten;
use crate::engine::convert::vector4;
use crate::engine::globals::{
    MOTION, MOVING_ROOFS, SHELTER, SHELTER_PLACE, VEER, VIEW_MATRICES, register, set_fair_weather,
};

/// Counts drivers, so that dropping one does not reset the values that a newer one has written.
static LATEST: AtomicU64 = AtomicU64::new(0);

pub struct GlobalsDriver {
    number: u64,
    server: Gd<RenderingServer>,
    values: [(StringName, LastWritten<Vec4>); SHADER_GLOBALS.len()],
    motion: (StringName, LastWritten<Vec4>),
    veer: (StringName, LastWritten<Vec4>),
    view_matrices: [(StringName, LastWritten<Projection>); VIEW_MATRICES.len()],
    roofs: [(StringName, LastWritten<Projection>); MOVING_ROOFS.len()],
    lone_view: LastWritten<Option<(f32, Vector4)>>,
    clock: f32,
}

impl GlobalsDriver {
    pub fn new() -> Self {
        register();
        let mut server = RenderingServer::singleton();
        for (name, noise) in made_textures::NOISE.finish() {
            server.global_shader_parameter_set(name, &noise.get_rid().to_variant());
        }
        Self {
            number: LATEST.fetch_add(1, Relaxed) + 1,
            server,
            values: SHADER_GLOBALS.map(|name| (name.into(), LastWritten::default())),
            motion: (MOTION.into(), LastWritten::default()),
            veer: (VEER.into(), LastWritten::default()),
            view_matrices: VIEW_MATRICES.map(|name| (name.into(), LastWritten::default())),
            roofs: MOVING_ROOFS.map(|name| (name.into(), LastWritten::default())),
            lone_view: LastWritten::default(),
            clock: 0.0,
        }
    }

    pub fn write(&mut self, frame: &Frame, look: &Look) {
        for (global, value) in self.values.iter_mut().zip(frame.shader_globals(look)) {
            set(&mut self.server, global, value);
        }
    }

    pub fn animate(&mut self, presenter: &Presenter, real_seconds: f32) {
        self.clock = (self.clock + real_seconds) % CLOCK_WRAP_SECONDS;
        set(&mut self.server, &mut self.motion, presenter.motion_global(self.clock));
        set(&mut self.server, &mut self.veer, presenter.veer_global());
    }

    pub fn set_atlas(&mut self, atlas: Option<Gd<Texture2D>>) {
        self.server.global_shader_parameter_set(SHELTER, &atlas.map_or(Rid::Invalid, |it| it.get_rid()).to_variant());
    }

    /// A material shows the ground of the view that is nearest to it. The views take turns at the moving roofs.
    pub fn write_views<'a>(&mut self, views: impl Iterator<Item = (&'a ShownView<'a>, Option<&'a ShelterDriver>)>) {
        let sheltered: ArrayVec<_, MOST_WEATHER_VIEWS> = views.take(MOST_WEATHER_VIEWS).collect();
        // One view with no moving roof is the usual case, and seldom changes.
        let lone = match sheltered.as_slice() {
            [(view, Some(shelter))] if shelter.moving_roofs.is_empty() => {
                view.sight.as_ref().map(|it| (it.focus.overview(), shelter.place))
            }
            _ => None,
        };
        if !self.lone_view.changes_to(lone) && lone.is_some() {
            return;
        }
        let [mut foci, mut grounds, mut places] = [Projection::ZERO; 3];
        let is_one_of_several = sheltered.len() > 1;
        for (index, (view, shelter)) in sheltered.iter().enumerate() {
            let Some((sight, shelter)) = view.sight.as_ref().zip(*shelter) else {
                continue;
            };
            foci.cols[0].z = foci.cols[0].z.max(sight.focus.overview() as real);
            places.cols[index] = shelter.place;
            if is_one_of_several {
                foci.cols[index] += Vector4::new(sight.place.x, sight.place.z, 0.0, 1.0);
                grounds.cols[index] = vector4(view.presenter.frame().ground_global());
            }
        }
        if self.view_matrices[2].1.get().is_none_or(|last| last.cols[0] != places.cols[0]) {
            self.server.global_shader_parameter_set(SHELTER_PLACE, &places.cols[0].to_variant());
        }
        let shelters = || sheltered.iter().filter_map(|(_, shelter)| *shelter);
        let turns = (0..MOVING_ROOFS.len()).flat_map(|turn| shelters().filter_map(move |it| it.moving_roofs.get(turn)));
        let roofs = turns.copied().chain(std::iter::repeat(Projection::ZERO));
        let values = self.view_matrices.iter_mut().zip([foci, grounds, places]).chain(self.roofs.iter_mut().zip(roofs));
        for ((name, written), value) in values {
            if written.changes_to(value) {
                self.server.global_shader_parameter_set(&*name, &value.to_variant());
            }
        }
    }
}

fn set(server: &mut RenderingServer, (name, written): &mut (StringName, LastWritten<Vec4>), value: Vec4) {
    if written.changes_to(value) {
        server.global_shader_parameter_set(&*name, &vector4(value).to_variant());
    }
}

impl Drop for GlobalsDriver {
    fn drop(&mut self) {
        if LATEST.load(Relaxed) == self.number {
            set_fair_weather(&mut self.server);
        }
    }
}
