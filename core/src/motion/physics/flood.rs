//! Follows every route at once, a tick at a time. If none is left, there is none.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::hands::{Choice, Hands, Key};
use super::near::Shape;
use super::path::Path;
use super::seeds::Strangers;
use super::sets::{Set, Sets, States};
use super::team::{Bodies, Team, World};
use super::thinning::{Layer, Stack, Thinner};
use super::{Contact, Side, TICK};

/// How a flood keeps its runners few.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detail {
    /// It adds runners that may not exist, so only its failing means anything.
    Rough,
    /// All its runners exist. It loses only routes with less than so many metres to spare.
    Exact(f64),
}

pub(super) enum Outcome {
    Survived,
    /// The last runners were stopped at that clock, the first of them to end by the hazard at that position.
    Died(u64, usize),
    GaveUp,
}

/// One way in which a stack came about.
#[derive(Clone, Copy)]
struct Edge {
    parent: u32,
    key: Key,
    steers: bool,
    group: u32,
    child: u32,
}

/// What is needed of one tick to walk back through it.
struct Record {
    hands: Vec<Set>,
    groups: Vec<u32>,
    edges: Vec<Edge>,
}

pub(super) struct Flood<'a, 'w> {
    world: &'a mut World<'w>,
    detail: Detail,
    roots: &'a [Team],
    clock: u64,
    states: States,
    sets: Sets,
    thinner: Thinner,
    stacks: Vec<Stack>,
    survivors: Vec<Stack>,
    /// Sideways moves with the same contacts at this tick form a group. This is each move's.
    group_of: Vec<u32>,
    groups: Vec<[Vec<Contact>; 3]>,
    /// For hands, a kind of key and whether they steer: the part of `spreads` that they lead to.
    known: FxHashMap<(Set, usize, bool), Range<usize>>,
    spreads: Vec<(u32, Set)>,
    zones: Vec<(f64, f64)>,
    /// Of the hazards that stopped a runner at this tick, the one that ends first.
    killer: Option<usize>,
}

impl<'a, 'w> Flood<'a, 'w> {
    /// A flood from teams at one clock. `None` without any, or if their hands have too many states.
    pub fn new(world: &'a mut World<'w>, roots: &'a [Team], detail: Detail) -> Option<Self> {
        let (mechanics, clock) = (world.mechanics, roots.first()?.clock);
        let rested = (0..mechanics.lanes).map(|lane| Hands { side: Side::in_lane(mechanics, lane), wait: 0 });
        let states = States::new(mechanics, world.demands.reaction, roots.iter().map(|team| team.hands).chain(rested));
        *world.budget -= states.as_ref().map_or(1 << 18, |states| 4 * states.hands.len() as i64);
        let mut states = states?;
        let mut sets = Sets::new(&states);
        let stack = |team: &Team| Stack { bodies: team.bodies, span: 0.0, hands: sets.of([states.number(team.hands)]) };
        let stacks = roots.iter().map(stack).collect();
        world.look_from(clock);
        let thinner = Thinner::new(world, clock);
        let (survivors, group_of, groups, known, spreads, zones) = Default::default();
        let killer = None;
        Some(Self {
            world,
            detail,
            roots,
            clock,
            states,
            sets,
            thinner,
            stacks,
            survivors,
            group_of,
            groups,
            known,
            spreads,
            zones,
            killer,
        })
    }

    /// Runs to `goal`, together with every runner that could have come by another way.
    pub fn run_with(mut self, strangers: &Strangers, goal: u64) -> Outcome {
        let everyone = self.sets.of(0..self.states.hands.len() as u32);
        while self.clock < goal {
            self.world.look_to(self.clock);
            if strangers.come_at(self.clock) {
                let on_floor = self.hands_on_floor().unwrap_or(everyone);
                strangers.add(self.world, self.clock, self.detail, |bodies, span, over| {
                    let is_over =
                        |(_, hands): &(u32, &Hands)| over.start < hands.side.left && hands.side.left < over.end;
                    let hands = match over.start.is_finite() {
                        true => self.sets.of((0..).zip(&self.states.hands).filter(is_over).map(|(state, _)| state)),
                        false if bodies[0].is_grounded() => on_floor,
                        false => everyone,
                    };
                    self.stacks.extend((hands != Set::EMPTY).then_some(Stack { bodies, span, hands }));
                });
            }
            match self.step(None) {
                Some(_) if *self.world.budget > 0 && strangers.come_at(self.clock + 1) => self.clock += 1,
                Some(outcome) => return outcome,
                None => {}
            }
        }
        Outcome::Survived
    }

