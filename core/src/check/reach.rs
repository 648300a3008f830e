//! Follows sockets and bands through every possible run, to find where nothing can be drawn.

use std::collections::{BTreeMap, BTreeSet};

use crate::problem::{Code, Element, Item, Problem, metres};
use crate::project::Project;
use crate::registry::{BandPeriod, Distance, EntryIndex, Registry, SocketIndex};

/// A span that has grown this often is taken to reach the end of its period.
const GROWTHS: u32 = 4;

/// The distances at which a run can arrive at one socket.
#[derive(Clone, Copy)]
struct Arrival {
    earliest: Distance,
    latest: Distance,
    /// An entry and its exit that lead there.
    via: Option<(EntryIndex, usize)>,
}

const START: Arrival = Arrival { earliest: Distance::ZERO, latest: Distance::ZERO, via: None };

type Exits = BTreeMap<SocketIndex, Arrival>;

pub(super) struct Reach<'a> {
    registry: &'a Registry,
    /// By period and socket, with how often each has grown.
    arrivals: BTreeMap<(usize, SocketIndex), (Arrival, u32)>,
    unvisited: BTreeSet<(usize, SocketIndex)>,
    /// By period and socket, where the entries that can be drawn there lead from distance 0.
    onward: BTreeMap<(usize, SocketIndex), Exits>,
    /// For each entry, whether some run can place it.
    is_placed: Vec<bool>,
}

impl<'a> Reach<'a> {
    pub fn explore(registry: &'a Registry, problems: &mut Vec<Problem>) -> Self {
        let is_placed = vec![false; registry.rules.entries.len()];
        let (arrivals, unvisited, onward) = Default::default();
        let mut reach = Self { registry, arrivals, unvisited, onward, is_placed };
        let exits =
            if registry.rules.opening.is_empty() { reach.first_chunk(problems) } else { reach.opening(problems) };
        exits.into_iter().for_each(|(socket, arrival)| reach.arrive(socket, arrival));
        while let Some(key) = reach.unvisited.pop_first() {
            reach.visit(key);
        }
        reach.report_ends(problems);
        reach
    }

    pub fn is_placed(&self, entry: EntryIndex) -> bool {
        self.is_placed[entry.get()]
    }

    /// Each socket that a run can come to in each stage, with the least and the greatest distance at which it can.
    pub fn arrivals(&self) -> impl Iterator<Item = (SocketIndex, [Distance; 2])> {
        self.arrivals.iter().map(|(&(_, socket), (arrival, _))| (socket, [arrival.earliest, arrival.latest]))
    }

    fn first_chunk(&mut self, problems: &mut Vec<Problem>) -> Exits {
        let (registry, mut exits) = (self.registry, Exits::new());
        let conditions = registry.schedule.at(Distance::ZERO, None);
        let mut safe = registry.rules.followers(SocketIndex::START).to_vec();
        safe.retain(|&entry| registry.rule(entry).safe && self.is_allowed(entry, conditions.difficulty));
        if !registry.project().run.first_chunk_safe || safe.is_empty() {
            problems.extend(registry.project().run.first_chunk_safe.then(|| no_safe_chunk(registry.project())));
            return Exits::from([(SocketIndex::START, START)]);
        }
        if safe.iter().any(|entry| conditions.weight(entry.get()) > 0.0) {
            safe.retain(|entry| conditions.weight(entry.get()) > 0.0);
        }
        safe.into_iter().for_each(|entry| self.place(entry, START, &mut exits));
        exits
    }

    fn opening(&mut self, problems: &mut Vec<Problem>) -> Exits {
        let (registry, mut exits) = (self.registry, Exits::from([(SocketIndex::START, START)]));
        for (position, &entry) in registry.rules.opening.iter().enumerate() {
            let joins = |socket: &SocketIndex| registry.rule(entry).joins(*socket);
            if !exits.keys().any(joins) {
                let message = format!(
                    "\"{}\", number {} of the opening, does not fit the socket of the chunk before it. Reorder the \
                     opening, or change a socket.",
                    registry.entry_id(entry),
                    position + 1
                );
                problems.push(Problem::new(Code::DeadEnd, Item::Pacing, message));
                break;
            }
            for (socket, arrival) in std::mem::take(&mut exits) {
                if joins(&socket) { self.place(entry, arrival, &mut exits) } else { self.arrive(socket, arrival) }
            }
        }
        exits
    }

