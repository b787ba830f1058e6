//! All of a director that needs no scene: the sky, its clock, its files, its peers and its waiting signals.
//!
//! Any thread may use it, and it runs none of the game's code: what the game must hear is queued.

mod commands;
mod loading;
pub mod named_files;
mod signals;
mod starting;

use std::sync::Arc;

use godot::classes::Time;
use godot::prelude::*;
use named_files::NamedFiles;
pub use signals::Announcement;
use signals::Signals;
use sky_core::base::names::{AreaIx, UnknownName};
use sky_core::model::stars::Star;
use sky_core::net::{Client, PeerId, ServerEvent};
use sky_core::shared::recurrence::Recurrence;
use sky_core::shared::timekeeper::Timekeeper;
use sky_core::{Authority, Conditions, Nanos, World};
use starting::StartingValues;

use crate::display::{Report, Sky};
use crate::engine::shipped::built_in_world;
use crate::engine::threads::is_main_thread;
use crate::engine::{is_editor, monotonic};
use crate::network::{NO_RAW_PACKETS, Network, Role};
use crate::registry::watcher::frame_number;

pub struct Simulation {
    authority: Authority,
    time: Timekeeper,
    pub network: Network,
    pub files: NamedFiles,
    pub signals: Signals,
    starting: StartingValues,
    /// In the editor, what the scene stores, which the preview leaves alone. `None` in a game.
    stored_pace: Option<Pace>,
    /// In the editor, that of a scene which a game packed. It is not previewed, and is saved as it came.
    stored_running_state: VarDictionary,
    node: Gd<Node>,
}

#[derive(Clone, Copy)]
struct Pace {
    speed: f64,
    is_paused: bool,
}

impl Simulation {
    pub fn new(node: Gd<Node>) -> Self {
        Self {
            authority: Authority::new(built_in_world(), Nanos::ZERO),
            time: Timekeeper::default(),
            network: Network::default(),
            files: NamedFiles::default(),
            signals: Signals::default(),
            starting: StartingValues::default(),
            stored_pace: is_editor().then_some(Pace { speed: 1.0, is_paused: false }),
            stored_running_state: VarDictionary::new(),
            node,
        }
    }

