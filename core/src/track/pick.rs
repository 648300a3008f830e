//! Picks the next entry of one branch.

use super::branches::Branches;
use super::escape::{Cursor, Escape, Search, Terms};
use super::fill::Mend;
use super::guarantee::{Ahead, Guard, Trial};
use super::pacing::{History, Leniency};
use super::space::{BodyId, Space};
use super::{Bar, Candidate, Explanation, Reason};
use crate::motion::Frontier;
use crate::random::{Random, Stream};
use crate::registry::{Conditions, EntryIndex, Registry};

/// How sure a pick must be that the track can go on. Tried in this order.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Foresight {
    /// A short search finds a way out.
    Quick,
    /// It is the first chunk of the way out that the branch already has.
    Planned,
    /// A long search finds a way out.
    Deep,
    /// It overlaps nothing, and some route passes it.
    Blind,
}

impl Foresight {
    /// The work for all searches of one pick, and the patience of each.
    fn budget(self) -> (u64, u64) {
        if self == Self::Deep { (2_000_000, 20_000) } else { (2_000_000, 48) }
    }
}

/// The memory that picks reuse.
#[derive(Clone, Debug, Default)]
pub(super) struct Scratch {
    weights: Vec<f64>,
    rejected: Vec<(EntryIndex, Bar)>,
    /// The way out behind each exit of the last entry that fitted.
    pub escapes: Vec<Escape>,
    pub search: Search,
    pub guard: Option<Guard>,
}

impl Scratch {
    pub fn reserve(&mut self, entries: usize, exits: usize) {
        self.weights.reserve(entries);
        self.rejected.reserve(entries);
        self.escapes.reserve(exits);
    }

    /// Why the last pick turned entries down that it had drawn.
    pub fn rejections(&self) -> &[(EntryIndex, Bar)] {
        &self.rejected
    }
}

/// An entry that fits. Its footprint, branches and ways out have been entered.
#[derive(Clone, Copy)]
pub(super) struct Pick {
    pub entry: EntryIndex,
    pub reason: Reason,
    pub fit: Fit,
    leniency: Leniency,
    foresight: Foresight,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Fit {
    pub body: Option<BodyId>,
    pub mend: Mend,
}

/// All that one pick sees and touches.
pub(super) struct Picker<'a> {
    pub registry: &'a Registry,
    pub seed: u64,
    pub difficulty_override: Option<f64>,
    pub conditions: Conditions<'a>,
    pub ordinal: u64,
    /// The first entry that the game has asked for.
    pub requested: Option<EntryIndex>,
    pub cursor: &'a Cursor,
    pub history: &'a History,
    /// The routes that are alive on the branch, where there is a guarantee.
    pub routes: Option<&'a Frontier>,
    /// The branch's present way out. [`pick`](Self::pick) removes it once it has a better one.
    pub escape: Escape,
    /// How many more branches may open.
    pub spare_branches: u32,
    /// How many of those the ways out of other branches count on.
    pub promised_branches: u32,
    pub space: &'a mut Space,
    pub branches: &'a mut Branches,
    pub scratch: &'a mut Scratch,
}

