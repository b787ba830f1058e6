//! Read-only answers about the shared sky.

use godot::prelude::*;
use sky_core::Conditions;
use sky_core::base::names::Index;

use super::{ids, read, read_area, read_view, weather_id};
use crate::director::{Handle, SkyDirector};
use crate::engine::convert::vec3;
use crate::network::Role;

/// Each is a dictionary of about half a kilobyte.
const MOST_FORECAST_SLOTS: i64 = 100_000;

#[godot_api(secondary)]
impl SkyDirector {
    /// Seconds of simulation time since the world began. Jumps do not move it; skips do.
    #[func(gd_self)]
    fn get_elapsed(this: Gd<Self>) -> f64 {
        read(&this, |conditions| conditions.elapsed.seconds())
    }

    /// The day number, from 0.
    #[func(gd_self)]
    fn get_day(this: Gd<Self>) -> i64 {
        read(&this, |conditions| conditions.moment().day)
    }

    /// Hours from 0 to 24, by the shared clock.
    #[func(gd_self)]
    fn get_time_of_day(this: Gd<Self>) -> f64 {
        read(&this, |conditions| conditions.moment().time.hours())
    }

    /// The phase by the shared clock.
    #[func(gd_self)]
    fn get_phase(this: Gd<Self>) -> StringName {
        read(&this, phase_id)
    }

    /// Whether that phase counts as night.
    #[func(gd_self)]
    fn is_night(this: Gd<Self>) -> bool {
        read(&this, |conditions| conditions.is_night())
    }

    /// An area's state; during a blend, the incoming one. Empty in a world without weather.
    #[func(gd_self)]
    fn get_weather(this: Gd<Self>, #[opt(default = "")] area: StringName) -> StringName {
        read_area(&this, "get_weather", &area, |conditions, area| {
            weather_id(conditions.rules, conditions.weather(area))
        })
    }

    /// Whether a GM or the game has forced the area's weather.
    #[func(gd_self)]
    fn is_weather_forced(this: Gd<Self>, #[opt(default = "")] area: StringName) -> bool {
        read_area(&this, "is_weather_forced", &area, |conditions, area| {
            conditions.timeline(area).forced_at(conditions.elapsed).is_some()
        })
    }

    /// The slots after the present one, each with its `weather`, its `starts_at` in elapsed seconds, and the
    /// `temperature` then, in °C.
    #[func(gd_self)]
    fn get_forecast(this: Gd<Self>, area: StringName, slots: i64) -> Array<VarDictionary> {
        if !(0..=MOST_FORECAST_SLOTS).contains(&slots) {
            godot_warn!("get_forecast: {slots} is not a number of slots; give 0 to {MOST_FORECAST_SLOTS}");
            return Array::new();
        }
        read_area(&this, "get_forecast", &area, |conditions, area| {
            let states = ids(&conditions.rules.weather);
            let keys = ["weather", "starts_at", "temperature"].map(|key| key.to_variant());
            let forecast = conditions.timeline(area).forecast(conditions.elapsed);
            let entries = forecast.take(slots as usize).map(|slot| {
                vdict! { &keys[0] => &states.at(slot.weather.index()), &keys[1] => slot.starts_at.seconds(), &keys[2] => slot.temperature }
            });
            entries.collect()
        })
    }

    /// The area whose [AreaWeather] box holds a global position. Empty outside them all.
    #[func(gd_self)]
    fn get_area_at(this: Gd<Self>, position: Vector3) -> StringName {
        read_view(&this, |world, _, viewpoint| {
            world.rules.areas.id(viewpoint.viewer.map(&world.rules).area_at(vec3(position))).into()
        })
    }

    /// The world's phases, in order.
    #[func(gd_self)]
    fn get_phases(this: Gd<Self>) -> Array<StringName> {
        read(&this, |conditions| ids(&conditions.rules.phases))
    }

    /// The world's weather states, in the order of its file.
    #[func(gd_self)]
    fn get_weather_states(this: Gd<Self>) -> Array<StringName> {
        let world = this.runtime().simulation().world().clone();
        world.look.weather_order.iter().map(|&state| StringName::from(world.rules.weather.id(state))).collect()
    }

    /// The world's named areas.
    #[func(gd_self)]
    fn get_areas(this: Gd<Self>) -> Array<StringName> {
        read(&this, |conditions| ids(&conditions.rules.areas))
    }

    /// The running clock's `day`, `hours`, `time` as HH:MM, `phase`, `speed` and `paused`. In the
    /// editor these are the preview's, where the properties are the scene's starting values.
    /// `role` is `offline`, `authority` or `client`.
    #[func(gd_self)]
    fn get_status(this: Gd<Self>) -> VarDictionary {
        let runtime = this.runtime();
        let simulation = runtime.simulation();
        let conditions = simulation.conditions();
        let (moment, clock) = (conditions.moment(), conditions.state.clock());
        vdict! {
            "day" => moment.day,
            "hours" => moment.time.hours(),
            "time" => moment.time.to_string(),
            "phase" => &phase_id(&conditions),
            "speed" => clock.speed().factor(),
            "paused" => clock.is_paused(),
            "role" => &StringName::from(match simulation.network.role() {
                Role::Offline => "offline",
                Role::Authority => "authority",
                Role::Client { .. } => "client",
            }),
        }
    }
}

fn phase_id(conditions: &Conditions) -> StringName {
    conditions.rules.phases.id(conditions.phase()).into()
}
