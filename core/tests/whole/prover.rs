//! The prover against the plain search, and the play simulation against plain geometry.

use chunkwright_core::glam::{DQuat, DVec3};
use chunkwright_core::math::Pose;
use chunkwright_core::motion::{
    Action, Corridor, Form, Frontier, Hazard, Input, Motion, Move, Player, Route, Standard,
};
use chunkwright_core::path::CentreLine;
use chunkwright_core::project::{Gap, Runner};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::plain_search::{demands, last_death};

const WALL: Form = Form::Block { bottom: 0.0, top: 3.0 };

/// The same values on every run.
pub fn samples<T>(strategy: impl Strategy<Value = T>, count: usize) -> impl Iterator<Item = T> {
    let mut runner = TestRunner::deterministic();
    let count = std::env::var("PROPTEST_CASES").map_or(count, |cases| cases.parse().unwrap());
    (0..count).map(move |_| strategy.new_tree(&mut runner).unwrap().current())
}

/// Multiples of a tenth, so that ends often meet exactly.
pub fn tenths(range: std::ops::Range<i32>) -> impl Strategy<Value = f64> {
    range.prop_map(|tenths| f64::from(tenths) / 10.0)
}

fn motions() -> impl Strategy<Value = Motion> {
    let speeds = (tenths(150..400), tenths(0..300), prop_oneof![Just(0.0), tenths(1..400)]);
    let lengths = || (tenths(0..120), tenths(0..120));
    let waits = (prop_oneof![Just(0.0), Just(0.25), 0.0..0.3], prop_oneof![1 => Just(0.0), 3 => 0.0..0.15]);
    (prop_oneof![Just(3), 1..5_u32], tenths(80..600), speeds, lengths(), lengths(), waits).prop_map(
        |(lanes, side, speeds, jump, slide, waits)| {
            let mut runner = Runner::default();
            (runner.lanes, runner.side_speed, runner.jump_length, runner.slide_length) = (lanes, side, jump, slide);
            (runner.start_speed, runner.max_speed, runner.acceleration) = (speeds.0, speeds.0 + speeds.1, speeds.2);
            (runner.reaction, runner.margin) = waits;
            Motion::new(&runner).unwrap()
        },
    )
}

fn hazards() -> impl Strategy<Value = Hazard> {
    let form = prop_oneof![
        Just(Form::Gap),
        tenths(1..13).prop_map(|top| Form::Block { bottom: 0.0, top }),
        (tenths(6..30), tenths(1..20)).prop_map(|(bottom, tall)| Form::Block { bottom, top: bottom + tall }),
    ];
    let across = (prop_oneof![1..16_u32, Just(15)], form);
    let door = (0..4_u32).prop_map(|lane| (!(1 << lane), WALL));
    (prop_oneof![3 => across, 1 => door], tenths(30..450), tenths(1..25))
        .prop_map(|((lanes, form), from, length)| Hazard::new(lanes, from, from + length, form))
}

fn tracks() -> impl Strategy<Value = (Motion, Vec<Hazard>)> {
    (motions(), prop::collection::vec(hazards(), 1..7))
}

pub fn fed(motion: &Motion, standard: Standard, hazards: &[Hazard]) -> Frontier {
    let mut frontier = Frontier::new(motion, standard);
    hazards.iter().for_each(|&hazard| frontier.add(motion, hazard));
    frontier
}

pub fn assert_replays(motion: &Motion, standard: Standard, hazards: &[Hazard], route: &Route) {
    let (hazards, pause) = demands(motion, standard, hazards);
    assert!(route.inputs.windows(2).all(|pair| pair[1].0 - pair[0].0 >= pause), "{route:?}");
    let mut player = route.start;
    for replayed in route.replay(motion) {
        for &(_, action) in route.inputs.iter().filter(|(tick, _)| *tick == replayed.tick()) {
            assert!(matches!(action, Action::Press(input) if player.press(motion, input)), "{route:?}");
        }
        assert_eq!(player, replayed);
        assert!(!hazards.iter().any(|hazard| player.hits(motion, hazard)), "{route:?} {hazards:?}");
        player.step(motion);
    }
}

#[test]
fn the_prover_closes_in_the_very_tick_in_which_the_plain_search_dies() {
    let mut verdicts = [0; 3];
    for (motion, hazards) in samples(tracks(), 200) {
        let mut failed = 0;
        for standard in [Standard::Fair, Standard::Possible] {
            let mut frontier = fed(&motion, standard, &hazards);
            let survives = frontier.survives(&motion, &mut frontier.clone());
            let death = frontier.finish(&motion).err().map(|_| motion.tick_at(frontier.distance(&motion)));
            assert_eq!(death, last_death(&motion, standard, &hazards), "{standard:?} {motion:?} {hazards:?}");
            assert_eq!(survives, death.is_none());
            failed += usize::from(death.is_some());
        }
        verdicts[failed] += 1;
    }
    assert!(verdicts.iter().all(|&count| count >= 15), "fair, tight and impossible: {verdicts:?}");
}

