//! Plans a track: which chunk goes where, and when each is placed, decided and gone.
//!
//! Everything happens at a distance of the player that depends on the track alone, and is done in
//! that order. So a run is the same in whatever steps it is advanced.

mod columns;
mod failure;
mod save;
mod steering;

use std::collections::VecDeque;
use std::sync::Arc;

use super::branches::Branches;
use super::chunk::{Node, Origin};
use super::drops::Drops;
use super::escape::{Clash, Cursor, DEPTH, Escape, STRETCH};
use super::fill::{Filler, Site};
use super::filling::Filling;
use super::guarantee::{roomy, routes_at};
use super::pacing::History;
use super::pick::{Pick, Picker, Scratch};
use super::program::{Itinerary, Next};
use super::script::{Cue, Log};
use super::space::Space;
use super::turn::Turn;
use super::{Bar, Explanation, Place, Program, Reason, TrackError};
use crate::motion::Frontier;
use crate::project::{Kind, Level};
use crate::random::{Random, Stream};
use crate::registry::{Distance, EntryIndex, Registry};

/// The next thing that the planner has to do. At one distance they come in this order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Due {
    Decide,
    Retire,
    /// On the branch with that position.
    Place(usize),
}

/// The growing end of a branch.
#[derive(Clone, Debug)]
struct Head {
    cursor: Cursor,
    itinerary: Itinerary,
    history: History,
    escape: Escape,
    routes: Option<Frontier>,
    /// The entries that the game has asked for, in order.
    requested: VecDeque<EntryIndex>,
    /// Nothing fits until the next fork is decided, which frees room and branches.
    is_waiting: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Planner {
    pub seed: u64,
    /// What a run starts with.
    pub program: Arc<Program>,
    pub difficulty_override: Option<f64>,
    /// The exits for the run's first forks.
    pub choices: Arc<[usize]>,
    /// The exit for the next fork. It outranks `choices`.
    pub chosen: Option<usize>,
    /// In the order of placing. Up to the first open fork their indices are consecutive.
    pub nodes: VecDeque<Node>,
    pub placed: u64,
    /// How often it has placed, waited, retired or decided in this run.
    steps: u64,
    pub log: Log,
    /// Those of a script that it follows, and how many of them it has given.
    pub cues: Arc<[(u64, Cue)]>,
    cued: usize,
    forks_decided: usize,
    /// The index of the first fork whose choice has not taken effect.
    open_fork: Option<u64>,
    /// From left to right in the tree of exits.
    heads: Vec<Head>,
    spare_heads: Vec<Head>,
    branches: Branches,
    space: Space,
    scratch: Scratch,
    /// The props of the column that was placed last.
    sewn: Filling,
    /// Its level, with that one's position in the registry.
    last_level: Option<(Arc<Level>, Option<u32>)>,
    drops: Drops,
    filler: Filler,
}

impl Planner {
    pub fn new(registry: &Registry, seed: u64) -> Self {
        let mut planner = Self {
            seed,
            program: Arc::default(),
            sewn: Filling::default(),
            last_level: None,
            drops: Drops::default(),
            filler: Filler::default(),
            difficulty_override: None,
            choices: Arc::default(),
            chosen: None,
            nodes: VecDeque::new(),
            placed: 0,
            steps: 0,
            log: Log::default(),
            cues: Arc::default(),
            cued: 0,
            forks_decided: 0,
            open_fork: None,
            heads: Vec::new(),
            spare_heads: Vec::new(),
            branches: Branches::default(),
            space: Space::new(registry),
            scratch: Scratch::default(),
        };
        planner.restart(registry, Cursor::ORIGIN);
        planner
    }

    /// Forgets the run so far. The next chunk goes to `cursor`.
    pub fn restart(&mut self, registry: &Registry, cursor: Cursor) {
        (self.placed, self.forks_decided, self.open_fork, self.chosen) = (0, 0, None, None);
        self.nodes.clear();
        self.drops.clear();
        self.branches.clear();
        self.space.clear();
        self.spare_heads.append(&mut self.heads);
        let mut head = self.spare_heads.pop().unwrap_or_else(Head::new);
        let turn = Turn { seed: self.seed, ..cursor.turn }.begun(registry, cursor.start);
        (head.cursor, head.escape, head.is_waiting) = (Cursor { turn, ..cursor }, Escape::default(), false);
        head.itinerary = Itinerary::new(self.program.clone());
        head.history.restart(&registry.rules, cursor.start);
        head.routes = routes_at(registry, cursor.start);
        head.requested.clear();
        self.heads.push(head);
        (self.steps, self.cued) = (0, 0);
        self.log.restart();
        if self.difficulty_override.is_some() {
            self.log.note(0, Some(Cue::Override(self.difficulty_override)));
        }
        self.give_cues(registry);
    }