    /// The hands with which some body has a floor under it now. `None` where no gap is near.
    fn hands_on_floor(&mut self) -> Option<Set> {
        let (world, near) = (&*self.world, self.world.table.at(self.clock));
        near.iter().find(|near| matches!(near.shape, Shape::Gap { .. }))?;
        let mut contacts = Vec::new();
        let mut lacks_floor = |body: usize, side: Side| {
            contacts.clear();
            world.find_contacts(self.clock, body, side, &mut contacts);
            let near = world.tick(self.clock, body).map_or(&[][..], |tick| world.table.at(tick));
            contacts.iter().any(|it| it.from == 0.0 && matches!(near[it.near].shape, Shape::Gap { .. }))
        };
        let hands = (0..).zip(&self.states.hands);
        let standing = hands.filter(|(_, it)| !(0..world.demands.bodies).all(|body| lacks_floor(body, it.side)));
        self.sets.work += 4 * self.states.hands.len();
        Some(self.sets.of(standing.map(|(state, _)| state)))
    }

    /// Runs to `goal`. Where it gets farther than the path, that takes the new way.
    pub fn run(mut self, goal: u64, path: &mut Path) -> Outcome {
        let (mut records, mut outcome, mut last) = (Vec::new(), None, Vec::new());
        while self.clock < goal && outcome.is_none() {
            self.world.look_to(self.clock);
            let mut edges = Vec::new();
            last.clone_from(&self.stacks);
            outcome = self.step(Some(&mut edges));
            if outcome.is_none() {
                let hands = last.iter().map(|stack| stack.hands).collect();
                records.push(Record { hands, groups: self.group_of.clone(), edges });
            }
        }
        if outcome.is_some() {
            self.stacks = last;
        }
        if path.last().is_none_or(|last| self.clock > last.clock) {
            self.walk_back(&records, path);
        }
        outcome.unwrap_or(Outcome::Survived)
    }

    /// Takes a tick, unless that ends the flood.
    fn step(&mut self, mut edges: Option<&mut Vec<Edge>>) -> Option<Outcome> {
        self.find_groups();
        self.survivors.clear();
        // With no runner left to stop, the last that stopped one is to blame.
        self.killer = self.killer.filter(|_| self.stacks.is_empty());
        let (mechanics, takes_inputs) = (self.world.mechanics, self.world.takes_inputs(self.clock));
        for parent in 0..self.stacks.len() {
            let Stack { bodies: before, span, hands } = self.stacks[parent];
            for &key in Key::useful(mechanics) {
                let mut bodies = before;
                if key != Key::None && !(takes_inputs && self.world.give(self.clock, key, &mut bodies)) {
                    continue;
                }
                let steers = takes_inputs && self.world.steers(&bodies);
                for spread in self.spread(hands, key, steers) {
                    let ((group, hands), child) = (self.spreads[spread], self.survivors.len());
                    self.step_stack(Stack { bodies, span, hands }, group as usize);
                    if let Some(edges) = edges.as_mut().filter(|_| self.survivors.len() > child) {
                        edges.push(Edge { parent: parent as u32, key, steers, group, child: child as u32 });
                    }
                }
            }
            if *self.world.budget <= 0 {
                return Some(Outcome::GaveUp);
            }
        }
        self.stacks.clear();
        if self.survivors.is_empty() {
            return Some(self.killer.map_or(Outcome::GaveUp, |killer| Outcome::Died(self.clock, killer)));
        }
        self.clock += 1;
        let layer = Layer { world: self.world, clock: self.clock, stacks: &self.survivors, sets: &mut self.sets };
        match self.detail {
            Detail::Rough => self.thinner.fill(layer, &mut self.stacks),
            Detail::Exact(metres) => {
                let mut kept_as = Vec::new();
                self.thinner.thin(layer, metres, &mut self.stacks, &mut kept_as);
                if let Some(edges) = edges {
                    edges.retain_mut(|edge| kept_as[edge.child as usize].map(|kept| edge.child = kept).is_some());
                }
            }
        }
        *self.world.budget -= (2 * self.survivors.len() + std::mem::take(&mut self.sets.work) / 4) as i64;
        None
    }

    fn find_groups(&mut self) {
        self.known.clear();
        self.spreads.clear();
        self.groups.clear();
        self.group_of.clear();
        let mut contacts: [Vec<Contact>; 3] = Default::default();
        for &side in &self.states.sides {
            for (body, contacts) in contacts[..self.world.demands.bodies].iter_mut().enumerate() {
                contacts.clear();
                self.world.find_contacts(self.clock, body, side, contacts);
            }
            let group = self.groups.iter().rposition(|group| *group == contacts).unwrap_or_else(|| {
                self.groups.push(contacts.clone());
                self.groups.len() - 1
            });
            self.group_of.push(group as u32);
        }
        let near = self.world.table.at(self.clock).len();
        *self.world.budget -= (self.states.sides.len() * (1 + (near + self.groups.len()) / 4)) as i64;
    }

    /// The states in which those hands end this tick, by the group of their way there.
    #[inline]
    fn spread(&mut self, hands: Set, key: Key, steers: bool) -> Range<usize> {
        let Self { known, spreads, states, sets, group_of, .. } = self;
        let work_out = || {
            let moves = sets.members(hands).flat_map(|state| states.moves(state, key, steers));
            let mut moves: Vec<(u32, u32)> = moves.map(|(_, it)| (group_of[it.side as usize], it.next)).collect();
            moves.sort_unstable_by_key(|&(group, _)| group);
            sets.work += moves.len();
            let first = spreads.len();
            for group in moves.chunk_by(|one, other| one.0 == other.0) {
                spreads.push((group[0].0, sets.of(group.iter().map(|&(_, next)| next))));
            }
            first..spreads.len()
        };
        known.entry((hands, States::kind(key), steers)).or_insert_with(work_out).clone()
    }