impl Picker<'_> {
    #[inline]
    pub fn pick(&mut self) -> Option<Pick> {
        if !self.registry.can_cross {
            return self.first_pick();
        }
        self.space.ignore_chain(self.escape.first, true);
        let pick = self.first_pick();
        self.space.ignore_chain(self.escape.first, false);
        let pick = pick?;
        match self.escape.first {
            Some(first) if pick.foresight == Foresight::Planned => {
                self.scratch.escapes[0] = Escape { first: self.space.remove(first), ..self.escape };
            }
            old => self.space.remove_chain(old),
        }
        Some(pick)
    }

    /// What [`pick`](Self::pick) would do. It changes nothing.
    pub fn explain(&mut self) -> Option<Explanation> {
        self.space.ignore_chain(self.escape.first, true);
        let explanation = self.first_pick().map(|pick| {
            self.undo(pick.entry, pick.fit);
            self.explain_pick(pick)
        });
        self.space.ignore_chain(self.escape.first, false);
        explanation
    }

    /// Whether the entry would fit, and have a way out. It changes nothing.
    pub fn probe(&mut self, entry: EntryIndex) -> Result<(), Bar> {
        self.space.ignore_chain(self.escape.first, true);
        let result = self.rehearse(entry, Foresight::Quick);
        self.space.ignore_chain(self.escape.first, false);
        result
    }

    #[inline]
    fn first_pick(&mut self) -> Option<Pick> {
        let order: &[Foresight] = match self.registry.can_cross {
            true => &[Foresight::Quick, Foresight::Planned, Foresight::Deep, Foresight::Blind],
            false => &[Foresight::Quick, Foresight::Blind],
        };
        order.iter().find_map(|&foresight| self.pick_with(foresight))
    }

    #[inline]
    fn pick_with(&mut self, foresight: Foresight) -> Option<Pick> {
        let rules = &self.registry.rules;
        self.scratch.rejected.clear();
        self.scratch.search.fuel = foresight.budget().0;
        if foresight == Foresight::Planned {
            let entry = self.space.body(self.escape.first?).entry?;
            let is_fork = self.registry.rule(entry).added_branches() > 0;
            return if is_fork { None } else { self.attempt(entry, Reason::WayOut, Leniency::NoCooldown, foresight) };
        }
        let opening = rules.opening_at(self.cursor.index);
        if let Some(pick) = opening.and_then(|entry| self.attempt(entry, Reason::Opening, Leniency::Strict, foresight))
        {
            return Some(pick);
        }
        let transition = self.cursor.transition(self.registry);
        if let Some(pick) =
            transition.and_then(|entry| self.attempt(entry, Reason::Transition, Leniency::Strict, foresight))
        {
            return Some(pick);
        }
        let random = &mut Random::new(self.seed, Stream::Picks, &[self.cursor.branch.0, self.cursor.index]);
        if self.cursor.index == 0
            && self.registry.project().run.first_chunk_safe
            && let Some(pick) = self.draw(random, Reason::SafeStart, Leniency::NoCooldown, foresight)
        {
            return Some(pick);
        }
        if let Some(pick) =
            self.requested.and_then(|entry| self.attempt(entry, Reason::Requested, Leniency::Strict, foresight))
        {
            return Some(pick);
        }
        for (position, piece) in rules.set_pieces.iter().enumerate() {
            if self.history.is_due(position, self.cursor.start)
                && self.registry.rule(piece.entry).is_in(self.conditions.theme)
                && let Some(pick) = self.attempt(piece.entry, Reason::SetPiece, Leniency::Strict, foresight)
            {
                return Some(pick);
            }
        }
        Leniency::ALL.into_iter().find_map(|leniency| {
            let reason = if leniency == Leniency::Strict { Reason::Draw } else { Reason::PacingYielded };
            self.draw(random, reason, leniency, foresight)
        })
    }

    /// Draws until an entry fits, so that those which fit keep the proportions of their weights.
    #[inline]
    fn draw(&mut self, random: &mut Random, reason: Reason, leniency: Leniency, foresight: Foresight) -> Option<Pick> {
        let (registry, followers) = (self.registry, self.registry.rules.followers(self.cursor.socket));
        loop {
            let (conditions, history, index) = (&self.conditions, self.history, self.cursor.index);
            let weight = |&entry: &EntryIndex| {
                let is_barred = history.bar(&registry.rules, entry, index, leniency).is_some();
                if is_barred { 0.0 } else { registry.weight(entry, conditions) }
            };
            self.scratch.weights.clear();
            self.scratch.weights.extend(followers.iter().map(weight));
            if reason == Reason::SafeStart || !self.scratch.rejected.is_empty() {
                self.narrow_weights(reason);
            }
            if let Some(follow) = registry.follow() {
                let weights = self.scratch.weights.iter_mut().zip(followers).filter(|(weight, _)| **weight > 0.0);
                favour_ground(registry, self.cursor, follow, weights.map(|(weight, &entry)| (entry, weight)).collect());
            }
            let weights = &self.scratch.weights;
            let total: f64 = weights.iter().sum();
            let entry = followers[(total > 0.0).then(|| random.weighted(weights.iter().copied(), total))??];
            if let Some(pick) = self.attempt(entry, reason, leniency, foresight) {
                return Some(pick);
            }
        }
    }

    /// Takes the weight from rejected entries and, for a safe start, from those that are not safe.
    #[cold]
    fn narrow_weights(&mut self, reason: Reason) {
        let Scratch { weights, rejected, .. } = &mut *self.scratch;
        let followers = self.registry.rules.followers(self.cursor.socket);
        let drop_rejected = |weights: &mut [f64]| {
            let positions = rejected.iter().filter_map(|(entry, _)| followers.binary_search(entry).ok());
            positions.for_each(|position| weights[position] = 0.0);
        };
        drop_rejected(weights);
        if reason == Reason::SafeStart {
            let rules = followers.iter().map(|&entry| self.registry.rule(entry));
            let may_start = rules.map(|rule| {
                rule.safe && rule.difficulty.allows(self.conditions.difficulty) && rule.is_in(self.conditions.theme)
            });
            weights.iter_mut().zip(may_start.clone()).for_each(|(weight, may)| *weight *= f64::from(may));
            if weights.iter().all(|&weight| weight == 0.0) {
                weights.iter_mut().zip(may_start).for_each(|(weight, may)| *weight = f64::from(may));
                drop_rejected(weights);
            }
        }
    }

    #[inline]
    fn attempt(&mut self, entry: EntryIndex, reason: Reason, leniency: Leniency, foresight: Foresight) -> Option<Pick> {
        if self.scratch.rejected.iter().any(|&(rejected, _)| rejected == entry) {
            return None;
        }
        let fit = self.fit(entry, foresight).map_err(|bar| self.scratch.rejected.push((entry, bar))).ok()?;
        Some(Pick { entry, reason, fit, leniency, foresight })
    }

    /// Applies the rules that never yield.
    #[inline]
    fn fit(&mut self, entry: EntryIndex, foresight: Foresight) -> Result<Fit, Bar> {
        let rule = self.registry.rule(entry);
        if !rule.joins(self.cursor.socket) {
            return Err(Bar::Socket);
        }
        let mut fit = Fit::default();
        if self.registry.can_cross {
            fit.body = Some(self.claim_room(entry, foresight)?);
        }
        if let Some(routes) = self.routes {
            let Some(mend) = self.mend(entry, routes, foresight) else {
                self.undo(entry, fit);
                return Err(Bar::Unwinnable);
            };
            fit.mend = mend;
        }
        Ok(fit)
    }

    fn mend(&mut self, entry: EntryIndex, routes: &Frontier, foresight: Foresight) -> Option<Mend> {
        let Self { registry, seed, difficulty_override, .. } = *self;
        let ahead = match self.scratch.escapes[..] {
            _ if foresight == Foresight::Blind => Ahead::Nothing,
            [Escape { first: Some(first), .. }] => Ahead::WayOut(self.space, first),
            _ => Ahead::AnyEntries,
        };
        let guard = self.scratch.guard.get_or_insert_with(|| Guard::new(registry, routes));
        guard.mend(Trial { registry, seed, difficulty_override, cursor: *self.cursor, entry, routes }, ahead)
    }

    fn claim_room(&mut self, entry: EntryIndex, foresight: Foresight) -> Result<BodyId, Bar> {
        let (registry, rule) = (self.registry, self.registry.rule(entry));
        let promised = if foresight == Foresight::Quick { self.promised_branches } else { 0 };
        let spare = self.spare_branches.saturating_sub(promised).checked_sub(rule.added_branches());
        let mut spare = spare.ok_or(Bar::BranchCap)?;
        if !self.cursor.keeps_heights(registry, entry) {
            return Err(Bar::Height);
        }
        let body = self.cursor.body(registry, entry, self.ordinal);
        let Scratch { search, escapes, .. } = &mut *self.scratch;
        let body = search.occupy(registry, self.space, self.branches, body).map_err(|with| Bar::Overlap { with })?;
        let geometry = registry.geometry(rule.chunk);
        if geometry.is_fork() {
            self.branches.open(self.cursor.branch, geometry.exits.len(), self.cursor.start + geometry.shortest);
        }
        escapes.clear();
        if matches!(foresight, Foresight::Planned | Foresight::Blind) {
            escapes.resize(geometry.exits.len(), Escape::default());
            return Ok(body);
        }
        for exit in 0..geometry.exits.len() {
            let terms = Terms {
                difficulty_override: self.difficulty_override,
                ordinal: self.ordinal + 1,
                spare_branches: if foresight == Foresight::Deep { u32::MAX } else { spare },
                takes_any_fork: foresight == Foresight::Deep,
                length: registry.spawn_distance + registry.despawn_distance,
                patience: foresight.budget().1,
            };
            let origin = self.cursor.branching_through(registry, entry, exit);
            let Ok(escape) = search.find(registry, self.space, self.branches, origin, terms) else {
                self.undo(entry, Fit { body: Some(body), ..Fit::default() });
                return Err(Bar::Pocket);
            };
            spare = spare.saturating_sub(escape.branches);
            escapes.push(escape);
        }
        Ok(body)
    }

    fn undo(&mut self, entry: EntryIndex, fit: Fit) {
        let Some(body) = fit.body else { return };
        self.scratch.escapes.drain(..).for_each(|escape| self.space.remove_chain(escape.first));
        self.space.remove(body);
        let geometry = self.registry.geometry(self.registry.rule(entry).chunk);
        if geometry.is_fork() {
            self.branches.unopen(geometry.exits.len());
        }
    }

    fn rehearse(&mut self, entry: EntryIndex, foresight: Foresight) -> Result<(), Bar> {
        self.scratch.search.fuel = foresight.budget().0;
        self.fit(entry, foresight).map(|fit| self.undo(entry, fit))
    }

    fn explain_pick(&mut self, pick: Pick) -> Explanation {
        let mut candidates: Vec<Candidate> = (0..self.registry.rules.entries.len())
            .map(|position| {
                let entry = EntryIndex::at(position);
                let bar = if entry == pick.entry { None } else { self.bar(entry, pick) };
                Candidate { entry, weight: self.conditions.weight(position), share: 0.0, bar }
            })
            .collect();
        if let Some(follow) = self.registry.follow() {
            let open = candidates.iter_mut().filter(|candidate| candidate.bar.is_none());
            favour_ground(
                self.registry,
                self.cursor,
                follow,
                open.map(|Candidate { entry, weight, .. }| (*entry, weight)).collect(),
            );
        }
        let open = || candidates.iter().filter(|candidate| candidate.bar.is_none());
        let (total, count) = (open().map(|candidate| candidate.weight).sum::<f64>(), open().count());
        for candidate in candidates.iter_mut().filter(|candidate| candidate.bar.is_none()) {
            candidate.share = if total > 0.0 { candidate.weight / total } else { 1.0 / count as f64 };
        }
        Explanation {
            index: self.cursor.index,
            start: self.cursor.start.metres(),
            difficulty: self.conditions.difficulty,
            band: self.conditions.band,
            picked: pick.entry,
            reason: pick.reason,
            candidates,
        }
    }

    /// The first rule that kept an entry out of a pick that went to another.
    fn bar(&mut self, entry: EntryIndex, pick: Pick) -> Option<Bar> {
        let rule = self.registry.rule(entry);
        let has_weight = |entry: EntryIndex| self.conditions.weight(entry.get()) > 0.0;
        let is_even_draw = pick.reason == Reason::SafeStart && !has_weight(pick.entry);
        let by_rule = match pick.reason {
            Reason::Opening | Reason::SetPiece | Reason::Transition | Reason::Requested => Some(Bar::Scripted),
            _ if !rule.joins(self.cursor.socket) => Some(Bar::Socket),
            _ if !rule.difficulty.allows(self.conditions.difficulty) => Some(Bar::Difficulty),
            _ if !rule.is_in(self.conditions.theme) => Some(Bar::Theme),
            Reason::SafeStart if !rule.safe => Some(Bar::NotSafe),
            _ if !has_weight(entry) && !is_even_draw => Some(Bar::NoWeight),
            _ => self.history.bar(&self.registry.rules, entry, self.cursor.index, pick.leniency),
        };
        let foresight = if pick.foresight == Foresight::Planned { Foresight::Quick } else { pick.foresight };
        by_rule.or_else(|| self.rehearse(entry, foresight).err())
    }
}

/// Lowers the weight of each entry by how much farther off the ground it would end than the nearest.
#[cold]
fn favour_ground(registry: &Registry, cursor: &Cursor, follow: f64, weights: Vec<(EntryIndex, &mut f64)>) {
    let gaps: Vec<f64> =
        weights.iter().map(|(entry, _)| registry.off_ground(*entry, cursor.world_from_entry)).collect();
    let least = gaps.iter().copied().fold(f64::MAX, f64::min);
    for ((_, weight), gap) in weights.into_iter().zip(gaps) {
        *weight *= libm::exp((least - gap) / follow).max(1e-9);
    }
}
