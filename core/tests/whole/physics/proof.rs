//! The prover against a plain search that tries every input at every tick.

use std::collections::HashSet;

use chunkwright_core::motion::{Action, Form, Frontier, Hazard, Input, Motion, Player, Standard};
use chunkwright_core::project::{Air, Physics, Runner, Steering, Top};
use proptest::prelude::*;

use super::{assert_passes, hazards, motions};
use crate::prover::{fed, samples};

/// Past this many runners, the plain search follows an even sample of them.
const CROWD: usize = 400;

/// Whether the plain search gets a runner past those hazards. It gives no input until 1.2 s before them.
fn plain_search_passes(motion: &Motion, standard: Standard, hazards: &[Hazard]) -> bool {
    let (reaction, margin) = if standard == Standard::Fair { (15, 2) } else { (0, 0) };
    let is_free = motion.runner().physics.as_ref().unwrap().steering == Steering::Free;
    let reaches = || hazards.iter().map(|hazard| hazard.reach(motion));
    let first = motion.tick_at(reaches().map(|it| it.start).fold(f64::MAX, f64::min)).saturating_sub(72).max(margin);
    let last = motion.tick_at(reaches().map(|it| it.end).fold(0.0, f64::max)) + margin + 1;
    let at = |tick| Player::at(motion, motion.tick_distance(tick), motion.start_lane());
    let shifted = if margin > 0 { vec![at(first - margin), at(first), at(first + margin)] } else { vec![at(first)] };

    let [left, right, jump, slide] = [Input::Left, Input::Right, Input::Jump, Input::Slide].map(Action::Press);
    let [off_left, off_right, off_jump] = [Input::Left, Input::Right, Input::Jump].map(Action::Release);
    let vertical: [&[Action]; 5] = [&[], &[jump], &[off_jump], &[jump, off_jump], &[slide]];
    let sideways: [&[Action]; 3] = [&[], &[left], &[right]];
    let mut crowd = vec![(shifted, 0_u64)];
    for _ in first..last {
        let (mut next, mut seen) = (Vec::new(), HashSet::new());
        for (players, wait) in &crowd {
            for (up, side) in vertical.iter().flat_map(|up| sideways.map(|side| (up, side))) {
                let presses = up.iter().filter(|it| **it != off_jump).count() + if is_free { 0 } else { side.len() };
                let mut players = players.clone();
                for player in &mut players {
                    up.iter().chain(side).for_each(|&action| player.act(motion, action));
                }
                let is_allowed = presses == 0 || *wait == 0 && (presses == 1 || reaction == 0);
                let wait = if presses > 0 { reaction } else { *wait }.saturating_sub(1);
                if is_allowed
                    && seen.insert((players.clone(), wait))
                    && players.iter_mut().all(|player| {
                        let survives = player.advance(motion, hazards.iter().map(|&hazard| ((), hazard))).is_ok();
                        [off_left, off_right].into_iter().for_each(|action| player.act(motion, action));
                        survives
                    })
                {
                    next.push((players, wait));
                }
            }
        }
        let mut seen = HashSet::new();
        next.retain(|runners| seen.insert(runners.clone()));
        let every = next.len().div_ceil(CROWD).max(1);
        crowd = next.into_iter().step_by(every).collect();
    }
    !crowd.is_empty()
}

/// The hazard with all that kills made larger by the tolerance.
fn grown(motion: &Motion, mut hazard: Hazard) -> Hazard {
    let by = if motion.runner().physics.as_ref().unwrap().air.is_flight() { 0.1 } else { 0.03 };
    if hazard.top == Top::Deadly {
        (hazard.from, hazard.to) = (hazard.from - by, hazard.to + by);
        hazard.across = hazard.across.map(|(right, left)| (right - by, left + by));
        if let Form::Block { bottom, top } = &mut hazard.form {
            (*bottom, *top) = (*bottom - by, *top + by);
        }
    }
    hazard
}

fn tracks() -> impl Strategy<Value = (Motion, Vec<Hazard>)> {
    (motions(), prop::collection::vec(hazards(900..1150), 2..7))
}

#[test]
fn every_route_replays_and_no_closed_track_has_one() {
    let (mut verdicts, mut undecided) = ([0; 3], 0);
    for (motion, hazards) in samples(tracks(), 60) {
        let mut failed = 0;
        for standard in [Standard::Fair, Standard::Possible] {
            let frontier = fed(&motion, standard, &hazards);
            let closed = frontier.clone().finish(&motion).err();
            let route = frontier.route(&motion, 160.0).unwrap();
            assert_passes(&motion, standard, &hazards, &route);
            assert_eq!(closed.is_none(), motion.tick_distance(route.end) > 160.0, "{:?} {hazards:?}", motion.runner());
            if closed.is_some_and(|closed| closed.is_undecided) {
                undecided += 1;
            } else if closed.is_some() {
                let grown: Vec<Hazard> = hazards.iter().map(|&hazard| grown(&motion, hazard)).collect();
                assert!(
                    !plain_search_passes(&motion, standard, &grown),
                    "{standard:?} {:?} {hazards:?}",
                    motion.runner()
                );
                failed += 1;
            }
        }
        verdicts[failed] += 1;
    }
    assert!(50 * undecided <= verdicts.iter().sum(), "{undecided} undecided");
    assert!(verdicts.iter().all(|&count| count >= 2), "fair, tight and impossible: {verdicts:?}");
}

