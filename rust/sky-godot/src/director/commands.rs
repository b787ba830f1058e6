//! Everything that changes the shared sky.

use godot::prelude::*;
use sky_core::{Command, Refusal};

use super::SkyDirector;
use super::signals::Announcement;

#[godot_api(secondary)]
impl SkyDirector {
    /// Carries out a GM command such as `/gm time dusk`, and answers by [signal command_answered]:
    /// on the authority before it returns, and on a client when the authority has replied.
    #[func]
    pub(super) fn send_command(&mut self, text: GString) {
        self.give(text.to_string().parse());
    }

    /// Jumps to an hour of the present date. 24 is the start of the next day.
    #[func]
    fn set_time_of_day(&mut self, hours: f64) {
        self.submit(Command::set_time_of_day(hours));
    }

    /// Moves elapsed time on at once, whatever the speed. The date and the weather move with it.
    #[func]
    fn skip(&mut self, seconds: f64) {
        self.submit(Command::skip(seconds));
    }

    /// Like [method skip], in hours of game time.
    #[func]
    fn skip_hours(&mut self, hours: f64) {
        self.submit(Command::skip_hours(hours));
    }

    /// Skips to when the clock next reads `hour`, as for sleeping until morning.
    #[func]
    fn skip_to(&mut self, hour: f64) {
        self.submit(Command::skip_to(hour));
    }

    /// Forces a state in one area, or in all if `area` is empty. It rolls in over `blend_seconds`,
    /// and with a `duration` above 0 ends by itself. Both are in elapsed seconds.
    #[func]
    fn force_weather(
        &mut self,
        weather: StringName,
        #[opt(default = "")] area: StringName,
        #[opt(default = 0.0)] blend_seconds: f64,
        #[opt(default = 0.0)] duration: f64,
    ) {
        self.submit(Command::force_weather(&weather.to_string(), &area.to_string(), blend_seconds, duration));
    }

    /// Blends one area, or all if `area` is empty, back to automatic weather.
    #[func]
    fn release_weather(&mut self, #[opt(default = "")] area: StringName) {
        self.submit(Ok(Command::Release { area: area.to_string() }));
    }
}

impl SkyDirector {
    /// Carries a command out, or on a client sends it to the authority. Returns the refusal, if
    /// there is one already.
    fn give(&mut self, command: Result<Command, Refusal>) -> Option<Refusal> {
        self.catch_up();
        let answer = match (command, &mut self.network.client) {
            (Ok(command), Some(client)) if !command.is_query() => {
                client.handle_command(self.local, command);
                self.settle(0.0);
                return None;
            }
            (command, _) => command.and_then(|command| self.execute(command)),
        };
        self.answer(answer.clone());
        answer.err()
    }

    fn execute(&mut self, command: Command) -> Result<String, Refusal> {
        let answer = self.authority.execute(self.now, &command);
        if self.stored_pace.is_some() && command == Command::Reset {
            // The editor's preview starts out still.
            self.authority.execute(self.now, &Command::Pause).ok();
        }
        self.has_jumped |= answer.is_ok() && command.moves_day_clock();
        if self.network.client.is_none() {
            self.announcements.push_back(Announcement::Handled(self.network.own_id(), command, answer.clone()));
        }
        answer
    }

    /// `None` is automatic weather.
    pub(super) fn starting_weather(&self) -> Result<Option<sky_core::names::WeatherIx>, String> {
        let states = &self.authority.world().rules.weather;
        (!self.start_weather.is_empty()).then(|| states.find(&self.start_weather.to_string())).transpose()
    }

    pub(super) fn apply_start_weather(&mut self) {
        match self.starting_weather() {
            Ok(Some(_)) => self.submit(Command::force_weather(&self.start_weather.to_string(), "", 0.0, 0.0)),
            Ok(None) => self.submit(Ok(Command::Release { area: String::new() })),
            // The editor has a configuration warning for it.
            Err(cause) if self.stored_pace.is_none() => godot_warn!("start_weather: {cause}"),
            Err(_) => {}
        }
    }

    /// A script may not be listening for the answer, so a refusal is logged too.
    pub(super) fn submit(&mut self, command: Result<Command, Refusal>) {
        if let Some(refusal) = self.give(command) {
            godot_warn!("{refusal}");
        }
    }

    pub(super) fn answer(&mut self, answer: Result<String, Refusal>) {
        self.announcements.push_back(Announcement::Answer(answer));
        self.settle(0.0);
    }
}
