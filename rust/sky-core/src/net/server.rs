//! The authority's end of one channel.

use std::collections::{BTreeMap, VecDeque};

use super::allowance::Allowance;
use super::upload::Upload;
use super::wire::{
    Answer, Channel, Content, Fetch, Hello, MAX_PUSHED_BYTES, Order, OtherVersion, Ping, Pong, Sky, Stranger, ToClient,
    ToServer, Update, VERSION,
};
use super::{Access, PeerId, Transmit};
use crate::base::time::Nanos;
use crate::shared::authority::Authority;
use crate::shared::command::{Command, Refusal};

/// Past this rate, once a [`MESSAGE_BURST`] is spent, a peer's messages are dropped unread.
pub const MESSAGES_PER_SECOND: i128 = 30;
/// How many messages a peer that has been quiet may send at once.
pub const MESSAGE_BURST: i128 = 60;
/// Changes that come closer together than this, as from a tween, go out as one.
const LEAST_UPDATE_INTERVAL: Nanos = Nanos::from_millis(50);
/// Once an order's answers take this much, the rest of its commands are left for the next order.
const ENOUGH_ANSWER_BYTES: usize = 2048;

/// A peer's command, carried out or refused, for the game's log.
#[derive(Clone, Debug, PartialEq)]
pub struct ServerEvent {
    /// Who gave the command.
    pub peer: PeerId,
    /// Its `Display` form is safe to put in a log, whatever the peer typed.
    pub command: Command,
    /// What the command did, in words, or why it was refused.
    pub answer: Result<String, Refusal>,
}

/// All that an update depends on. A peer is sent one when this changes.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Standing {
    /// The authority's revision, or `None` if the peer may not see the sky.
    revision: Option<u64>,
    may_command: bool,
}

#[derive(Debug, Default)]
struct Session {
    id: u32,
    serial: u64,
    /// What its last update was made from.
    last_told: Option<Standing>,
    last_order: u64,
    /// The last order's, for when it comes again because its answer was lost.
    last_results: Vec<Result<String, String>>,
    upload: Upload,
}

/// Sends an [`Authority`]'s sky to its peers, and carries out the commands of those who may give them.
///
/// It keeps no timer for a peer, so a frame costs the same for any number of them.
#[derive(Debug, Default)]
pub struct Server {
    channel: Channel,
    access: Access,
    sessions: BTreeMap<PeerId, Session>,
    allowances: BTreeMap<PeerId, Allowance<MESSAGES_PER_SECOND, MESSAGE_BURST>>,
    /// The revision that every session has been told of; `None` after a change of access.
    published: Option<u64>,
    quiet_until: Nanos,
    /// A revision whose state is too large to push, so that it is not encoded for each peer to find that out.
    too_large: Option<u64>,
    transmits: VecDeque<(PeerId, Transmit)>,
    events: VecDeque<ServerEvent>,
}

impl Server {
    /// A server with no peers yet, whose sky all may see and none may change.
    pub fn new(channel: Channel) -> Self {
        Self { channel, ..Self::default() }
    }

    /// Moves to another channel with the same access. Its peers must say hello there.
    pub fn set_channel(&mut self, channel: Channel) {
        self.channel = channel;
        self.sessions.clear();
    }

    /// Who may see the sky, and who may change it.
    pub fn access(&self) -> &Access {
        &self.access
    }

    /// Peers hear of a change at the next tick. It binds their commands at once.
    pub fn access_mut(&mut self) -> &mut Access {
        self.published = None;
        &mut self.access
    }

    /// Forgets the peers that are not `connected`, with their grants and membership.
    pub fn retain_peers(&mut self, connected: impl Fn(PeerId) -> bool) {
        self.sessions.retain(|&peer, _| connected(peer));
        self.allowances.retain(|&peer, _| connected(peer));
        self.access.members.retain(|&peer| connected(peer));
        self.access.gms.retain(|&peer| connected(peer));
    }