    /// Forgets the run so far, and goes to the start of the program.
    pub fn rewind(&mut self, registry: &Registry) -> Distance {
        let start = Distance::from_metres(self.program.start(registry));
        self.restart(registry, Cursor { start, ..Cursor::ORIGIN });
        start
    }

    /// Where the track ends, once its last chunk has been placed.
    pub fn end(&self) -> Option<Distance> {
        let [head] = &self.heads[..] else { return None };
        (head.itinerary.next == Next::Nothing).then_some(head.cursor.start)
    }

    /// Adds the props of those kinds for a node. A column's are known only until the next is placed.
    #[inline]
    pub fn fill(&self, registry: &Registry, node: &Node, kinds: &[Kind], filler: &mut Filler, out: &mut Filling) {
        match node.fill_spec(registry, self.seed) {
            Some(fill_spec) => {
                filler.fill(&fill_spec, kinds, &mut out.props);
                self.drops.apply(node.ordinal, &mut out.props);
            }
            None => out.copy_from(&self.sewn, |prop| kinds.contains(&registry.prop(prop).kind)),
        }
    }

    /// Takes all the memory that planning needs while no more than so many chunks are alive.
    pub fn reserve(&mut self, registry: &Registry, alive: usize) {
        self.nodes.reserve((alive + 1).saturating_sub(self.nodes.len()));
        let run = &registry.project().run;
        let most_heads = if registry.has_forks { run.max_branches as usize } else { 1 };
        self.scratch.reserve(registry.rules.entries.len(), most_heads);
        if !registry.rules.drops.is_empty() {
            self.drops.reserve((alive + 1) * registry.rules.drops.len(), registry.entry_extremes.most_places);
            self.filler.reserve(registry.entry_extremes.most_places);
        }
        if !registry.can_cross {
            return;
        }
        let window =
            (registry.spawn_distance + registry.despawn_distance).0 / registry.entry_extremes.shortest.0.max(1);
        let depth =
            ((window + 1).saturating_mul(STRETCH).max(run.initial_chunks.into()) + 1).min(DEPTH as i64) as usize;
        self.scratch.search.reserve(depth);
        self.space.reserve(alive + 1 + (2 * most_heads + 1) * depth);
        self.branches.reserve(most_heads);
        if registry.has_forks {
            self.log.reserve();
        }
        self.heads.reserve(most_heads - self.heads.len());
        self.spare_heads.reserve(most_heads - self.spare_heads.len());
        while self.heads.len() + self.spare_heads.len() < most_heads {
            let routes = self.heads[0].routes.as_ref().map(|routes| roomy(registry, routes));
            self.spare_heads.push(Head { routes, ..self.heads[0].clone() });
        }
    }

    /// What comes next, and the least distance of the player at which it does.
    #[inline]
    pub fn next_due(&self, registry: &Registry) -> (Distance, Due) {
        let mut next = (Distance::NEVER, Due::Decide);
        for (position, head) in self.heads.iter().enumerate() {
            if !head.is_waiting && head.itinerary.next != Next::Nothing && head.cursor.start < next.0 {
                next = (head.cursor.start, Due::Place(position));
            }
        }
        if next.0 != Distance::NEVER {
            if self.placed < registry.project().run.initial_chunks.into() {
                return (Distance::ZERO, next.1);
            }
            next.0 = next.0 - registry.spawn_distance + Distance::TICK;
        }
        if let Some(oldest) = self.nodes.front() {
            let gone = oldest.end + registry.despawn_distance + Distance::TICK;
            if gone <= next.0 {
                next = (gone, Due::Retire);
            }
        }
        match self.open_fork() {
            Some(fork) if fork.end <= next.0 => (fork.end, Due::Decide),
            _ => next,
        }
    }

    /// The chunk with that index, if it is alive and no open fork lies before it.
    #[inline]
    pub fn certain(&self, index: u64) -> Option<&Node> {
        let position = index.checked_sub(self.nodes.front()?.index)?;
        self.nodes.get(position as usize).filter(|_| self.open_fork.is_none_or(|fork| index <= fork))
    }

    #[inline]
    pub fn open_fork(&self) -> Option<&Node> {
        self.certain(self.open_fork?)
    }

