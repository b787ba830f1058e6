//! Everything that changes the shared sky.

use godot::prelude::*;
use sky_core::Command;
use sky_core::shared::command::span;

use super::submit;
use crate::director::{Handle, SkyDirector};

#[godot_api(secondary)]
impl SkyDirector {
    /// Carries out a GM command such as `/gm time dusk`, and answers by [signal command_answered]:
    /// on the authority before it returns, and on a client when the authority has replied.
    #[func(gd_self)]
    fn send_command(this: Gd<Self>, text: GString) {
        this.runtime().change(|simulation| simulation.give(text.to_string().parse()));
    }

    /// Moves on by `delta` seconds and does all of one frame's work.
    #[func(gd_self)]
    fn advance(this: Gd<Self>, delta: f64) {
        match span("advance", delta, 1.0) {
            Ok(passed) => this.runtime().advance(passed, delta as f32, None),
            Err(refusal) => godot_warn!("{refusal}"),
        }
    }

    /// Jumps to an hour of the present date. 24 is the start of the next day.
    #[func(gd_self)]
    fn set_time_of_day(this: Gd<Self>, hours: f64) {
        submit(&this, Command::set_time_of_day(hours));
    }

    /// Jumps to the date and the time that this place has at a Unix time. A world with a calendar of its own refuses it.
    #[func(gd_self)]
    fn set_unix_time(this: Gd<Self>, seconds: f64) {
        submit(&this, Command::set_unix_time(seconds));
    }

    /// Moves elapsed time on at once, whatever the speed. The date and the weather move with it.
    #[func(gd_self)]
    fn skip(this: Gd<Self>, seconds: f64) {
        submit(&this, Command::skip(seconds));
    }

    /// Like [method skip], in hours of game time.
    #[func(gd_self)]
    fn skip_hours(this: Gd<Self>, hours: f64) {
        submit(&this, Command::skip_hours(hours));
    }

    /// Skips to when the clock next reads `hour`, as for sleeping until morning.
    #[func(gd_self)]
    fn skip_to(this: Gd<Self>, hour: f64) {
        submit(&this, Command::skip_to(hour));
    }

    /// Forces a state in one area, or in all if `area` is empty. It rolls in over `blend_seconds`,
    /// and with a `duration` above 0 ends by itself. Both are in elapsed seconds.
    #[func(gd_self)]
    fn force_weather(
        this: Gd<Self>,
        weather: StringName,
        #[opt(default = "")] area: StringName,
        #[opt(default = 0.0)] blend_seconds: f64,
        #[opt(default = 0.0)] duration: f64,
    ) {
        submit(&this, Command::force_weather(&weather.to_string(), &area.to_string(), blend_seconds, duration));
    }

    /// Blends one area, or all if `area` is empty, back to automatic weather.
    #[func(gd_self)]
    fn release_weather(this: Gd<Self>, #[opt(default = "")] area: StringName) {
        submit(&this, Ok(Command::Release { area: area.to_string() }));
    }
}
