//! A scene's own time of day: its protobuf message, and the transitions to it and back.

use prost::Message;

use crate::base::time::TimeOfDay;

/// The seconds that a transition takes from rest, whatever its length.
const TRANSITION_SECONDS: f64 = 2.0;
const DAY_SECONDS: u32 = 86_400;

/// Which way round the clock a transition goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Direction {
    /// Through later hours.
    #[default]
    Forward,
    /// Through earlier hours.
    Backward,
}

/// A time of day that a scene holds its sky at, whatever the shared clock says.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SkyboxTime {
    seconds: u32,
    /// How the sky gets there, and back again.
    pub direction: Direction,
}

/// `PBSkyboxTime`.
#[derive(Clone, PartialEq, Message)]
struct Protobuf {
    #[prost(uint32, tag = "1")]
    fixed_time: u32,
    #[prost(int32, optional, tag = "2")]
    transition_mode: Option<i32>,
}

impl SkyboxTime {
    /// `transition_mode` is 0 for forward and 1 for backward.
    pub fn new(fixed_time: i64, transition_mode: i64) -> Result<Self, String> {
        let seconds = u32::try_from(fixed_time).ok().filter(|&seconds| seconds <= DAY_SECONDS);
        let seconds = seconds
            .ok_or_else(|| format!("fixed_time: {fixed_time} is out of range; give 0 to {DAY_SECONDS} seconds"))?;
        match transition_mode {
            0 => Ok(Self { seconds, direction: Direction::Forward }),
            1 => Ok(Self { seconds, direction: Direction::Backward }),
            _ => {
                Err(format!("transition_mode: {transition_mode} is out of range; give 0 for forward or 1 for backward"))
            }
        }
    }

    /// The same direction with another time, from 0:00 to 24:00. The error says what is allowed.
    pub fn at(self, hours: i64, minutes: i64) -> Result<Self, String> {
        if !matches!((hours, minutes), (0..24, 0..60) | (24, 0)) {
            return Err(format!("set_time: {hours}:{minutes:02} is not a time; give 0:00 to 24:00"));
        }
        Self::new(hours * 3600 + minutes * 60, self.direction as i64)
    }

    /// Since midnight, from 0 to 86,400.
    pub fn seconds(self) -> u32 {
        self.seconds
    }

    fn time(self) -> TimeOfDay {
        TimeOfDay::wrapping(i64::from(self.seconds) * TimeOfDay::SECOND)
    }

    /// Decodes a `PBSkyboxTime`, and checks its ranges.
    pub fn from_protobuf(bytes: &[u8]) -> Result<Self, String> {
        let message = Protobuf::decode(bytes).map_err(|error| format!("not a PBSkyboxTime: {error}"))?;
        Self::new(message.fixed_time.into(), message.transition_mode.unwrap_or(0).into())
    }

    /// Forward is the default, so it is left out.
    pub fn to_protobuf(self) -> Vec<u8> {
        Protobuf { fixed_time: self.seconds, transition_mode: (self.direction == Direction::Backward).then_some(1) }
            .encode_to_vec()
    }
}

/// Eases the shown time to a [`SkyboxTime`], and back to whatever lies beneath it.
///
/// It speeds up and slows down at a steady rate rather than following a fixed curve, so a target
/// that moves every frame, as under an animation, is followed smoothly.
#[derive(Debug, Default)]
pub struct Transition {
    target: Option<SkyboxTime>,
    direction: Direction,
    /// In game nanoseconds, and those per real second and per second squared.
    remaining: f64,
    speed: f64,
    acceleration: f64,
}

impl Transition {
    /// The time that it is at or heading for. `None` on the way back, and after it.
    pub fn target(&self) -> Option<SkyboxTime> {
        self.target
    }

    /// Whether it affects the shown time.
    pub fn is_active(&self) -> bool {
        self.target.is_some() || self.remaining > 0.0
    }

    /// `beneath` is the time that shows without it. The way back keeps the last target's direction.
    pub fn aim(&mut self, target: Option<SkyboxTime>, beneath: TimeOfDay) {
        if target == self.target {
            return;
        }
        let from = self.shown(beneath).nanos();
        let direction = target.map_or(self.direction, |target| target.direction);
        let ahead = target.map_or(beneath, SkyboxTime::time).nanos() - from;
        if direction != self.direction {
            self.speed = 0.0;
        }
        self.target = target;
        self.direction = direction;
        self.remaining =
            TimeOfDay::wrapping(if direction == Direction::Forward { ahead } else { -ahead }).nanos() as f64;
        self.acceleration = self.acceleration.max(4.0 * self.remaining / TRANSITION_SECONDS.powi(2));
    }

    /// Moves toward the target. A step of two seconds or more arrives.
    pub fn advance(&mut self, real_seconds: f64) {
        let can_stop_from = (2.0 * self.acceleration * self.remaining).sqrt();
        self.speed = (self.speed + self.acceleration * real_seconds).min(can_stop_from);
        self.remaining -= self.speed * real_seconds;
        if self.remaining < 1.0 || real_seconds >= TRANSITION_SECONDS {
            self.remaining = 0.0;
            self.speed = 0.0;
            self.acceleration = 0.0;
        }
    }

    /// The time to show, where `beneath` is the one that would show without it.
    pub fn shown(&self, beneath: TimeOfDay) -> TimeOfDay {
        let behind = if self.direction == Direction::Forward { self.remaining } else { -self.remaining };
        TimeOfDay::wrapping(self.target.map_or(beneath, SkyboxTime::time).nanos() - behind as i64)
    }
}
