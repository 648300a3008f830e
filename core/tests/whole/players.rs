//! Simulated players keep to the one model of motion, and to the chance that the manual gives.

use std::sync::Arc;

use chunkwright_core::glam::dvec3;
use chunkwright_core::motion::Player;
use chunkwright_core::players::{Attempt, Place, SeedTrack, Survival};
use chunkwright_core::project::{Physics, Project, Skill};
use chunkwright_core::registry::Registry;
use chunkwright_core::track::Walk;
use proptest::prelude::*;

use crate::support::{case, preset, registry, seeded};

fn survival(registry: &Arc<Registry>, skill: Skill, seeds: std::ops::Range<u64>, metres: f64, runs: u64) -> Survival {
    let mut survival = Survival::measuring_at([metres]);
    for track in seeds.map(|seed| SeedTrack::new(Walk::new(registry.clone(), seed), metres)) {
        survival.add(&track, &Vec::from_iter(track.attempts(skill, 0..runs)));
    }
    survival
}

fn named(name: &str) -> Skill {
    Project::default().skills().find(|(own, _)| *own == name).unwrap().1
}

/// By the midpoint rule.
fn erf(x: f64) -> f64 {
    (0..1000).map(|step| (-((f64::from(step) + 0.5) * x / 1000.0).powi(2)).exp()).sum::<f64>() * x
        / 500.0
        / std::f64::consts::PI.sqrt()
}

/// The hurdle's jump is above it for 6 m, at 20 m/s.
fn hurdles(window: f64, has_physics: bool) -> Project {
    let mut project = case("lone-hurdles");
    let physics = Physics::default();
    project.prop_mut(&"hurdle".into()).unwrap().size.z =
        6.0 - 20.0 * window - if has_physics { physics.depth } else { 0.0 };
    project.runner.physics = has_physics.then_some(physics);
    project
}

#[test]
fn a_lone_hurdle_is_passed_with_the_chance_that_its_window_gives_wherever_the_ticks_fall() {
    for (window, timing, has_physics) in
        [(0.15, 0.04, false), (0.11, 0.04, false), (0.043, 0.02, false), (0.24, 0.1, false), (0.125, 0.05, true)]
    {
        let registry = registry(&hurdles(window, has_physics));
        let survival = survival(&registry, Skill::with_timing(timing), 0..2, 1100.0, 2000);
        let (count, expected) = (
            survival.places[&Place::Entry(registry.find_entry("hurdle").unwrap())],
            erf(window / (8.0_f64.sqrt() * timing)),
        );
        let error = (expected * (1.0 - expected) / count.meetings as f64).sqrt();
        assert!(
            (1.0 - count.danger() - expected).abs() < 3.5 * error,
            "{window} s at {timing} s: {count:?}, not {expected}"
        );
        assert!((survival.share(1100.0) - expected.powi(10)).abs() < 0.025);
    }
}

#[test]
fn a_player_steps_aside_where_that_has_the_wider_window() {
    for has_physics in [false, true] {
        let mut project = hurdles(0.1, has_physics);
        project.runner.lanes = 3;
        project.prop_mut(&"hurdle".into()).unwrap().size.x = 1.0;
        assert_eq!(survival(&registry(&project), Skill::with_timing(0.08), 0..1, 1100.0, 200).share(1100.0), 1.0);
    }
}

#[test]
fn fog_and_a_slow_reaction_hide_an_obstacle_until_it_is_too_late() {
    let alive = |view: f64, reaction: f64| {
        let (mut project, mut skill) = (case("lone-hurdles"), Skill::default());
        (project.look.view_distance, skill.reaction) = (view, reaction);
        survival(&registry(&project), skill, 0..1, 500.0, 1).share(500.0)
    };
    assert_eq!([alive(2.0, 0.0), alive(5.0, 0.0), alive(5.0, 0.2), alive(9.0, 0.2)], [0.0, 1.0, 0.0, 1.0]);
}

#[test]
fn only_a_long_view_keeps_a_player_out_of_a_dead_end() {
    let alive = |view: f64| {
        let project = crate::support::parse(&format!(
            r#"(version: 1, look: (view_distance: {view}), runner: (lanes: 3, start_speed: 20, max_speed: 20),
            props: {{"fence": (kind: Obstacle, size: (1, 9, 150)), "wall": (kind: Obstacle, size: (1, 9, 1))}},
            chunks: {{"road": (exits: [(at: (0, 0, 400))], spawn_points: [
                (kind: Obstacle, at: (0, 0, 200), props: ["fence"], always: true),
                (kind: Obstacle, at: (1.5, 0, 270), props: ["wall"], always: true),
                (kind: Obstacle, at: (-1.5, 0, 110), props: ["wall"], always: true)])}},
            registry: {{"road": (chunk: "road")}})"#
        ));
        survival(&registry(&project), Skill::default(), 0..1, 800.0, 1).share(800.0)
    };
    assert_eq!([alive(60.0), alive(400.0)], [0.0, 1.0]);
}

