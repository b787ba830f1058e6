//! Dates, seasons, and the climate that a simulation reads.

use godot::prelude::*;
use sky_core::Conditions;

use super::{ids, read, read_area};
use crate::director::{Handle, SkyDirector};
use crate::engine::convert::vector3;

#[godot_api(secondary)]
impl SkyDirector {
    /// `year`, `month`, `day`, `week`, `weekday`, `day_of_year`, `days_in_month`, `month_name`,
    /// `weekday_name` and `season`, counted from 1. `display_day` is the day's place in a month of 30.
    #[func(gd_self)]
    fn get_date(this: Gd<Self>) -> VarDictionary {
        read(&this, |conditions| {
            let date = conditions.date();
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
                "season" => &season_id(conditions),
            }
        })
    }

    /// The date and the time as seconds since 1970 in UTC, by [member utc_offset], or else by [member longitude].
    #[func(gd_self)]
    fn get_unix_time(this: Gd<Self>) -> f64 {
        read(&this, |conditions| conditions.unix_time().seconds())
    }

    /// The season's id, as the world or the climate writes it.
    #[func(gd_self)]
    fn get_season(this: Gd<Self>) -> StringName {
        read(&this, season_id)
    }

    /// The seasons, in the order of the year.
    #[func(gd_self)]
    fn get_seasons(this: Gd<Self>) -> Array<StringName> {
        read(&this, |conditions| ids(&conditions.rules.calendar.seasons))
    }

    /// For materials: the seasons `from` and `to`, and the `amount` from one to the other. It is
    /// pure in the middle of a season, and half and half as it turns.
    #[func(gd_self)]
    fn get_season_blend(this: Gd<Self>) -> VarDictionary {
        read(&this, |conditions| {
            let blend = conditions.season_blend();
            let [from, to] =
                [blend.from, blend.to].map(|season| StringName::from(conditions.rules.calendar.seasons.id(season)));
            vdict! { "from" => &from, "to" => &to, "amount" => blend.amount }
        })
    }

    /// In °C, by latitude, season, hour, area and weather.
    #[func(gd_self)]
    fn get_temperature(this: Gd<Self>, #[opt(default = "")] area: StringName) -> f32 {
        read_area(&this, "get_temperature", &area, |conditions, area| conditions.temperature(area))
    }

    /// The air's velocity in metres a second, with its gusts, in the scene's axes.
    #[func(gd_self)]
    fn get_wind(this: Gd<Self>, #[opt(default = "")] area: StringName) -> Vector3 {
        let wind = read_area(&this, "get_wind", &area, |conditions, area| conditions.wind(area));
        let north_deg = this.runtime().display.viewpoint().settings().north_deg;
        vector3(wind.rotate_y(-north_deg.to_radians()))
    }

    /// The value now of one of the world's daily curves.
    #[func(gd_self)]
    fn get_curve(this: Gd<Self>, name: StringName) -> f64 {
        let value = read(&this, |conditions| {
            let curve = conditions.rules.curve_names.find(&name.to_string());
            curve.map(|curve| conditions.rules.curve(curve).at(conditions.moment().time))
        });
        value.map_err(|cause| godot_warn!("get_curve: {cause}")).unwrap_or_default()
    }

    /// The elapsed seconds that the director's last frame took: 0 while paused, and without skips.
    #[func(gd_self)]
    fn get_simulation_delta(this: Gd<Self>) -> f64 {
        this.runtime().simulation().time().simulated_last_frame().seconds()
    }
}

fn season_id(conditions: &Conditions) -> StringName {
    conditions.rules.calendar.seasons.id(conditions.season()).into()
}
