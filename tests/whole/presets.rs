//! What the built-in presets promise.

use std::path::Path;
use std::sync::Arc;

use chunkwright::storage::{open_preset, preset_names};
use chunkwright_core::check::Checker;
use chunkwright_core::file;
use chunkwright_core::motion::{Form, Frontier, Hazard, Standard};
use chunkwright_core::project::Guarantee;
use chunkwright_core::registry::Registry;
use chunkwright_core::track::{Track, Walk};

const GAMES: [&str; 5] = ["runner", "tunnel", "rooms", "temple", "coaster"];
const GAMES_WITH_PHYSICS: [&str; 3] = ["metro", "hopper", "flapper"];
/// Past the distance at which the runner reaches its top speed.
const DISTANCE: f64 = 3000.0;

fn registry(preset: &str) -> Arc<Registry> {
    let opened = open_preset(preset).unwrap();
    let report = Checker::default().check(&Arc::new(opened.project), &opened.assets);
    let problems: Vec<String> = report.problems.iter().map(ToString::to_string).collect();
    assert!(problems.is_empty(), "{preset}:\n{}", problems.join("\n"));
    report.registry.unwrap()
}

/// The hazards of a run, and the names of the entries that it used.
fn walk(registry: &Arc<Registry>, seed: u64) -> (Vec<Hazard>, Vec<String>) {
    let (mut walk, mut hazards, mut entries) = (Walk::new(registry.clone(), seed), Vec::new(), Vec::new());
    while let Some(chunk) = walk.next_before(DISTANCE).unwrap() {
        hazards.extend(chunk.hazards(chunk.exit().unwrap()).map(|(_, hazard)| hazard));
        entries.push(registry.entry_id(chunk.entry().unwrap()).to_string());
    }
    (hazards, entries)
}

#[test]
fn every_preset_is_saved_as_the_editor_would_and_has_no_problem() {
    for preset in preset_names() {
        let saved = std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("presets/{preset}.ron"))).unwrap();
        assert!(file::decode(&saved) == file::to_ron(&file::read(&saved).unwrap()), "format presets/{preset}.ron");
        registry(preset);
    }
}

#[test]
fn the_games_are_fair_without_a_guarantee_and_use_every_entry() {
    for preset in GAMES.into_iter().chain(GAMES_WITH_PHYSICS) {
        let registry = registry(preset);
        assert_eq!(registry.project().run.guarantee, Guarantee::Off);
        let mut unused: Vec<&str> = registry.project().registry.keys().map(|id| id.as_str()).collect();
        for seed in 0..3 {
            let (hazards, entries) = walk(&registry, seed);
            let mut frontier = Frontier::new(registry.motion(), Standard::Fair);
            for hazard in hazards {
                frontier.add(registry.motion(), hazard);
                _ = frontier.advance_to(registry.motion(), hazard.from - 50.0);
            }
            assert_eq!(frontier.finish(registry.motion()), Ok(()), "{preset}, seed {seed}");
            unused.retain(|id| !entries.iter().any(|used| used == id));
        }
        assert!(unused.is_empty(), "{preset} never placed {unused:?}");
    }
}

#[test]
fn every_lane_of_the_games_asks_for_jumps_slides_and_lane_changes() {
    for preset in GAMES {
        let registry = registry(preset);
        let (runner, (hazards, _)) = (&registry.project().runner, walk(&registry, 0));
        for lane in 0..runner.lanes {
            let has = |wanted: &dyn Fn(bool, bool) -> bool| {
                hazards.iter().filter(|hazard| hazard.covers(lane)).any(|hazard| match hazard.form {
                    Form::Block { bottom, top } => wanted(top < runner.jump_height, bottom > runner.slide_height),
                    _ => false,
                })
            };
            assert!(has(&|low, _| low) && has(&|_, high| high) && has(&|low, high| !low && !high), "{preset}");
        }
    }
}

#[test]
fn the_runner_goes_straight_and_about_ten_pieces_of_the_tunnel_are_alive() {
    let [runner, tunnel] = ["runner", "tunnel"].map(|preset| {
        let mut track = Track::new(registry(preset), 0);
        track.start(|_| {}).and_then(|()| track.advance_to(DISTANCE, |_| {})).unwrap();
        track
    });
    assert!(runner.pose_at(DISTANCE).position.abs_diff_eq(glam::DVec3::Z * DISTANCE, 1e-6));
    assert!((9..=11).contains(&tunnel.chunks().len()));
}
