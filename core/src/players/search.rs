//! Finds the inputs with the widest windows that lead out of sight.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::choices::{Choices, Sort};
use super::view::View;
use super::window::{Aim, Keystroke};

/// A window with so many ticks is as good as any wider one. Its risk is `UNIT`.
const AMPLE: u64 = 60;
const UNIT: i64 = 1_000;
/// The risk that each tick of progress makes up for. It keeps the search from weighing good windows against each other.
const PROGRESS: i64 = 250;

/// It grows steeply as a window narrows, so that the narrowest counts most.
fn risk(width: u64) -> i64 {
    UNIT * AMPLE.pow(4) as i64 / width.clamp(1, AMPLE).pow(4) as i64
}

/// The best inputs that were found.
pub(super) struct Found {
    pub aims: Vec<Aim>,
    pub safe_until: u64,
    /// Whether nothing in sight stops them.
    pub is_clear: bool,
}

struct Visit {
    situation: usize,
    risk: i64,
    /// The visit before, and the choice made there.
    parent: Option<(usize, usize)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    Take(usize),
    List(Sort),
}

/// The memory that searches reuse.
#[derive(Default)]
pub(super) struct Search {
    visits: Vec<Visit>,
    /// The least risk first, each step with its visit.
    queue: BinaryHeap<Reverse<(i64, usize, Step)>>,
    /// By threat, lane and last input, the earliest tick at which the search has been there.
    earliest: FxHashMap<(u64, u32, Keystroke), u64>,
}

impl Search {
    /// From a situation that has a threat, to the horizon.
    pub fn run(&mut self, view: &mut View<'_>, choices: &mut Choices, start: usize, horizon: u64) -> Found {
        let (now, end) = (choices.situations[start].player.tick(), view.end);
        let reach = |choices: &Choices, situation: usize| {
            choices.situations[situation].threat.map_or(end, |threat| threat.tick)
        };
        self.visits.clear();
        self.queue.clear();
        self.earliest.clear();
        self.visit(view, Visit { situation: start, risk: 0, parent: None }, reach(choices, start));
        let (mut best, mut is_clear, budget) = (0, false, 200 + (horizon - now) as usize);
        while let Some(Reverse((_, from, step))) = self.queue.pop().filter(|_| !is_clear && self.visits.len() < budget)
        {
            let Visit { situation, risk: before, .. } = self.visits[from];
            let threat = reach(choices, situation);
            match step {
                Step::List(sort) => {
                    sort.next().into_iter().for_each(|next| self.queue_list(view, from, next, threat));
                    choices
                        .of(view, situation, sort)
                        .for_each(|position| self.queue_choice(choices, from, position, threat));
                }
                Step::Take(position) => {
                    choices
                        .earlier(position)
                        .into_iter()
                        .for_each(|half| self.queue_choice(choices, from, half, threat));
                    let (next, aim) = (choices.after(view, situation, position), choices.all[position].aim);
                    let (player, reached) = (choices.situations[next].player, reach(choices, next));
                    let earliest = self.earliest.entry((reached, player.lane(), aim.stroke)).or_insert(u64::MAX);
                    if player.tick() + 4 >= *earliest {
                        continue;
                    }
                    *earliest = player.tick();
                    is_clear = reached >= horizon && reached > threat
                        || choices.situations[next].threat.is_some_and(|it| view.seen(it.hazard) > now);
                    if is_clear || reached > reach(choices, self.visits[best].situation) {
                        best = self.visits.len();
                    }
                    self.visit(
                        view,
                        Visit { situation: next, risk: before + risk(aim.width()), parent: Some((from, position)) },
                        reached,
                    );
                }
            }
        }
        let taken = std::iter::successors(self.visits[best].parent, |&(visit, _)| self.visits[visit].parent);
        let mut aims: Vec<Aim> = taken.map(|(_, choice)| choices.all[choice].aim).collect();
        aims.reverse();
        Found { aims, safe_until: reach(choices, self.visits[best].situation), is_clear }
    }

    fn visit(&mut self, view: &View<'_>, visit: Visit, threat: u64) {
        self.visits.push(visit);
        self.queue_list(view, self.visits.len() - 1, Sort::Sideways, threat);
    }

    fn queue_choice(&mut self, choices: &Choices, visit: usize, position: usize, threat: u64) {
        let choice = &choices.all[position];
        let stopped = choice.stopped.unwrap_or(threat + 2 * AMPLE);
        // Among equals, the one that leaves the runner in peace for longest.
        let gain = PROGRESS * stopped.min(threat) as i64 + 4 * stopped.saturating_sub(threat) as i64;
        self.queue.push(Reverse((
            self.visits[visit].risk + risk(choice.aim.width()) - gain,
            visit,
            Step::Take(position),
        )));
    }

    fn queue_list(&mut self, view: &View<'_>, visit: usize, sort: Sort, threat: u64) {
        let least = self.visits[visit].risk + risk(sort.widest(view.course.motion)) - PROGRESS * threat as i64;
        self.queue.push(Reverse((least, visit, Step::List(sort))));
    }
}
