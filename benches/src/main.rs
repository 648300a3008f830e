//! Benchmarks beside peers: `cargo run --release --manifest-path benches/Cargo.toml -- NAME`.

mod contest;
mod physics;
mod players;
mod size;
mod sweep;
mod terrain;
mod tiles;
mod track;

use std::process::ExitCode;

const BENCHMARKS: &[(&str, fn())] = &[
    // Each takes about a minute at most.
    ("track", track::run),
    ("sweep", sweep::run),
    ("physics", physics::run),
    ("players", players::run),
    ("terrain", terrain::run),
    ("tiles", tiles::run),
    ("size", size::run),
];

fn main() -> ExitCode {
    let wanted = std::env::args().nth(1);
    let Some((_, run)) = BENCHMARKS.iter().find(|(name, _)| Some(*name) == wanted.as_deref()) else {
        let names: Vec<&str> = BENCHMARKS.iter().map(|(name, _)| *name).collect();
        eprintln!("Name one benchmark: {}.", names.join(", "));
        return ExitCode::from(2);
    };
    run();
    ExitCode::SUCCESS
}
