//! The Rust API on small and large worlds.

use std::hint::black_box;
use std::sync::Arc;
use std::time::Instant;

use sky_core::base::names::AreaIx;
use sky_core::shared::events::Watcher;
use sky_core::view::areas::AreaMix;
use sky_core::view::presenter::{Presenter, View};
use sky_core::{Authority, Nanos, World};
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
            microseconds(|| conditions.timeline(AreaIx::OUTSIDE).forecast(now).take(100_000).last()),
            microseconds(|| {
                now += Nanos::from_millis(16);
                watcher.poll(&sky.conditions(now), |_| {});
                presenter.update(sky.world(), &sky.conditions(now), None, &View::default(), 0.016)
            }),
        ];
        println!("| {count} | {} |", times.map(|time| format!("{time:.*}", usize::from(time < 100.0) * 2)).join(" | "));
    }
}
