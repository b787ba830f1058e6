//! What the fuzz targets share.

use std::sync::{Arc, LazyLock};

use sky_core::base::names::AreaIx;
use sky_core::shared::events::Watcher;
use sky_core::shared::weather::LightningWatcher;
use sky_core::view::areas::AreaMix;
use sky_core::view::presenter::{Presenter, View};
use sky_core::{Authority, Nanos, World};
use sky_worlds::SHIPPED;

pub fn earth() -> Arc<World> {
    static EARTH: LazyLock<Arc<World>> =
        LazyLock::new(|| Arc::new(World::load("earth", SHIPPED[0].1.as_bytes(), SHIPPED).unwrap()));
    EARTH.clone()
}

/// Asks a sky all that a frame would, now and later, and checks that what it would draw is a number.
pub fn exercise(sky: &Authority) {
    let (world, start) = (sky.world(), sky.conditions(Nanos::ZERO));
    let area = world.rules.areas.iter().last().map_or(AreaIx::OUTSIDE, |(area, _)| area);
    let (mut watcher, mut lightning) = (Watcher::new(&start), LightningWatcher::default());
    let mut presenter = Presenter::new(world, &start, AreaMix::only(area), View::default());
    for now in [Nanos::SECOND, Nanos::from_millis(40_000_000)] {
        let conditions = sky.conditions(now);
        watcher.poll(&conditions, |_| {});
        lightning.poll(&conditions, now, |_| {});
        presenter.update(world, &conditions, None, &View::default(), 1.0);
        conditions.describe_date();
        let frame = presenter.frame();
        let mut texels = [Default::default(); sky_core::gpu::table::TEXELS];
        frame.write_texels(&mut texels);
        assert!(texels.iter().chain(&frame.shader_globals(&world.look)).all(|it| it.is_finite()), "{frame:?}");
        assert!(
            frame.ambient.is_finite() && frame.key.color.is_finite() && frame.key.direction.is_finite(),
            "{frame:?}"
        );
        assert!(conditions.wind(area).is_finite() && conditions.modifiers(area).total_ambient_light.is_finite());
    }
    sky.clone().load(Nanos::ZERO, &sky.save(Nanos::ZERO)).expect("a sky loads its own save");
}
