use glam::{Vec3, vec3};
use proptest::prelude::*;
use sky_core::base::color::luminance;
use sky_core::base::names::AreaIx;
use sky_core::shared::weather::{LightningWatcher, Strike};
use sky_core::view::frame::Frame;
use sky_core::view::presenter::{Presenter, View};
use sky_core::{Command, Nanos};

use crate::fixture::*;

/// One player's machine.
struct Player {
    at: Vec3,
    view: View,
    watcher: LightningWatcher,
    presenter: Presenter,
    strikes: Vec<Strike>,
    /// In real seconds.
    thunder: Vec<f64>,
    /// The sky, the fog, the ground and an east wall, in each frame.
    luminances: Vec<[f32; 4]>,
    bolt_frames: usize,
}

impl Player {
    fn new(sky: &Sky, at: Vec3, reduce_flashing: bool) -> Self {
        let (watcher, strikes, thunder, luminances) = Default::default();
        let view = View { reduce_flashing, ..View::default() };
        Self { at, view, watcher, presenter: sky.presenter(""), strikes, thunder, luminances, bolt_frames: 0 }
    }

    fn frame(&mut self, sky: &Sky, seconds: f32) {
        let conditions = sky.conditions();
        self.watcher.poll(&conditions, sky.now, |lightning| {
            let strike = lightning.sighting(&conditions, AreaIx::OUTSIDE, self.view.preview_weather, self.at).shown;
            self.strikes.extend(strike);
            strike.into_iter().for_each(|strike| self.presenter.strike(strike, self.at));
        });
        let changes = self.presenter.update(sky.world(), &conditions, None, &self.view, seconds);
        self.thunder.extend(changes.thunder.map(|_| sky.now.seconds()));
        self.bolt_frames += usize::from(self.presenter.bolt().is_some());
        let Frame { key, ambient, fog, sky: air, .. } = self.presenter.frame();
        let lit = |normal: Vec3| *ambient + key.color * key.energy * normal.dot(key.direction).max(0.0);
        let overhead = air.cloudless(&sky.world().rules.planet, Vec3::Y);
        self.luminances.push([overhead, fog.color, lit(Vec3::Y), lit(Vec3::X)].map(|it| luminance(it).min(1.0)));
    }

    /// The most flashes in any 60 frames, by WCAG: pairs of opposing changes of 0.1, the darker side under 0.8.
    fn flashes(&self) -> usize {
        let in_window = |window: &[[f32; 4]], part: usize| {
            let (mut low, mut high, mut rising, mut changes) = (window[0][part], window[0][part], None, 0);
            for value in window.iter().map(|frame| frame[part]) {
                (low, high) = (low.min(value), high.max(value));
                let rose = rising != Some(true) && value - low >= 0.1 && low < 0.8;
                if rose || rising != Some(false) && high - value >= 0.1 && value < 0.8 {
                    (low, high, rising, changes) = (value, value, Some(rose), changes + 1);
                }
            }
            changes / 2
        };
        self.luminances.windows(61).flat_map(|window| (0..4).map(move |part| in_window(window, part))).max().unwrap()
    }
}

fn play(sky: &mut Sky, players: &mut [Player], frames: usize, mut each_frame: impl FnMut(&mut Sky, usize)) {
    for frame in 0..frames {
        sky.wait(1.0 / 60.0);
        each_frame(sky, frame);
        // As a director does after each command.
        for player in players.iter_mut() {
            player.presenter.update(sky.world(), &sky.conditions(), None, &player.view, 0.0);
        }
        players.iter_mut().for_each(|player| player.frame(sky, 1.0 / 60.0));
    }
}

fn storm(speed: u32) -> Sky {
    let mut sky = Sky::shipped("earth");
    sky.gm("weather thunder").gm("time 23:00").gm(&format!("cycle {speed}"));
    sky
}

#[test]
fn neighbours_see_the_same_bolts_at_the_worlds_rate_anywhere_in_the_world() {
    let mut sky = storm(600);
    let far = vec3(81_000.0, 0.0, -40_500.0);
    let mut players = [far, far + Vec3::X * 20.0].map(|at| Player::new(&sky, at, false));
    play(&mut sky, &mut players, 1200, |_, _| {});
    let per_minute = players[0].strikes.len() as f32 / 200.0;
    assert!((per_minute - 7.0).abs() < 0.6, "{per_minute}");
    for strike in &players[0].strikes {
        let metres = strike.position.distance(far);
        assert!(metres < 1500.0 && (metres > 1480.0 || players[1].strikes.contains(strike)), "{strike:?}");
    }
}

