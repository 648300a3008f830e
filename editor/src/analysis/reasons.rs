//! Why a runner crashed, or no route passes, in a designer's terms.

use chunkwright_core::analysis::{Cause, Change, Cure, Obstacle};
use chunkwright_core::motion::{Form, Move, Player};
use chunkwright_core::project::Top;
use chunkwright_core::registry::Registry;

use super::cause_name;
use crate::words::number_text;

/// Such as "the roof of bus in depot is 0.4 m too high".
pub fn cure_words(registry: &Registry, cure: &Cure) -> String {
    let (name, metres) = (cause_name(registry, &cure.obstacle), number_text(cure.metres));
    let name = if matches!(cure.obstacle.cause, Cause::Gap(_)) { format!("the {name}") } else { name };
    match cure.change {
        Change::Lower if cure.obstacle.hazard.top == Top::Solid => format!("the roof of {name} is {metres} m too high"),
        Change::Lower => format!("{name} is {metres} m too high"),
        Change::Raise => format!("{name} hangs {metres} m too low"),
        Change::Narrow => format!("{name} is {metres} m too wide"),
        Change::Shorten => format!("{name} is {metres} m too long"),
        Change::Extend => format!("the gap before the roof of {name} is {metres} m too long"),
        Change::MoveOn => format!("{name} comes {metres} m too soon"),
        Change::MoveBack => format!("{name} comes {metres} m too late"),
    }
}

/// By how much a runner missed, which stands in the tick of its crash. `None` where it was nowhere near.
pub fn miss_words(registry: &Registry, player: &Player, crash: &Obstacle) -> Option<String> {
    let (motion, metres) = (registry.motion(), |metres: f64| number_text((metres * 20.0).ceil().max(1.0) / 20.0));
    let (runner, feet) = (motion.runner(), player.position(motion, 1.0));
    let (hazard, is_in_air) = (crash.hazard.posed(motion, feet.z)?, player.current_move() == Some(Move::Jump));
    let (step, depth) = runner.physics.as_ref().map_or((0.0, 0.0), |physics| (physics.step, physics.depth));
    let Form::Block { bottom, top } = hazard.form else {
        return is_in_air.then(|| format!("It came down {} m short.", metres(hazard.to - depth / 2.0 - feet.z)));
    };
    let height = if player.current_move() == Some(Move::Slide) { runner.slide_height } else { runner.height };
    let (below_top, above_bottom) = (top - feet.y, feet.y + height - bottom);
    match hazard.top {
        _ if above_bottom < below_top => Some(format!("Its head was {} m too high.", metres(above_bottom))),
        Top::Ramp => Some("A ramp is entered from its foot.".to_owned()),
        Top::Deadly if feet.z > hazard.from + depth && is_in_air => Some("It came down on it.".to_owned()),
        Top::Deadly => is_in_air.then(|| format!("Its feet were {} m too low.", metres(below_top))),
        _ => Some(format!("The roof was {} m too high.", metres(below_top - step))),
    }
}
