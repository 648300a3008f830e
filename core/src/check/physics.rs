//! A prop's top and motion.

use super::findings::Findings;
use crate::limits::{COORDINATE, MIN_PERIOD, TRAVEL};
use crate::problem::Code;
use crate::project::{Movement, Physics, Project, Prop, Runner, Top};

pub(super) fn check_prop(runner: &Runner, prop: &Prop, found: &mut Findings<'_>) {
    if let Top::Bounce(speed) = prop.top {
        found.size("top", speed);
    }
    let mut only_if_deadly = None;
    match prop.motion {
        Some(Movement::Drive { speed, travel }) => {
            found.coordinate("motion.speed", speed);
            found.limited("motion.travel", travel, 0.0, TRAVEL);
        }
        Some(Movement::Swing { left, up, period }) => {
            found.coordinate("motion.left", left);
            found.coordinate("motion.up", up);
            found.limited("motion.period", period, MIN_PERIOD, COORDINATE);
            only_if_deadly = (up != 0.0).then_some("swing up and down");
        }
        Some(Movement::Blink { period, on }) => {
            found.limited("motion.period", period, MIN_PERIOD, COORDINATE);
            found.within("motion.on", on, 0.0, 1.0);
            only_if_deadly = Some("blink");
        }
        None => {}
    }
    if let Some(verb) = only_if_deadly.filter(|_| prop.is_support()) {
        let message =
            || format!("a prop that can be stood on cannot {verb}. Make its top deadly, or move it otherwise.");
        found.add(Code::BadNumber, message);
    }
    if prop.kind.is_hazard() && runner.physics.is_none() && (prop.is_support() || prop.motion.is_some()) {
        let what = if prop.is_support() { "stand on it" } else { "meet it as it moves" };
        let message =
            || format!("only a runner with physics can {what}. Give the runner physics, or make it deadly and still.");
        let fix = |project: &mut Project| _ = project.runner.physics.get_or_insert_with(Physics::default);
        found.add_with(Code::NeedsPhysics, message, |problem| problem.with_fix("Give the runner physics", fix));
    }
}
