//! Worlds and a sky in virtual time.

use std::sync::{Arc, LazyLock};

use proptest::test_runner::{Config, RngSeed};
use sky_core::base::color::{self, Rgb};
use sky_core::base::names::AreaIx;
use sky_core::model::astronomy::Site;
use sky_core::view::areas::AreaMix;
use sky_core::view::frame::Frame;
use sky_core::view::presenter::{Presenter, View};
use sky_core::{Authority, Command, Conditions, Nanos, World};
pub use sky_worlds::SHIPPED;

pub const CARAVAN: &str = SHIPPED[1].1;

pub fn shipped(name: &str) -> &'static str {
    sky_worlds::shipped(name).unwrap()
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..Config::default() }
}

pub fn load(bytes: impl AsRef<[u8]>) -> Result<World, Vec<String>> {
    World::load("w.json", bytes.as_ref(), SHIPPED)
        .map_err(|problems| problems.iter().map(ToString::to_string).collect())
}

/// A shipped world with `members` patched in.
pub fn patched(base: &str, members: &str) -> String {
    format!(r#"{{ "extends": "{base}", {members} }}"#)
}

/// The percentage of `picks` that are `state`.
pub fn percent(picks: &[&str], state: &str) -> f64 {
    100.0 * picks.iter().filter(|&&pick| pick == state).count() as f64 / picks.len() as f64
}

pub fn seconds(seconds: f64) -> Nanos {
    Nanos::from_seconds(seconds)
}

pub fn hex(rgb: u32) -> Rgb {
    color::from_srgb([16, 8, 0].map(|shift| (rgb >> shift & 0xff) as f32 / 255.0))
}

pub struct Sky {
    pub authority: Authority,
    pub now: Nanos,
}

impl Sky {
    pub fn new(world: &str) -> Self {
        Self { authority: Authority::new(Arc::new(load(world).unwrap()), Nanos::ZERO), now: Nanos::ZERO }
    }

    /// Shipped worlds are shared, so that each atmosphere is worked out once.
    pub fn shipped(name: &str) -> Self {
        static WORLDS: LazyLock<Vec<Arc<World>>> =
            LazyLock::new(|| SHIPPED.iter().map(|(_, text)| Arc::new(load(text).unwrap())).collect());
        let world = WORLDS[SHIPPED.iter().position(|(known, _)| *known == name).unwrap()].clone();
        Self { authority: Authority::new(world, Nanos::ZERO), now: Nanos::ZERO }
    }

    pub fn caravan() -> Self {
        Self::shipped("caravan")
    }

    pub fn earth_at(latitude_deg: f64, longitude_deg: f64, date: &str) -> Self {
        let mut sky = Self::shipped("earth");
        sky.run(Command::from(Site { latitude_deg, longitude_deg, date: date.parse().unwrap(), utc_offset: None }));
        sky
    }

    /// On the equator at the equinox, which is near a new Moon, when the sun has sunk to `altitude_deg`.
    pub fn under_sun(name: &str, altitude_deg: f32) -> Self {
        let mut sky = Self::shipped(name);
        sky.run(Command::from(Site {
            latitude_deg: 0.0,
            longitude_deg: 0.0,
            date: "2026-03-20".parse().unwrap(),
            utc_offset: None,
        }));
        sky.try_gm("weather clear").ok();
        let (mut early, mut late) = (12.0, 24.0);
        for _ in 0..24 {
            let hour = f64::midpoint(early, late);
            sky.run(Command::set_time_of_day(hour).unwrap());
            let sun = sky.conditions().heavens().sun;
            *(if sun.direction.x > 0.0 || sun.altitude_deg() > altitude_deg { &mut early } else { &mut late }) = hour;
        }
        sky
    }

    pub fn world(&self) -> &World {
        self.authority.world()
    }

    pub fn wait(&mut self, real_seconds: f64) {
        self.now += seconds(real_seconds);
    }

    pub fn run(&mut self, command: Command) {
        self.authority.execute(self.now, &command).unwrap();
    }

    pub fn try_gm(&mut self, text: &str) -> Result<String, String> {
        text.parse()
            .and_then(|command| self.authority.execute(self.now, &command))
            .map_err(|refusal| refusal.to_string())
    }

    pub fn gm(&mut self, text: &str) -> &mut Self {
        self.try_gm(text).unwrap();
        self
    }

    pub fn conditions(&self) -> Conditions<'_> {
        self.authority.conditions(self.now)
    }

    /// The day and the time, as in `0 09:00`.
    pub fn clock(&self) -> String {
        let moment = self.conditions().moment();
        format!("{} {}", moment.day, moment.time)
    }

    pub fn phase(&self) -> &str {
        self.world().rules.phases.id(self.conditions().phase())
    }

    pub fn area(&self, id: &str) -> AreaIx {
        self.world().rules.areas.find(id).unwrap()
    }

    pub fn weather(&self, area: &str) -> &str {
        self.world().rules.weather.id(self.conditions().weather(self.area(area)).unwrap())
    }

    /// An area's automatic weather in each of these slots.
    pub fn picks(&self, area: &str, slots: std::ops::Range<i64>) -> Vec<&str> {
        let timeline = self.conditions().timeline(self.area(area));
        slots.map(|slot| self.world().rules.weather.id(timeline.automatic(slot).unwrap())).collect()
    }

    /// Moves it to this latitude, as if it had started there.
    pub fn at_latitude(mut self, latitude_deg: f64) -> Self {
        self.run(Command::SetSite { latitude_deg: Some(latitude_deg), longitude_deg: None, date: None });
        self.authority.begin(self.now);
        self
    }

    pub fn temperature(&self, area: &str) -> f32 {
        self.conditions().temperature(self.area(area))
    }

    /// How much of `state` an area has, blends included.
    pub fn amount_of(&self, state: &str, area: &str) -> f32 {
        let conditions = self.conditions();
        let (mix, _) = conditions.timeline(self.area(area)).mix_at(conditions.elapsed);
        mix.weight(conditions.rules.weather.find(state).unwrap())
    }

    pub fn presenter(&self, area: &str) -> Presenter {
        Presenter::new(self.world(), &self.conditions(), AreaMix::only(self.area(area)), View::default())
    }

    pub fn frame(&self, area: &str) -> Frame {
        self.presenter(area).frame().clone()
    }
}
