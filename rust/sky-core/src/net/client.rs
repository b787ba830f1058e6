//! A follower's end of one channel. It keeps a local [`Authority`] in step with the server's.

use std::collections::VecDeque;

use super::allowance::Allowance;
use super::clock_sync::{ClockSync, SNAP_ERROR};
use super::download::{Download, Progress};
use super::outbox::{MOST_QUEUED, Outbox};
use super::wire::{
    Answer, Channel, Content, Hello, MAX_FROM_CLIENT_BYTES, MAX_ORDERED_BYTES, Part, Ping, Sky, ToClient, ToServer,
    Update, VERSION, encoded_size,
};
use super::{ClientProblem, Mismatch, Transmit};
use crate::base::time::Nanos;
use crate::shared::authority::Authority;
use crate::shared::command::{Command, Refusal};
use crate::shared::state::State;

/// A session starts with quick pings to find the clock, and then keeps it at under 10 bytes a second.
const QUICK_PINGS: u32 = 50;
const QUICK_PING_INTERVAL: Nanos = Nanos::from_millis(200);
const SETTLED_PING_INTERVAL: Nanos = Nanos::from_millis(2000);
/// A server that has not loaded its scene yet is asked this often, after the first few quick tries.
const HELLO_INTERVAL: Nanos = Nanos::from_millis(500);
const MOST_PINGS_OUT: usize = 32;
/// With this many pings in a row unanswered, the server is taken to be gone.
const LOST_AFTER_PINGS: u32 = 8;
/// Orders and fetches together. With the quick pings on top, they stay under the server's limit.
const REQUESTS_PER_SECOND: i128 = 20;
const REQUEST_BURST: i128 = 20;

/// What [`Client::poll_event`] tells a game.
#[derive(Clone, Debug, PartialEq)]
pub enum ClientEvent {
    /// The outcome of a command: the server's words for what it did, or why it was not done.
    Answered(Result<String, Refusal>),
    /// This sky now is the server's.
    Synced,
    /// The server answers, but this sky cannot follow it, for the reason given.
    Mismatch(Mismatch),
}

#[derive(Clone, Copy, Debug)]
struct PingOut {
    ping: u8,
    sent: Nanos,
    serial: u64,
}

#[derive(Debug)]
struct Received {
    serial: u64,
    /// `None` if this peer is not a member.
    sky: Option<Box<Sky>>,
}

/// An answer that is held back until the state that its command led to has arrived.
#[derive(Debug)]
struct HeldAnswer {
    serial: u64,
    answer: Result<String, Refusal>,
    count: usize,
}

/// Keeps a replica [`Authority`] in step with a server's, and sends it commands.
///
/// In every method, `local` is this machine's monotonic time, from any origin.
#[derive(Debug)]
pub struct Client {
    channel: Channel,
    session: u32,
    /// The highest serial that the server has named. `None` until it has answered this session.
    announced: Option<u64>,
    /// The last whole update, which trails `announced` during a download.
    latest: Option<Received>,
    /// The replica's revision just after it took that sky. `None` while it runs on by itself.
    followed_revision: Option<u64>,
    /// The replica's revision with which `latest` was last compared.
    compared_revision: Option<u64>,
    mismatch: Option<Mismatch>,
    clock: ClockSync,
    pings_out: VecDeque<PingOut>,
    next_ping_id: u8,
    next_ping_at: Nanos,
    /// In this session.
    pings_sent: u32,
    /// Since the server was last heard.
    pings_unanswered: u32,
    outbox: Outbox,
    held_answers: VecDeque<HeldAnswer>,
    download: Option<Download>,
    downloads_started: u64,
    allowance: Allowance<REQUESTS_PER_SECOND, REQUEST_BURST>,
    /// Orders and fetches take turns when both are due.
    fetched_last: bool,
    transmits: VecDeque<Transmit>,
    events: VecDeque<ClientEvent>,
}

impl Client {
    /// `now` is the local authority's, which runs on until the server is heard. `session` should be random.
    pub fn new(channel: Channel, session: u32, local: Nanos, now: Nanos) -> Self {
        Self {
            channel,
            session,
            announced: None,
            latest: None,
            followed_revision: None,
            compared_revision: None,
            mismatch: None,
            clock: ClockSync::new(local, now),
            pings_out: VecDeque::new(),
            next_ping_id: session as u8,
            next_ping_at: local,
            pings_sent: 0,
            pings_unanswered: 0,
            outbox: Outbox::default(),
            held_answers: VecDeque::new(),
            download: None,
            downloads_started: 0,
            allowance: Allowance::new(local),
            fetched_last: false,
            transmits: VecDeque::new(),
            events: VecDeque::new(),
        }
    }

