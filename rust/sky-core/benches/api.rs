//! The Rust API on small and large worlds.

use std::hint::black_box;
use std::sync::Arc;
use std::time::Instant;

use sky_core::base::names::AreaIx;
use sky_core::shared::events::Watcher;
use sky_core::view::areas::AreaMix;
use sky_core::view::presenter::{Presenter, View};
use sky_core::{Authority, Command, Conditions, Nanos, World};
use sky_worlds::SHIPPED;

/// For one call, in the best of five rounds of about 20 ms.
fn microseconds<T>(mut call: impl FnMut() -> T) -> f64 {
    let round = |_| {
        let (started, mut calls) = (Instant::now(), 0.0);
        while started.elapsed().as_millis() < 20 {
            black_box(call());
            calls += 1.0;
        }
        started.elapsed().as_secs_f64() * 1e6 / calls
    };
    (0..5).map(round).fold(f64::MAX, f64::min)
}

fn main() {
    println!(
        "### The Rust API, in µs\n| Areas | Load | Force | Save | Ground | 100,000 slots | Frame |\n|---|---|---|---|---|---|---|"
    );
    for count in [1, 100, 10_000] {
        let areas: Vec<_> = (0..count).map(|index| format!(r#""n{index}": {{}}"#)).collect();
        let text = format!(r#"{{ "extends": "earth", "areas": {{ {} }} }}"#, areas.join(","));
        let load = || World::load("w", text.as_bytes(), SHIPPED).unwrap();
        let (mut sky, mut now) = (Authority::new(Arc::new(load()), Nanos::ZERO), Nanos::from_millis(50_000_000));
        let force = "weather rain n0".parse().unwrap();
        let forced = microseconds(|| sky.execute(now, &force));
        let conditions = sky.conditions(now);
        let mut watcher = Watcher::new(&conditions);
        let mut presenter = Presenter::new(sky.world(), &conditions, AreaMix::only(AreaIx::OUTSIDE), View::default());
        let times = [
            microseconds(load),
            forced,
            microseconds(|| sky.save(now)),
            microseconds(|| conditions.ground(AreaIx::OUTSIDE)),
            microseconds(|| conditions.timeline(AreaIx::OUTSIDE).forecast(now).take(100_000).map(black_box).last()),
            microseconds(|| {
                now += Nanos::from_millis(16);
                watcher.poll(&sky.conditions(now), |_| {});
                presenter.update(sky.world(), &sky.conditions(now), None, &View::default(), 0.016)
            }),
        ];
        println!("| {count} | {} |", times.map(|time| format!("{time:.*}", usize::from(time < 100.0) * 2)).join(" | "));
    }
    print_weather_costs();
}

/// What depends on the past, soon after the start and a century of game years on, and in the hardest case.
fn print_weather_costs() {
    const YEAR_MILLIS: i64 = 365 * 3_600_000 + 3_600_000 / 4;
    println!("\n### Weather on `earth`, in µs\n| When | Temperature | Ground | 10 slots |\n|---|---|---|---|");
    let world = Arc::new(World::load("earth", SHIPPED[0].1.as_bytes(), SHIPPED).unwrap());
    for (title, latitude_deg, first_year, force) in [
        ("The first year at 45°", 45.0, 0, "weather auto"),
        ("A century on", 45.0, 100, "weather auto"),
        ("At 78°, forced clear all year", 78.0, 0, "weather clear"),
    ] {
        let mut sky = Authority::new(world.clone(), Nanos::ZERO);
        let site = Command::SetSite { latitude_deg: Some(latitude_deg), longitude_deg: None, date: None };
        [site, force.parse().unwrap()].iter().for_each(|command| _ = sky.execute(Nanos::ZERO, command));
        sky.begin(Nanos::ZERO);
        // Each is the mean over 200 moments through the year.
        let mean = |query: fn(Conditions)| {
            let moments =
                (0..200).map(|step| Nanos::from_millis(first_year * YEAR_MILLIS + step * (YEAR_MILLIS / 200)));
            microseconds(|| moments.clone().for_each(|now| query(sky.conditions(now)))) / 200.0
        };
        let times = [
            mean(|it| _ = black_box(it.temperature(AreaIx::OUTSIDE))),
            mean(|it| _ = black_box(it.ground(AreaIx::OUTSIDE))),
            mean(|it| _ = black_box(it.timeline(AreaIx::OUTSIDE).forecast(it.elapsed).take(10).last())),
        ];
        println!("| {title} | {} |", times.map(|time| format!("{time:.2}")).join(" | "));
    }
}
