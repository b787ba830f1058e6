//! Dates, seasons, and the climate that a simulation reads.

use godot::prelude::*;
use sky_core::schedule::{Bookmark, Recurrence};

use super::SkyDirector;
use super::queries::ids;
use crate::convert::vector3;

#[godot_api(secondary)]
impl SkyDirector {
    /// `year`, `month`, `day`, `week`, `weekday`, `day_of_year`, `days_in_month`, `month_name`,
    /// `weekday_name` and `season`, counted from 1. `display_day` is the day's place in a month of 30.
    #[func]
    fn get_date(&self) -> VarDictionary {
        let date = self.conditions().date();
        vdict! {
            "year" => date.year,
            "month" => date.month,
            "day" => date.day,
            "week" => date.week(),
            "weekday" => date.weekday,
            "day_of_year" => date.day_of_year,
            "days_in_month" => date.days_in_month,
            "display_day" => date.display_day(),
            "month_name" => date.month_name,
            "weekday_name" => date.weekday_name,
            "season" => &self.get_season(),
        }
    }

    /// The season's id, as the world or the climate writes it.
    #[func]
    fn get_season(&self) -> StringName {
        let conditions = self.conditions();
        conditions.rules.calendar.seasons.id(conditions.season()).into()
    }

    /// The seasons, in the order of the year.
    #[func]
    fn get_seasons(&self) -> Array<StringName> {
        ids(&self.conditions().rules.calendar.seasons)
    }

    /// For materials: the seasons `from` and `to`, and the `amount` from one to the other. It is
    /// pure in the middle of a season, and half and half as it turns.
    #[func]
    fn get_season_blend(&self) -> VarDictionary {
        let conditions = self.conditions();
        let blend = conditions.season_blend();
        let [from, to] =
            [blend.from, blend.to].map(|season| StringName::from(conditions.rules.calendar.seasons.id(season)));
        vdict! { "from" => &from, "to" => &to, "amount" => blend.amount }
    }

    /// In °C, by season, hour, area and weather.
    #[func]
    fn get_temperature(&self, #[opt(default = "")] area: StringName) -> f32 {
        self.find_area("get_temperature", &area).map_or(0.0, |area| self.conditions().temperature(area))
    }

    /// The air's velocity in metres a second, with its gusts, in the scene's axes.
    #[func]
    fn get_wind(&self, #[opt(default = "")] area: StringName) -> Vector3 {
        let wind = self.find_area("get_wind", &area).map(|area| self.conditions().wind(area));
        vector3(wind.unwrap_or_default().rotate_y(-self.north.to_radians()))
    }

    /// The value now of one of the world's daily curves.
    #[func]
    fn get_curve(&self, name: StringName) -> f64 {
        let conditions = self.conditions();
        let curve =
            conditions.rules.curve_names.find(&name.to_string()).map_err(|cause| godot_warn!("get_curve: {cause}"));
        curve.map_or(0.0, |curve| conditions.rules.curve(curve).at(conditions.moment().time))
    }

    /// The elapsed seconds that the director's last frame took: 0 while paused, and without skips.
    #[func]
    fn get_simulation_delta(&self) -> f64 {
        self.simulated.last_frame.seconds()
    }
}

impl SkyDirector {
    pub(crate) fn add_schedule(&mut self, node: InstanceId, recurrence: Recurrence, bookmark: Option<Bookmark>) {
        self.schedules.insert(node, recurrence, &self.authority.conditions(self.now));
        if let Some(bookmark) = bookmark {
            self.schedules.resume(node, bookmark);
        }
    }

    pub(crate) fn remove_schedule(&mut self, node: InstanceId) -> Option<Bookmark> {
        self.schedules.remove(node)
    }
}
