//! Follows sockets, themes and bands through every possible run, to find where nothing can be drawn.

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

/// A position in the order of themes, and a socket.
pub(super) type Spot = (u64, SocketIndex);

const FIRST: Spot = (0, SocketIndex::START);

type Exits = BTreeMap<Spot, Arrival>;

pub(super) struct Reach<'a> {
    registry: &'a Registry,
    /// By period and spot, with how often each has grown.
    arrivals: BTreeMap<(usize, Spot), (Arrival, u32)>,
    unvisited: BTreeSet<(usize, Spot)>,
    /// By period and spot, where the entries that can be drawn there lead from distance 0.
    onward: BTreeMap<(usize, Spot), Exits>,
    /// For each entry, whether some run can place it.
    is_placed: Vec<bool>,
}

/// Which entries some run can place, with the problems that say why no more.
#[derive(Clone, Debug, Default)]
pub(super) struct Placed {
    is_placed: Vec<bool>,
    pub ends: Vec<Problem>,
    pub unplaced: Vec<Problem>,
}

impl Placed {
    pub fn new(registry: &Registry) -> Self {
        let (mut ends, mut unplaced) = (Vec::new(), Vec::new());
        let reach = Reach::explore(registry, &mut ends);
        if !ends.iter().any(Problem::is_error) {
            reach.report_unplaced(&mut unplaced);
        }
        Self { is_placed: reach.is_placed, ends, unplaced }
    }

    pub fn has(&self, entry: EntryIndex) -> bool {
        self.is_placed[entry.get()]
    }
}

impl<'a> Reach<'a> {
    pub fn explore(registry: &'a Registry, problems: &mut Vec<Problem>) -> Self {
        let is_placed = vec![false; registry.rules.entries.len()];
        let (arrivals, unvisited, onward) = Default::default();
        let mut reach = Self { registry, arrivals, unvisited, onward, is_placed };
        let exits =
            if registry.rules.opening.is_empty() { reach.first_chunk(problems) } else { reach.opening(problems) };
        exits.into_iter().for_each(|(spot, arrival)| reach.arrive(spot, arrival));
        while let Some(key) = reach.unvisited.pop_first() {
            reach.visit(key);
        }
        reach.report_ends(problems);
        reach
    }

    pub fn is_placed(&self, entry: EntryIndex) -> bool {
        self.is_placed[entry.get()]
    }

    /// Each spot that a run can come to in each period, with the least and the greatest distance at which it can.
    pub fn arrivals(&self) -> impl Iterator<Item = (Spot, [Distance; 2])> {
        self.arrivals.iter().map(|(&(_, spot), (arrival, _))| (spot, [arrival.earliest, arrival.latest]))
    }

    fn first_chunk(&mut self, problems: &mut Vec<Problem>) -> Exits {
        let (registry, mut exits) = (self.registry, Exits::new());
        let conditions = registry.schedule.at(Distance::ZERO, None);
        let mut safe = registry.rules.followers(SocketIndex::START).to_vec();
        safe.retain(|&entry| registry.rule(entry).safe && self.is_allowed(entry, conditions.difficulty, 0));
        if !registry.project().run.first_chunk_safe || safe.is_empty() {
            problems.extend(registry.project().run.first_chunk_safe.then(|| no_safe_chunk(registry.project())));
            return Exits::from([(FIRST, START)]);
        }
        if safe.iter().any(|entry| conditions.weight(entry.get()) > 0.0) {
            safe.retain(|entry| conditions.weight(entry.get()) > 0.0);
        }
        safe.into_iter().for_each(|entry| self.place(entry, 0, START, &mut exits));
        exits
    }

    fn opening(&mut self, problems: &mut Vec<Problem>) -> Exits {
        let (registry, mut exits) = (self.registry, Exits::from([(FIRST, START)]));
        for (position, &entry) in registry.rules.opening.iter().enumerate() {
            let joins = |spot: &Spot| registry.rule(entry).joins(spot.1);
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
            for (spot, arrival) in std::mem::take(&mut exits) {
                if joins(&spot) { self.place(entry, 0, arrival, &mut exits) } else { self.arrive(spot, arrival) }
            }
        }
        exits
    }

    fn is_allowed(&self, entry: EntryIndex, difficulty: f64, turn: u64) -> bool {
        let rule = self.registry.rule(entry);
        rule.difficulty.allows(difficulty)
            && rule.is_in(self.registry.rules.themes.theme(turn))
            && rule.added_branches() < self.registry.project().run.max_branches
    }

