//! The runner with physics: its motion, its proof, and all that follows from them.

mod cases;
mod motion;
mod proof;

use chunkwright_core::motion::{Action, Form, Hazard, Input, Motion, Mover, Route, Standard};
use chunkwright_core::project::{Air, Movement, Physics, Runner, Steering, Top};
use proptest::prelude::*;

use crate::prover::tenths;

fn maybe<T: Clone + std::fmt::Debug>(values: impl Strategy<Value = T>) -> impl Strategy<Value = Option<T>> {
    prop_oneof![2 => Just(None), 1 => values.prop_map(Some)]
}

/// Runners with any mix of the mechanics.
fn motions() -> impl Strategy<Value = Motion> {
    let air = prop_oneof![
        4 => Just(Air::Nothing),
        2 => (1..3_u32).prop_map(Air::Jumps),
        1 => Just(Air::Flap),
        1 => tenths(150..400).prop_map(Air::Thrust),
    ];
    let vertical = (air, maybe(tenths(2..9)), maybe(tenths(100..300)), maybe(tenths(60..150)), any::<bool>());
    let sideways = (1..4_u32, maybe(Just(Steering::Free)), maybe(Just(false)), tenths(80..200));
    let speeds = (tenths(150..250), maybe(tenths(1..20)), maybe(tenths(150..300)));
    (vertical, sideways, speeds, tenths(80..140), tenths(0..120)).prop_map(
        |(vertical, sideways, speeds, jump, slide)| {
            let (mut runner, mut physics) = (Runner::default(), Physics::default());
            (physics.air, physics.min_jump_height, physics.max_air_speed) = (vertical.0, vertical.1, vertical.3);
            (physics.fast_fall, physics.cancel, physics.ceiling) = (vertical.2.unwrap_or(0.0), vertical.4, 6.0);
            (physics.steering, physics.steer_in_air) = (sideways.1.unwrap_or_default(), sideways.2.unwrap_or(true));
            physics.speeds = speeds.2.map_or(Vec::new(), |later| vec![(20.0, speeds.0), (90.0, later)]);
            (runner.lanes, runner.side_speed) = (sideways.0, sideways.3);
            (runner.start_speed, runner.acceleration) = (speeds.0, speeds.1.unwrap_or(0.0));
            (runner.jump_length, runner.slide_length, runner.physics) =
                ((jump, jump + 2.0), (slide, slide), Some(physics));
            Motion::new(&runner).unwrap()
        },
    )
}

/// Hazards of every kind, which begin in that range of decimetres.
fn hazards(starts: std::ops::Range<i32>) -> impl Strategy<Value = Hazard> {
    let movement = prop_oneof![
        (tenths(-200..120), tenths(10..150)).prop_map(|(speed, travel)| Movement::Drive { speed, travel }),
        (tenths(0..20), tenths(0..10), tenths(8..30)).prop_map(|(left, up, period)| Movement::Swing {
            left,
            up,
            period
        }),
        (tenths(3..20), tenths(2..9)).prop_map(|(period, on)| Movement::Blink { period, on }),
    ];
    let block = |bottom, tall| Form::Block { bottom, top: bottom + tall };
    let kind = prop_oneof![
        2 => tenths(10..130).prop_map(|length| (Form::Gap, Top::Deadly, length)),
        3 => (tenths(2..35), tenths(1..30)).prop_map(move |(tall, length)| (block(0.0, tall), Top::Deadly, length)),
        3 => (tenths(7..35), tenths(1..80)).prop_map(move |(bottom, length)| (block(bottom, 5.0), Top::Deadly, length)),
        3 => (tenths(1..25), tenths(10..200)).prop_map(move |(tall, length)| (block(0.0, tall), Top::Solid, length)),
        1 => (tenths(5..25), tenths(10..90)).prop_map(move |(bottom, length)| (block(bottom, 0.4), Top::Solid, length)),
        1 => (tenths(5..30), tenths(10..90)).prop_map(move |(tall, length)| (block(0.0, tall), Top::Ramp, length)),
        1 => (tenths(50..160), tenths(10..30)).prop_map(move |(speed, length)| (block(0.0, 0.1), Top::Bounce(speed), length)),
    ];
    let across = prop_oneof![Just((-9.0, 18.0)), (tenths(-30..15), tenths(5..35))];
    (kind, across, 1..8_u32, tenths(starts), maybe((movement, tenths(0..10)))).prop_map(
        |((form, top, length), (right, wide), lanes, from, moves)| {
            let mut hazard = Hazard::new(if wide > 9.0 { 7 } else { lanes }, from, from + length, form);
            if let Form::Block { top: height, .. } = form {
                (hazard.top, hazard.across) = (top, Some((right, right + wide)));
                hazard.slope = if top == Top::Ramp { height / length } else { 0.0 };
                let moves = moves.filter(|(it, _)| top == Top::Deadly || matches!(it, Movement::Drive { .. }));
                hazard.mover = moves.map(|(movement, phase)| Mover::new(movement, phase, from + length / 2.0));
            }
            hazard
        },
    )
}

/// Plays a route as a game would. A fair one is also played early and late.
#[track_caller]
fn assert_passes(motion: &Motion, standard: Standard, hazards: &[Hazard], route: &Route) {
    let ticks = |seconds: f64| if standard == Standard::Fair { (seconds * 60.0 - 1e-9).ceil() as u64 } else { 0 };
    let (reaction, margin) = (ticks(motion.runner().reaction), ticks(motion.runner().margin));
    let is_free = motion.runner().physics.as_ref().unwrap().steering == Steering::Free;
    let counts = |action: Action| match action {
        Action::Press(input) => !is_free || matches!(input, Input::Jump | Input::Slide),
        Action::Release(_) => false,
    };
    let presses: Vec<u64> = route.inputs.iter().filter(|(_, action)| counts(*action)).map(|(tick, _)| *tick).collect();
    assert!(presses.windows(2).all(|pair| pair[1] - pair[0] >= reaction), "{:?}", route.inputs);
    for delay in [0, margin, 2 * margin] {
        let (mut player, mut inputs) = (route.start, route.inputs.iter().peekable());
        while player.tick() + margin < route.end + delay {
            while let Some(&(_, action)) = inputs.next_if(|(tick, _)| tick + delay == player.tick() + margin) {
                player.act(motion, action);
            }
            let hit = player.advance(motion, hazards.iter().map(|&hazard| (hazard, hazard)));
            assert_eq!(
                hit,
                Ok(()),
                "{standard:?} {delay} {player:?} {:?} {hazards:?} {:?}",
                motion.runner(),
                route.inputs
            );
        }
        assert_eq!(inputs.next(), None);
    }
    assert!(route.replay(motion).map(|player| player.tick()).eq(route.start.tick()..route.end));
}