    /// Moves the parts of a stack that meet nothing as wholes, and tries the rest at close heights.
    #[inline]
    fn step_stack(&mut self, stack: Stack, group: usize) {
        if stack.span == 0.0 {
            return self.step_part(stack, group, 0.0, 0.0);
        }
        self.find_zones(&stack.bodies, group);
        let (close, mut clear) = (self.world.mechanics.tolerance(), 0.0);
        for zone in 0..self.zones.len() {
            let (low, high) = (self.zones[zone].0.max(clear), self.zones[zone].1.min(stack.span));
            if low > high || low == high && clear > 0.0 {
                continue;
            } else if low > clear {
                self.step_part(stack, group, clear, low - clear);
            }
            let count = ((high - low) / close).ceil().max(1.0);
            for sample in 0..=count as u32 {
                self.step_part(stack, group, low + (high - low) * f64::from(sample) / count, 0.0);
            }
            clear = high;
        }
        if clear < stack.span {
            self.step_part(stack, group, clear, stack.span - clear);
        }
    }

    /// The heights above those bodies at which one of them may meet something in this tick, in order.
    fn find_zones(&mut self, bodies: &Bodies, group: usize) {
        const SLACK: f64 = 1e-3;
        let mechanics = self.world.mechanics;
        self.zones.clear();
        for (position, body) in bodies[..self.world.demands.bodies].iter().enumerate() {
            let Some(tick) = self.world.tick(self.clock, position) else { continue };
            let bend = body.acceleration(mechanics).abs() * TICK * TICK + SLACK;
            let speed = body.rise.min(mechanics.speed_limit);
            let (lowest, highest) =
                (body.up + (speed * TICK).min(0.0) - bend, body.up + (body.rise * TICK).max(0.0) + bend);
            self.zones.extend([(f64::NEG_INFINITY, -lowest), (mechanics.ceiling - highest, f64::INFINITY)]);
            for contact in &self.groups[group][position] {
                if let Shape::Block(block) = self.world.table.at(tick)[contact.near].shape {
                    let (bottom, top) = (block.bottom - block.climb.abs(), block.top_at(0.0).max(block.top_at(1.0)));
                    self.zones.push((bottom - mechanics.height - highest, top - lowest));
                }
            }
        }
        self.zones.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
    }

    #[inline]
    fn step_part(&mut self, mut stack: Stack, group: usize, raised: f64, span: f64) {
        for (position, body) in stack.bodies[..self.world.demands.bodies].iter_mut().enumerate() {
            body.up += raised;
            if let Err(hazard) = self.world.step_body(self.clock, position, body, &self.groups[group][position]) {
                let end = |position: usize| self.world.hazards[position].last;
                self.killer = self.killer.filter(|&killer| end(killer) <= end(hazard)).or(Some(hazard));
                return;
            }
        }
        self.survivors.push(Stack { span, ..stack });
    }

    /// Gives the path a route to the calmest survivor, with an input only where there has to be one.
    fn walk_back(&mut self, records: &[Record], path: &mut Path) {
        let Self { states, sets, stacks, .. } = &*self;
        let runners = (0..).zip(stacks).flat_map(|(stack, it)| sets.members(it.hands).map(move |state| (stack, state)));
        let unrest = |&(stack, state): &(u32, u32)| {
            let (body, Hands { side, wait }) = (stacks[stack as usize].bodies[0], states.hands[state as usize]);
            (!body.is_grounded(), body.slide > 0.0, side.left != side.target, wait, body.rise.abs().to_bits())
        };
        let Some((mut stack, mut state)) = runners.min_by_key(unrest) else { return };
        let mut choices = Vec::new();
        for Record { hands, groups, edges } in records.iter().rev() {
            let ways = edges.iter().filter(|edge| edge.child == stack).flat_map(|edge| {
                let moves = sets.members(hands[edge.parent as usize]).flat_map(|before| {
                    states.moves(before, edge.key, edge.steers).map(move |(steer, it)| (before, steer, it))
                });
                let moves = moves.filter(|(_, _, it)| it.next == state && groups[it.side as usize] == edge.group);
                moves.map(|(before, steer, _)| (edge.parent, before, Choice(edge.key, steer)))
            });
            let way = ways.min_by_key(|&(_, _, Choice(key, steer))| (key as u8, steer as u8));
            let Some((parent, before, choice)) = way else { return };
            (stack, state) = (parent, before);
            choices.push(choice);
        }
        let (mut team, mut contacts) = (self.roots[stack as usize], Vec::new());
        path.go_back_to(team);
        for choice in choices.into_iter().rev() {
            if !self.world.choose(&mut team, choice) || self.world.step(&mut team, &mut contacts).is_err() {
                return;
            }
            path.push([choice], team);
        }
    }
}
