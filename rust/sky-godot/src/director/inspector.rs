//! What the inspector and the scene tree show of a director.

use godot::classes::Camera3D;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::SkyDirector;
use crate::convert::{alive, hide_if, suggest};
use crate::network::Mode;
use crate::stage;

impl SkyDirector {
    pub(super) fn present_property(&self, property: &mut PropertyInfo) {
        let world = self.authority.world();
        if property.property_name == "start_weather" {
            suggest(property, world.look.weather_order.iter().map(|&state| world.rules.weather.id(state)));
        }
        let has_stars = world.look.backdrop.star_brightness > 0.0;
        hide_if(property, |name| match name {
            "weather_seed" | "start_weather" | "shelter_layers" => world.rules.weather.is_empty(),
            "longitude" => world.look.is_authored() && !has_stars && world.rules.planet.moons.is_empty(),
            "cloud_cover_offset" => !world.look.has_clouds || !self.drive_sky,
            "star_catalogue" => !has_stars || !self.drive_sky,
            "channel" | "members_only" => self.network.mode() == Mode::Local,
            "key_light" | "light_scale" => !self.drive_light,
            "ambient_scale" => !self.drive_ambient,
            "fog_scale" => !self.drive_fog,
            "world_environment" => !(self.drive_sky || self.drive_fog || self.drive_ambient),
            "sounds" => !self.drive_sound,
            _ => false,
        });
    }

    /// Has the inspector hide and show properties again.
    pub(super) fn relist(&self) {
        if self.stored_pace.is_some() && self.is_started() {
            self.base().clone().call_deferred("notify_property_list_changed", &[]);
        }
    }

    pub(super) fn warnings(&self) -> PackedStringArray {
        let mut warnings = self.get_file_problems();
        let node = self.base().clone();
        let first = SkyDirector::find(Some(node.clone())).filter(|first| first.instance_id() != node.instance_id());
        let has_own_parts =
            alive(&self.display.key_light).is_some() || alive(&self.display.world_environment).is_some();
        if let Some(first) =
            first.filter(|first| first.bind().network.channel() == self.network.channel() && !has_own_parts)
        {
            let name = first.get_name();
            warnings.push(&format!(
                "{name} already drives this sky. Delete one of them, or give this one another Channel."
            ));
        }
        if alive(&self.display.world_environment).is_some_and(|node| node.get_environment().is_none()) {
            warnings
                .push("The World Environment has no Environment to preview in. Select it, and choose New Environment.");
        }
        if alive(&self.display.key_light).is_some_and(|light| !light.is_visible()) {
            warnings.push("The Key Light is hidden, so nothing lights the scene. Show it, or clear Key Light.");
        }
        if let Some(cause) = self.starting_weather().err() {
            warnings.push(&format!("Start Weather: {cause}."));
        }
        let scene = node.get_owner().unwrap_or(node);
        for camera in stage::below::<Camera3D>(&scene).iter().filter(|camera| camera.get_environment().is_some()) {
            let name = camera.get_name();
            warnings.push(&format!(
                "{name} has its own Environment, which hides this sky. Move that to a WorldEnvironment node."
            ));
        }
        warnings
    }
}

/// The warning for a node that needs a director and may have none.
pub fn lacks_director(node: &Gd<Node>) -> Option<GString> {
    let advice =
        "This does nothing without a SkyDirector. Add one to the scene, unless it is in another scene or an autoload.";
    SkyDirector::find(Some(node.clone())).is_none().then(|| advice.into())
}