#[test]
fn the_plain_search_finds_most_of_the_routes_that_exist() {
    let passable = samples(tracks(), 8)
        .filter(|(motion, hazards)| fed(motion, Standard::Possible, hazards).finish(motion).is_ok());
    let found: Vec<bool> =
        passable.map(|(motion, hazards)| plain_search_passes(&motion, Standard::Possible, &hazards)).collect();
    assert!(found.len() >= 3 && 10 * found.iter().filter(|&&found| found).count() >= 8 * found.len(), "{found:?}");
}

fn steady(edit: impl FnOnce(&mut Runner, &mut Physics)) -> Motion {
    let (mut runner, mut physics) = (Runner::default(), Physics::default());
    (runner.start_speed, runner.max_speed, runner.jump_length) = (20.0, 20.0, (12.0, 12.0));
    edit(&mut runner, &mut physics);
    runner.physics = Some(physics);
    Motion::new(&runner).unwrap()
}

fn block(lanes: u32, from: f64, to: f64, height: f64, top: Top) -> Hazard {
    let mut hazard = Hazard::new(lanes, from, to, Form::Block { bottom: 0.0, top: height });
    (hazard.top, hazard.slope) = (top, if top == Top::Ramp { height / (to - from) } else { 0.0 });
    hazard
}

#[test]
fn a_ramp_long_before_the_place_that_needs_it_is_found() {
    let motion = steady(|_, physics| physics.fast_fall = 20.0);
    let (train, wall) = (block(0b001, 110.0, 700.0, 2.5, Top::Solid), block(0b110, 680.0, 690.0, 9.0, Top::Deadly));
    let ramp = block(0b001, 100.0, 110.0, 2.5, Top::Ramp);
    let route = fed(&motion, Standard::Fair, &[ramp, train, wall]).route(&motion, 720.0).unwrap();
    assert!(motion.tick_distance(route.end) > 720.0);
    assert_passes(&motion, Standard::Fair, &[ramp, train, wall], &route);
    let closed = fed(&motion, Standard::Possible, &[train, wall]).finish(&motion).unwrap_err();
    assert!(!closed.is_undecided && (closed.distance - 679.7).abs() < 0.4, "{closed:?}");
}

#[test]
fn a_flier_is_proved_and_refuted_over_a_pit_without_end() {
    for air in [Air::Flap, Air::Thrust(30.0)] {
        let motion = steady(|runner, physics| (runner.lanes, physics.air) = (1, air));
        let gate = |at: f64, bottom: f64| {
            let above = Hazard::new(1, at, at + 1.0, Form::Block { bottom: bottom + 3.6, top: 30.0 });
            [block(1, at, at + 1.0, bottom, Top::Deadly), above]
        };
        let mut hazards = vec![Hazard::new(1, 30.0, 9_000.0, Form::Gap)];
        hazards.extend((2..200).flat_map(|gates| gate(30.0 * f64::from(gates), 3.0 + f64::from(gates % 3))));
        assert_eq!(fed(&motion, Standard::Fair, &hazards).advance_to(&motion, 6_000.0), Ok(()));
        hazards.extend(gate(5_977.0, 14.0));
        for standard in [Standard::Fair, Standard::Possible] {
            let closed = fed(&motion, standard, &hazards).finish(&motion).unwrap_err();
            assert!(!closed.is_undecided && (closed.distance - 5_976.0).abs() < 2.0, "{air:?} {closed:?}");
        }
    }
}

#[test]
fn a_frontier_does_not_grow_with_distance() {
    let motion = steady(|_, _| {});
    let mut frontier = Frontier::new(&motion, Standard::Fair);
    let mut size_after = |rows: std::ops::Range<u32>| {
        for row in rows {
            let at = 100.0 + 20.0 * f64::from(row);
            frontier.add(&motion, block(0b111, at, at + 0.5, 0.6, Top::Deadly));
            frontier.advance_to(&motion, at + 10.0).unwrap();
        }
        serde_json::to_string(&frontier).unwrap().len()
    };
    let (early, late) = (size_after(0..200), size_after(200..2_000));
    assert!(late < early + early / 10, "{early} {late}");
}

#[test]
fn any_runner_within_the_limits_gets_an_answer() {
    let odd = || prop_oneof![Just(0.0), Just(0.001), Just(1.0), Just(30.0), Just(1e6)];
    let air = prop_oneof![Just(Air::Nothing), Just(Air::Jumps(100)), Just(Air::Flap), odd().prop_map(Air::Thrust)];
    let settings =
        ([odd(), odd(), odd(), odd(), odd(), odd(), odd()], air, prop_oneof![Just(1), Just(32)], any::<bool>());
    let mut answers = 0;
    for ((numbers, air, lanes, is_free), hazards) in
        samples((settings, prop::collection::vec(hazards(50..400), 1..5)), 60)
    {
        let (mut runner, mut physics) = (Runner::default(), Physics::default());
        [physics.width, physics.depth, physics.step, physics.fast_fall] = [0, 1, 2, 3].map(|at| numbers[at]);
        (runner.jump_height, physics.ceiling) = (numbers[4], 1.7 + numbers[5].min(1e5));
        (physics.max_air_speed, physics.air, runner.lanes) = (Some(numbers[6]).filter(|&it| it > 0.0), air, lanes);
        physics.steering = if is_free { Steering::Free } else { Steering::Lanes };
        runner.physics = Some(physics);
        let Ok(motion) = Motion::new(&runner) else { continue };
        let mut frontier = fed(&motion, Standard::Fair, &hazards);
        frontier.set_effort(chunkwright_core::motion::Effort::Brief);
        if let Some(route) = frontier.route(&motion, 60.0) {
            assert_passes(&motion, Standard::Fair, &hazards, &route);
        }
        answers += 1;
    }
    assert!(answers > 30);
}