    fn is_allowed(&self, entry: EntryIndex, difficulty: f64) -> bool {
        let rule = self.registry.rule(entry);
        rule.difficulty.allows(difficulty) && rule.added_branches() < self.registry.project().run.max_branches
    }

    fn place(&mut self, entry: EntryIndex, at: Arrival, exits: &mut Exits) {
        self.is_placed[entry.get()] = true;
        let rule = self.registry.rule(entry);
        for (exit, (way, &socket)) in
            self.registry.geometry(rule.chunk).exits.iter().zip(&rule.exit_sockets).enumerate()
        {
            let new = Arrival {
                earliest: at.earliest + way.length,
                latest: at.latest + way.length,
                via: Some((entry, exit)),
            };
            let known = exits.entry(socket).or_insert(new);
            (known.earliest, known.latest) = (known.earliest.min(new.earliest), known.latest.max(new.latest));
        }
    }

    fn arrive(&mut self, socket: SocketIndex, arrival: Arrival) {
        let schedule = &self.registry.schedule;
        let mut spans = vec![(arrival.earliest, arrival.latest)];
        if let Some((from, to)) = schedule.repeat.filter(|&(_, to)| arrival.latest >= to) {
            spans.push((from, from + (arrival.latest - to)));
        }
        for (earliest, latest) in spans {
            let periods = schedule.periods.iter().enumerate().skip(schedule.position(earliest));
            for (position, period) in
                periods.take_while(|(_, period)| period.from <= latest).filter(|(_, period)| earliest < period.until)
            {
                let last = period.until - Distance::TICK;
                let new = Arrival { earliest: earliest.max(period.from), latest: latest.min(last), ..arrival };
                let (known, growths) = self.arrivals.entry((position, socket)).or_insert((new, 0));
                if *growths == 0 || new.earliest < known.earliest || new.latest > known.latest {
                    *growths += 1;
                    known.earliest =
                        if *growths > 2 * GROWTHS { period.from } else { known.earliest.min(new.earliest) };
                    known.latest = if *growths > GROWTHS { last } else { known.latest.max(new.latest) };
                    self.unvisited.insert((position, socket));
                }
            }
        }
    }

    fn visit(&mut self, key @ (position, socket): (usize, SocketIndex)) {
        let (registry, at) = (self.registry, self.arrivals[&key].0);
        let mut exits = self.onward.get(&key).cloned().unwrap_or_else(|| {
            let (period, mut exits) = (&registry.schedule.periods[position], Exits::new());
            for &entry in registry.rules.followers(socket) {
                if period.may_draw(entry.get()) && self.is_allowed(entry, period.difficulty) {
                    self.place(entry, START, &mut exits);
                }
            }
            self.onward.insert(key, exits.clone());
            exits
        });
        for exit in exits.values_mut() {
            (exit.earliest, exit.latest) = (at.earliest + exit.earliest, at.latest + exit.latest);
        }
        for piece in &registry.rules.set_pieces {
            if registry.rule(piece.entry).joins(socket) && (piece.at <= at.latest || registry.schedule.repeat.is_some())
            {
                self.place(piece.entry, at, &mut exits);
            }
        }
        exits.into_iter().for_each(|(socket, arrival)| self.arrive(socket, arrival));
    }

    fn can_draw(&self, period: &BandPeriod, socket: SocketIndex) -> bool {
        let is_open =
            |entry: &EntryIndex| period.always_draws(entry.get()) && self.is_allowed(*entry, period.difficulty);
        self.registry.rules.followers(socket).iter().any(is_open)
    }

