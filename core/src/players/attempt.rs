//! One run of one player: it follows its plans, errs, and plans again where that has left it somewhere else.

use std::ops::Range;

use super::Death;
use super::plan::Planner;
use super::proved::Care;
use super::window::{self, Aim, Keystroke};
use crate::motion::{Hit, Player, TICKS_PER_SECOND};
use crate::project::Skill;
use crate::random::Random;

/// How late a lapse makes an input, in seconds.
const LAPSE: (f64, f64) = (0.2, 0.6);

/// One run.
#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    /// In order. The last may have been due after the death.
    pub presses: Vec<Press>,
    /// `None`: it survived.
    pub death: Option<Death>,
}

/// An input as it was given.
#[derive(Clone, Debug, PartialEq)]
pub struct Press {
    /// What it was.
    pub stroke: Keystroke,
    /// When it was to be given, in ticks.
    pub window: Range<f64>,
    /// When the finger moved.
    pub moment: f64,
    /// The tick on which that fell.
    pub tick: u64,
}

impl Press {
    /// The seconds by which it came after its window or, if negative, before. 0: it was in time.
    pub fn miss(&self) -> f64 {
        (self.moment - self.moment.clamp(self.window.start, self.window.end)) / TICKS_PER_SECOND
    }

    /// The length of its window.
    pub fn seconds(&self) -> f64 {
        (self.window.end - self.window.start) / TICKS_PER_SECOND
    }
}

/// Plays to the end of the view's track, or to the error.
pub(super) fn play(
    planner: &mut Planner<'_>,
    mut player: Player,
    skill: Skill,
    random: &mut Random,
    presses: &mut Vec<Press>,
) -> Result<(), Hit> {
    let (mut plan, mut next) = (planner.plan(player, Care::Thorough), 0);
    // After an input that may have been off: the tick from which it could think of another plan.
    let mut notices: Option<u64> = None;
    loop {
        let view = &mut planner.view;
        if let Some(mut resume) = plan.resume.filter(|_| next == plan.expected.len()) {
            if planner.drifts && view.course.coast(&mut player.clone(), resume.tick()).is_ok() {
                player = view.course.later(player, resume.tick());
                (resume, notices) = (player, None);
            }
            (plan, next) = (planner.plan(resume, Care::Thorough), 0);
            continue;
        }
        let (mut aims, mut is_lost) = (&plan.aims[next..], false);
        let adapted: Vec<Aim>;
        match (plan.expected.get(next), notices) {
            (_, None) => {}
            (None, Some(_)) => is_lost = view.course.coast(&mut player.clone(), plan.safe_until).is_err(),
            (Some(expected), Some(_)) if view.comes_to(player, expected) => notices = None,

            (Some(_), Some(_)) => match window::measure(view, player, aims, plan.safe_until) {
                Some(aim) => {
                    adapted = [aim].iter().chain(&aims[1..]).copied().collect();
                    (aims, notices) = (&adapted, None);
                }
                None => is_lost = true,
            },
        }
        if let Some(tick) = notices.take_if(|_| is_lost) {
            view.course.coast(&mut player, tick.min(view.end))?;
            (plan, next) = (planner.plan(player, Care::Hasty), 0);
            continue;
        } else if next == plan.expected.len() {
            return view.course.coast(&mut player, view.end);
        }
        let lapse = if random.unit() < skill.lapses { random.between(LAPSE) } else { 0.0 };
        let (aim, error) = (aims[0], (skill.timing * random.normal() + lapse) * TICKS_PER_SECOND);
        let is_close_call = error != 0.0 && (error.abs() - aim.width() as f64 / 2.0).abs() < 1.5;
        let (from, to) = match is_close_call {
            true => window::exact_ends(view, player, aims, plan.safe_until),
            false => (aim.first as f64 - 0.5, aim.last as f64 + 0.5),
        };
        let moment = from.midpoint(to) + error;
        let tick = match moment.round() as u64 {
            _ if error == 0.0 => aim.tick(),
            tick if moment < from => tick.min(aim.first.saturating_sub(1)),
            tick if moment > to => tick.max(aim.last + 1),
            tick => tick.clamp(aim.first, aim.last),
        };
        let tick = tick.max(player.tick());
        presses.push(Press { stroke: aim.stroke, window: from..to, moment, tick });
        view.course.coast(&mut player, tick.min(view.end))?;
        if player.tick() >= view.end {
            return Ok(());
        }
        aim.stroke.give(view.course.motion, &mut player);
        notices = Some(tick + view.reaction);
        next += 1;
    }
}
