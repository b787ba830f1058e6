//! Counts Rust's allocations, so that a script can show that a steady frame makes none.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;

use godot::prelude::*;

static ALLOCATIONS: AtomicI64 = AtomicI64::new(0);

static BYTES: AtomicI64 = AtomicI64::new(0);

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call is passed on to the system allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Relaxed);
        BYTES.fetch_add(layout.size() as i64, Relaxed);
        // SAFETY: the caller's promises are the ones that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        BYTES.fetch_sub(layout.size() as i64, Relaxed);
        // SAFETY: `pointer` came from `System`, by `alloc` above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[derive(GodotClass)]
#[class(no_init, base = Object)]
struct SkyProbe;

#[godot_api]
impl SkyProbe {
    #[func]
    fn bytes() -> i64 {
        BYTES.load(Relaxed)
    }

    #[func]
    fn allocations() -> i64 {
        ALLOCATIONS.load(Relaxed)
    }
}