    /// The reading to give the local authority.
    pub fn now(&self) -> Nanos {
        self.clock.now()
    }

    /// Whether the replica follows the server's sky. Until it does, it runs on by itself.
    pub fn is_synced(&self) -> bool {
        self.followed_revision.is_some()
    }

    /// Whether this sky is the server's, and no command that could change that is on its way.
    #[cfg(feature = "display")]
    pub fn is_up_to_date(&self) -> bool {
        self.is_synced() && self.outbox.is_empty()
    }

    /// Why this sky is not the server's, if it is not.
    pub fn why_not_synced(&self) -> Option<ClientProblem> {
        if self.is_synced() {
            return None;
        }
        Some(match (&self.mismatch, &self.latest) {
            (Some(mismatch), _) => ClientProblem::Mismatch(mismatch.clone()),
            (None, Some(Received { sky: None, .. })) => ClientProblem::NotAMember,
            (None, _) => ClientProblem::NoAnswer,
        })
    }

    /// Why the server would refuse a command, if it would.
    pub fn why_not_gm(&self) -> Option<ClientProblem> {
        match &self.latest {
            Some(Received { sky: Some(sky), .. }) => (!sky.may_command).then_some(ClientProblem::NotAGm),
            _ => self.why_not_synced(),
        }
    }

    /// Every command gets one [`ClientEvent::Answered`]. Those that are merged before they are sent
    /// all get the answer to what they became.
    pub fn handle_command(&mut self, local: Nanos, command: Command) {
        if encoded_size(&command) > MAX_ORDERED_BYTES {
            self.refuse(1, Refusal::TooLargeToSend { limit_bytes: MAX_FROM_CLIENT_BYTES });
        } else if !self.outbox.add(local, command) {
            self.refuse(1, Refusal::QueueFull { limit: MOST_QUEUED });
        }
    }

    /// Moves the clock on, and sends what is due. Call it every frame.
    pub fn handle_tick(&mut self, replica: &mut Authority, local: Nanos) {
        self.clock.advance(local, self.is_synced());
        if local >= self.next_ping_at {
            self.ping(local);
        }
        // The game has loaded another world, or has written to a sky that is not its own.
        if self.compared_revision.is_some_and(|revision| revision != replica.revision()) {
            self.follow(replica, Nanos::ZERO);
        }
        if !self.outbox.is_empty() {
            let expired = self.outbox.expire(local);
            self.refuse(expired, Refusal::TimedOut);
        }
        if self.download.as_ref().is_some_and(|download| download.is_stalled(local)) {
            self.download = None;
            self.release_answers();
            self.download_if_behind(local);
        }
        if self.announced.is_some() && (self.download.is_some() || !self.outbox.is_empty()) {
            self.request(local);
        }
    }

    /// Give it only what comes from the authority's peer.
    pub fn handle_packet(&mut self, replica: &mut Authority, local: Nanos, bytes: &[u8]) {
        self.clock.advance(local, self.is_synced());
        match ToClient::decode(&self.channel, bytes) {
            Some(ToClient::Update(update)) => self.take_update(replica, local, update),
            Some(ToClient::Pong(pong)) => {
                if let Some(estimate) = self.clock.estimate().map(Nanos::rounded_millis)
                    && let Some(out) = self.take_ping(pong.ping)
                {
                    // A pong has only the low 32 bits of the server's milliseconds, so the estimate supplies the rest.
                    let ahead = u32::from_le_bytes(pong.millis).wrapping_sub(estimate as u32) as i32;
                    self.add_trip(replica, out, Nanos((estimate + i128::from(ahead)) * 1_000_000));
                }
            }
            Some(ToClient::Stranger(stranger))
                if self.announced.is_some() && self.take_ping(stranger.ping).is_some() =>
            {
                self.start_over(local)
            }
            Some(ToClient::Answer(answer)) if answer.session == self.session => self.take_answer(answer),
            Some(ToClient::Part(part)) if part.session == self.session => self.take_part(replica, local, &part),
            Some(ToClient::OtherVersion(other)) if other.session == self.session && self.announced.is_none() => {
                self.report(Mismatch::Version { server_version: other.version });
            }
            _ => {}
        }
    }

    /// Answers the commands that are still waiting. Call it before dropping the client.
    pub fn handle_disconnect(&mut self) {
        self.download = None;
        self.release_answers();
        let waiting = self.outbox.expire(Nanos::NEVER);
        self.refuse(waiting, Refusal::Disconnected);
    }