#[test]
fn a_player_without_weaknesses_survives_all_that_can_be_passed_and_nothing_else() {
    for name in ["runner", "temple", "metro", "hopper", "flapper"] {
        assert_eq!(survival(&preset(name), Skill::default(), 0..2, 1500.0, 1).median(), None, "{name}");
        assert_eq!(survival(&preset(name), Skill::default(), 2..3, 1500.0, 1).share(1500.0), 1.0, "{name}");
    }
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/cases/physics")).unwrap() {
        let name = file.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned();
        let mut project = case(&format!("physics/{name}"));
        project.look.view_distance = 500.0;
        let expected = if name.ends_with("impossible") { 0.0 } else { 1.0 };
        assert_eq!(survival(&registry(&project), Skill::default(), 0..1, 420.0, 1).share(420.0), expected, "{name}");
    }
}

#[test]
fn lapses_alone_kill_and_better_players_get_farther() {
    let mut absent = Skill::default();
    absent.lapses = 0.1;
    let lapsing = survival(&registry(&case("lone-hurdles")), absent, 0..1, 1100.0, 2000).share(1100.0);
    assert!((lapsing - 0.9_f64.powi(10)).abs() < 0.035, "{lapsing}");
    let medians = ["novice", "casual", "expert"]
        .map(|name| survival(&preset("runner"), named(name), 0..20, 4000.0, 5).median().unwrap());
    assert!(medians.is_sorted_by(|worse, better| worse < better), "{medians:?}");
}

#[test]
fn ranges_of_seeds_add_up_and_a_run_is_the_same_alone() {
    let (registry, skill) = (preset("metro"), named("novice"));
    let [first, second, whole] = [0..2, 2..5, 0..5].map(|seeds| survival(&registry, skill, seeds, 900.0, 4));
    assert_eq!(second.merge(first), whole);
    let track = SeedTrack::new(Walk::new(registry, 3), 900.0);
    assert!(track.attempts(skill, 0..6).skip(4).eq(track.attempts(skill, 4..6)));
}

#[test]
fn a_track_that_ends_is_survived_by_nobody() {
    let survival = survival(&registry(&case("faults/stuck-under-guarantee")), Skill::default(), 0..1, 20_000.0, 1);
    assert_eq!((survival.share(20_000.0), survival.error.map(|(seed, _)| seed)), (0.0, Some(0)));
}

/// Where the play simulation stops those inputs, and how many coins they take on the way.
fn played(registry: &Arc<Registry>, seed: u64, metres: f64, attempt: &Attempt) -> (Option<f64>, u64) {
    let (motion, mut walk, mut hazards, mut coins) =
        (registry.motion(), Walk::new(registry.clone(), seed), Vec::new(), Vec::new());
    while let Some(chunk) = walk.next_before(metres + 100.0).unwrap() {
        hazards.extend(chunk.hazards(chunk.exit().unwrap()));
        coins.extend(chunk.pickups(chunk.exit().unwrap()).map(|(position, coin)| ((chunk.index(), position), coin)));
    }
    let (mut player, mut presses, mut taken) =
        (Player::new(motion), attempt.presses.iter().peekable(), std::collections::HashSet::new());
    while player.distance(motion) < metres {
        while let Some(press) = presses.next_if(|press| press.tick == player.tick()) {
            press.stroke.give(motion, &mut player);
        }
        let near = coins.iter().filter(|(_, coin)| (coin.from - player.distance(motion)).abs() < 20.0);
        taken.extend(near.filter(|(_, coin)| player.hits(motion, coin)).map(|(id, _)| *id));
        if player.advance(motion, hazards.iter().copied()).is_err() {
            return (Some(player.distance(motion)), taken.len() as u64);
        }
    }
    (None, taken.len() as u64)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn an_attempt_replays_in_the_play_simulation(which in 0..8_usize, seed: u64, timing in 0.0..0.12, size in 0.7..1.1) {
        let mut project = match ["runner", "temple", "metro", "hopper", "flapper", "movers", "traffic", "flight"][which] {
            name if which < 5 => Project::clone(preset(name).project()),
            name => case(name),
        };
        project.props.values_mut().for_each(|prop| Arc::make_mut(prop).size *= dvec3(1.0, 1.0, size));
        let (registry, mut skill) = (registry(&project), named("casual"));
        skill.timing = timing;
        let track = SeedTrack::new(Walk::new(registry.clone(), seed), 400.0);
        for attempt in track.attempts(skill, 0..2).filter(|_| track.error.is_none()) {
            let (death, coins) = played(&registry, seed, 400.0, &attempt);
            prop_assert_eq!(death, attempt.death.as_ref().map(|death| death.metres));
            // They may differ by a coin that is touched in the very last tick.
            prop_assert!(coins.abs_diff(track.coins(&[attempt])) <= 1);
        }
    }
}
