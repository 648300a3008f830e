//! The ranges of a runner's settings.

use super::model::SLOWEST;
use crate::limits::{self, AIR_JUMPS, COORDINATE, SPEED_POINTS};
use crate::problem::{Code, Item, Problem};
use crate::project::{Air, Physics, Runner};

/// The first setting that is out of range.
pub(super) fn check(runner: &Runner) -> Result<(), Problem> {
    if runner.lanes == 0 {
        return problem(Code::BadNumber, "`lanes` is 0. Give the runner at least one lane.".into());
    }
    if runner.lanes > limits::LANES {
        return problem(Code::OverLimit, format!("`lanes` is {}; the limit is {}.", runner.lanes, limits::LANES));
    }
    let positive = [("lane_width", runner.lane_width), ("side_speed", runner.side_speed), ("height", runner.height)];
    let others = [
        ("start_speed", runner.start_speed),
        ("max_speed", runner.max_speed),
        ("acceleration", runner.acceleration),
        ("slide_height", runner.slide_height),
        ("jump_height", runner.jump_height),
        ("jump_length", runner.jump_length.0),
        ("jump_length", runner.jump_length.1),
        ("slide_length", runner.slide_length.0),
        ("slide_length", runner.slide_length.1),
        ("reaction", runner.reaction),
        ("margin", runner.margin),
    ];
    within(&positive, 0.001, COORDINATE)?;
    within(&others, 0.0, COORDINATE)?;
    runner.physics.as_ref().map_or(Ok(()), |physics| check_physics(runner, physics))
}

fn check_physics(runner: &Runner, physics: &Physics) -> Result<(), Problem> {
    let &Physics { width, depth, min_jump_height, air, fast_fall, max_air_speed, ceiling, step, ref speeds, .. } =
        physics;
    let min_jump_height = ("physics.min_jump_height", min_jump_height.unwrap_or(0.0));
    within(&[("physics.width", width), ("physics.depth", depth), ("physics.step", step)], 0.0, COORDINATE)?;
    within(&[("physics.fast_fall", fast_fall), min_jump_height], 0.0, COORDINATE)?;
    within(&[("physics.max_air_speed", max_air_speed.unwrap_or(1.0))], 0.001, COORDINATE)?;
    within(&[("physics.ceiling", ceiling)], 0.0, COORDINATE)?;
    if ceiling < runner.height {
        let message =
            format!("`physics.ceiling` is {ceiling}, below the runner's `height` of {}. Raise it.", runner.height);
        return problem(Code::BadNumber, message);
    }
    match air {
        Air::Thrust(thrust) => within(&[("physics.air", thrust)], 0.001, COORDINATE)?,
        Air::Jumps(jumps) if jumps > AIR_JUMPS => {
            let message =
                format!("`physics.air` has {jumps} jumps; the limit is {AIR_JUMPS}. For any number, use `Flap`.");
            return problem(Code::OverLimit, message);
        }
        _ => {}
    }
    if speeds.len() > SPEED_POINTS {
        let message = format!("`physics.speeds` has {} points; the limit is {SPEED_POINTS}. Use fewer.", speeds.len());
        return problem(Code::OverLimit, message);
    }
    let mut before = 0.0;
    for &(distance, speed) in speeds {
        within(&[("a distance in physics.speeds", distance)], 0.0, limits::DISTANCE)?;
        within(&[("a speed in physics.speeds", speed)], SLOWEST, COORDINATE)?;
        if distance < before {
            let message =
                format!("`physics.speeds` has {distance} m after {before} m. Put the points in order of distance.");
            return problem(Code::BadNumber, message);
        }
        before = distance;
    }
    Ok(())
}

fn within(fields: &[(&str, f64)], least: f64, most: f64) -> Result<(), Problem> {
    let Some((name, value)) = fields.iter().find(|(_, value)| !(least..=most).contains(value)) else { return Ok(()) };
    let (words, field) = name.split_at(name.rfind(' ').map_or(0, |space| space + 1));
    problem(Code::BadNumber, format!("{words}`{field}` is {value}. Use a number from {least} to {most}."))
}

fn problem(code: Code, message: String) -> Result<(), Problem> {
    Err(Problem::new(code, Item::Runner, message))
}
