//! How a sky starts: from its properties, unless it has been given a save.

use godot::prelude::*;
use sky_core::base::names::{UnknownName, WeatherIx};
use sky_core::{Command, TimeOfDay};

use super::{Announcement, Simulation};

pub(super) struct StartingValues {
    /// Below 0 is the world's own.
    hour: f64,
    /// Empty is automatic weather.
    weather: StringName,
    /// Whether each was set after any save, and is still to be applied at `ready`.
    is_hour_due: bool,
    is_weather_due: bool,
    /// Whether the day clock has been moved, so that a world loaded before `ready` keeps it.
    has_jumped: bool,
    source: Source,
}

/// Where a director that is not ready yet has its sky from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    Properties,
    /// A running director that was packed or duplicated. Properties that are set after it apply.
    RunningScene,
    /// `load_state`, which outranks every starting value, in whichever order they are set.
    Save,
}

impl Default for StartingValues {
    fn default() -> Self {
        Self {
            hour: -1.0,
            weather: StringName::default(),
            is_hour_due: false,
            is_weather_due: false,
            has_jumped: false,
            source: Source::Properties,
        }
    }
}

impl StartingValues {
    pub fn is_outranked(&self) -> bool {
        self.source == Source::Save
    }

    pub fn has_save(&self) -> bool {
        self.source != Source::Properties
    }

    pub fn has_jumped(&self) -> bool {
        self.has_jumped
    }

    pub fn note_jump(&mut self) {
        self.has_jumped = true;
    }

    /// For a save that is loaded before `ready`.
    pub fn note_save(&mut self, source: Source) {
        self.source = source;
        self.is_hour_due = false;
        self.is_weather_due = false;
    }
}

impl Simulation {
    /// Call it once, when the director is ready.
    pub fn start(&mut self) {
        self.starting.source = Source::Properties;
        if self.starting.is_hour_due && self.authority.state().follows_unix() {
            self.apply_start_time();
        }
        if self.is_in_editor() {
            // The preview holds still until it is told to run, so a scene is lit as it will start.
            self.authority.execute(self.time.now(), &Command::Pause).ok();
        }
        if self.starting.is_weather_due {
            self.apply_start_weather();
        }
        self.report_postponed_problems();
        self.authority.begin(self.time.now());
        self.signals.start_watching(&self.authority.conditions(self.time.now()));
    }

    pub fn start_time(&self) -> f64 {
        self.starting.hour
    }

    /// Returns whether there was anything to do.
    pub fn set_start_time(&mut self, hour: f64) -> bool {
        if hour == self.starting.hour {
            return false;
        }
        self.starting.hour = hour;
        let is_running_game = self.is_started() && !self.is_in_editor();
        if self.starting.is_outranked() || hour < 0.0 && is_running_game {
            return false;
        }
        self.starting.is_hour_due = hour >= 0.0;
        // An anchored world waits for `ready`, since this may yet be taken back.
        if self.is_started() || !self.authority.state().follows_unix() {
            self.apply_start_time();
        }
        true
    }

    pub fn start_weather(&self) -> StringName {
        self.starting.weather.clone()
    }

    /// Returns whether there was anything to do.
    pub fn set_start_weather(&mut self, weather: StringName) -> bool {
        if weather == self.starting.weather {
            return false;
        }
        self.starting.is_weather_due = !weather.is_empty() && !self.starting.is_outranked();
        self.starting.weather = weather;
        if self.is_started() {
            self.apply_start_weather();
        }
        true
    }

    /// `None` is automatic weather.
    pub fn find_start_weather(&self) -> Result<Option<WeatherIx>, UnknownName> {
        let weather = &self.starting.weather;
        (!weather.is_empty()).then(|| self.world().rules.weather.find(&weather.to_string())).transpose()
    }

    fn apply_start_time(&mut self) {
        let own_time = TimeOfDay::from_hours(self.starting.hour % 24.0);
        let was_anchored = self.authority.state().follows_unix();
        self.submit(Ok(Command::JumpToTime(own_time.unwrap_or(self.world().rules.starts_at))));
        self.starting.has_jumped &= own_time.is_some();
        if was_anchored && !self.authority.state().follows_unix() {
            let warning = "start_time has moved the clock, so this world no longer follows system time; \
                set it to -1 to keep to real_time or the world's unixAnchor";
            self.signals.push(Announcement::Warning(warning.to_owned()));
        }
    }

    fn apply_start_weather(&mut self) {
        match self.find_start_weather() {
            Ok(Some(_)) => self.submit(Command::force_weather(&self.starting.weather.to_string(), "", 0.0, 0.0)),
            Ok(None) => self.submit(Ok(Command::Release { area: String::new() })),
            // The editor has a configuration warning for it.
            Err(_) if self.is_in_editor() => {}
            Err(cause) => self.signals.push(Announcement::Warning(format!("start_weather: {cause}"))),
        }
    }
}
