//! Looks for one route, depth first. What it finds is certain, but it may miss some.

use rustc_hash::FxHashMap;

use super::hands::{Choice, Key};
use super::path::Path;
use super::team::{Team, World};
use super::{Contact, Steer};
use crate::random::keyed;

/// How closely a dive looks.
#[derive(Clone, Copy)]
pub(super) struct Grain {
    /// Inputs fall on every so many ticks.
    pub ticks: u64,
    /// A runner is not tried where one that was within so many metres of it has failed.
    pub metres: f64,
    /// It gives up once it has done so much work without getting any farther.
    pub patience: i64,
    pub focus: Focus,
}

/// Which inputs a dive tries.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Focus {
    All,
    /// No steering.
    Straight,
    /// For a way round the place at that clock: it jumps and slides only where it must, and not there.
    Detour(u64),
}

#[derive(Clone, Copy, Debug)]
struct Node {
    team: Team,
    /// The node before, and the choice made there.
    parent: Option<(u32, Choice)>,
    /// How many choices have been tried here.
    tried: u8,
    /// The clock at which it fails without another input, once that has been tried.
    idle_end: u64,
}

/// The memory that dives reuse.
#[derive(Debug, Default)]
pub(super) struct Diver {
    nodes: Vec<Node>,
    /// For each kind of runner that has failed, the shortest wait with which it has, and its idle end.
    failed: FxHashMap<u64, (u32, u64)>,
    choices: Vec<Choice>,
    line: Vec<u32>,
    contacts: Vec<Contact>,
}

impl Diver {
    /// Searches from teams at one clock towards `goal`. Where it gets farther than the path, that
    /// takes the new way.
    pub fn dive(&mut self, world: &mut World<'_>, roots: &[Team], goal: u64, grain: Grain, path: &mut Path) {
        let Some(first) = roots.first() else { return };
        world.look_from(first.clock);
        world.look_to(first.clock);
        self.nodes.clear();
        self.failed.clear();
        self.choices.clear();
        for &key in Key::useful(world.mechanics) {
            let steers = &Steer::ALL[..if world.mechanics.lanes > 1 && grain.focus != Focus::Straight { 3 } else { 1 }];
            self.choices.extend(steers.iter().map(|&steer| Choice(key, steer)));
        }
        // Two inputs at once come last.
        self.choices.sort_by_key(|&Choice(key, steer)| key != Key::None && steer != Steer::Straight);
        let (mut best, mut limit) = (0, *world.budget - grain.patience);
        let mut roots = roots.iter();
        let mut current = None;
        while *world.budget > limit && self.nodes.get(best).is_none_or(|best| best.team.clock < goal) {
            let Some(position) = current.or_else(|| Some(self.add(*roots.next()?, None))) else { break };
            let farthest = self.nodes[best].team.clock;
            current = match self.next_child(world, position, goal, farthest, grain) {
                Some(child) => {
                    if self.nodes[child as usize].team.clock > farthest {
                        (best, limit) = (child as usize, *world.budget - grain.patience);
                    }
                    Some(child)
                }
                None => {
                    let Node { team, parent, idle_end, .. } = self.nodes[position as usize];
                    self.failed.insert(likeness(world, &team, grain), (team.hands.wait, idle_end));
                    if let Some((parent, Choice(Key::None, Steer::Straight))) = parent {
                        self.nodes[parent as usize].idle_end = idle_end;
                    }
                    parent.map(|(parent, _)| parent)
                }
            };
        }
        if self.nodes.get(best).is_some_and(|best| path.last().is_none_or(|last| best.team.clock > last.clock)) {
            self.record(world, best as u32, path);
        }
    }

    fn add(&mut self, team: Team, parent: Option<(u32, Choice)>) -> u32 {
        self.nodes.push(Node { team, parent, tried: 0, idle_end: team.clock });
        self.nodes.len() as u32 - 1
    }

    /// Tries the next choices at a node, until one survives to the next node.
    #[inline]
    fn next_child(&mut self, world: &mut World<'_>, at: u32, goal: u64, farthest: u64, grain: Grain) -> Option<u32> {
        let from = self.nodes[at as usize].team.clock;
        let until = goal.min(from - from % grain.ticks + grain.ticks);
        world.look_to(until - 1);
        loop {
            let node = &mut self.nodes[at as usize];
            let choice = *self.choices.get(usize::from(node.tried))?;
            node.tried += 1;
            let mut team = node.team;
            let is_needless = matches!(grain.focus, Focus::Detour(place)
                if node.idle_end > from + world.motion.move_ticks || node.idle_end.abs_diff(place) <= 2 * grain.ticks);
            if choice.0 != Key::None && is_needless || !world.choose(&mut team, choice) {
                continue;
            }
            let mut survives = world.step(&mut team, &mut self.contacts).is_ok();
            while survives && team.clock < until {
                survives =
                    world.choose(&mut team, held(world, choice)) && world.step(&mut team, &mut self.contacts).is_ok();
            }
            let known = (survives && until <= farthest).then(|| self.failed.get(&likeness(world, &team, grain)));
            match known.flatten().filter(|&&(wait, _)| wait <= team.hands.wait) {
                None if survives => return Some(self.add(team, Some((at, choice)))),
                failed if choice == Choice::default() => node.idle_end = failed.map_or(team.clock, |failed| failed.1),
                _ => {}
            }
        }
    }

    fn record(&mut self, world: &World<'_>, last: u32, path: &mut Path) {
        let nodes = &self.nodes;
        self.line.clear();
        self.line.extend(std::iter::successors(Some(last), |&at| nodes[at as usize].parent.map(|(parent, _)| parent)));
        for Node { team, parent, .. } in self.line.iter().rev().map(|&at| &nodes[at as usize]) {
            let Some((parent, choice)) = *parent else {
                path.go_back_to(*team);
                continue;
            };
            let later = (team.clock - nodes[parent as usize].team.clock - 1) as usize;
            path.push([choice].into_iter().chain(std::iter::repeat_n(held(world, choice), later)), *team);
        }
    }
}

/// What goes on of a choice until the next node.
#[inline]
fn held(world: &World<'_>, Choice(_, steer): Choice) -> Choice {
    Choice(Key::None, if world.mechanics.steers_freely { steer } else { Steer::Straight })
}

/// A number that teams share if they are much alike, apart from their waits.
#[inline]
fn likeness(world: &World<'_>, team: &Team, grain: Grain) -> u64 {
    let per_metre = 1.0 / grain.metres;
    let fold =
        |numbers: [f64; 3]| numbers.iter().fold(0_u64, |bits, &number| bits << 18 ^ number as i64 as u64 & 0x3ffff);
    let side = team.hands.side;
    let mut state = keyed(team.clock, fold([side.left * per_metre, side.target * per_metre, 0.0]));
    for body in team.bodies[..world.demands.bodies].iter().step_by(2) {
        let flags = u64::from(body.air_jumps) << 3 | (body.footing as u64) << 1 | u64::from(body.is_thrusting);
        state = keyed(state, fold([body.up * per_metre, body.rise * per_metre * 0.2, body.slide.ceil()]) ^ flags << 54);
    }
    state
}
