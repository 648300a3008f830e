//! Counts the bytes on the heap. Until it is asked to, it costs the other benchmarks one load.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize};

#[global_allocator]
static ALLOCATOR: Counting = Counting;
static IS_COUNTING: AtomicBool = AtomicBool::new(false);
static GROWN: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);

pub fn count_from_now() {
    IS_COUNTING.store(true, Relaxed);
}

/// The bytes that have been taken since, less those given back.
pub fn grown() -> isize {
    GROWN.load(Relaxed)
}

/// The most bytes that the work has at once.
pub fn peak_of(work: impl FnOnce()) -> isize {
    let before = grown();
    PEAK.store(before, Relaxed);
    work();
    PEAK.load(Relaxed) - before
}

struct Counting;

fn count(bytes: isize) {
    if IS_COUNTING.load(Relaxed) {
        PEAK.fetch_max(GROWN.fetch_add(bytes, Relaxed) + bytes, Relaxed);
    }
}

// SAFETY: each call goes to the system's allocator as it came.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { System.dealloc(block, layout) }
    }
}
