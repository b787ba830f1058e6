//! A server and a client, joined by a simulated link in virtual time.

use sky_core::net::{Channel, Client, ClientEvent, Server, ServerEvent};
use sky_core::{Command, Nanos};

use crate::fixture::{Sky, seconds};

pub const PEER: i64 = 7;
/// What Godot's `WebSocketPeer` queues by default. The link drops a packet that would take it past this.
const QUEUE_BYTES: usize = 65_535;

/// Each way, in seconds.
#[derive(Clone, Copy)]
pub struct Quality {
    pub delay: f64,
    pub jitter: f64,
    pub loss: f64,
    /// The share by which the client's clock runs fast.
    pub drift: f64,
}

pub const PERFECT: Quality = Quality { delay: 0.01, jitter: 0.0, loss: 0.0, drift: 0.0 };
pub const POOR: Quality = Quality { delay: 0.075, jitter: 0.03, loss: 0.05, drift: 100e-6 };

pub struct Link {
    pub quality: Quality,
    pub frame_seconds: f64,
    /// How many packets did not fit in the queue.
    pub overflows: usize,
    pub host: Sky,
    pub server: Server,
    pub guest: Sky,
    pub client: Client,
    /// While it is, the client neither ticks nor reads its packets.
    pub frozen: bool,
    pub heard: Vec<ClientEvent>,
    pub logged: Vec<ServerEvent>,
    /// Every packet that was sent, with whether it was for the server.
    pub sent: Vec<(bool, Vec<u8>)>,
    time: f64,
    pub host_origin: f64,
    in_flight: Vec<(f64, bool, Vec<u8>)>,
    random: fastrand::Rng,
}

impl Link {
    /// The client joins a server that has been up for as long as `host` has waited.
    pub fn new(host: Sky, guest: Sky, quality: Quality, seed: u64) -> Self {
        Self {
            quality,
            frame_seconds: 1.0 / 60.0,
            overflows: 0,
            host_origin: host.now.seconds(),
            host,
            server: Server::new(Channel::default()),
            client: Client::new(Channel::default(), seed as u32, seconds(5.0), guest.now),
            guest,
            frozen: false,
            heard: Vec::new(),
            logged: Vec::new(),
            sent: Vec::new(),
            time: 0.0,
            in_flight: Vec::new(),
            random: fastrand::Rng::with_seed(seed),
        }
    }

    /// Two caravans, synced.
    pub fn joined(quality: Quality) -> Self {
        let mut link = Self::new(Sky::caravan(), Sky::caravan(), quality, 1);
        link.run(2.0);
        assert_eq!(std::mem::take(&mut link.heard), [ClientEvent::Synced]);
        link
    }

    pub fn restart_server(&mut self) {
        (self.host, self.server, self.host_origin) = (Sky::caravan(), Server::new(Channel::default()), -self.time);
    }

    fn local(&self, time: f64) -> Nanos {
        seconds(5.0 + time * (1.0 + self.quality.drift))
    }

    pub fn send(&mut self, command: Command) {
        self.client.handle_command(self.local(self.time), command);
    }

    pub fn gm(&mut self, text: &str) {
        self.send(text.parse().unwrap());
    }

    pub fn deliver(&mut self, to_server: bool, bytes: &[u8]) {
        if to_server {
            self.server.handle_packet(&mut self.host.authority, self.host.now, PEER, bytes);
        } else {
            let local = self.local(self.time);
            self.client.handle_packet(&mut self.guest.authority, local, bytes);
        }
        self.collect();
    }

    fn move_to(&mut self, time: f64) {
        self.time = self.time.max(time);
        self.host.now = seconds(self.host_origin + self.time);
    }

    fn collect(&mut self) {
        let up = std::iter::from_fn(|| self.client.poll_transmit()).map(|transmit| (true, transmit.bytes));
        let down = std::iter::from_fn(|| self.server.poll_transmit()).map(|(_, transmit)| (false, transmit.bytes));
        for (to_server, bytes) in up.chain(down) {
            let same_way = self.in_flight.iter().filter(|(_, way, _)| *way == to_server);
            if same_way.map(|(.., queued)| queued.len()).sum::<usize>() + bytes.len() > QUEUE_BYTES {
                self.overflows += 1;
            } else if self.random.f64() >= self.quality.loss {
                let delay = self.quality.delay + self.quality.jitter * (self.random.f64() * 2.0 - 1.0);
                self.in_flight.push((self.time + delay, to_server, bytes.clone()));
            }
            self.sent.push((to_server, bytes));
        }
        self.in_flight.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.heard.extend(std::iter::from_fn(|| self.client.poll_event()));
        self.logged.extend(std::iter::from_fn(|| self.server.poll_event()));
        self.guest.now = self.client.now();
    }

    pub fn frame(&mut self) {
        let end = self.time + self.frame_seconds;
        while let Some(next) =
            self.in_flight.iter().position(|&(at, to_server, _)| at <= end && (to_server || !self.frozen))
        {
            let (at, to_server, bytes) = self.in_flight.remove(next);
            self.move_to(at);
            self.deliver(to_server, &bytes);
        }
        self.move_to(end);
        self.server.handle_tick(&self.host.authority, self.host.now);
        self.tick_client();
    }

    /// A director does this after each command too.
    pub fn tick_client(&mut self) {
        if !self.frozen {
            let local = self.local(self.time);
            self.client.handle_tick(&mut self.guest.authority, local);
        }
        self.collect();
    }

    pub fn run(&mut self, seconds: f64) {
        (0..(seconds / self.frame_seconds).round() as u64).for_each(|_| self.frame());
    }

    pub fn clock_error_ms(&self) -> f64 {
        (self.guest.now - self.host.now).seconds().abs() * 1000.0
    }

    pub fn agrees(&self) -> bool {
        self.client.is_synced()
            && self.guest.authority.state() == self.host.authority.state()
            && self.clock_error_ms() < 60.0
    }

    pub fn answers(&self) -> Vec<Result<&str, &str>> {
        let answers = self
            .heard
            .iter()
            .filter_map(|event| if let ClientEvent::Answered(answer) = event { Some(answer) } else { None });
        let text = |refusal: &sky_core::Refusal| &*refusal.to_string().leak();
        answers.map(|answer| answer.as_deref().map_err(text)).collect()
    }
}