    fn report_ends(&self, problems: &mut Vec<Problem>) {
        let (registry, mut reported) = (self.registry, BTreeSet::new());
        for (position, period) in registry.schedule.periods.iter().enumerate() {
            let mut arrivals = self.arrivals.range((position, SocketIndex::START)..(position + 1, SocketIndex::START));
            if !self.can_draw(period, SocketIndex::START) {
                problems.extend(
                    (period.band.is_some() || arrivals.next().is_some()).then(|| no_eligible(registry, period)),
                );
                continue;
            }
            for (&(_, socket), (arrival, _)) in arrivals.filter(|((_, socket), _)| !self.can_draw(period, *socket)) {
                let Some((entry, exit)) = arrival.via.filter(|&via| reported.insert(via)) else { continue };
                let message = format!(
                    "nothing can follow exit {exit} {}: no entry with weight starts with socket \"{}\" at difficulty \
                     {}. Register a chunk that does, or change the socket.",
                    period_phrase(registry.project(), period),
                    registry.rules.socket_name(socket),
                    period.difficulty
                );
                let item = Item::Chunk(registry.entry(entry).chunk.clone());
                problems.push(Problem::new(Code::DeadEnd, item, message).at(Element::Exit(exit)));
            }
        }
    }

    /// Warns of each entry that weights, bands, sockets or tags keep out of every run.
    pub fn report_unplaced(&self, problems: &mut Vec<Problem>) {
        let (registry, periods) = (self.registry, &self.registry.schedule.periods);
        let entries = registry.rules.followers(SocketIndex::START);
        let is_scripted = |entry| {
            registry.rules.opening.contains(&entry)
                || registry.rules.set_pieces.iter().any(|piece| piece.entry == entry)
        };
        for &entry in entries {
            let rule = registry.rule(entry);
            let may_follow =
                |other: &EntryIndex| self.is_placed(*other) && !rule.is_only_after_others(Some(registry.rule(*other)));
            let mut weighted = periods.iter().filter(|period| period.may_draw(entry.get())).peekable();
            let cause = if self.is_placed(entry) {
                if !rule.is_only_after_others(None) || is_scripted(entry) || entries.iter().any(may_follow) {
                    continue;
                }
                "it comes only after tags that no placed entry has. Tag an entry, or clear `only_after`"
            } else if rule.added_branches() >= registry.project().run.max_branches {
                "it has more exits than `max_branches` allows. Raise that"
            } else if weighted.peek().is_none() {
                "its weight is 0 in every band. Give it weight, or remove it"
            } else if !weighted.any(|period| rule.difficulty.allows(period.difficulty)) {
                "no band in which it has weight has a difficulty in its range. Add such a band, or widen the range"
            } else {
                "no run comes to an exit with its socket while it may be drawn. Register a chunk that leads to it"
            };
            let item = Item::Entry(registry.entry_id(entry).clone());
            problems.push(Problem::new(Code::NeverPlaced, item, format!("it is never placed: {cause}.")));
        }
    }
}

/// Such as `in band "Rush" (from 500 m)`.
pub(super) fn period_phrase(project: &Project, period: &BandPeriod) -> String {
    let from = metres(period.from.metres());
    match period.band.map(|band| (band, project.bands[band].name.as_str())) {
        Some((band, "")) => format!("in band {band} (from {from})"),
        Some((_, name)) => format!("in band \"{name}\" (from {from})"),
        None if project.bands.is_empty() => "from the start of the run".to_owned(),
        None => "before the first band".to_owned(),
    }
}

fn no_eligible(registry: &Registry, period: &BandPeriod) -> Problem {
    let message = format!(
        "no entry has weight at difficulty {} {}. Give one weight, or widen one's difficulty range.",
        period.difficulty,
        period_phrase(registry.project(), period)
    );
    Problem::new(Code::NoEligibleChunk, period.band.map_or(Item::Registry, Item::Band), message)
}

fn no_safe_chunk(project: &Project) -> Problem {
    let message = "the first chunk should be safe, but no safe entry is allowed at the start, so a run may begin with \
                   an obstacle. Mark an entry as safe, or turn `first_chunk_safe` off.";
    let problem = Problem::new(Code::NoSafeChunk, Item::Registry, message);
    let Some(chunk) = project.registry.values().next().map(|entry| entry.chunk.clone()) else { return problem };
    problem.with_fix(format!("Add a safe start with {chunk}"), move |project| {
        let entry = crate::project::Entry { weight: 0.0, safe: true, ..crate::project::Entry::new(chunk.clone()) };
        project.registry.insert(project.registry.free_name("start"), entry);
    })
}
