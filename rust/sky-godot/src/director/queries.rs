//! Read-only answers about the shared sky.

use godot::prelude::*;
use sky_core::names::{AreaIx, Index, Names, WeatherIx};

use super::SkyDirector;
use crate::convert::vec3;
use crate::network::Role;

const MOST_FORECAST_SLOTS: i64 = 1_000_000;

#[godot_api(secondary)]
impl SkyDirector {
    /// Seconds of simulation time since the world began. Jumps do not move it; skips do.
    #[func]
    fn get_elapsed(&self) -> f64 {
        self.conditions().elapsed.seconds()
    }

    /// The day number, from 0.
    #[func]
    fn get_day(&self) -> i64 {
        self.conditions().moment().day
    }

    /// Hours from 0 to 24, by the shared clock.
    #[func]
    fn get_time_of_day(&self) -> f64 {
        self.conditions().moment().time.hours()
    }

    /// The phase by the shared clock.
    #[func]
    fn get_phase(&self) -> StringName {
        let conditions = self.conditions();
        conditions.rules.phases.id(conditions.phase()).into()
    }

    /// Whether that phase counts as night.
    #[func]
    fn is_night(&self) -> bool {
        self.conditions().is_night()
    }

    /// An area's state; during a blend, the incoming one. Empty in a world without weather.
    #[func]
    fn get_weather(&self, #[opt(default = "")] area: StringName) -> StringName {
        self.weather_name(self.find_area("get_weather", &area).and_then(|area| self.conditions().weather(area)))
    }

    /// Whether a GM or the game has forced the area's weather.
    #[func]
    fn is_weather_forced(&self, #[opt(default = "")] area: StringName) -> bool {
        let conditions = self.conditions();
        let area = self.find_area("is_weather_forced", &area);
        area.and_then(|area| conditions.timeline(area).forced_at(conditions.elapsed)).is_some()
    }

    /// The slots after the present one, each with its `weather` and its `starts_at` in elapsed seconds.
    #[func]
    fn get_forecast(&self, area: StringName, slots: i64) -> Array<VarDictionary> {
        if !(0..=MOST_FORECAST_SLOTS).contains(&slots) {
            godot_warn!("get_forecast: {slots} is not a number of slots; give 0 to {MOST_FORECAST_SLOTS}");
            return Array::new();
        }
        let conditions = self.conditions();
        let states = ids(&conditions.rules.weather);
        let keys = ["weather", "starts_at"].map(|key| key.to_variant());
        let timeline = self.find_area("get_forecast", &area).map(|area| conditions.timeline(area));
        let forecast = timeline.into_iter().flat_map(|timeline| timeline.forecast(conditions.elapsed));
        let entries = forecast.take(slots as usize).map(|slot| {
            vdict! { &keys[0] => &states.at(slot.weather.index()), &keys[1] => slot.starts_at.seconds() }
        });
        entries.collect()
    }

    /// The area whose [AreaWeather] box holds a global position. Empty outside them all.
    #[func]
    fn get_area_at(&mut self, position: Vector3) -> StringName {
        let rules = &self.authority.world().rules;
        rules.areas.id(self.display.viewer.map(rules).area_at(vec3(position))).into()
    }

    /// The world's phases, in order.
    #[func]
    fn get_phases(&self) -> Array<StringName> {
        ids(&self.conditions().rules.phases)
    }

    /// The world's weather states, in the order of its file.
    #[func]
    fn get_weather_states(&self) -> Array<StringName> {
        let world = self.authority.world();
        world.look.weather_order.iter().map(|&state| StringName::from(world.rules.weather.id(state))).collect()
    }

    /// The world's named areas.
    #[func]
    fn get_areas(&self) -> Array<StringName> {
        ids(&self.conditions().rules.areas)
    }

    /// The running clock's `day`, `hours`, `time` as HH:MM, `phase`, `speed` and `paused`. In the
    /// editor these are the preview's, where the properties are the scene's starting values.
    /// `role` is `offline`, `authority` or `client`.
    #[func]
    fn get_status(&self) -> VarDictionary {
        let conditions = self.conditions();
        let (moment, clock) = (conditions.moment(), conditions.state.clock());
        vdict! {
            "day" => moment.day,
            "hours" => moment.time.hours(),
            "time" => moment.time.to_string(),
            "phase" => &self.get_phase(),
            "speed" => clock.speed().factor(),
            "paused" => clock.is_paused(),
            "role" => &StringName::from(match self.network.role() {
                Role::Offline => "offline",
                Role::Authority => "authority",
                Role::Client { .. } => "client",
            }),
        }
    }
}

impl SkyDirector {
    pub(super) fn find_area(&self, place: &str, area: &StringName) -> Option<AreaIx> {
        if area.is_empty() {
            return Some(AreaIx::OUTSIDE);
        }
        self.authority.world().rules.areas.find(&area.to_string()).map_err(|cause| godot_warn!("{place}: {cause}")).ok()
    }

    pub(super) fn weather_name(&self, weather: Option<WeatherIx>) -> StringName {
        weather.map(|weather| self.authority.world().rules.weather.id(weather).into()).unwrap_or_default()
    }
}

pub(super) fn ids<Ix: Index>(names: &Names<Ix>) -> Array<StringName> {
    names.iter().filter(|(_, id)| !id.is_empty()).map(|(_, id)| StringName::from(id)).collect()
}
