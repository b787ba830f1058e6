//! The authority's end of one channel.

use std::collections::{BTreeMap, VecDeque};

use super::outbox::MOST_UNANSWERED;
use super::wire::{
    Answer, Channel, Hello, Order, OtherVersion, Ping, Pong, Sky, Stranger, ToClient, ToServer, Update, VERSION,
};
use super::{Access, PeerId, Transmit};
use crate::authority::Authority;
use crate::command::{Command, Refusal};
use crate::time::Nanos;

/// Past this rate, after a burst of this many, a peer's messages are dropped unread.
pub const MESSAGES_PER_SECOND: i128 = 30;
pub const MESSAGE_BURST: i128 = 60;
/// Changes that come closer together than this, as from a tween, go out as one.
const LEAST_BETWEEN_UPDATES: Nanos = Nanos::from_millis(50);

/// A peer's command, carried out or refused, for the game's log.
#[derive(Clone, Debug, PartialEq)]
pub struct ServerEvent {
    pub peer: PeerId,
    pub command: Command,
    pub answer: Result<String, Refusal>,
}

#[derive(Debug, Default)]
struct Session {
    id: u32,
    serial: u64,
    /// What the last update told it: the state's revision if it may see that, and whether it may command.
    told: Option<(Option<u64>, bool)>,
    last_order: u64,
    /// For orders that come again because their answer was lost.
    answers: VecDeque<(u64, Result<String, Refusal>)>,
}

/// It keeps no timer for a peer, so a frame costs the same for any number of them.
#[derive(Debug, Default)]
pub struct Server {
    channel: Channel,
    access: Access,
    sessions: BTreeMap<PeerId, Session>,
    /// When each peer's allowance of messages will be whole again.
    rested_at: BTreeMap<PeerId, Nanos>,
    /// The revision that every session has been told of; `None` after a change of access.
    published: Option<u64>,
    quiet_until: Nanos,
    transmits: VecDeque<(PeerId, Transmit)>,
    events: VecDeque<ServerEvent>,
}

impl Server {
    pub fn new(channel: Channel) -> Self {
        Self { channel, ..Self::default() }
    }

    /// Moves to another channel with the same access. Its peers must say hello there.
    pub fn set_channel(&mut self, channel: Channel) {
        self.channel = channel;
        self.sessions.clear();
    }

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
        self.rested_at.retain(|&peer, _| connected(peer));
        self.access.members.retain(|&peer| connected(peer));
        self.access.gms.retain(|&peer| connected(peer));
    }

    pub fn handle_disconnect(&mut self, peer: PeerId) {
        self.sessions.remove(&peer);
        self.rested_at.remove(&peer);
        self.access.members.remove(&peer);
        self.access.gms.remove(&peer);
    }

    /// Sends the state to the peers that lack it. Call it every frame.
    pub fn handle_tick(&mut self, authority: &Authority, now: Nanos) {
        // A machine that was a client has had its `now` set by its server, perhaps back.
        let is_quiet = now < self.quiet_until && self.quiet_until - now <= LEAST_BETWEEN_UPDATES;
        if self.published == Some(authority.revision()) || is_quiet {
            return;
        }
        (self.published, self.quiet_until) = (Some(authority.revision()), now + LEAST_BETWEEN_UPDATES);
        for peer in self.sessions.keys().copied().collect::<Vec<_>>() {
            self.update(authority, now, peer, None);
        }
    }

    pub fn handle_packet(&mut self, authority: &mut Authority, now: Nanos, peer: PeerId, bytes: &[u8]) {
        let cost = Nanos(Nanos::SECOND.0 / MESSAGES_PER_SECOND);
        let spent = now + Nanos(cost.0 * MESSAGE_BURST);
        let rested_at = self.rested_at.entry(peer).or_insert(now);
        *rested_at = (*rested_at).clamp(now, spent);
        if *rested_at + cost > spent {
            return;
        }
        *rested_at += cost;
        match ToServer::decode(&self.channel, bytes) {
            Some(ToServer::Hello(hello)) => self.greet(authority, now, peer, &hello),
            Some(ToServer::Ping(ping)) => self.pong(authority, now, peer, &ping),
            Some(ToServer::Order(order)) => self.obey(authority, now, peer, order),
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
        self.answer(peer, 0, &answer);
        answer
    }

    pub fn poll_transmit(&mut self) -> Option<(PeerId, Transmit)> {
        self.transmits.pop_front()
    }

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
        let telling = (may_see.then(|| authority.revision()), may_command);
        let is_news = session.told.replace(telling) != Some(telling);
        if is_news || ping.is_some() {
            session.serial += u64::from(is_news);
            let sky = may_see.then(|| {
                Box::new(Sky { may_command, rules: authority.world().fingerprint(), state: authority.state().clone() })
            });
            let update = Update { session: session.id, serial: session.serial, ping, sent_at: now, sky };
            self.send(peer, &ToClient::Update(update));
        }
    }

    fn obey(&mut self, authority: &mut Authority, now: Nanos, peer: PeerId, order: Order) {
        let Some(session) = self.sessions.get_mut(&peer).filter(|session| session.id == order.session && order.id > 0)
        else {
            return;
        };
        if order.id <= session.last_order {
            let known = session.answers.iter().find(|(id, _)| *id == order.id).map(|(_, answer)| answer.clone());
            let answer = known
                .unwrap_or_else(|| Err(Refusal::new("/gm", "a later command got here first, so this one was dropped")));
            return self.answer(peer, order.id, &answer);
        }
        session.last_order = order.id;
        let answer = self.execute(authority, now, peer, order.command);
        self.answer(peer, order.id, &answer);
        if let Some(session) = self.sessions.get_mut(&peer) {
            session.answers.retain(|(id, _)| order.id - id < MOST_UNANSWERED);
            session.answers.push_back((order.id, answer));
        }
    }

    fn execute(
        &mut self,
        authority: &mut Authority,
        now: Nanos,
        peer: PeerId,
        command: Command,
    ) -> Result<String, Refusal> {
        let answer = self.access.check(peer, &command).and_then(|()| authority.execute(now, &command));
        // Ahead of the answer, so that the peer's handler finds the sky as the answer says.
        self.update(authority, now, peer, None);
        self.events.push_back(ServerEvent { peer, command, answer: answer.clone() });
        answer
    }

    fn answer(&mut self, peer: PeerId, id: u64, answer: &Result<String, Refusal>) {
        if let Some(session) = self.sessions.get(&peer) {
            let message = answer.clone().unwrap_or_else(|refusal| refusal.0);
            self.send(peer, &ToClient::Answer(Answer { session: session.id, id, ok: answer.is_ok(), message }));
        }
    }
}
