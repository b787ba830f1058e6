//! What the game has yet to be told, in the order in which it will be.

use std::cell::LazyCell;
use std::collections::VecDeque;

use godot::prelude::*;
use sky_core::net::{Client, ClientEvent, PeerId, Transmit};
use sky_core::shared::events::{Event, Watcher};
use sky_core::shared::schedule::Scheduler;
use sky_core::world::Rules;
use sky_core::{Command, Conditions, Refusal};

use crate::engine::threads::is_main_thread;

/// A signal or a line of the log. It holds ids rather than indices, since a handler may load another
/// world before its turn comes.
pub enum Announcement {
    Due(InstanceId, i64),
    Answer(Result<String, Refusal>),
    Handled(PeerId, Command, Result<String, Refusal>),
    Synced,
    SyncFailed(String),
    Packet(PeerId, Transmit),
    Day(i64),
    Season(StringName),
    Speed(f64),
    Phase(StringName),
    Weather(StringName, StringName),
    ViewerArea(StringName),
    Lightning(Vector3),
    World,
    // The log may have a handler too.
    Warning(String),
    Error(String),
}

#[derive(Default)]
pub struct Signals {
    pub schedules: Scheduler<InstanceId>,
    /// What a save owes is not paid while the game is still loading the rest of it.
    are_dues_held: bool,
    queue: VecDeque<Announcement>,
    /// `Some` from `ready` on.
    watcher: Option<Watcher>,
    /// What `speed_changed` last said, or the speed at the start.
    speed: Option<f64>,
    /// `Engine.time_scale` in the last frame that the engine ran.
    time_scale: Option<f64>,
}

impl Signals {
    pub fn push(&mut self, announcement: Announcement) {
        self.queue.push_back(announcement);
    }

    /// Schedules come first, so that a game which saves in any other signal has been paid.
    pub fn take_next(&mut self) -> Option<Announcement> {
        let due = if self.are_dues_held { None } else { self.schedules.take_due() };
        due.map(|(schedule, count)| Announcement::Due(schedule, count)).or_else(|| self.queue.pop_front())
    }

    pub fn set_time_scale(&mut self, scale: f64) {
        self.time_scale = Some(scale);
    }

    pub(super) fn hold_dues(&mut self) {
        self.are_dues_held = true;
    }

    pub(super) fn release_dues(&mut self) {
        self.are_dues_held = false;
    }

    pub(super) fn start_watching(&mut self, conditions: &Conditions) {
        self.watcher = Some(Watcher::new(conditions));
    }

    pub(super) fn is_watching(&self) -> bool {
        self.watcher.is_some()
    }

    pub(super) fn change_world(&mut self, old: &Rules, new: &Rules) {
        if let Some(watcher) = &mut self.watcher {
            watcher.change_world(old, new);
        }
        self.push(Announcement::World);
    }

    pub(super) fn take_events(&mut self, client: &mut Client) {
        while let Some(event) = client.poll_event() {
            self.push(match event {
                ClientEvent::Answered(answer) => Announcement::Answer(answer),
                ClientEvent::Synced => Announcement::Synced,
                ClientEvent::Mismatch(reason) => Announcement::SyncFailed(reason.to_string()),
            });
        }
    }

    pub(super) fn notice_changes(&mut self, director: &Gd<Node>, conditions: &Conditions, is_on_real_time: bool) {
        let Some(watcher) = &mut self.watcher else {
            return;
        };
        // Ten thousand areas change at once, so they are not announced to nobody.
        let is_weather_heard = LazyCell::new(|| !is_main_thread() || director.has_connections("weather_changed"));
        let rules = conditions.rules;
        watcher.poll(conditions, |event| {
            self.queue.push_back(match event {
                Event::Day(day) => Announcement::Day(day),
                Event::Season(season) => Announcement::Season(rules.calendar.seasons.id(season).into()),
                Event::Phase(phase) => Announcement::Phase(rules.phases.id(phase).into()),
                Event::Weather(..) if !*is_weather_heard => return,
                Event::Weather(area, weather) => {
                    Announcement::Weather(rules.areas.id(area).into(), rules.weather.id(weather).into())
                }
            });
        });
        let scale = if is_on_real_time { 1.0 } else { self.time_scale.unwrap_or(1.0) };
        let speed = conditions.state.clock().pace().factor() * scale;
        if self.speed.replace(speed).is_some_and(|last| last != speed) {
            self.push(Announcement::Speed(speed));
        }
        self.schedules.poll(conditions);
    }
}