    /// Forgets a peer, with its grant and membership. Call it when a connection ends, as no peer times out.
    pub fn handle_disconnect(&mut self, peer: PeerId) {
        self.sessions.remove(&peer);
        self.allowances.remove(&peer);
        self.access.members.remove(&peer);
        self.access.gms.remove(&peer);
    }

    /// Sends the state to the peers that lack it. Call it every frame.
    pub fn handle_tick(&mut self, authority: &Authority, now: Nanos) {
        // A machine that was a client has had its `now` set by its server, perhaps back.
        let is_quiet = now < self.quiet_until && self.quiet_until - now <= LEAST_UPDATE_INTERVAL;
        if self.published == Some(authority.revision()) || is_quiet {
            return;
        }
        self.published = Some(authority.revision());
        self.quiet_until = now + LEAST_UPDATE_INTERVAL;
        for peer in self.sessions.keys().copied().collect::<Vec<_>>() {
            self.update(authority, now, peer, None);
        }
    }

    /// Takes one message from `peer`. One that is malformed, for another channel or over the rate limit is ignored.
    pub fn handle_packet(&mut self, authority: &mut Authority, now: Nanos, peer: PeerId, bytes: &[u8]) {
        let allowance = self.allowances.entry(peer).or_insert_with(|| Allowance::new(now));
        if !allowance.has_room(now) {
            return;
        }
        allowance.spend();
        match ToServer::decode(&self.channel, bytes) {
            Some(ToServer::Hello(hello)) => self.greet(authority, now, peer, &hello),
            Some(ToServer::Ping(ping)) => self.pong(authority, now, peer, &ping),
            Some(ToServer::Order(order)) => self.execute_order(authority, now, peer, order),
            Some(ToServer::Fetch(fetch)) => self.send_part(authority, now, peer, &fetch),
            None => {}
        }
    }

    /// For a peer's command that came another way, such as through chat. The peer is answered too.
    pub fn handle_command(
        &mut self,
        authority: &mut Authority,
        now: Nanos,
        peer: PeerId,
        command: Result<Command, Refusal>,
    ) -> Result<String, Refusal> {
        let answer = command.and_then(|command| self.execute(authority, now, peer, command));
        self.answer(authority, now, peer, 0, vec![answer.clone().map_err(|refusal| refusal.to_string())]);
        answer
    }

    /// The next message to send, and to whom. Call it until it gives `None`, after each `handle_*`.
    pub fn poll_transmit(&mut self) -> Option<(PeerId, Transmit)> {
        self.transmits.pop_front()
    }

    /// The next command that a peer has given, oldest first. They queue up until they are taken.
    pub fn poll_event(&mut self) -> Option<ServerEvent> {
        self.events.pop_front()
    }

    fn send(&mut self, peer: PeerId, message: &ToClient) {
        self.transmits.push_back((peer, message.encode(&self.channel)));
    }

    fn greet(&mut self, authority: &Authority, now: Nanos, peer: PeerId, hello: &Hello) {
        if hello.channel != self.channel.name() {
            return;
        }
        if hello.version != VERSION {
            return self.send(peer, &ToClient::OtherVersion(OtherVersion { session: hello.session, version: VERSION }));
        }
        let session = self.sessions.entry(peer).or_default();
        if session.id != hello.session {
            *session = Session { id: hello.session, ..Session::default() };
        }
        self.update(authority, now, peer, Some(hello.ping));
    }

    fn pong(&mut self, authority: &Authority, now: Nanos, peer: PeerId, &Ping { ping, serial }: &Ping) {
        if let Some(session) = self.sessions.get_mut(&peer) {
            session.upload.free_if_idle(now);
        }
        match self.sessions.get(&peer) {
            None => self.send(peer, &ToClient::Stranger(Stranger { ping })),
            Some(session) if session.serial as u8 != serial => self.update(authority, now, peer, Some(ping)),
            Some(_) => {
                self.send(peer, &ToClient::Pong(Pong { ping, millis: (now.rounded_millis() as u32).to_le_bytes() }))
            }
        }
    }