    /// The live chunks on the way that the player will go unless a choice changes, each with its exit.
    pub fn way(&self, registry: &Registry) -> impl Iterator<Item = (&Node, usize)> {
        let (mut branch, mut open_forks) = (self.nodes.front().map(|node| node.branch), 0);
        self.nodes.iter().filter_map(move |node| {
            let exits = registry.geometry(node.chunk).exits.len();
            if Some(node.branch) != branch {
                return None;
            }
            let exit = node.exit.map(usize::from).unwrap_or_else(|| {
                open_forks += 1;
                self.intended_exit(node, exits, open_forks - 1).min(exits - 1)
            });
            if exits > 1 && node.entry().is_some() {
                branch = Some(node.branch.behind(exit));
            }
            Some((node, exit))
        })
    }

    /// The exit for a fork that has so many open forks before it.
    fn intended_exit(&self, fork: &Node, exits: usize, forks_before: usize) -> usize {
        let scripted = self.choices.get(self.forks_decided + forks_before).copied();
        self.chosen.filter(|_| forks_before == 0).or(scripted).unwrap_or_else(|| self.seeds_exit(fork, exits))
    }

    /// The exit that is taken where nobody chooses.
    pub fn seeds_exit(&self, fork: &Node, exits: usize) -> usize {
        Random::new(self.seed, Stream::Forks, &[fork.branch.0, fork.index]).below(exits as u64) as usize
    }

    /// Places the next chunk of a branch at the back of `nodes`. False if the branch has to wait.
    #[inline]
    pub fn place(&mut self, registry: &Registry, head: usize) -> Result<bool, TrackError> {
        let is_placed = self.place_next(registry, head)?;
        self.step(registry);
        Ok(is_placed)
    }

    #[inline]
    fn place_next(&mut self, registry: &Registry, head: usize) -> Result<bool, TrackError> {
        if self.heads[head].itinerary.joining.is_some() {
            self.join(registry, head);
        }
        if let Next::Column(column) = self.heads[head].itinerary.next {
            return self.place_column(registry, head, column).map(|()| true);
        }
        let mut picker = self.picker(registry, head);
        let difficulty = picker.conditions.difficulty;
        if let Some(pick) = picker.pick() {
            self.commit(registry, head, pick, difficulty);
            return Ok(true);
        }
        if let Some(nearest) = self.nearest_difficulty(registry, head)
            && let Some(pick) = self.picker_at(registry, head, Some(nearest)).pick()
        {
            self.commit(registry, head, pick, nearest);
            return Ok(true);
        }
        if self.open_fork.is_none() {
            return Err(self.failure(registry, difficulty));
        }
        self.heads[head].is_waiting = true;
        Ok(false)
    }

    /// What [`place`](Self::place) would do next on that branch, and why.
    pub fn explain(&mut self, registry: &Registry, head: usize) -> Option<Explanation> {
        (self.heads[head].itinerary.next == Next::Draw).then(|| self.picker(registry, head).explain()).flatten()
    }

    /// Whether the entry would fit next on that branch, whatever its weight; else what was in its way.
    pub fn probe(&mut self, registry: &Registry, head: usize, entry: EntryIndex) -> Result<(), (Bar, Option<Clash>)> {
        self.scratch.search.clash = None;
        self.picker(registry, head).probe(entry).map_err(|bar| (bar, self.scratch.search.clash))
    }

    pub fn cursor(&self, head: usize) -> &Cursor {
        &self.heads[head].cursor
    }

    #[inline]
    pub fn retire(&mut self, registry: &Registry) {
        if let Some(body) = self.nodes.pop_front().and_then(|node| node.body) {
            self.space.remove(body);
        }
        self.step(registry);
    }

    /// Lets the choice at the first open fork take effect, and returns that fork's index.
    /// `dropped` gets each chunk of the other branches.
    pub fn decide(&mut self, registry: &Registry, mut dropped: impl FnMut(&Node)) -> Result<u64, TrackError> {
        let fork = *self.open_fork().expect("a decision is due only at an open fork");
        let exits = &registry.geometry(fork.chunk).exits;
        let exit = self.checked_exit(registry, &fork, self.intended_exit(&fork, exits.len(), 0))?;
        let position = (fork.index - self.nodes[0].index) as usize;
        self.nodes[position] = Node { exit: Some(exit as u8), end: fork.start + exits[exit].length, ..fork };
        let taken = fork.branch.behind(exit);
        let Self { nodes, heads, spare_heads, branches, space, .. } = self;
        nodes.retain(|node| {
            let stays = branches.parting(node.branch, taken).is_none();
            if !stays {
                node.body.map(|body| space.remove(body));
                dropped(node);
            }
            stays
        });
        for head in heads.extract_if(.., |head| branches.parting(head.cursor.branch, taken).is_some()) {
            space.remove_chain(head.escape.first);
            spare_heads.push(head);
        }
        heads.iter_mut().for_each(|head| head.is_waiting = false);
        branches.close(fork.branch, taken);
        self.open_fork = self.nodes.range(position..).find(|node| node.exit.is_none()).map(|node| node.index);
        (self.chosen, self.forks_decided) = (None, self.forks_decided.saturating_add(1));
        self.step(registry);
        Ok(fork.index)
    }

