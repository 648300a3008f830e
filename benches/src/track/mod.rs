//! Chunks a second through the whole window, with props, pools and events; and the slowest steps.

mod baseline;

use std::hint::black_box;
use std::sync::Arc;
use std::time::Instant;

use chunkwright_core::project::Guarantee;
use chunkwright_core::registry::Registry;
use chunkwright_core::track::{Event, Track};

use self::baseline::Baseline;
use crate::contest::{preset, print_ratio, quickest};

const FRAME: f64 = 1.0 / 60.0;
/// The metres that a runner at 30 m/s covers in a frame.
const STEP: f64 = 0.5;

/// What a generator spawned.
#[derive(Clone, Copy, Default)]
struct Tally {
    chunks: u64,
    props: u64,
}

pub fn run() {
    let (runner, temple) = (preset("runner"), preset("temple"));
    let [ours, theirs] = throughput("runner", &runner, 5e6);
    let props_each = |tally: Tally| tally.props as f64 / tally.chunks as f64;
    assert!((ours.chunks as f64 / theirs.chunks as f64 - 1.0).abs() < 0.01, "the two place different chunks");
    assert!((props_each(ours) / props_each(theirs) - 1.0).abs() < 0.01, "the two fill chunks differently");
    guarantee(&runner);
    println!("In temple the baseline does less: it builds one branch, and lets the track cross itself.");
    throughput("temple", &temple, 5e5);
    steps("temple", &temple, 5e5);
    [("runner", &runner), ("temple", &temple)].into_iter().for_each(|(name, registry)| touchables(name, registry));
}

/// The same run with the guarantee at Fair, and with none.
fn guarantee(registry: &Registry) {
    let run_with = |guarantee| {
        let mut project = registry.export();
        project.run.guarantee = guarantee;
        let registry = Registry::from_project(project).unwrap();
        move || {
            let mut track = Track::new(registry.clone(), 1);
            let on_event = |event: Event<'_>| _ = black_box(event);
            track.start(on_event).and_then(|()| track.advance_to(5e5, on_event)).expect("the run goes on");
        }
    };
    let [fair, off] = quickest(7, [&mut run_with(Guarantee::Fair), &mut run_with(Guarantee::Off)]);
    println!("runner with the guarantee at Fair takes {:.1} times as long", fair / off);
    print_ratio("track-guarantee", "none", fair, off);
}

/// What it costs to list all in a window that a runner can pick up, and all that it can hit.
fn touchables(name: &str, registry: &Arc<Registry>) {
    let mut track = Track::new(registry.clone(), 1);
    track.start(|_| {}).and_then(|()| track.advance_to(3_000.0, |_| {})).unwrap();
    let (mut pickups, mut hazards) = (0, 0);
    let way = || (0..1_000).flat_map(|_| track.way());
    let [of_pickups, of_hazards] = quickest(
        9,
        [&mut || pickups = way().flat_map(|(chunk, exit)| chunk.pickups(exit)).map(black_box).count(), &mut || {
            hazards = way().flat_map(|(chunk, exit)| chunk.hazards(exit)).map(black_box).count()
        }],
    );
    println!("{name}: a window has {} pickups and {} hazards", pickups / 1_000, hazards / 1_000);
    print_ratio(&format!("{name}-pickups"), "hazards", of_pickups, of_hazards);
}

fn throughput(name: &str, registry: &Arc<Registry>, distance: f64) -> [Tally; 2] {
    let (mut ours, mut theirs) = (Tally::default(), Tally::default());
    let mut baseline = Baseline::new(registry.project());
    let mut generate = || {
        ours = Tally::default();
        let mut on_event = |event: Event<'_>| {
            if let Event::Spawned(chunk) = event {
                black_box(chunk.scene_from_chunk());
                (ours.chunks, ours.props) = (ours.chunks + 1, ours.props + black_box(chunk.spawns()).len() as u64);
            }
        };
        let mut track = Track::new(registry.clone(), 1);
        track.start(&mut on_event).and_then(|()| track.advance_to(distance, &mut on_event)).expect("the run goes on");
    };
    let seconds = quickest(7, [&mut generate, &mut || theirs = baseline.run(distance)]);
    let [our_each, their_each] = [seconds[0] / ours.chunks as f64, seconds[1] / theirs.chunks as f64];
    println!(
        "{name}: {:.3} million chunks a second, {:.1} props each; baseline {:.3} million",
        1e-6 / our_each,
        ours.props as f64 / ours.chunks as f64,
        1e-6 / their_each
    );
    print_ratio(&format!("track-{name}"), "baseline", our_each, their_each);
    [ours, theirs]
}

/// Times each frame's step. The run is the same each time, so the quickest of three leaves out interrupts.
fn steps(name: &str, registry: &Arc<Registry>, distance: f64) {
    let mut seconds = vec![f64::INFINITY; (distance / STEP) as usize];
    let mut spawning = vec![false; seconds.len()];
    for _ in 0..3 {
        let mut track = Track::new(registry.clone(), 2);
        track.start(|_| {}).expect("the run starts");
        for (step, (best, spawns)) in seconds.iter_mut().zip(&mut spawning).enumerate() {
            let began = Instant::now();
            let on_event = |event: Event<'_>| *spawns |= matches!(event, Event::Spawned(_));
            track.advance_to(step as f64 * STEP, on_event).expect("the run goes on");
            *best = best.min(began.elapsed().as_secs_f64());
        }
    }
    let of_spawning: Vec<f64> =
        seconds.iter().zip(&spawning).filter(|(_, spawns)| **spawns).map(|(seconds, _)| *seconds).collect();
    for (which, mut seconds) in [("steps that spawn", of_spawning), ("steps in all", seconds)] {
        seconds.sort_by(f64::total_cmp);
        let [nearly_all, worst] = [seconds[seconds.len() * 999 / 1000], seconds[seconds.len() - 1]];
        println!(
            "{name}, {} {which}: 99.9% take under {:.1} µs ({:.2}% of a 60 Hz frame); the worst {:.1} µs ({:.2}%)",
            seconds.len(),
            nearly_all * 1e6,
            nearly_all / FRAME * 100.0,
            worst * 1e6,
            worst / FRAME * 100.0
        );
    }
}
