//! What a player means to do next. A plan follows from a runner's state alone, so the attempts at a seed share theirs.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::choices::Choices;
use super::proved::{self, Care};
use super::search::{Found, Search};
use super::view::View;
use super::window::{self, Aim};
use crate::motion::Player;
use crate::project::Steering;

/// With more plans or choices than this in memory, all are forgotten.
const REMEMBERED: usize = 100_000;

#[derive(Default)]
pub(super) struct Plan {
    /// As far as it sees. Only the first are given: by then it has seen more.
    pub aims: Vec<Aim>,
    /// For each of those first, the runner as it is about to give it.
    pub expected: Vec<Player>,
    pub safe_until: u64,
    /// The runner for which the next plan is made. `None`: it is through, or lost.
    pub resume: Option<Player>,
}

pub(super) struct Planner<'a> {
    pub view: View<'a>,
    /// Whether a mistake stays with the runner, as a wrong height does with one that flies.
    pub drifts: bool,
    choices: Choices,
    search: Search,
    plans: FxHashMap<(Player, Care), Rc<Plan>>,
}

impl<'a> Planner<'a> {
    pub fn new(view: View<'a>) -> Self {
        let physics = view.course.motion.runner().physics.as_ref();
        let drifts = physics.is_some_and(|physics| physics.air.is_flight() || physics.steering == Steering::Free);
        Self { view, drifts, choices: Choices::default(), search: Search::default(), plans: FxHashMap::default() }
    }

    pub fn plan(&mut self, player: Player, care: Care) -> Rc<Plan> {
        if let Some(known) = self.plans.get(&(player, care)) {
            return known.clone();
        } else if self.plans.len().max(self.choices.all.len() / 10) > REMEMBERED {
            (self.plans, self.choices) = Default::default();
        }
        let plan = Rc::new(self.make(player, care));
        self.plans.insert((player, care), plan.clone());
        plan
    }

    fn make(&mut self, player: Player, care: Care) -> Plan {
        let view = &mut self.view;
        let start = self.choices.situation(view, player);
        let (ready, threat) = (self.choices.situations[start].player, self.choices.situations[start].threat);
        let Some(threat) = threat.filter(|threat| view.seen(threat.hazard) <= threat.tick) else {
            return Plan { safe_until: threat.map_or(view.end, |threat| threat.tick), ..Plan::default() };
        };
        let horizon = view.horizon(ready.tick(), threat);
        let searched = (!self.drifts).then(|| self.search.run(view, &mut self.choices, start, horizon));
        let earliest = view.seen(threat.hazard).max(player.tick() + 1);
        if searched.as_ref().is_none_or(|found| !found.is_clear && care == Care::Thorough) && earliest <= threat.tick {
            let early = view.course.later(player, earliest);
            let (found, firm) = proved::find(view, early, view.horizon(earliest, threat), care);
            if found.is_clear || searched.as_ref().is_none_or(|searched| searched.safe_until < found.safe_until) {
                return settle(view, early, found, firm, Windows::Unknown);
            }
        }
        let Some(found) = searched else { return Plan::default() };
        let firm =
            (ready.tick() + (horizon - ready.tick()) / 3).max(found.aims.first().map_or(0, |aim| aim.tick() + 1));
        settle(view, ready, found, firm, Windows::Known)
    }
}

#[derive(PartialEq)]
enum Windows {
    Known,
    Unknown,
}

/// Makes the aims before the tick `firm` the ones to give, or all of them where they lead nowhere.
fn settle(
    view: &mut View<'_>,
    mut player: Player,
    Found { mut aims, safe_until, is_clear }: Found,
    firm: u64,
    windows: Windows,
) -> Plan {
    let (count, mut expected) = (aims.iter().take_while(|aim| !is_clear || aim.tick() < firm).count(), Vec::new());
    for position in 0..count {
        if windows == Windows::Unknown {
            aims[position] = window::measure(view, player, &aims[position..], safe_until).unwrap_or(aims[position]);
        }
        player = view.course.later(player, aims[position].tick());
        expected.push(player);
        aims[position].stroke.give(view.course.motion, &mut player);
    }
    if windows == Windows::Unknown {
        // A tick short, since the prover sets out a tick after the runner that it is given.
        player =
            view.course.later(player, aims.get(count).map_or(firm, |next| next.tick().min(firm)).saturating_sub(1));
    }
    Plan { aims, expected, safe_until, resume: is_clear.then_some(player) }
}
