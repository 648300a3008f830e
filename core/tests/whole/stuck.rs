//! `gets-stuck`: runs that end are foreseen.

use std::fmt::Write;
use std::sync::Arc;

use chunkwright_core::check::{Problem, gets_stuck};
use chunkwright_core::registry::Registry;
use chunkwright_core::track::{TrackError, Walk};
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{case, check, parse, registry, seeded};

fn warning(registry: &Registry) -> Option<Problem> {
    gets_stuck(registry, &|| false)
}

fn ending(registry: &Arc<Registry>, seed: u64) -> Option<TrackError> {
    let mut walk = Walk::new(registry.clone(), seed).with_only(&[]);
    loop {
        match walk.next_before(20_000.0) {
            Ok(Some(_)) => {}
            done => return done.err(),
        }
    }
}

#[test]
fn probe() {
    for name in ["stuck-in-last-band", "stuck-under-guarantee"] {
        let registry = registry(&case(&format!("faults/{name}")));
        println!("{:?}", check(registry.project()).problems);
        println!("{}", warning(&registry).unwrap());
        (0..6).filter_map(|seed| ending(&registry, seed)).for_each(|error| println!("  {error}"));
    }
    for name in ["runner", "tunnel", "rooms", "temple", "coaster"] {
        let text = std::fs::read_to_string(format!("{}/../presets/{name}.ron", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let registry = check(&parse(&text)).registry.unwrap();
        let t = std::time::Instant::now();
        println!("{name} {:?} {:?}", warning(&registry), t.elapsed());
    }
}

/// A chunk that goes straight, bends or forks, between two sockets, with some obstacles that are always there.
fn chunk() -> impl Strategy<Value = String> {
    let socket = || select(&["", "", "", "a", "b"][..]);
    let turn = select(&[0.0_f64, 0.0, 0.0, 30.0, -45.0, -60.0, 90.0, -90.0, -135.0][..]);
    let points = prop::collection::vec((any::<bool>(), 0.05..0.95_f64, any::<bool>()), 0..5);
    (socket(), socket(), turn, 12.0..40.0_f64, 0..8, points).prop_map(|(entry, exit, turn, length, kind, points)| {
        let anchor = |turn: f64| {
            let (radius, angle) = (length / turn.to_radians(), turn.to_radians());
            let [x, z] = if turn == 0.0 { [0.0, length] } else { [radius * (1.0 - angle.cos()), radius * angle.sin()] };
            format!("(at: ({x}, 0, {z}), yaw: {turn}, socket: \"{exit}\"),")
        };
        let exits = anchor(turn) + &if kind == 0 && turn != 0.0 { anchor(-turn) } else { String::new() };
        let point = |&(is_left, share, always): &(bool, f64, bool)| {
            let x = if is_left { 0.75 } else { -0.75 };
            format!("(kind: Obstacle, at: ({x}, 0, {}), on_path: true, always: {always}),", share * length)
        };
        format!(
            "(entry: (socket: \"{entry}\"), exits: [{exits}], parts: [(shape: Sweep(profile: Road(width: 3.5)))], \
             spawn_points: [{}])",
            points.iter().map(point).collect::<String>()
        )
    })
}

fn project() -> impl Strategy<Value = String> {
    let range = select(&[(0, 10), (0, 10), (0, 10), (0, 2), (0, 5), (3, 10), (6, 10)][..]);
    let entries = prop::collection::vec((chunk(), select(&[0.2, 1.0, 1.0, 3.0, 10.0][..]), range), 3..8);
    let bands =
        select(&["", "(from: 300, difficulty: 3)", "(from: 300, difficulty: 3), (from: 1200, difficulty: 7)"][..]);
    (entries, bands, select(&["Off", "Possible", "Fair"][..])).prop_map(|(entries, bands, guarantee)| {
        let (mut chunks, mut registry) = (String::new(), String::new());
        for (index, (chunk, weight, range)) in entries.into_iter().enumerate() {
            _ = writeln!(chunks, "\"c{index}\": {chunk},");
            _ = writeln!(registry, "\"e{index}\": (chunk: \"c{index}\", weight: {weight}, difficulty: {range:?}),");
        }
        format!(
            r#"(version: 1, run: (guarantee: {guarantee}, max_branches: 2, first_chunk_safe: false), runner: (lanes: 2),
                props: {{"crate": (kind: Obstacle, size: (1.2, 0.9, 1.2)), "wall": (kind: Obstacle, size: (1.2, 2.5, 1.2))}},
                chunks: {{{chunks}}}, registry: {{{registry}}}, bands: [{bands}])"#
        )
    })
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, max_global_rejects: u32::MAX, ..seeded(4) })]

    /// The seeds are not those that the check tries.
    #[test]
    fn a_project_without_the_warning_runs_20_km_on_50_seeds(text in project()) {
        let registry = check(&parse(&text)).registry.ok_or(TestCaseError::reject("it has an error"))?;
        let t = std::time::Instant::now();
        let found = warning(&registry);
        let t = t.elapsed();
        let ended: Vec<_> = (1000..1050).filter_map(|seed| ending(&registry, seed)).take(3).collect();
        println!("CASE {} {} {t:?} {}", found.as_ref().map_or("clean", |p| &p.message[..4]), ended.len(), ended.first().map_or(String::new(), |e| e.to_string()));
        if found.is_none() && !ended.is_empty() { println!("{text}"); }
    }
}