    /// The next message to send to the server. Call it until it gives `None`, after each `handle_*`.
    pub fn poll_transmit(&mut self) -> Option<Transmit> {
        self.transmits.pop_front()
    }

    /// The next event, oldest first. They queue up until they are taken.
    pub fn poll_event(&mut self) -> Option<ClientEvent> {
        self.events.pop_front()
    }

    fn refuse(&mut self, count: usize, refusal: Refusal) {
        self.events.extend(std::iter::repeat_n(ClientEvent::Answered(Err(refusal)), count));
    }

    /// Sends the order or the fetch that is due, if the allowance has room.
    fn request(&mut self, local: Nanos) {
        if !self.allowance.has_room(local) {
            return;
        }
        let mut order = || self.outbox.due(self.session, local).map(ToServer::Order);
        let mut fetch = || self.download.as_mut()?.due(self.session, local).map(ToServer::Fetch);
        let request = if self.fetched_last { order().or_else(fetch) } else { fetch().or_else(order) };
        if let Some(request) = request {
            self.allowance.spend();
            self.fetched_last = matches!(request, ToServer::Fetch(_));
            self.transmits.push_back(request.encode(&self.channel));
        }
    }

    fn take_answer(&mut self, Answer { id, results, .. }: Answer) {
        let counts = if id == 0 { vec![1] } else { self.outbox.settle(id, results.len()) };
        let serial = self.announced.unwrap_or(0);
        for (result, count) in results.into_iter().zip(counts) {
            self.held_answers.push_back(HeldAnswer { serial, answer: result.map_err(Refusal::FromServer), count });
        }
        self.release_answers();
    }

    /// Passes on the answers whose sky is here, or is no longer on its way.
    fn release_answers(&mut self) {
        let arrived = if self.download.is_some() { self.latest_serial().unwrap_or(0) } else { u64::MAX };
        while let Some(held) = self.held_answers.pop_front_if(|held| held.serial <= arrived) {
            self.events.extend(std::iter::repeat_n(ClientEvent::Answered(held.answer), held.count));
        }
    }

    fn latest_serial(&self) -> Option<u64> {
        self.latest.as_ref().map(|latest| latest.serial)
    }

    /// Starts a download if the server has a later sky, and ends one that has been overtaken.
    fn download_if_behind(&mut self, local: Nanos) {
        if self.latest_serial() >= self.announced {
            self.download = None;
        } else if self.download.is_none() {
            self.downloads_started += 1;
            self.download = Some(Download::new(self.downloads_started, local));
        }
    }

    fn take_part(&mut self, replica: &mut Authority, local: Nanos, part: &Part) {
        match self.download.as_mut().map(|download| download.add(local, part)) {
            None | Some(Progress::Unfinished) => return,
            Some(Progress::Damaged) => self.download = None,
            Some(Progress::Finished(update)) => {
                self.download = None;
                self.take_update(replica, local, update);
            }
        }
        self.download_if_behind(local);
    }

    fn report(&mut self, mismatch: Mismatch) {
        self.followed_revision = None;
        if self.mismatch.as_ref() != Some(&mismatch) {
            self.mismatch = Some(mismatch.clone());
            self.events.push_back(ClientEvent::Mismatch(mismatch));
        }
    }

    fn start_over(&mut self, local: Nanos) {
        self.announced = None;
        self.download = None;
        self.release_answers();
        let abandoned = self.outbox.abandon_sent();
        self.refuse(abandoned, Refusal::ServerRestarted);
        self.session = self.session.wrapping_add(1);
        self.latest = None;
        self.followed_revision = None;
        self.compared_revision = None;
        self.pings_sent = 0;
        self.pings_unanswered = 0;
        self.next_ping_at = local;
        self.pings_out.clear();
        self.clock.forget_trips();
    }

