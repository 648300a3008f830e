//! Keeps the guarantee: hazards are redrawn, then thinned, until some route passes a chunk.

use std::fmt::Write;

use super::chunk::Source;
use super::escape::Cursor;
use super::fill::{FillSpec, Filled, Filler, Mend, Site};
use super::space::{BodyId, Space};
use crate::motion::{Effort, Frontier, Hazard, Motion, Move};
use crate::project::{Kind, Top};
use crate::registry::{Distance, EntryIndex, Extremes, Registry};

const HAZARDS: [Kind; 2] = [Kind::Obstacle, Kind::Enemy];
const REDRAWS: u8 = 8;
/// How many chunks with unavoidable hazards one look ahead goes through, and how many entries it tries.
const AHEAD_DEPTH: usize = 8;
const AHEAD_TRIES: u32 = 64;

/// What must be able to follow a filling.
#[derive(Clone, Copy)]
pub(super) enum Ahead<'a> {
    Nothing,
    /// Some entries, with only the hazards that cannot be thinned.
    AnyEntries,
    /// These chunks of a way out, likewise.
    WayOut(&'a Space, BodyId),
}

/// An entry at a place, on a branch whose routes so far are `routes`.
#[derive(Clone, Copy)]
pub(super) struct Trial<'a> {
    pub registry: &'a Registry,
    pub seed: u64,
    pub difficulty_override: Option<f64>,
    pub cursor: Cursor,
    pub entry: EntryIndex,
    pub routes: &'a Frontier,
}

/// The memory that mending reuses.
#[derive(Clone, Debug)]
pub(super) struct Guard {
    /// The routes through each exit of the last filling that passed.
    pub exits: Vec<Frontier>,
    ahead: Vec<Frontier>,
    work: Work,
}

#[derive(Clone, Debug)]
struct Work {
    filler: Filler,
    filling: Vec<Filled>,
    counted: u32,
    /// What the last filling was changed by.
    mend: Mend,
    effort: Effort,
    spare: Frontier,
    tries: u32,
}

impl Guard {
    pub fn new(registry: &Registry, routes: &Frontier) -> Self {
        let Extremes { most_exits, most_places, .. } = registry.entry_extremes;
        let frontiers = |count: usize| (0..count).map(|_| roomy(registry, routes)).collect();
        let (mut filler, filling) = (Filler::default(), Vec::with_capacity(most_places));
        filler.reserve(most_places);
        let (mend, effort) = (Mend::default(), Effort::Glance);
        let work = Work { filler, filling, counted: 0, mend, effort, spare: roomy(registry, routes), tries: 0 };
        Self { exits: frontiers(most_exits), ahead: frontiers(AHEAD_DEPTH), work }
    }

    /// The least change that lets a route pass, if any does.
    pub fn mend(&mut self, trial: Trial<'_>, ahead: Ahead<'_>) -> Option<Mend> {
        let ahead = if trial.registry.has_fixed_hazards { ahead } else { Ahead::Nothing };
        self.work.effort = Effort::Glance;
        let mend = self.mend_at_a_glance(trial, ahead);
        if mend.is_some() || trial.registry.motion().runner().physics.is_none() {
            return mend;
        }
        // Before an entry is barred, routes that take some finding get their chance.
        self.work.effort = Effort::Brief;
        let [most, ..] = self.work.thinnings(trial, 0);
        let thinned = Some(most).filter(|_| self.work.counted > 0);
        [Mend::default()].into_iter().chain(thinned).find(|&mend| self.passes(trial, mend, ahead))
    }

    fn mend_at_a_glance(&mut self, trial: Trial<'_>, ahead: Ahead<'_>) -> Option<Mend> {
        if self.passes(trial, Mend::default(), ahead) {
            return Some(Mend::default());
        }
        let varies =
            trial.registry.layouts.varies(trial.entry) || fill_spec(trial, Mend::default()).prefab.fixed_hazards_vary();
        let mut redraws = 0..=if varies || trial.registry.motion().runner().physics.is_some() { REDRAWS } else { 0 };
        let mut tried = None;
        let thinnest = redraws.find_map(|redraws| {
            let thinnings = self.work.thinnings(trial, redraws);
            let is_new = varies || redraws == 0 || thinnings[0].removed != u64::MAX;
            let mut new = thinnings.into_iter().filter(|&mend| is_new && tried.replace(mend) != Some(mend));
            new.find(|&mend| self.passes(trial, mend, ahead))
        });
        let Some(mut mend) = thinnest else {
            return if matches!(ahead, Ahead::WayOut(..)) {
                self.mend_at_a_glance(trial, Ahead::AnyEntries)
            } else {
                None
            };
        };
        let counted = self.work.counted.min(64);
        let mut redrawn = (1..=REDRAWS).map(|redraws| Mend { redraws, removed: 0 });
        if let Some(redrawn) = redrawn.find(|&redrawn| self.passes(trial, redrawn, ahead)) {
            return Some(redrawn);
        }
        for hazard in 0..counted {
            let fuller = Mend { removed: mend.removed & !(1 << hazard), ..mend };
            if fuller != mend && self.passes(trial, fuller, ahead) {
                mend = fuller;
            }
        }
        self.passes(trial, mend, Ahead::Nothing).then_some(mend)
    }

