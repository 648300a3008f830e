//! The inputs that a runner can meet its next threat with. They are found once, and shared by all plans of a seed.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::view::View;
use super::window::{Aim, Keystroke};
use crate::motion::{Action, Hit, Input, Motion, Move, Player};
use crate::project::Air;

/// An input is followed to so many ticks after the threat, to see what it leads to.
const FOLLOWED: u64 = 90;
/// Ticks are tried this far apart at first, which may miss narrower windows.
const COARSE: u64 = 5;

/// A runner, shortly before what would stop it.
pub(super) struct Situation {
    pub player: Player,
    pub threat: Option<Hit>,
    /// By [`Sort`], once they have been looked for.
    choices: [Option<Range<usize>>; 3],
}

/// Choices are looked for a sort at a time, since the first sort is often good enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sort {
    Sideways,
    Moves,
    Narrow,
}

impl Sort {
    pub fn next(self) -> Option<Self> {
        [Self::Moves, Self::Narrow].get(self as usize).copied()
    }

    /// No window of this sort has more ticks.
    pub fn widest(self, motion: &Motion) -> u64 {
        match self {
            Self::Sideways => u64::MAX,
            Self::Moves => motion.move_ticks,
            Self::Narrow => COARSE,
        }
    }
}

pub(super) struct Choice {
    pub aim: Aim,
    /// About when the runner is then stopped, if that is soon.
    pub stopped: Option<u64>,
    leads_to: Option<usize>,
    half: Option<usize>,
}

/// What an input at one tick comes to. A window is a row of ticks with the same.
#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Useless,
    StoppedBy(u32),
    Passes,
}

#[derive(Clone, Copy)]
struct Try {
    tick: u64,
    outcome: Outcome,
    stopped: Option<u64>,
}

#[derive(Default)]
pub(super) struct Choices {
    pub situations: Vec<Situation>,
    pub all: Vec<Choice>,
    known: FxHashMap<Player, usize>,
}

impl Choices {
    /// The position of the situation that a runner comes into.
    pub fn situation(&mut self, view: &mut View<'_>, mut player: Player) -> usize {
        let (motion, threat) = (view.course.motion, view.threat(player));
        if let Some(threat) = threat {
            let lead = (motion.move_ticks * 3 / 2).max(motion.change_ticks + 80).min(600);
            player = view
                .course
                .later(player, threat.tick.saturating_sub(lead).max(view.seen(threat.hazard)).min(threat.tick));
        }
        *self.known.entry(player).or_insert_with(|| {
            self.situations.push(Situation { player, threat, choices: Default::default() });
            self.situations.len() - 1
        })
    }

    /// The situation after one of that one's choices.
    pub fn after(&mut self, view: &mut View<'_>, situation: usize, choice: usize) -> usize {
        let Choice { aim, leads_to, .. } = self.all[choice];
        let next = leads_to.unwrap_or_else(|| {
            let mut player = view.course.later(self.situations[situation].player, aim.tick());
            aim.stroke.give(view.course.motion, &mut player);
            self.situation(view, player)
        });
        *self.all[choice].leads_to.insert(next)
    }

    /// The choice that aims at the earlier half of that one's window, which leaves more time for the next input.
    pub fn earlier(&mut self, choice: usize) -> Option<usize> {
        let Choice { aim, stopped, half, .. } = self.all[choice];
        if half.is_none() && aim.width() >= 6 {
            self.all[choice].half = Some(self.all.len());
            self.all.push(Choice { aim: Aim { last: aim.tick(), ..aim }, stopped, leads_to: None, half: None });
        }
        self.all[choice].half
    }

    /// The positions of a situation's choices of one sort.
    pub fn of(&mut self, view: &mut View<'_>, situation: usize, sort: Sort) -> Range<usize> {
        let Situation { player, threat, ref choices } = self.situations[situation];
        if let Some(known) = &choices[sort as usize] {
            return known.clone();
        }
        let (first, motion) = (self.all.len(), view.course.motion);
        if let Some(threat) = threat.filter(|threat| view.seen(threat.hazard) <= threat.tick) {
            for stroke in strokes(motion)
                .filter(|&stroke| sort == Sort::Narrow || is_sideways(stroke) == (sort == Sort::Sideways))
            {
                let lead = if is_sideways(stroke) {
                    u64::MAX
                } else if motion.runner().physics.is_some() {
                    motion.move_ticks * 3 / 2
                } else {
                    motion.move_ticks
                };
                let from = view.course.later(player, threat.tick.saturating_sub(lead));
                Scan { view, threat, stroke, sort, open: None, found: &mut self.all }.run(from);
            }
        }
        self.situations[situation].choices[sort as usize].insert(first..self.all.len()).clone()
    }
}