    fn ping(&mut self, local: Nanos) {
        if self.announced.is_some() && self.pings_sent >= QUICK_PINGS && self.pings_unanswered >= LOST_AFTER_PINGS {
            self.start_over(local);
        }
        let ping = self.next_ping_id;
        let serial = self.announced;
        let (message, wait) = match serial {
            Some(serial) => (
                ToServer::Ping(Ping { ping, serial: serial as u8 }),
                if self.pings_sent < QUICK_PINGS { QUICK_PING_INTERVAL } else { SETTLED_PING_INTERVAL },
            ),
            None => {
                let hello =
                    Hello { version: VERSION, session: self.session, ping, channel: self.channel.name().to_owned() };
                (
                    ToServer::Hello(hello),
                    if self.pings_unanswered < LOST_AFTER_PINGS { QUICK_PING_INTERVAL } else { HELLO_INTERVAL },
                )
            }
        };
        self.transmits.push_back(message.encode(&self.channel));
        if self.pings_out.len() == MOST_PINGS_OUT {
            self.pings_out.pop_front();
        }
        self.pings_out.push_back(PingOut { ping, sent: local, serial: serial.unwrap_or(0) });
        self.next_ping_id = ping.wrapping_add(1);
        self.next_ping_at = local + wait;
        if serial.is_some() {
            self.pings_sent = self.pings_sent.saturating_add(1);
        }
        self.pings_unanswered = self.pings_unanswered.saturating_add(1);
    }

    fn take_ping(&mut self, ping: u8) -> Option<PingOut> {
        let out = self.pings_out.remove(self.pings_out.iter().position(|out| out.ping == ping)?)?;
        self.pings_unanswered = 0;
        Some(out)
    }

    fn add_trip(&mut self, replica: &mut Authority, out: PingOut, server_read: Nanos) {
        self.clock.add_trip(out.sent, server_read);
        if self.is_synced() && self.clock.is_far_off() {
            self.clock.snap();
            replica.note_clock_step();
            self.followed_revision = Some(replica.revision());
            self.compared_revision = Some(replica.revision());
        }
    }

    fn take_update(&mut self, replica: &mut Authority, local: Nanos, update: Update) {
        if !update.sent_at.is_sane() {
            return;
        }
        let out = update.ping.and_then(|ping| self.take_ping(ping));
        if update.session != self.session || out.is_some_and(|out| update.serial < out.serial) {
            // A fresh reply that does not fit: the server has restarted, or an old hello reached it late.
            if out.is_some() && self.announced.is_some() {
                self.start_over(local);
            }
            return;
        }
        if let Some(out) = out {
            self.add_trip(replica, out, update.sent_at);
        }
        if self.clock.estimate().is_none() {
            return;
        }
        self.announced = self.announced.max(Some(update.serial));
        if Some(update.serial) > self.latest_serial() && !matches!(update.content, Content::TooLarge) {
            let sky = if let Content::Sky(sky) = update.content { Some(sky) } else { None };
            self.latest = Some(Received { serial: update.serial, sky });
            self.follow(replica, update.sent_at);
        }
        self.download_if_behind(local);
        self.release_answers();
    }

    /// Makes `replica` the latest sky, if it can be.
    fn follow(&mut self, replica: &mut Authority, sent_at: Nanos) {
        let Some(sky) = self.latest.as_ref().and_then(|latest| latest.sky.as_ref()) else {
            self.followed_revision = None;
            self.mismatch = None;
            self.compared_revision = Some(replica.revision());
            return;
        };
        match find_mismatch(replica, sky) {
            Some(mismatch) => self.report(mismatch),
            None => self.adopt(replica, sky.state.clone(), sent_at),
        }
        self.compared_revision = Some(replica.revision());
    }

    /// Gives `replica` a state that fits its world.
    fn adopt(&mut self, replica: &mut Authority, state: State, sent_at: Nanos) {
        let is_seamless = self.followed_revision == Some(replica.revision())
            && replica.state().sudden_changes == state.sudden_changes;
        let shown_elapsed = replica.state().clock.elapsed(self.clock.now());
        if self.followed_revision.is_none() {
            self.clock.snap();
            replica.start_history();
            self.events.push_back(ClientEvent::Synced);
        }
        // The server's clock has passed the moment of sending, and so all that the state records.
        self.clock.reach(sent_at);
        // News of a slower speed comes late, so more elapsed time has been shown than the server has had. Rather
        // than step that back, run a little ahead of the server for a while.
        if is_seamless
            && let Some(caught_up_at) = state.clock.reaches(shown_elapsed)
            && caught_up_at - self.clock.now() < Nanos(SNAP_ERROR.0 / 2)
        {
            self.clock.reach(caught_up_at);
        }
        replica.adopt(state, !is_seamless);
        self.followed_revision = Some(replica.revision());
        self.mismatch = None;
    }
}

fn find_mismatch(replica: &Authority, sky: &Sky) -> Option<Mismatch> {
    let world = replica.world();
    let differing: Vec<_> = world.fingerprint().differences(&sky.rules).collect();
    if !differing.is_empty() {
        return Some(Mismatch::World { parts: differing });
    }
    (!sky.state.fits(&world.rules)).then_some(Mismatch::State)
}