    fn passes(&mut self, trial: Trial<'_>, mend: Mend, ahead: Ahead<'_>) -> bool {
        let Self { exits, ahead: deeper, work } = self;
        let count = trial.registry.rule(trial.entry).exit_sockets.len();
        work.fill(trial, mend);
        let counted = work.counted;
        let exits = &mut exits[..count];
        let passes = exits.iter_mut().enumerate().all(|(exit, routes)| work.cross(trial, exit, routes))
            && exits.iter().enumerate().all(|(exit, routes)| {
                let cursor = trial.cursor.branching_through(trial.registry, trial.entry, exit);
                let until = cursor.start + recovery(trial.registry, cursor.start);
                work.tries = AHEAD_TRIES;
                work.goes_on(Trial { cursor, routes, ..trial }, until, ahead, deeper)
            });
        work.counted = counted;
        passes
    }

    /// Names the hazards that close the track at an entry that cannot be mended, after those chunks.
    pub fn blockers<'a>(
        &mut self,
        trial: Trial<'a>,
        before: impl Iterator<Item = (Distance, usize, FillSpec<'a>)>,
    ) -> String {
        let (registry, [bare, ..]) = (trial.registry, self.work.thinnings(trial, 0));
        self.work.fill(trial, bare);
        self.work.effort = Effort::Brief;
        let mut exits = 0..registry.rule(trial.entry).exit_sockets.len();
        let exit = exits.find(|&exit| !self.work.cross(trial, exit, &mut self.exits[0])).unwrap_or_default();
        let closed =
            self.exits[0].finish(registry.motion()).err().map_or(trial.cursor.start.metres(), |at| at.distance);
        let reach = recovery(registry, Distance::from_metres(closed)).metres();
        let mut named = Vec::new();
        for (start, exit, fill_spec) in before.chain([(trial.cursor.start, exit, fill_spec(trial, bare))]) {
            let filling = &mut self.work.filling;
            filling.clear();
            self.work.filler.fill(&fill_spec, &HAZARDS, filling);
            for (source, hazard) in fill_spec.hazards(exit, filling) {
                let hazard = hazard.shifted(start.metres());
                let name = match source {
                    Source::Gap(gap) => {
                        let (chunk, gap) = registry.gap_owner(fill_spec.chunk, fill_spec.prefab.pattern, exit, gap);
                        format!("gap {gap} of chunks.{}", registry.chunk_id(chunk))
                    }
                    Source::Spawn(at) => {
                        let Filled { prop, point, .. } = filling[at];
                        let (chunk, point) =
                            registry.point_owner(fill_spec.chunk, fill_spec.prefab.pattern, point as usize);
                        format!(
                            "\"{}\" at spawn point {point} of chunks.{}",
                            registry.prop_id(prop),
                            registry.chunk_id(chunk)
                        )
                    }
                };
                if hazard.to > closed - reach / 2.0 && hazard.from < closed + reach / 4.0 && !named.contains(&name) {
                    named.push(name);
                }
            }
        }
        let mut text = named[named.len().saturating_sub(8)..].join(", ");
        _ = write!(text, "{}, near {closed:.1} m", if named.is_empty() { "the hazards before it" } else { "" });
        text
    }
}

impl Work {
    fn fill(&mut self, trial: Trial<'_>, mend: Mend) {
        self.filling.clear();
        (self.counted, self.mend) = (self.filler.fill(&fill_spec(trial, mend), &HAZARDS, &mut self.filling), mend);
    }

    /// The thinnest fillings of a draw. A runner may need what it can stand on, so the first keeps
    /// all of that, the second only ramps and bounce pads, and only the last keeps nothing.
    fn thinnings(&mut self, trial: Trial<'_>, redraws: u8) -> [Mend; 3] {
        let mut removed = [u64::MAX; 3];
        if trial.registry.motion().runner().physics.is_some() {
            self.fill(trial, Mend { redraws, removed: 0 });
            for (hazard, prop) in self.filler.counted_hazards() {
                let top = trial.registry.prop(prop).top;
                removed[0] &= !(u64::from(top != Top::Deadly) << (hazard % 64));
                removed[1] &= !(u64::from(top != Top::Deadly && top != Top::Solid) << (hazard % 64));
            }
        }
        removed.map(|removed| Mend { redraws, removed })
    }