    /// Sends an update if it has news, or if it is to answer a `ping`.
    fn update(&mut self, authority: &Authority, now: Nanos, peer: PeerId, ping: Option<u8>) {
        let Some(session) = self.sessions.get_mut(&peer) else {
            return;
        };
        let (may_see, may_command) = (self.access.may_see(peer), self.access.may_command(peer));
        let standing = Standing { revision: may_see.then(|| authority.revision()), may_command };
        if session.last_told != Some(standing) {
            session.last_told = Some(standing);
            session.serial += 1;
        } else if ping.is_none() {
            return;
        }
        let encode = |content| {
            let update = Update { session: session.id, serial: session.serial, ping, sent_at: now, content };
            ToClient::Update(update).encode(&self.channel)
        };
        let mut transmit = encode(match may_see {
            false => Content::NotAMember,
            true if self.too_large == Some(authority.revision()) => Content::TooLarge,
            true => whole_sky(authority, may_command),
        });
        if transmit.bytes.len() > MAX_PUSHED_BYTES {
            self.too_large = Some(authority.revision());
            transmit = encode(Content::TooLarge);
        }
        self.transmits.push_back((peer, transmit));
    }

    fn send_part(&mut self, authority: &Authority, now: Nanos, peer: PeerId, fetch: &Fetch) {
        if !self.access.may_see(peer) || self.sessions.get(&peer).is_none_or(|session| session.id != fetch.session) {
            return;
        }
        if self.sessions[&peer].upload.is_replaced_by(fetch) {
            // The serial has to be that of the state which is copied.
            self.update(authority, now, peer, None);
        }
        let session = self.sessions.get_mut(&peer).expect("it was there above");
        if session.upload.is_replaced_by(fetch) {
            let content = whole_sky(authority, self.access.may_command(peer));
            let update = Update { session: session.id, serial: session.serial, ping: None, sent_at: now, content };
            session.upload = Upload::new(fetch.download, &update);
        }
        if let Some(part) = session.upload.part(now, fetch) {
            self.send(peer, &ToClient::Part(part));
        }
    }

    fn execute_order(&mut self, authority: &mut Authority, now: Nanos, peer: PeerId, order: Order) {
        let is_current = |session: &&Session| session.id == order.session && order.id >= session.last_order.max(1);
        let Some(session) = self.sessions.get(&peer).filter(is_current) else {
            return;
        };
        if order.id == session.last_order {
            return self.answer(authority, now, peer, order.id, session.last_results.clone());
        }
        let mut results = Vec::new();
        let mut answer_bytes = 0;
        for command in order.commands {
            let result = self.execute(authority, now, peer, command).map_err(|refusal| refusal.to_string());
            answer_bytes += result.as_ref().map_or_else(String::len, String::len);
            results.push(result);
            // A peer that is not a GM gets one command for each message, so that it cannot flood the game's log.
            if answer_bytes >= ENOUGH_ANSWER_BYTES || !self.access.may_command(peer) {
                break;
            }
        }
        let session = self.sessions.get_mut(&peer).expect("it was there above");
        session.last_order = order.id;
        session.last_results.clone_from(&results);
        self.answer(authority, now, peer, order.id, results);
    }

    fn execute(
        &mut self,
        authority: &mut Authority,
        now: Nanos,
        peer: PeerId,
        command: Command,
    ) -> Result<String, Refusal> {
        let answer = self.access.check(peer, &command).and_then(|()| authority.execute(now, &command));
        self.events.push_back(ServerEvent { peer, command, answer: answer.clone() });
        answer
    }

    fn answer(
        &mut self,
        authority: &Authority,
        now: Nanos,
        peer: PeerId,
        id: u64,
        results: Vec<Result<String, String>>,
    ) {
        // Ahead of the answer, so that the peer's handler finds the sky as the answer says.
        self.update(authority, now, peer, None);
        if let Some(session) = self.sessions.get(&peer) {
            self.send(peer, &ToClient::Answer(Answer { session: session.id, id, results }));
        }
    }
}

fn whole_sky(authority: &Authority, may_command: bool) -> Content {
    Content::Sky(Box::new(Sky {
        may_command,
        rules: authority.world().fingerprint(),
        state: authority.state().clone(),
    }))
}
