//! The ticks on which an input can be given, and their exact ends.

use super::view::View;
use crate::motion::{Action, Course, Hit, Input, Motion, Player};

/// An input's window reaches no farther than so many ticks from where it was planned.
const WIDEST: u64 = 60;
/// An input counts as good if the plan holds for so many ticks after it.
const FOLLOWED: u64 = 150;
/// How often the tick that holds an end of a window is halved.
const HALVINGS: u32 = 5;

/// One thing that a finger does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Keystroke {
    /// A key goes down, or comes up.
    Act(Action),
    /// The jump key goes down and comes up at once.
    Tap,
}

impl Keystroke {
    /// False where it does nothing.
    #[inline]
    pub fn give(self, motion: &Motion, player: &mut Player) -> bool {
        match self {
            Self::Act(Action::Press(input)) => player.press(motion, input),
            Self::Act(Action::Release(input)) => {
                let before = *player;
                player.release(motion, input);
                *player != before
            }
            Self::Tap => {
                let jumps = player.press(motion, Input::Jump);
                player.release(motion, Input::Jump);
                jumps
            }
        }
    }
}

/// A planned input, with the first and the last tick of its window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Aim {
    pub stroke: Keystroke,
    pub first: u64,
    pub last: u64,
}

impl Aim {
    pub fn tick(self) -> u64 {
        self.first.midpoint(self.last)
    }

    pub fn width(self) -> u64 {
        self.last + 1 - self.first
    }
}

/// What stops a runner before `until`, who gives one input at that tick and the others as they are aimed.
fn outcome(course: &mut Course<'_>, mut player: Player, aims: &[Aim], tick: u64, until: u64) -> Option<Hit> {
    let ticks = std::iter::once(tick).chain(aims[1..].iter().map(|aim| aim.tick()));
    for (aim, tick) in aims.iter().zip(ticks).take_while(|&(_, tick)| tick < until) {
        if let Err(hit) = course.coast(&mut player, tick) {
            return Some(hit);
        }
        aim.stroke.give(course.motion, &mut player);
    }
    course.coast(&mut player, until).err()
}

/// The window of the first aim for that runner, with the others as they are. They keep a runner safe until `safe_until`.
/// `None` where no tick near the aim will do.
pub(super) fn measure(view: &mut View<'_>, mut player: Player, aims: &[Aim], safe_until: u64) -> Option<Aim> {
    let planned = aims[0].tick().max(player.tick());
    let earliest = player.tick().max(planned.saturating_sub(WIDEST));
    let latest = aims.get(1).map_or(u64::MAX, |next| next.tick()).clamp(planned, planned + WIDEST);
    view.course.coast(&mut player, earliest).ok()?;
    let until = safe_until.min(planned + FOLLOWED);
    let mut passes = |tick: u64| {
        (earliest..=latest).contains(&tick) && outcome(&mut view.course, player, aims, tick, until).is_none()
    };
    let inside =
        [0, -2, 2, -5, 5].into_iter().filter_map(|by| planned.checked_add_signed(by)).find(|&tick| passes(tick))?;
    let mut edge = |sign: i64| {
        let (mut good, mut step) = (0, 4);
        let mut holds = |ticks: i64| inside.checked_add_signed(sign * ticks).is_some_and(&mut passes);
        while holds(good + step) {
            (good, step) = (good + step, (2 * step).min(16));
        }
        while step > 1 {
            step /= 2;
            good += if holds(good + step) { step } else { 0 };
        }
        inside.saturating_add_signed(sign * good)
    };
    let aim = Aim { first: edge(-1), last: edge(1), ..aims[0] };
    // The steps may have passed over a hole.
    Some(if passes(aim.tick()) { aim } else { Aim { first: inside, last: inside, ..aim } })
}

/// The first aim's window in fractions of ticks, as if inputs could fall between them. Its length is then the same
/// wherever the ticks happen to fall. An end that no hazard sets lies half a tick out.
pub(super) fn exact_ends(view: &mut View<'_>, player: Player, aims: &[Aim], safe_until: u64) -> (f64, f64) {
    let (motion, aim) = (view.course.motion, aims[0]);
    let until = safe_until.min(aim.last + FOLLOWED);
    let mut beyond = |tick: u64, sign: f64| {
        let mut start = player;
        view.course.coast(&mut start, tick).ok().filter(|()| start.tick() == tick)?;
        let near = &view.course.hazards()[view.course.near(tick.saturating_sub(1)..until)];
        let stride = motion.tick_distance(tick + 1) - motion.tick_distance(tick);
        let passes = |ticks: f64| {
            let shifted = near.iter().map(|hazard| hazard.shifted(-sign * ticks * stride)).collect();
            outcome(&mut Course::new(motion, shifted, tick), start, aims, tick, until.saturating_sub(2)).is_none()
        };
        let halves = (1..=HALVINGS).map(|halvings| 1.0 / f64::from(1 << halvings));
        let found = || halves.fold(0.0, |good, half| if passes(good + half) { good + half } else { good });
        (passes(0.0) && !passes(1.0)).then(found).map(|good| good + 0.5 / f64::from(1 << HALVINGS))
    };
    (aim.first as f64 - beyond(aim.first, -1.0).unwrap_or(0.5), aim.last as f64 + beyond(aim.last, 1.0).unwrap_or(0.5))
}