#[test]
fn fair_weather_has_no_lightning() {
    let mut sky = storm(600);
    let mut players = [Player::new(sky.gm("weather rain"), Vec3::ZERO, false)];
    play(&mut sky, &mut players, 300, |_, _| {});
    assert_eq!(players[0].strikes, []);
}

#[test]
fn thunder_follows_a_called_strike_at_the_speed_of_sound_even_while_paused() {
    let mut sky = Sky::caravan();
    let mut players = [686.0, 1029.0].map(|metres| Player::new(&sky, Vec3::Z * metres, false));
    sky.gm("cycle pause").run(Command::Strike(Vec3::ZERO));
    play(&mut sky, &mut players, 300, |_, _| {});
    for (player, seconds) in players.iter().zip([2.0, 3.0]) {
        assert!(matches!(player.thunder[..], [at] if (at - seconds).abs() < 0.05), "{:?}", player.thunder);
        assert!(player.strikes.len() == 1 && player.bolt_frames > 20);
    }
    assert!(
        sky.authority.execute(sky.now, &Command::Strike(Vec3::NAN)).unwrap_err().to_string().contains("is not a place")
    );
}

#[test]
fn a_five_minute_freeze_or_a_late_join_brings_no_burst() {
    let mut sky = storm(1);
    let mut frozen = Player::new(&sky, Vec3::ZERO, false);
    sky.run(Command::Strike(Vec3::X * 900.0));
    frozen.frame(&sky, 0.0);
    sky.wait(100.0);
    sky.run(Command::Strike(Vec3::ZERO));
    sky.wait(200.0);
    let mut late = Player::new(&sky, Vec3::ZERO, false);
    frozen.frame(&sky, 300.0);
    late.frame(&sky, 0.0);
    assert!(frozen.strikes.len() <= 2 && late.strikes.iter().all(|strike| !strike.is_called));
    assert_eq!(frozen.thunder, [0.0; 0]);
}

#[test]
fn a_storm_at_60x_keeps_to_the_flash_limit_and_reduced_flashing_keeps_its_thunder() {
    let mut sky = storm(60);
    let mut players = [false, true].map(|reduced| Player::new(&sky, Vec3::ZERO, reduced));
    play(&mut sky, &mut players, 900, |_, _| {});
    let [normal, reduced] = &players;
    assert!((1..=3).contains(&normal.flashes()), "{}", normal.flashes());
    assert_eq!((reduced.flashes(), reduced.bolt_frames), (0, 0));
    assert!(normal.thunder.len() >= 4 && reduced.thunder == normal.thunder);
}

#[test]
fn a_fast_day_that_does_not_flash_is_never_held_back() {
    for name in ["earth", "caravan", "city"] {
        let mut sky = Sky::shipped(name);
        sky.gm("weather clear").run(Command::SetDayLength(Some(Nanos::from_millis(6000))));
        let mut players = [Player::new(&sky, Vec3::ZERO, false)];
        for _ in 0..720 {
            play(&mut sky, &mut players, 1, |_, _| {});
            assert_eq!(players[0].presenter.frame().key, sky.frame("").key, "{name}");
        }
    }
}

#[test]
fn the_last_of_a_flurry_of_jumps_shows_within_a_second() {
    let mut sky = Sky::caravan();
    let mut players = [Player::new(&sky, Vec3::ZERO, false)];
    play(&mut sky, &mut players, 30, |sky, frame| _ = sky.gm(["time day", "time night"][frame % 2]));
    play(&mut sky, &mut players, 62, |_, _| {});
    assert_eq!(players[0].presenter.lighting().key, sky.frame("").key);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn no_day_length_and_no_commands_flash_past_the_limit(
        world in prop::sample::select(&["earth", "caravan", "city", "airless"][..]),
        day_millis in prop::sample::select(&[70, 250, 1000, 3_600_000][..]),
        every in 1..40_usize,
        commands in prop::collection::vec(prop::sample::select(&[
            "time 12:00", "time 00:00", "time 08:00", "time 16:00", "weather clear", "weather rain", "weather thunder", "strike",
        ][..]), 0..6),
    ) {
        let mut sky = Sky::shipped(world);
        sky.run(Command::SetDayLength(Some(Nanos::from_millis(day_millis))));
        let mut players = [false, true].map(|reduced| Player::new(&sky, Vec3::ZERO, reduced));
        play(&mut sky, &mut players, 300, |sky, frame| match commands.get(frame / every % commands.len().max(1)) {
            Some(&"strike") if frame % every == 0 => sky.run(Command::Strike(Vec3::X * 30.0)),
            Some(command) if frame % every == 0 => _ = sky.try_gm(command),
            _ => {}
        });
        prop_assert!(players[0].flashes() <= 3, "{}", players[0].flashes());
        prop_assert_eq!(players[1].flashes(), 0);
    }
}
