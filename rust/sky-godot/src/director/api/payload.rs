//! The light as plain data: for gameplay, and for another renderer.

use godot::prelude::*;
use sky_core::shared::light::{MoonContribution, WeatherState};
use sky_core::view::payload::RenderPayload;

use super::{read_area, read_view};
use crate::director::SkyDirector;
use crate::engine::convert::{or_null, srgb};

#[godot_api(secondary)]
impl SkyDirector {
    /// `total_ambient_light`, `stealth_bonus`, `visibility_range_metres`, `npc_sleep_probability`,
    /// `temperature`, `traffic_speed`, `heating_demand` and `cooling_demand` in an area,
    /// by the shared clock. The director itself never acts on them.
    #[func(gd_self)]
    fn get_modifiers(this: Gd<Self>, #[opt(default = "")] area: StringName) -> VarDictionary {
        read_area(&this, "get_modifiers", &area, |conditions, area| {
            let (modifiers, demand) = (conditions.modifiers(area), conditions.demand(area));
            vdict! {
                "total_ambient_light" => modifiers.total_ambient_light,
                "stealth_bonus" => modifiers.stealth_bonus,
                "visibility_range_metres" => modifiers.visibility_range_metres,
                "npc_sleep_probability" => modifiers.npc_sleep_probability,
                "temperature" => demand.temperature,
                "traffic_speed" => demand.traffic_speed,
                "heating_demand" => demand.heating_demand,
                "cooling_demand" => demand.cooling_demand,
            }
        })
    }

    /// What the viewer is shown, after overrides, for driving another sky. It has no `weather` in a
    /// world without weather.
    #[func(gd_self)]
    fn get_render_payload(this: Gd<Self>) -> VarDictionary {
        let payload = read_view(&this, |world, conditions, viewpoint| {
            RenderPayload::new(world, conditions, &viewpoint.areas_now(&world.rules), &viewpoint.view())
        });
        let textures: VarDictionary =
            payload.textures.iter().map(|(key, id)| (key.to_variant(), id.to_variant())).collect();
        let mut fields = vdict! {
            "sky_colour" => srgb(payload.sky_colour.into()),
            "sun_altitude" => payload.sun_altitude,
            "sun_azimuth" => payload.sun_azimuth,
            "horizon_colour" => srgb(payload.horizon_colour.into()),
            "total_ambient_light" => payload.total_ambient_light,
            "moon_contributions" => &payload.moon_contributions.iter().map(moon).collect::<Array<VarDictionary>>(),
            "fog_density" => payload.fog_density,
            "rayleigh_tint" => srgb(payload.rayleigh_tint.into()),
            "textures" => &textures,
            "star_magnitude_limit" => &or_null(payload.star_magnitude_limit),
        };
        if let Some(WeatherState { id, amount, wind_speed }) = payload.weather {
            fields.set(
                "weather",
                &vdict! { "id" => &StringName::from(&id), "amount" => amount, "wind_speed" => wind_speed },
            );
        }
        fields
    }
}

fn moon(moon: &MoonContribution) -> VarDictionary {
    vdict! {
        "id" => &StringName::from(&moon.id),
        "altitude" => moon.altitude,
        "azimuth" => moon.azimuth,
        "illumination" => moon.illumination,
        "light" => moon.light,
    }
}