    /// Carries the trial's routes through the last filling to an exit. False if none gets past it.
    fn cross(
        &mut self,
        trial @ Trial { registry, cursor, entry, routes: before, .. }: Trial<'_>,
        exit: usize,
        routes: &mut Frontier,
    ) -> bool {
        let (motion, chunk) = (registry.motion(), registry.rule(entry).chunk);
        routes.clone_from(before);
        routes.set_effort(self.effort);
        let mut add = |hazard: Hazard| routes.add(motion, hazard.shifted(cursor.start.metres()));

        match registry.trust(chunk, exit) {
            Some(trust) => add(trust),
            None => fill_spec(trial, self.mend).hazards(exit, &self.filling).for_each(|(_, hazard)| add(hazard)),
        }
        let end = (cursor.start + registry.geometry(chunk).exits[exit].length).metres();
        routes.lives_on(motion, end - registry.reach_back(), &mut self.spare)
    }

    /// Whether chunks can follow at the trial's cursor up to `until`. In doubt, they can.
    fn goes_on(&mut self, at: Trial<'_>, until: Distance, ahead: Ahead<'_>, deeper: &mut [Frontier]) -> bool {
        let (registry, cursor) = (at.registry, at.cursor);
        if cursor.start >= until || self.tries == 0 || deeper.is_empty() {
            return true;
        }
        match ahead {
            Ahead::Nothing => true,
            Ahead::WayOut(space, body) => {
                let Some(entry) = space.body(body).entry else { return true };
                let then = space.then(body).filter(|_| registry.rule(entry).added_branches() == 0);
                let ahead = then.map_or(Ahead::AnyEntries, |then| Ahead::WayOut(space, then));
                self.goes_through(Trial { entry, ..at }, until, ahead, deeper)
            }
            Ahead::AnyEntries => {
                let conditions = cursor.conditions(registry, at.difficulty_override);
                let followers = registry.rules.followers(cursor.socket).iter().copied();
                let scripted = cursor.scripted(registry);
                let drawn = followers.filter(|&entry| registry.weight(entry, &conditions) > 0.0).chain(scripted);
                [false, true].into_iter().any(|is_hazardous| {
                    let mut entries =
                        drawn.clone().filter(|&entry| registry.has_fixed_hazards_in(entry) == is_hazardous);
                    entries.any(|entry| self.goes_through(Trial { entry, ..at }, until, ahead, deeper))
                })
            }
        }
    }

    fn goes_through(&mut self, trial: Trial<'_>, until: Distance, ahead: Ahead<'_>, deeper: &mut [Frontier]) -> bool {
        let Trial { registry, entry, .. } = trial;
        self.tries = self.tries.saturating_sub(1);
        (0..registry.rule(entry).exit_sockets.len()).all(|exit| {
            let cursor = trial.cursor.branching_through(registry, entry, exit);
            match &mut *deeper {
                [routes, deeper @ ..] if registry.has_fixed_hazards_in(entry) => {
                    let mut tried = None;
                    self.thinnings(trial, 0).into_iter().filter(|&mend| tried.replace(mend) != Some(mend)).any(|mend| {
                        self.fill(trial, mend);
                        self.cross(trial, exit, routes)
                            && self.goes_on(Trial { cursor, routes, ..trial }, until, ahead, deeper)
                    })
                }
                deeper => self.goes_on(Trial { cursor, ..trial }, until, ahead, deeper),
            }
        })
    }
}

fn fill_spec(Trial { registry, seed, cursor, entry, difficulty_override, .. }: Trial<'_>, mend: Mend) -> FillSpec<'_> {
    let difficulty = registry.schedule.at(cursor.start, difficulty_override).difficulty;
    let (site, theme) =
        (Site { seed, branch: cursor.branch, index: cursor.index, mend }, cursor.theme_with(registry, Some(entry)));
    FillSpec::new(registry, entry, site.layout(registry, entry), site, theme, difficulty)
}

/// The routes at the start of a run or, for a trial farther on, from every lane a little before it.
pub(super) fn routes_at(registry: &Registry, start: Distance) -> Option<Frontier> {
    let (motion, standard) = (registry.motion(), registry.guarantee()?);
    let mut routes = Frontier::new(motion, standard);
    if start > Distance::ZERO {
        routes.restart_at(motion, (start - recovery(registry, start)).metres().max(0.0));
    }
    Some(roomy(registry, &routes))
}

/// A copy with all the memory that a run will need.
pub(super) fn roomy(registry: &Registry, routes: &Frontier) -> Frontier {
    let mut routes = routes.clone();
    routes.reserve(registry.motion(), 16 + 4 * registry.entry_extremes.most_places.min(256));
    routes
}

/// A clear stretch in which a runner can end any move and reach any lane.
fn recovery(registry: &Registry, at: Distance) -> Distance {
    let motion: &Motion = registry.motion();
    let (runner, speed) = (motion.runner(), motion.speed_at(at.metres() + 100.0));
    let longest_move = Move::ALL.into_iter().map(|kind| motion.move_length(kind, speed)).fold(0.0, f64::max);
    let change = (runner.lane_width / runner.side_speed).max(runner.reaction);
    let seconds = change * f64::from(runner.lanes) + 2.0 * runner.margin;
    Distance::from_metres(2.0 * longest_move + speed * seconds + registry.reach_back())
}
