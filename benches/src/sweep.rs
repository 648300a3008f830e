//! `sweep runner --seeds 0..1000 --distance 5000`, beside the plain search that the tests hold the prover to.

#[path = "../../core/tests/whole/plain_search.rs"]
mod plain_search;

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use chunkwright_core::analysis::{Sweep, Verdict};
use chunkwright_core::motion::Standard;
use chunkwright_core::registry::Registry;
use chunkwright_core::track::Walk;

use crate::contest::{preset, print_ratio, quickest};

const SEEDS: u64 = 1000;
const DISTANCE: f64 = 5000.0;
/// The plain search would take many minutes over all the seeds.
const PLAIN_SEEDS: u64 = 3;

pub fn run() {
    let registry = &preset("runner");
    let (mut ours, mut theirs) = (Sweep::default(), 0);
    let [fast, plain] = quickest(
        2,
        [&mut || ours = sweep(registry, 0..PLAIN_SEEDS, DISTANCE, 1), &mut || {
            theirs = (0..PLAIN_SEEDS).filter(|&seed| is_plainly_fair(registry, seed)).count() as u64
        }],
    );
    assert_eq!(ours.count(Verdict::Fair), theirs);
    let each = |seconds: f64| 1e3 * seconds / PLAIN_SEEDS as f64;
    println!("one seed to {DISTANCE} m: {:.2} ms; the plain search: {:.0} ms", each(fast), each(plain));
    print_ratio("sweep", "baseline", fast, plain);

    let (mut alone, mut shared) = (Sweep::default(), Sweep::default());
    let [one, two, farther] = quickest(
        6,
        [
            &mut || alone = sweep(registry, 0..SEEDS, DISTANCE, 1),
            &mut || shared = sweep(registry, 0..SEEDS, DISTANCE, 2),
            &mut || assert_eq!(sweep(registry, 0..SEEDS / 20, 20.0 * DISTANCE, 1).seeds(), SEEDS / 20),
        ],
    );
    assert_eq!((&alone, alone.count(Verdict::Fair)), (&shared, SEEDS));
    println!("{SEEDS} seeds to {DISTANCE} m: {one:.2} s on one thread, {two:.2} s on two");
    println!("a twentieth of the seeds, twenty times as far: {farther:.2} s on one thread");
    print_ratio("sweep-two-threads", "baseline", two, one);
}

fn sweep(registry: &Arc<Registry>, seeds: Range<u64>, distance: f64, threads: usize) -> Sweep {
    let next = AtomicU64::new(seeds.start);
    let work = || {
        let mut sweep = Sweep::default();
        let taken =
            std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|&seed| seed < seeds.end);
        taken.for_each(|seed| sweep.add_seed(registry, seed, distance));
        sweep
    };
    std::thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
        workers.into_iter().map(|worker| worker.join().unwrap()).fold(Sweep::default(), Sweep::merge)
    })
}

fn is_plainly_fair(registry: &Arc<Registry>, seed: u64) -> bool {
    let (mut walk, mut hazards) = (Walk::new(registry.clone(), seed), Vec::new());
    while let Some(chunk) = walk.next_before(DISTANCE).unwrap() {
        hazards.extend(chunk.hazards(chunk.exit().unwrap_or(0)).map(|(_, hazard)| hazard));
    }
    plain_search::last_death(registry.motion(), Standard::Fair, &hazards).is_none()
}
