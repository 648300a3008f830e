//! What a metre of each preset with physics costs to prove, beside `runner`; what an unfair place costs; and memory.

use std::sync::Arc;

use chunkwright_core::analysis::{Sweep, Verdict};
use chunkwright_core::motion::{Form, Frontier, Hazard, Standard};
use chunkwright_core::registry::Registry;

use crate::contest::{preset, print_ratio, quickest};
use crate::size::memory;

const PRESETS: [&str; 4] = ["runner", "metro", "hopper", "flapper"];
const SEEDS: u64 = 100;
const DISTANCE: f64 = 5000.0;
/// How many places are closed for each runner, 100 m apart.
const PLACES: u32 = 20;

pub fn run() {
    let registries = PRESETS.map(preset);
    let [mut a, mut b, mut c, mut d] = registries.each_ref().map(|registry| move || sweep(registry, SEEDS, DISTANCE));
    let times = quickest(5, [&mut a, &mut b, &mut c, &mut d]);
    for (name, seconds) in PRESETS.into_iter().zip(times) {
        println!("{name}: {:.0} ns a metre", 1e9 * seconds / (SEEDS as f64 * DISTANCE));
        if name != PRESETS[0] {
            print_ratio(&format!("physics-{name}"), PRESETS[0], seconds, times[0]);
        }
    }
    for (name, registry) in PRESETS.into_iter().zip(&registries).skip(1) {
        let [fair, possible] =
            quickest(3, [&mut || refute(registry, Standard::Fair), &mut || refute(registry, Standard::Possible)]);
        let [fair, possible] = [fair, possible].map(|seconds| 1e3 * seconds / f64::from(PLACES));
        println!("{name}: a wall is found not fair in {fair:.1} ms, and impossible in {possible:.1} ms");
    }
    memory::count_from_now();
    for (name, registry) in PRESETS.into_iter().zip(&registries).skip(1) {
        let [near, far] = [20_000.0, 500_000.0].map(|distance| memory::peak_of(|| sweep(registry, 1, distance)) / 1024);
        println!("{name}: at most {near} KiB of heap to 20 km, and {far} KiB to 500 km");
    }
}

fn sweep(registry: &Arc<Registry>, seeds: u64, distance: f64) {
    let mut sweep = Sweep::default();
    (0..seeds).for_each(|seed| sweep.add_seed(registry, seed, distance));
    assert_eq!(sweep.count(Verdict::Fair), seeds);
}

/// Walls across all lanes, higher than the runner gets.
fn refute(registry: &Registry, standard: Standard) {
    for at in (1..=PLACES).map(|place| 100.0 * f64::from(place)) {
        let (motion, wall) = (registry.motion(), Form::Block { bottom: 0.0, top: 100.0 });
        let mut frontier = Frontier::new(motion, standard);
        frontier.add(motion, Hazard::new(u32::MAX, at, at + 1.0, wall));
        assert!(frontier.finish(motion).is_err_and(|closed| !closed.is_undecided));
    }
}
