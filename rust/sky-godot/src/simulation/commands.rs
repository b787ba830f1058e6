//! Carrying out commands, or sending them to the authority.

use std::fmt::Display;

use sky_core::net::PeerId;
use sky_core::{Command, Refusal};

use super::{Announcement, Simulation};

impl Simulation {
    /// Carries a command out, or on a client sends it to the authority. Returns the refusal, if
    /// there is one already.
    pub fn give(&mut self, command: Result<Command, Refusal>) -> Option<Refusal> {
        self.catch_up();
        let refusal = match (command, &mut self.network.client) {
            (Ok(command), Some(client)) if !command.is_query() => {
                client.handle_command(self.time.monotonic(), command);
                None
            }
            (command, _) => {
                let answer = command.and_then(|command| self.execute(command));
                self.signals.push(Announcement::Answer(answer.clone()));
                answer.err()
            }
        };
        self.settle();
        refusal
    }

    /// A script may not be listening for the answer, so a refusal is logged too.
    pub fn submit(&mut self, command: Result<Command, Refusal>) {
        if let Some(refusal) = self.give(command) {
            self.signals.push(Announcement::Warning(refusal.to_string()));
        }
    }

    /// For the setter of a shared property. Returns whether there was anything to do.
    pub fn set_property(&mut self, command: Result<Command, Refusal>) -> bool {
        let is_up_to_date = self.network.client.as_ref().is_none_or(|client| client.is_up_to_date());
        let is_needless =
            |command| self.starting.is_outranked() || is_up_to_date && self.authority.state().already_has(command);
        if command.as_ref().is_ok_and(is_needless) {
            return false;
        }
        self.submit(command);
        true
    }

    /// Like [`Simulation::set_property`], for a property that is text.
    pub fn set_typed_property(&mut self, name: &str, command: Result<Command, impl Display>) -> bool {
        // The inspector sets it at each keystroke on the way to a whole value.
        if command.is_err() && self.is_in_editor() && self.is_started() {
            return false;
        }
        self.set_property(command.map_err(|cause| Refusal::Custom(format!("{name}: {cause}"))))
    }

    /// Carries out what a peer typed, if that peer may.
    pub fn give_as(&mut self, peer: PeerId, command: Result<Command, Refusal>) {
        self.catch_up();
        let answer = if self.network.client.is_some() {
            Err(Refusal::Custom("send_command_as: only the authority may act for a peer".to_owned()))
        } else if peer == self.network.own_id() {
            self.give(command);
            return;
        } else {
            self.network.forget_if_gone(peer);
            self.network.server.handle_command(&mut self.authority, self.time.now(), peer, command)
        };
        self.signals.push(Announcement::Answer(answer));
        self.settle();
    }

    pub fn speed(&self) -> f64 {
        self.stored_pace.map_or(self.authority.state().clock().speed().factor(), |pace| pace.speed)
    }

    pub fn set_speed(&mut self, speed: f64) -> bool {
        let command = Command::set_speed(speed);
        if let Some(pace) = self.stored_pace.as_mut().filter(|_| command.is_ok()) {
            pace.speed = speed;
        }
        self.set_property(command)
    }

    pub fn is_paused(&self) -> bool {
        self.stored_pace.map_or(self.authority.state().clock().is_paused(), |pace| pace.is_paused)
    }

    pub fn set_paused(&mut self, is_paused: bool) -> bool {
        if let Some(pace) = &mut self.stored_pace {
            pace.is_paused = is_paused;
            return false;
        }
        self.set_property(Ok(if is_paused { Command::Pause } else { Command::Run(None) }))
    }

    fn execute(&mut self, command: Command) -> Result<String, Refusal> {
        let now = self.time.now();
        let answer = self.authority.execute(now, &command);
        if self.is_in_editor() && command == Command::Reset {
            // The editor's preview starts out still.
            self.authority.execute(now, &Command::Pause).ok();
        }
        if self.is_in_editor() {
            // Until the preview has run, it shows the weather with which the scene will start.
            self.authority.forget_jumps_at_start(now);
        }
        if answer.is_ok() && command.moves_day_clock() {
            self.starting.note_jump();
            self.signals.release_dues();
        }
        if self.network.client.is_none() {
            self.signals.push(Announcement::Handled(self.network.own_id(), command, answer.clone()));
        }
        answer
    }
}
