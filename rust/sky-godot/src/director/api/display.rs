//! What this machine shows.

use godot::classes::{DirectionalLight3D, GpuParticles3D, WorldEnvironment};
use godot::prelude::*;

use super::{read_view, weather_id};
use crate::director::{Handle, SkyDirector};
use crate::engine::convert::{alive, by_id};
use crate::engine::threads::is_main_thread;
use crate::registry::{Space, directors};

#[godot_api(secondary)]
impl SkyDirector {
    /// Hours from 0 to 24, after this machine's overrides.
    #[func(gd_self)]
    fn get_shown_time_of_day(this: Gd<Self>) -> f64 {
        read_view(&this, |_, conditions, viewpoint| viewpoint.view().shown_moment(conditions).time.hours())
    }

    /// Why players may not change the time on this machine, in words for them. Empty if they may.
    #[func(gd_self)]
    fn get_time_lock(this: Gd<Self>) -> GString {
        read_view(&this, |_, conditions, viewpoint| {
            viewpoint.follow_skybox_time(this.instance_id(), conditions, 0.0);
            if viewpoint.is_time_directed() {
                "the scene is directing the time of day".into()
            } else if viewpoint.settings().fixed_second >= 0 {
                "the scene has a fixed time of day".into()
            } else {
                GString::new()
            }
        })
    }

    /// The weather where the viewer is, after this machine's overrides.
    #[func(gd_self)]
    fn get_shown_weather(this: Gd<Self>) -> StringName {
        read_view(&this, |world, conditions, viewpoint| {
            let area = viewpoint.areas_now(&world.rules).inside;
            weather_id(&world.rules, viewpoint.view().preview_weather.or_else(|| conditions.weather(area)))
        })
    }

    /// The area that the viewer is in. Empty outside them all.
    #[func(gd_self)]
    fn get_viewer_area(this: Gd<Self>) -> StringName {
        read_view(&this, |world, _, viewpoint| world.rules.areas.id(viewpoint.areas_now(&world.rules).inside).into())
    }

    /// Those of `morning`, `noon`, `golden_hour`, `blue_hour` and `overcast` that this world has today, each
    /// with a `time` in hours for [member preview_time] or a `weather` for [member preview_weather].
    #[func(gd_self)]
    fn get_photo_presets(this: Gd<Self>) -> VarDictionary {
        read_view(&this, |world, conditions, _| {
            let times = world
                .time_presets(conditions)
                .into_iter()
                .map(|(name, time)| (name, vdict! { "time" => time.hours() }));
            let overcast = world
                .overcast()
                .map(|state| ("overcast", vdict! { "weather" => &weather_id(&world.rules, Some(state)) }));
            times
                .chain(overcast)
                .map(|(name, preset): (_, VarDictionary)| (name.to_variant(), preset.to_variant()))
                .collect()
        })
    }

    /// The director that a helper at `node` would take: the nearest one above it, or else the first in its 3D world. Null if there is none.
    #[func]
    pub fn find(node: Option<Gd<Node>>) -> Option<Gd<SkyDirector>> {
        let node = node?;
        let space = if is_main_thread() { Space::of(&node) } else { directors::space_from_any_thread(&node) };
        by_id(directors::serving(&node, space?))
    }

    /// The light that is being driven, whether it was named, found or made. Null if none is.
    #[func(gd_self)]
    fn get_driven_light(this: Gd<Self>) -> Option<Gd<DirectionalLight3D>> {
        alive(&this.runtime().display.viewpoint().driven().light)
    }

    /// The environment that is being driven, whether it was named, found or made. Null if none is.
    #[func(gd_self)]
    fn get_driven_environment(this: Gd<Self>) -> Option<Gd<WorldEnvironment>> {
        alive(&this.runtime().display.viewpoint().driven().environment)
    }

    /// The weather's particle system. Null if none is driven.
    #[func(gd_self)]
    fn get_driven_particles(this: Gd<Self>) -> Option<Gd<GpuParticles3D>> {
        alive(&this.runtime().display.viewpoint().driven().particles)
    }
}