    pub fn conditions(&self) -> Conditions<'_> {
        self.authority.conditions(self.time.now())
    }

    pub fn world(&self) -> &Arc<World> {
        self.authority.world()
    }

    pub fn time(&self) -> &Timekeeper {
        &self.time
    }

    /// From `ready` on.
    pub fn is_started(&self) -> bool {
        self.signals.is_watching()
    }

    pub fn is_in_editor(&self) -> bool {
        self.stored_pace.is_some()
    }

    /// An empty id is the world outside every area.
    pub fn find_area(&self, id: &StringName) -> Result<AreaIx, UnknownName> {
        if id.is_empty() { Ok(AreaIx::OUTSIDE) } else { self.world().rules.areas.find(&id.to_string()) }
    }

    /// Moves on by one frame. `engine_frame` lets directors share one look at the connection.
    /// Returns the real seconds by which a display is to move on.
    pub fn run_frame(&mut self, game_delta: Nanos, real_seconds: f32, engine_frame: Option<u64>) -> f32 {
        self.update_role(engine_frame);
        let passed = self.read_clocks(game_delta);
        let shown_seconds = self.time.end_frame(passed, real_seconds);
        self.signals.release_dues();
        self.settle();
        shown_seconds
    }

    /// Brings the role and the clock up to this instant, before a command.
    pub fn catch_up(&mut self) {
        self.update_role(None);
        self.read_clocks(Nanos::ZERO);
    }

    /// Does all that follows from a change of time or state, short of showing it and emitting its signals.
    pub fn settle(&mut self) {
        if self.authority.state().follows_unix() && self.network.client.is_none() {
            self.read_clocks(Nanos::ZERO);
            let unix = Nanos::from_seconds(Time::singleton().get_unix_time_from_system());
            self.authority.follow_system_time(self.time.now(), unix);
        }
        self.exchange_packets();
        let is_on_real_time = Timekeeper::is_on_real_time(self.authority.state(), self.is_shared());
        self.signals.notice_changes(&self.node, &self.authority.conditions(self.time.now()), is_on_real_time);
    }

    /// `name` is what saves know it by.
    pub fn add_schedule(&mut self, node: InstanceId, name: &str, recurrence: Recurrence) {
        self.signals.schedules.insert(node, name, recurrence, &self.authority.conditions(self.time.now()));
    }

    pub fn receive_packet(&mut self, peer: PeerId, bytes: &[u8]) {
        if self.is_started() {
            self.update_role(Some(frame_number()));
            self.read_clocks(Nanos::ZERO);
            self.network.receive(&mut self.authority, self.time.monotonic(), self.time.now(), peer, bytes);
            self.settle();
        }
    }

    pub fn forget_peer(&mut self, peer: PeerId) {
        self.network.server.handle_disconnect(peer);
        if self.network.is_custom() && self.network.role() == (Role::Client { authority: peer }) {
            let ended = self.network.client.take();
            self.end_client(ended);
        }
    }

    /// With no `engine_frame`, it looks at the node's `MultiplayerAPI` afresh.
    pub fn update_role(&mut self, engine_frame: Option<u64>) {
        // Properties set before `ready` are starting values, on a client too.
        if !self.is_started() || self.is_in_editor() || !self.network.is_custom() && !is_main_thread() {
            return;
        }
        if engine_frame.is_none() {
            self.network.attach(&self.node);
        }
        let role = self.network.role();
        let ended = self.network.update_role(engine_frame, self.time.now());
        self.end_client(ended);
        if self.network.role() != role && self.network.lacks_raw_packets() {
            self.signals.push(Announcement::Warning(format!("SkyDirector cannot share its sky: {NO_RAW_PACKETS}")));
        }
    }

    fn is_shared(&self) -> bool {
        self.network.role() != Role::Offline
    }

    /// Returns by how much the clock has moved.
    fn read_clocks(&mut self, game_delta: Nanos) -> Nanos {
        self.time.advance(self.authority.state(), self.is_shared(), game_delta, monotonic)
    }

    fn end_client(&mut self, ended: Option<Box<Client>>) {
        if let Some(mut client) = ended {
            client.handle_disconnect();
            self.signals.take_events(&mut client);
        }
    }

    /// Sends what is due, and queues the signals for what has come in.
    fn exchange_packets(&mut self) {
        match (self.network.role(), &mut self.network.client) {
            (_, Some(client)) => {
                client.handle_tick(&mut self.authority, self.time.monotonic());
                self.time.follow_server(client.now());
                self.signals.take_events(client);
            }
            (Role::Authority, _) => self.network.server.handle_tick(&self.authority, self.time.now()),
            _ => {}
        }
        while let Some(ServerEvent { peer, command, answer }) = self.network.server.poll_event() {
            self.signals.push(Announcement::Handled(peer, command, answer));
        }
        if self.network.role() == Role::Offline || is_main_thread() {
            while let Some((peer, transmit)) = self.network.flush() {
                self.signals.push(Announcement::Packet(peer, transmit));
            }
        }
    }
}

impl Sky for Simulation {
    fn authority(&self) -> &Authority {
        &self.authority
    }

    fn now(&self) -> Nanos {
        self.time.now()
    }

    fn stars(&self) -> Option<Arc<[Star]>> {
        self.files.stars()
    }

    fn report(&mut self, report: Report) {
        self.signals.push(match report {
            Report::ViewerArea(area) => Announcement::ViewerArea(area),
            Report::Lightning(position) => Announcement::Lightning(position),
            Report::Warning(message) => Announcement::Warning(message),
        });
    }
}
