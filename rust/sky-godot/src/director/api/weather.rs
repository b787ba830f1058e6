//! Weather as players meet it: the ground, shelter and lightning.

use std::sync::Arc;

use godot::prelude::*;
use sky_core::base::names::AreaIx;
use sky_core::model::astronomy::Site;
use sky_core::{Command, World};

use super::{read_area, read_view, submit, weather_id};
use crate::director::{Handle, SkyDirector};
use crate::engine::convert::{srgb, vec3};
use crate::engine::rays::Rays;
use crate::engine::threads::may_touch;

#[godot_api(secondary)]
impl SkyDirector {
    /// An area's `wetness`, `puddles` and `snow_depth`, each from 0 to 1. They come from its past
    /// weather, so every player has the same. Snow lies for as long as it freezes.
    #[func(gd_self)]
    fn get_ground(this: Gd<Self>, #[opt(default = "")] area: StringName) -> VarDictionary {
        let ground = read_area(&this, "get_ground", &area, |conditions, area| conditions.ground(area));
        vdict! { "wetness" => ground.wetness, "puddles" => ground.puddles, "snow_depth" => ground.snow_depth }
    }

    /// From 0 under a roof or in a [SkyInterior] to 1 under open sky. It asks the scene's colliders, so
    /// it works on a headless server.
    #[func(gd_self)]
    fn get_sky_openness(this: Gd<Self>, position: Vector3) -> f32 {
        if !position.is_finite() {
            godot_warn!("get_sky_openness: {position} is not a place; give metres");
            return 1.0;
        }
        if !may_touch(&this) {
            godot_error!("get_sky_openness: only the main thread may ask the colliders; use call_deferred");
            return 1.0;
        }
        let (is_indoors, mask) = read_view(&this, |world, _, viewpoint| {
            (viewpoint.viewer.map(&world.rules).is_indoors(vec3(position)), viewpoint.settings().shelter_collision_mask)
        });
        if is_indoors { 0.0 } else { Rays::new(&this, position, mask).map_or(1.0, |mut rays| rays.cover().openness) }
    }

    /// Has the shelter map drawn again, as after a roof has moved. That also happens by itself, within ten seconds.
    #[func(gd_self)]
    fn refresh_shelter(this: Gd<Self>) {
        this.runtime().display.refresh_shelter();
    }

    /// How many times the shelter map has been drawn, for a profiler.
    #[func(gd_self)]
    fn get_shelter_refreshes(this: Gd<Self>) -> i64 {
        this.runtime().display.shelter_refreshes()
    }

    /// Calls lightning down on a global position, for every player. It is a command.
    #[func(gd_self)]
    fn strike_lightning(this: Gd<Self>, position: Vector3) {
        submit(&this, Ok(Command::Strike(vec3(position))));
    }

    /// The heaviest state that the area's automatic weather can bring at this latitude, for performance scenes.
    #[func(gd_self)]
    fn get_heaviest_weather(this: Gd<Self>, #[opt(default = "")] area: StringName) -> StringName {
        let (world, site) = world_and_site(&this);
        weather_id(
            &world.rules,
            find_area(&world, "get_heaviest_weather", &area).and_then(|area| world.heaviest_weather(&site, area)),
        )
    }

    /// Each `phase` and `weather` in which the area is reviewed: its signature phase, and then the world's matrix.
    #[func(gd_self)]
    fn get_review_states(this: Gd<Self>, #[opt(default = "")] area: StringName) -> Array<VarDictionary> {
        let (world, site) = world_and_site(&this);
        let states =
            find_area(&world, "get_review_states", &area).into_iter().flat_map(|area| world.review_states(&site, area));
        let entries = states.map(|(phase, weather)| {
            vdict! { "phase" => &StringName::from(world.rules.phases.id(phase)), "weather" => &weather_id(&world.rules, weather) }
        });
        entries.collect()
    }

    /// The world's telegraph colours `fill`, `edge_light` and `edge_dark`, and the `min_contrast` that they must reach.
    #[func(gd_self)]
    fn get_telegraph_style(this: Gd<Self>) -> VarDictionary {
        let style = this.runtime().simulation().world().look.telegraph;
        vdict! {
            "fill" => srgb(style.fill),
            "edge_light" => srgb(style.edge_light),
            "edge_dark" => srgb(style.edge_dark),
            "min_contrast" => style.min_contrast,
        }
    }
}

fn world_and_site(this: &Gd<SkyDirector>) -> (Arc<World>, Site) {
    let runtime = this.runtime();
    let simulation = runtime.simulation();
    (simulation.world().clone(), *simulation.conditions().state.site())
}

fn find_area(world: &World, place: &str, id: &StringName) -> Option<AreaIx> {
    world.rules.areas.find(&id.to_string()).map_err(|cause| godot_warn!("{place}: {cause}")).ok()
}
