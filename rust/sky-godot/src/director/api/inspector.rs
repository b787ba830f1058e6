//! What the inspector and the scene tree show of a director.

use godot::classes::{Camera3D, DirectionalLight3D, WorldEnvironment};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use crate::director::{Handle, SkyDirector};
use crate::engine::convert::{by_id, hide_if, suggest};
use crate::engine::has_physical_light_units;
use crate::network::Mode;
use crate::registry::scene_nodes::{self, Kind};
use crate::registry::{Space, directors};

#[godot_api]
impl INode for SkyDirector {
    #[func(gd_self)]
    fn on_validate_property(this: Gd<Self>, property: &mut PropertyInfo) {
        let runtime = this.runtime();
        let simulation = runtime.simulation();
        let (world, switches) = (simulation.world(), runtime.display.viewpoint().settings().stage.switches);
        if property.property_name == "start_weather" {
            suggest(property, world.look.weather_order.iter().map(|&state| world.rules.weather.id(state)));
        }
        let has_stars = world.look.backdrop.star_brightness > 0.0;
        hide_if(property, |name| match name {
            "weather_seed" | "start_weather" | "shelter_layers" => world.rules.weather.is_empty(),
            "longitude" => world.look.is_authored() && !has_stars && world.rules.planet.moons.is_empty(),
            "cloud_cover_offset" => !world.look.has_clouds || !switches.sky,
            "star_catalogue" => !has_stars || !switches.sky,
            "channel" | "members_only" => simulation.network.mode() == Mode::Local,
            "key_light" | "light_scale" => !switches.light,
            "ambient_scale" => !switches.ambient,
            "fog_scale" => !switches.fog,
            "world_environment" => !(switches.sky || switches.fog || switches.ambient),
            "drive_exposure" => !has_physical_light_units(),
            "sounds" => !switches.sound,
            _ => false,
        });
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let runtime = &self.registration.0;
        let mut warnings = runtime.simulation().files.all_problems();
        let settings = runtime.display.viewpoint().settings().stage;
        let key_light = by_id::<DirectionalLight3D>(settings.key_light);
        let world_environment = by_id::<WorldEnvironment>(settings.world_environment);
        let space = Space::of(&self.base());

        let first = by_id::<SkyDirector>(space.and_then(directors::first).filter(|&first| first != runtime.id()));
        let channel = runtime.simulation().network.channel().clone();
        if let Some(first) = first.filter(|first| *first.runtime().simulation().network.channel() == channel)
            && key_light.is_none()
            && world_environment.is_none()
        {
            let name = first.get_name();
            warnings.push(&format!(
                "{name} already drives this sky. Delete one of them, or give this one another Channel."
            ));
        }
        if world_environment.is_some_and(|node| node.get_environment().is_none()) {
            warnings
                .push("The World Environment has no Environment to preview in. Select it, and choose New Environment.");
        }
        if key_light.is_some_and(|light| !light.is_visible()) {
            warnings.push("The Key Light is hidden, so nothing lights the scene. Show it, or clear Key Light.");
        }
        if let Err(cause) = runtime.simulation().find_start_weather() {
            warnings.push(&format!("Start Weather: {cause}."));
        }
        let cameras = space.map(|space| scene_nodes::of_kind::<Camera3D>(space, Kind::Camera)).unwrap_or_default();
        for camera in cameras.iter().filter(|camera| camera.get_environment().is_some()) {
            let name = camera.get_name();
            warnings.push(&format!(
                "{name} has its own Environment, which hides this sky. Move that to a WorldEnvironment node."
            ));
        }
        warnings
    }
}