    /// The exit, if the fork has it.
    pub fn checked_exit(&self, registry: &Registry, fork: &Node, exit: usize) -> Result<usize, TrackError> {
        let exits = registry.geometry(fork.chunk).exits.len();
        if exit < exits {
            return Ok(exit);
        }
        let (index, distance, position) = (fork.index, fork.start.metres(), fork.world_from_entry.position);
        let place = Box::new(Place { seed: self.seed, index, distance, position, after: None });
        Err(TrackError::NoSuchExit { place, exit, exits })
    }

    #[inline]
    fn picker<'a>(&'a mut self, registry: &'a Registry, head: usize) -> Picker<'a> {
        self.picker_at(registry, head, self.difficulty_override)
    }

    #[inline]
    fn picker_at<'a>(
        &'a mut self,
        registry: &'a Registry,
        head: usize,
        difficulty_override: Option<f64>,
    ) -> Picker<'a> {
        let Head { cursor, history, escape, routes, requested, .. } = &self.heads[head];
        Picker {
            registry,
            seed: self.seed,
            difficulty_override,
            conditions: cursor.conditions(registry, difficulty_override),
            requested: requested.front().copied(),
            ordinal: self.placed,
            cursor,
            history,
            routes: routes.as_ref(),
            escape: *escape,
            spare_branches: registry.project().run.max_branches - self.heads.len() as u32,
            promised_branches: self.heads.iter().map(|head| head.escape.branches).sum::<u32>() - escape.branches,
            space: &mut self.space,
            branches: &mut self.branches,
            scratch: &mut self.scratch,
        }
    }

    #[inline]
    fn commit(&mut self, registry: &Registry, position: usize, pick: Pick, difficulty: f64) {
        let (entry, chunk) = (pick.entry, registry.rule(pick.entry).chunk);
        let (geometry, head) = (registry.geometry(chunk), &mut self.heads[position]);
        let at = head.cursor;
        let site = Site { seed: self.seed, branch: at.branch, index: at.index, mend: pick.fit.mend };
        let node = Node {
            ordinal: self.placed,
            index: at.index,
            branch: at.branch,
            origin: Origin::Entry(entry),
            chunk,
            layout: site.layout(registry, entry),
            theme: at.theme_with(registry, Some(entry)),
            start: at.start,
            end: at.start + geometry.shortest,
            exit: (!geometry.is_fork()).then_some(0),
            difficulty,
            world_from_entry: at.world_from_entry,
            reason: pick.reason,
            mend: pick.fit.mend,
            is_replacement: self.scratch.rejections().iter().any(|&(_, bar)| bar == Bar::Unwinnable),
            ends_level: false,
            level: None,
            body: pick.fit.body,
            slot: 0,
        };
        self.nodes.push_back(node);
        if !registry.rules.drops.is_empty()
            && let Some(fill_spec) = node.fill_spec(registry, self.seed)
        {
            self.drops.forget_before(self.nodes[0].ordinal);
            self.drops.place(&node, &fill_spec, &mut self.filler, &mut head.history.dropped);
        }
        self.placed += 1;
        head.requested.pop_front_if(|_| pick.reason == Reason::Requested);
        head.history.record(&registry.rules, entry, at.index, at.start);
        for exit in 1..geometry.exits.len() {
            let mut sibling = self.spare_heads.pop().unwrap_or_else(Head::new);
            sibling.history.copy_from(&self.heads[position].history);
            sibling.itinerary.clone_from(&self.heads[position].itinerary);
            sibling.requested.clone_from(&self.heads[position].requested);
            self.heads.insert(position + exit, sibling);
            self.open_fork.get_or_insert(at.index);
        }
        for (exit, head) in self.heads[position..][..geometry.exits.len()].iter_mut().enumerate() {
            head.cursor = at.branching_through(registry, entry, exit);
            head.escape = self.scratch.escapes.get(exit).copied().unwrap_or_default();
            head.is_waiting = false;
            if let Some(guard) = &mut self.scratch.guard {
                let passed = &mut guard.exits[exit];
                std::mem::swap(head.routes.get_or_insert_with(|| roomy(registry, passed)), passed);
            }
        }
    }
}

impl Head {
    fn new() -> Self {
        Self {
            cursor: Cursor::ORIGIN,
            itinerary: Itinerary::new(Arc::default()),
            history: History::default(),
            escape: Escape::default(),
            routes: None,
            requested: VecDeque::new(),
            is_waiting: false,
        }
    }
}