fn strokes(motion: &Motion) -> impl Iterator<Item = Keystroke> + use<> {
    let (runner, press) = (motion.runner(), |input| Keystroke::Act(Action::Press(input)));
    let varies = runner.physics.as_ref().is_some_and(|physics| physics.min_jump_height.is_some());
    let strokes = [
        (press(Input::Left), runner.lanes > 1),
        (press(Input::Right), runner.lanes > 1),
        (press(Input::Jump), true),
        (press(Input::Slide), true),
        (Keystroke::Tap, varies),
        (Keystroke::Act(Action::Release(Input::Jump)), varies),
    ];
    strokes.into_iter().filter_map(|(stroke, has)| has.then_some(stroke))
}

fn is_sideways(stroke: Keystroke) -> bool {
    matches!(stroke, Keystroke::Act(Action::Press(Input::Left | Input::Right)))
}

/// Tries one keystroke on the ticks before a threat.
struct Scan<'a, 'b> {
    view: &'a mut View<'b>,
    threat: Hit,
    stroke: Keystroke,
    sort: Sort,
    /// The first tick of the window that has not ended yet.
    open: Option<u64>,
    found: &'a mut Vec<Choice>,
}

impl Scan<'_, '_> {
    fn run(mut self, mut player: Player) {
        // A lane change has long windows, with another outcome on either side.
        let step = [3 * COARSE, COARSE, 1][self.sort as usize];
        let mut last = self.attempt(&player, player.tick());
        self.open = Some(last.tick);
        while last.tick < self.threat.tick {
            let next = self.attempt(&player, self.threat.tick.min(last.tick + step));
            self.divide(&player, last, next);
            self.view.course.pass(&mut player, next.tick);
            last = next;
        }
        self.close(last);
    }

    /// `player` is the runner at that tick, or shortly before.
    fn attempt(&mut self, player: &Player, tick: u64) -> Try {
        let (motion, mut moved) = (self.view.course.motion, *player);
        self.view.course.pass(&mut moved, tick);
        if !self.stroke.give(motion, &mut moved) {
            return Try { tick, outcome: Outcome::Useless, stopped: None };
        }
        let hit = self.view.course.probe(&mut moved, self.view.end.min(self.threat.tick + FOLLOWED));
        // A second lane change, or a second jump, may do what the first does not.
        let jumps_again = || {
            self.stroke == Keystroke::Act(Action::Press(Input::Jump))
                && moved.current_move() == Some(Move::Jump)
                && motion.runner().physics.as_ref().is_some_and(|physics| physics.air != Air::Nothing)
        };
        let outcome = match hit.map(|hit| self.view.cause(hit)) {
            Some(cause) if cause == self.view.cause(self.threat) && !is_sideways(self.stroke) && !jumps_again() => {
                Outcome::Useless
            }
            Some(cause) => Outcome::StoppedBy(cause),
            None => Outcome::Passes,
        };
        Try { tick, outcome, stopped: hit.map(|hit| hit.tick) }
    }

    /// Ends the windows that end between two tries.
    fn divide(&mut self, player: &Player, early: Try, late: Try) {
        if early.outcome == late.outcome {
            return;
        } else if early.tick + 1 == late.tick {
            return self.close(early);
        }
        let middle = self.attempt(player, early.tick.midpoint(late.tick));
        self.divide(player, early, middle);
        self.divide(player, middle, late);
    }

    fn close(&mut self, last: Try) {
        let Some(first) = self.open.replace(last.tick + 1).filter(|_| last.outcome != Outcome::Useless) else {
            return;
        };
        let whole = Aim { stroke: self.stroke, first, last: last.tick };
        if self.sort != Sort::Narrow || whole.width() <= COARSE {
            self.found.push(Choice { aim: whole, stopped: last.stopped, leads_to: None, half: None });
        }
    }
}
