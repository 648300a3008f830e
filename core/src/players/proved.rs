//! Inputs from the prover, for a runner that flies or steers freely, and for places that take more than the obvious moves.

use super::search::Found;
use super::view::View;
use super::window::{Aim, Keystroke};
use crate::motion::{Action, Effort, Frontier, Input, Player, Standard};

/// The margins that are tried, in ticks, and for how many ticks ahead.
const MARGINS: [u64; 2] = [5, 2];
const NEAR: u64 = 240;

/// How long a player thinks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Care {
    /// After a mistake.
    Hasty,
    Thorough,
}

/// The route with the widest margin from a runner who has had no input at its tick, and the tick up to which it is to be
/// followed. Its aims are one tick wide.
pub(super) fn find(view: &mut View<'_>, player: Player, horizon: u64, care: Care) -> (Found, u64) {
    let (now, near) = (player.tick(), horizon.min(player.tick() + NEAR));
    let firm = |until: u64| now + (until - now).div_ceil(3);
    for margin in MARGINS {
        let found = route(view, now, player, near, margin, Effort::Glance);
        // Room to spare is of no use in a dead end.
        let leads_on = |view: &mut View<'_>| {
            let mut then = player;
            for aim in found.aims.iter().take_while(|aim| aim.tick() < firm(near)) {
                then = view.course.later(then, aim.tick());
                aim.stroke.give(view.course.motion, &mut then);
            }
            let then = view.course.later(then, firm(near));
            route(view, now, then, horizon, 0, Effort::Glance).is_clear
        };
        if found.is_clear && (near == horizon || care == Care::Hasty || leads_on(view)) {
            return (found, firm(near));
        }
    }
    let (until, effort) = if care == Care::Hasty { (near, Effort::Glance) } else { (horizon, Effort::Brief) };
    (route(view, now, player, until, 0, effort), firm(until))
}

/// Among the hazards that are known at the tick `now`.
fn route(view: &View<'_>, now: u64, player: Player, until: u64, margin: u64, effort: Effort) -> Found {
    let (motion, tick) = (&view.course.motion.with_margin(margin), player.tick());
    let mut frontier = Frontier::of_player(motion, Standard::Fair, &player);
    frontier.set_effort(effort);
    let known = view.course.near(tick..until + 2 * margin).filter(|&hazard| view.seen(hazard) <= now);
    known.for_each(|hazard| frontier.add(motion, view.course.hazards()[hazard]));
    let route = frontier.route(motion, motion.tick_distance(until));
    let safe_until = route.as_ref().map_or(tick, |route| route.end.min(until));
    let let_go = player.held_sideways().map(|key| (tick, Action::Release(key)));
    let mut aims: Vec<Aim> = Vec::new();
    for (tick, action) in let_go.chain(route.into_iter().flat_map(|route| route.inputs)) {
        let aim = |stroke| Aim { stroke, first: tick, last: tick };
        match aims.last_mut() {
            Some(last)
                if action == Action::Release(Input::Jump)
                    && *last == aim(Keystroke::Act(Action::Press(Input::Jump))) =>
            {
                last.stroke = Keystroke::Tap
            }
            _ => aims.push(aim(Keystroke::Act(action))),
        }
    }
    Found { aims, safe_until, is_clear: safe_until == until }
}