    fn place(&mut self, entry: EntryIndex, turn: u64, at: Arrival, exits: &mut Exits) {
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
            let known = exits.entry((turn, socket)).or_insert(new);
            (known.earliest, known.latest) = (known.earliest.min(new.earliest), known.latest.max(new.latest));
        }
    }

    fn arrive(&mut self, spot: Spot, arrival: Arrival) {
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
                let (known, growths) = self.arrivals.entry((position, spot)).or_insert((new, 0));
                if *growths == 0 || new.earliest < known.earliest || new.latest > known.latest {
                    *growths += 1;
                    known.earliest =
                        if *growths > 2 * GROWTHS { period.from } else { known.earliest.min(new.earliest) };
                    known.latest = if *growths > GROWTHS { last } else { known.latest.max(new.latest) };
                    self.unvisited.insert((position, spot));
                }
            }
        }
    }

    fn visit(&mut self, key @ (position, (turn, socket)): (usize, Spot)) {
        let (registry, at) = (self.registry, self.arrivals[&key].0);
        let mut exits = self.onward.get(&key).cloned().unwrap_or_else(|| {
            let (period, mut exits) = (&registry.schedule.periods[position], Exits::new());
            for &entry in registry.rules.followers(socket) {
                if period.may_draw(entry.get()) && self.is_allowed(entry, period.difficulty, turn) {
                    self.place(entry, turn, START, &mut exits);
                }
            }
            self.onward.insert(key, exits.clone());
            exits
        });
        for exit in exits.values_mut() {
            (exit.earliest, exit.latest) = (at.earliest + exit.earliest, at.latest + exit.latest);
        }
        for piece in &registry.rules.set_pieces {
            let rule = registry.rule(piece.entry);
            if rule.joins(socket)
                && rule.is_in(registry.rules.themes.theme(turn))
                && (piece.at <= at.latest || registry.schedule.repeat.is_some())
            {
                self.place(piece.entry, turn, at, &mut exits);
            }
        }
        self.end_turn((turn, socket), at, &mut exits);
        exits.into_iter().for_each(|(spot, arrival)| self.arrive(spot, arrival));
    }

    /// Goes on into the next theme, from the distance on at which the present one can first be over.
    fn end_turn(&mut self, (turn, socket): Spot, at: Arrival, exits: &mut Exits) {
        let (registry, themes) = (self.registry, &self.registry.rules.themes);
        let Some(next) = themes.turn(turn + 1).filter(|_| at.via.is_some()) else { return };
        let least = themes.turns[..=turn as usize].iter().map(|own| own.length.0).sum();
        let least = if registry.schedule.repeat.is_some() { Distance::ZERO } else { Distance::from_metres(least) };
        let (turn, at) = ((turn + 1) % themes.round().end, Arrival { earliest: at.earliest.max(least), ..at });
        match next.transition {
            _ if at.latest < least => {}
            Some(entry) if registry.rule(entry).joins(socket) => self.place(entry, turn, at, exits),
            Some(_) => {}
            None => self.arrive((turn, socket), at),
        }
    }

    fn can_draw(&self, period: &BandPeriod, (turn, socket): Spot) -> bool {
        let is_open =
            |entry: &EntryIndex| period.always_draws(entry.get()) && self.is_allowed(*entry, period.difficulty, turn);
        self.registry.rules.followers(socket).iter().any(is_open)
    }

    fn report_ends(&self, problems: &mut Vec<Problem>) {
        let (registry, mut reported) = (self.registry, BTreeSet::new());
        for (position, period) in registry.schedule.periods.iter().enumerate() {
            let arrivals = self.arrivals.range((position, FIRST)..(position + 1, FIRST));
            let is_empty = |&turn: &u64| !self.can_draw(period, (turn, SocketIndex::START));
            let unreached =
                (period.band.is_some() && registry.rules.themes.round().all(|turn| is_empty(&turn))).then_some(0);
            if let Some(turn) = arrivals.clone().map(|(&(_, (turn, _)), _)| turn).find(is_empty).or(unreached) {
                problems.push(no_eligible(registry, period, turn));
                continue;
            }
            for (&(_, (turn, socket)), (arrival, _)) in arrivals.filter(|((_, spot), _)| !self.can_draw(period, *spot))
            {
                let Some((entry, exit)) = arrival.via.filter(|&via| reported.insert(via)) else { continue };
                let message = format!(
                    "nothing can follow exit {exit} {}{}: no entry with weight starts with socket \"{}\" at difficulty \
                     {}. Register a chunk that does, or change the socket.",
                    period_phrase(registry.project(), period),
                    theme_phrase(registry, turn),
                    registry.rules.socket_name(socket),
                    period.difficulty
                );
                let item = Item::Chunk(registry.entry(entry).chunk.clone());
                problems.push(Problem::new(Code::DeadEnd, item, message).at(Element::Exit(exit)));
            }
        }
    }

    /// Warns of each entry that weights, bands, sockets or tags keep out of every run.
    fn report_unplaced(&self, problems: &mut Vec<Problem>) {
        let (registry, periods) = (self.registry, &self.registry.schedule.periods);
        let entries = registry.rules.followers(SocketIndex::START);

        for &entry in entries {
            let rule = registry.rule(entry);
            let may_follow =
                |other: &EntryIndex| self.is_placed(*other) && !rule.is_only_after_others(Some(registry.rule(*other)));
            let mut weighted = periods.iter().filter(|period| period.may_draw(entry.get())).peekable();
            let cause = if self.is_placed(entry) {
                if !rule.is_only_after_others(None)
                    || registry.rules.is_scripted(entry)
                    || entries.iter().any(may_follow)
                {
                    continue;
                }
                "it comes only after tags that no placed entry has. Tag an entry, or clear `only_after`"
            } else if rule.added_branches() >= registry.project().run.max_branches {
                "it has more exits than `max_branches` allows. Raise that"
            } else if registry.rules.themes.is_transition(entry) {
                "the theme before it has no exit with its socket, and so never ends. Change a socket"
            } else if !registry.rules.themes.round().any(|turn| rule.is_in(registry.rules.themes.theme(turn))) {
                "none of its themes has a turn in the pacing. Give one a turn, or clear its themes"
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

/// Such as ` in the theme "park"`, or nothing.
fn theme_phrase(registry: &Registry, turn: u64) -> String {
    let theme = registry.rules.themes.theme(turn);
    theme.map(|theme| format!(" in the theme \"{}\"", registry.theme_id(theme))).unwrap_or_default()
}

fn no_eligible(registry: &Registry, period: &BandPeriod, turn: u64) -> Problem {
    let theme = theme_phrase(registry, turn);
    let message = format!(
        "no entry has weight{theme} at difficulty {} {}. Give one weight{}, or widen one's difficulty range.",
        period.difficulty,
        period_phrase(registry.project(), period),
        if theme.is_empty() { "" } else { " and that theme" }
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