#[test]
fn a_route_replays_without_a_hit_as_far_as_the_frontier_lives() {
    for (motion, hazards) in samples(tracks(), 500) {
        for standard in [Standard::Fair, Standard::Possible] {
            let mut frontier = fed(&motion, standard, &hazards);
            let route = frontier.route(&motion, 120.0);
            let mut later = frontier.clone();
            let end = frontier
                .finish(&motion)
                .map_or(motion.tick_at(frontier.distance(&motion)), |()| motion.tick_at(120.0) + 1);
            assert_eq!(route.as_ref().map_or(0, |route| route.end), end);
            assert!(route.as_ref().is_none_or(|route| route.start == Player::new(&motion)));
            later.advance_to(&motion, 20.0).ok();
            for route in route.iter().chain(&later.route(&motion, 120.0)) {
                assert_eq!(route.end, end);
                assert_replays(&motion, standard, &hazards, route);
            }
        }
    }
}

#[test]
fn feeding_a_hazard_at_a_time_and_saving_in_between_changes_nothing() {
    for (motion, mut hazards) in samples(tracks(), 300) {
        hazards.sort_by(|a, b| a.from.total_cmp(&b.from));
        let mut frontier = Frontier::new(&motion, Standard::Fair);
        for hazard in &hazards {
            frontier.advance_to(&motion, hazard.from).ok();
            frontier.add(&motion, *hazard);
            frontier = serde_json::from_str(&serde_json::to_string(&frontier).unwrap()).unwrap();
            assert!(frontier.fits(&motion));
        }
        assert_eq!(frontier.finish(&motion), fed(&motion, Standard::Fair, &hazards).finish(&motion));
    }
}

#[test]
fn slow_runners_with_long_moves_are_judged_like_the_plain_search() {
    for (speed, depth) in [(4.0, 5.9), (4.0, 6.1), (1.2, 5.9), (1.2, 6.1)] {
        let mut runner = Runner::default();
        (runner.lanes, runner.start_speed, runner.acceleration) = (1, speed, 0.0);
        let motion = Motion::new(&runner).unwrap();
        let pit = [Hazard::new(1, 1.0, 1.0 + depth, Form::Gap)];
        assert_eq!(fed(&motion, Standard::Possible, &pit).finish(&motion).is_ok(), depth < 6.0);
        assert_eq!(last_death(&motion, Standard::Possible, &pit).is_none(), depth < 6.0);
    }
}

#[test]
fn a_runner_crosses_32_lanes_and_a_million_empty_kilometres_take_no_time() {
    let mut runner = Runner::default();
    runner.lanes = 32;
    let motion = Motion::new(&runner).unwrap();
    let door = |lane: u32, from: f64| Hazard::new(!(1 << lane), from, from + 1.0, WALL);
    let far = 1e9 - 300.0;
    assert!(fed(&motion, Standard::Fair, &[door(0, far), door(31, far + 250.0)]).finish(&motion).is_ok());
    assert!(fed(&motion, Standard::Fair, &[door(0, far), door(31, far + 200.0)]).finish(&motion).is_err());
}

#[test]
fn a_pit_cannot_be_crossed_by_bouncing_in_it_or_on_the_line_between_its_halves() {
    let mut runner = Runner::default();
    runner.start_speed = runner.max_speed;
    let motion = Motion::new(&runner).unwrap();
    let line = CentreLine::new(Pose::IDENTITY, Pose::new(DVec3::Z * 40.0, DQuat::IDENTITY));
    let crosses = |gaps: &[Gap]| {
        let hazards: Vec<_> = Corridor::new(&runner, &line).gaps(gaps).map(|(_, hazard)| hazard).collect();
        fed(&motion, Standard::Possible, &hazards).finish(&motion).is_ok()
    };
    assert!(crosses(&[Gap::new(10.0, 16.0)]));
    assert!(!crosses(&[Gap::new(10.0, 19.0)]));
    assert!(!crosses(&[Gap::new(10.0, 15.0), Gap::new(15.0, 20.0)]));
}

#[test]
fn a_route_of_twenty_minutes_replays() {
    let motion = Motion::new(&Runner::default()).unwrap();
    let forms = [WALL, Form::Gap, Form::Block { bottom: 1.0, top: 3.0 }];
    let hazard = |row: u32| {
        let (from, form) = (f64::from(row) * 21.0, forms[row as usize % 3]);
        Hazard::new(if form == WALL { 7 ^ 1 << (row / 3 % 3) } else { 7 }, from, from + 2.0, form)
    };
    let hazards: Vec<_> = (1..1700).map(hazard).collect();
    let route = fed(&motion, Standard::Fair, &hazards).route(&motion, 36_000.0).unwrap();
    assert_eq!(route.end, motion.tick_at(36_000.0) + 1);
    for player in route.replay(&motion) {
        let row = (player.distance(&motion) / 21.0).round() as usize;
        assert!(!hazards.get(row.max(1) - 1).is_some_and(|hazard| player.hits(&motion, hazard)));
    }
}

