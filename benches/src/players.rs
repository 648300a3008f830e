//! Simulating and tuning `runner` beside a sweep of the same seeds, and the heap while a long log is read.

use std::io::Read;

use chunkwright::analysis::difficulty::{DeathLog, Simulation, Target, tune};
use chunkwright_core::analysis::{ReproCode, Sweep};
use chunkwright_core::players::Survival;
use chunkwright_core::project::Skill;

use crate::contest::{preset, print_ratio, quickest};
use crate::size::memory;

const SEEDS: u64 = 1000;
const DISTANCE: f64 = 5000.0;

pub fn run() {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().unwrap();
    let registry = preset("runner");
    let casual = registry.project().skills().find(|(name, _)| *name == "casual").unwrap().1;
    let mut sweep = || {
        let mut sweep = Sweep::default();
        (0..SEEDS).for_each(|seed| sweep.add_seed(&registry, seed, DISTANCE));
        assert_eq!(sweep.seeds(), SEEDS);
    };
    let simulate = |skill: Skill, alive: std::ops::Range<f64>| {
        let (simulation, mut survival) = (
            Simulation { counts_coins: true, ..Simulation::new(registry.clone(), skill, DISTANCE, 10) },
            Survival::default(),
        );
        (0..SEEDS).for_each(|seed| _ = simulation.add_seed(&mut survival, seed, &|| false));
        assert!(alive.contains(&survival.share(DISTANCE)));
    };
    let mut tuning = || {
        let target = Target(vec![(300.0, 0.8), (700.0, 0.3)]);
        assert_eq!(tune(registry.clone(), target, casual, &|_| {}, &|| false).unwrap().shortfalls(), [""; 0]);
    };
    // Nearly all runs with the small error go the whole way, which is the most work.
    let [swept, short, long, tuned] = quickest(
        2,
        [
            &mut sweep,
            &mut || simulate(casual, 0.0..0.01),
            &mut || simulate(Skill::with_timing(0.03), 0.85..1.0),
            &mut tuning,
        ],
    );
    println!("a sweep of {SEEDS} seeds to {DISTANCE} m: {swept:.2} s");
    for (name, seconds) in [("simulate-casual", short), ("simulate-30-ms", long), ("tune", tuned)] {
        println!("{name}: {seconds:.2} s, or {:.1} sweeps", seconds / swept);
        print_ratio(name, "sweep", seconds, swept);
    }

    memory::count_from_now();
    for count in [10_000, 1_000_000] {
        let mut lines = (0..count).flat_map(|seed| {
            format!("died at {}\n", ReproCode::new(&registry, seed, (seed % 900) as f64, &[])).into_bytes()
        });
        let began = std::time::Instant::now();
        let peak = memory::peak_of(|| {
            assert_eq!(DeathLog::read(&registry, Bytes(&mut lines), &|| {}, &|| false).unwrap().survival.runs, count)
        });
        println!(
            "a log of {count} codes: {:.1} s, and at most {} KiB of heap",
            began.elapsed().as_secs_f64(),
            peak / 1024
        );
    }
}

/// A log that is made as it is read.
struct Bytes<I>(I);

impl<I: Iterator<Item = u8>> Read for Bytes<I> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        Ok(buffer.iter_mut().zip(&mut self.0).map(|(slot, byte)| *slot = byte).count())
    }
}
