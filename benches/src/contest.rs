//! Times rivals in turn, so that a noisy machine treats them alike.

use std::sync::Arc;
use std::time::Instant;

use chunkwright_core::check::Checker;
use chunkwright_core::registry::Registry;

/// Runs each contestant once a round, and returns the seconds of each one's quickest round.
pub fn quickest<const N: usize>(rounds: u32, mut contestants: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..rounds {
        for (contestant, best) in contestants.iter_mut().zip(&mut best) {
            let began = Instant::now();
            contestant();
            *best = best.min(began.elapsed().as_secs_f64());
        }
    }
    best
}

/// Prints a comparison of seconds for the same work. Above 1, ours is faster.
pub fn print_ratio(name: &str, peer: &str, ours: f64, theirs: f64) {
    println!("ratio {name} vs {peer}: {:.2}", theirs / ours);
}

pub fn preset(name: &str) -> Arc<Registry> {
    let opened = chunkwright::storage::open_preset(name).unwrap();
    let report = Checker::default().check(&Arc::new(opened.project), &opened.assets);
    Registry::from_project(report.registry.unwrap().export()).unwrap()
}