#[test]
fn any_runner_within_the_limits_gets_a_verdict_and_a_route() {
    let odd = |usual: f64| prop_oneof![4 => Just(usual), 1 => prop::sample::select(&[0.0, 1e-300, 0.001, 0.11, 4.9, 900.0, 1e6][..])];
    let numbers = [14.0, 10.0, 30.0, 0.2, 0.8, 1.2, 6.0, 12.0, 7.0, 14.0, 0.25, 0.03].map(odd);
    let mut judged = 0;
    for (lanes, numbers, hazards) in
        samples((prop::sample::select(&[1, 2, 32][..]), numbers, [hazards(), hazards()]), 120)
    {
        let mut runner = Runner::default();
        let Runner { side_speed, start_speed, max_speed, acceleration, slide_height, jump_height, .. } = &mut runner;
        [*side_speed, *start_speed, *max_speed, *acceleration, *slide_height, *jump_height] = numbers.as_chunks().0[0];
        let Runner { jump_length: jump, slide_length: slide, reaction, margin, .. } = &mut runner;
        [jump.0, jump.1, slide.0, slide.1, *reaction, *margin] = numbers.as_chunks().0[1];
        runner.lanes = lanes;
        let Ok(motion) = Motion::new(&runner) else { continue };
        let mut frontier = fed(&motion, Standard::Fair, &hazards);
        let route = frontier.route(&motion, 50.0);
        assert!(route.is_some() || frontier.finish(&motion).is_err(), "{runner:?}");
        route.iter().for_each(|route| assert_replays(&motion, Standard::Fair, &hazards, route));
        judged += 1;
    }
    assert!(judged > 30);
}

#[test]
fn touching_is_no_hit() {
    let motion = Motion::new(&Runner::default()).unwrap();
    let passes = |bottom, top| {
        let slab = Hazard::new(7, 0.0, 100.0, Form::Block { bottom, top });
        !Player::new(&motion).hits(&motion, &slab)
    };
    assert_eq!(
        [passes(1.7, 2.0), passes(1.69, 2.0), passes(-1.0, 0.0), passes(-1.0, 0.01)],
        [true, false, true, false]
    );
}

#[test]
fn the_play_simulation_hits_what_a_finely_sampled_runner_overlaps() {
    let presses = prop::collection::vec(prop::option::weighted(0.1, prop::sample::select(&Input::ALL[..])), 120);
    let mut hits = 0;
    for ((motion, hazards), presses) in samples((tracks(), presses), 100) {
        let (runner, mut player, mut slide_end) = (motion.runner(), Player::new(&motion), 0.0);
        for press in presses {
            if press.is_some_and(|input| player.press(&motion, input) && input == Input::Slide) {
                let here = player.distance(&motion);
                slide_end = here + motion.move_length(Move::Slide, motion.speed_at(here));
            }
            let overlaps = |hazard: &Hazard, slack: f64| {
                (0..=400).map(|share| player.position(&motion, f64::from(share) / 400.0)).any(|feet| {
                    let height = if feet.z < slide_end - slack { runner.slide_height } else { runner.height };
                    let mut lanes = (0..runner.lanes).filter(|&lane| hazard.covers(lane));
                    let beside = |lane| (runner.lane_offset(lane) - feet.x).abs() < runner.lane_width - 1e-9;
                    (hazard.from - slack..hazard.to + slack).contains(&feet.z)
                        && (hazard.covers(player.lane()) || lanes.any(beside))
                        && match hazard.form {
                            Form::Block { bottom, top } => feet.y < top + slack && feet.y + height > bottom - slack,
                            _ => feet.y == 0.0,
                        }
                })
            };
            let here = player.distance(&motion);
            for hazard in hazards.iter().filter(|hazard| hazard.from < here + 2.0 && hazard.to > here - 1.0) {
                let hit = player.hits(&motion, hazard);
                let is_clear_of_the_ends = hazard.from < motion.tick_distance(player.tick() + 1) - 0.01;
                assert!(!hit || overlaps(hazard, 0.05), "{motion:?} {player:?} {hazard:?}");
                if hazard.form != Form::Gap && is_clear_of_the_ends {
                    assert!(hit || !overlaps(hazard, -0.01), "{motion:?} {player:?} {hazard:?}");
                }
                hits += usize::from(hit);
            }
            player.step(&motion);
        }
    }
    assert!(hits > 500);
}
