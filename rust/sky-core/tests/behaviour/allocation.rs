use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use glam::{Affine3A, Vec3};
use sky_core::Command;
use sky_core::shared::events::Watcher;
use sky_core::view::areas::{AreaMap, Content, Volume};
use sky_core::view::presenter::View;

use crate::fixture::*;

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
    static HELD: Cell<i64> = const { Cell::new(0) };
}

/// What this thread has allocated, less what it has freed.
pub fn bytes_held() -> i64 {
    HELD.get()
}

struct CountingByThread;

#[global_allocator]
static ALLOCATOR: CountingByThread = CountingByThread;

// SAFETY: it only counts; the system allocator does the work, under the caller's own promises.
unsafe impl GlobalAlloc for CountingByThread {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        HELD.set(HELD.get() + layout.size() as i64);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.set(HELD.get() - layout.size() as i64);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[test]
fn frames_allocate_nothing_through_a_day_of_blends_and_borders() {
    for (name, _) in SHIPPED {
        let mut sky = Sky::new(&patched(name, r#""areas": { "yard": {} }"#));
        let rules = &sky.world().rules;
        let state = rules.weather.iter().last().map(|(_, id)| Command::force_weather(id, "yard", 60.0, 60.0).unwrap());
        state.into_iter().for_each(|force| sky.run(force));
        let yard = Content::Area { area: sky.area("yard"), priority: 0 };
        let mut map = AreaMap::new([(0, Volume::new(yard, Affine3A::IDENTITY, Vec3::splat(50.0), 10.0))]);
        let (mut watcher, mut presenter) = (Watcher::new(&sky.conditions()), sky.presenter(""));

        let before = ALLOCATIONS.get();
        assert!(before > 0);
        for frame in 0..7200 {
            sky.wait(1.0);
            watcher.poll(&sky.conditions(), |_| {});
            let areas = map.mix_at(Vec3::X * (frame % 200 - 100) as f32);
            presenter.update(sky.world(), &sky.conditions(), Some(areas), &View::default(), 1.0 / 60.0);
        }
        assert_eq!(ALLOCATIONS.get(), before, "{name}");
    }
}
