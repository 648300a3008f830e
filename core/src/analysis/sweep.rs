//! Verdicts on many seeds, counted.

use std::cmp::Reverse;
use std::sync::Arc;

use super::{RUN_UP, Verdict};
use crate::limits;
use crate::motion::{Closed, Frontier, Motion, Standard};
use crate::project::Kind;
use crate::registry::Registry;
use crate::track::{LiveChunk, TrackError, Walk};

const HAZARDS: [Kind; 2] = [Kind::Obstacle, Kind::Enemy];
/// How many of the worst seeds a sweep keeps.
const WORST: usize = 20;
/// How many chunks are fed to the prover at once. With more ahead of it, it can skip more.
const BATCH: u64 = 16;
/// How far before its column a prop of a level may stand, in metres.
const COLUMN_REACH_BACK: f64 = 100.0;

/// The verdict on one seed: the worst of its stretches.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SeedVerdict {
    /// The seed.
    pub seed: u64,
    /// Its verdict.
    pub verdict: Verdict,
    /// Where the last better route died.
    pub distance: f64,
    /// Why the track itself ends there, if it does. That counts as impossible.
    pub error: Option<TrackError>,
}

impl SeedVerdict {
    /// Sorts impossible seeds first, then by distance and seed.
    pub fn rank(&self) -> impl Ord + use<> {
        (Reverse(self.verdict), self.distance.abs().to_bits(), self.seed)
    }
}

/// Counts of chunks, by what the guarantee did to them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mends {
    /// All of them.
    pub chunks: u64,
    /// Those with any of the three below.
    pub mended: u64,
    /// Those whose hazards were drawn again.
    pub redrawn: u64,
    /// Those that lost hazards.
    pub thinned: u64,
    /// Those that stand in for another entry.
    pub replaced: u64,
}

impl Mends {
    /// Counts one chunk.
    pub fn count(&mut self, chunk: LiveChunk<'_>) {
        let mending = chunk.mending();
        self.add(Self {
            chunks: 1,
            mended: (mending != Default::default()).into(),
            redrawn: mending.redrawn.into(),
            thinned: mending.thinned.into(),
            replaced: mending.replaced.into(),
        });
    }

    fn add(&mut self, Self { chunks, mended, redrawn, thinned, replaced }: Self) {
        self.chunks += chunks;
        self.mended += mended;
        self.redrawn += redrawn;
        self.thinned += thinned;
        self.replaced += replaced;
    }
}

/// What a set of seeds comes to. Sweeps of separate seeds [`merge`](Self::merge) into the sweep of
/// them all, in any order.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Sweep {
    /// How many seeds have each verdict, in the order of [`Verdict::ALL`].
    pub verdicts: [u64; 4],
    /// How often each entry was placed, in the file's order. Empty before the first seed.
    pub picks: Vec<u64>,
    /// Where the guarantee stepped in.
    pub mends: Mends,
    /// How many chunks the proof skipped.
    pub trusted: u64,
    /// Up to 20 seeds that are not fair, by [rank](SeedVerdict::rank).
    pub worst: Vec<SeedVerdict>,
}

impl Sweep {
    /// How many seeds it holds.
    pub fn seeds(&self) -> u64 {
        self.verdicts.iter().sum()
    }

    /// How many of them have that verdict.
    pub fn count(&self, verdict: Verdict) -> u64 {
        self.verdicts[verdict as usize]
    }

    /// Adds a seed of the endless run, judging the whole of each chunk that starts before `distance`.
    pub fn add_seed(&mut self, registry: &Arc<Registry>, seed: u64, distance: f64) {
        self.add_walk(Walk::new(registry.clone(), seed).with_only(&HAZARDS), distance, |_| true);
    }

    /// Adds any walk as one seed, and returns its verdict. One that begins along the way, as a level
    /// with a head start does, is met from every lane.
    ///
    /// `visit` sees each chunk once. If it returns false, the seed gets no verdict and the counts are of no use.
    pub fn add_walk(
        &mut self,
        walk: Walk,
        distance: f64,
        mut visit: impl FnMut(LiveChunk<'_>) -> bool,
    ) -> Option<SeedVerdict> {
        self.picks.resize(walk.registry().project().registry.len(), 0);
        let (seed, again, mut is_wanted) = (walk.seed(), walk.clone(), true);
        let (unfair, ending) = follow(walk, distance, Standard::Fair, |chunk, _| {
            self.tally(chunk);
            is_wanted = visit(chunk);
            is_wanted
        });
        if !is_wanted {
            return None;
        }
        let closed =
            unfair.and_then(|_| follow(again.with_only(&HAZARDS), distance, Standard::Possible, |_, open| open).0);
        let (verdict, distance, error) = match (closed, ending, unfair) {
            (Some(closed), ..) if !closed.is_undecided => (Verdict::Impossible, closed.distance, None),
            (_, Some((end, error)), _) => (Verdict::Impossible, end, Some(error)),
            (Some(closed), None, _) => (Verdict::Undecided, closed.distance, None),
            (None, None, Some(unfair)) => (Verdict::Tight.unless_undecided(unfair), unfair.distance, None),
            (None, None, None) => (Verdict::Fair, distance, None),
        };
        let judged = SeedVerdict { seed, verdict, distance, error };
        self.verdicts[verdict as usize] += 1;
        if verdict != Verdict::Fair {
            self.keep_worst([judged.clone()]);
        }
        Some(judged)
    }

    /// The sweep of the seeds of both.
    pub fn merge(mut self, other: Self) -> Self {
        self.picks.resize(self.picks.len().max(other.picks.len()), 0);
        let counts = self.verdicts.iter_mut().zip(other.verdicts).chain(self.picks.iter_mut().zip(other.picks));
        counts.for_each(|(sum, more)| *sum += more);
        self.mends.add(other.mends);
        self.trusted += other.trusted;
        self.keep_worst(other.worst);
        self
    }

    fn keep_worst(&mut self, more: impl IntoIterator<Item = SeedVerdict>) {
        self.worst.extend(more);
        self.worst.sort_by_key(SeedVerdict::rank);
        self.worst.truncate(WORST);
    }

    fn tally(&mut self, chunk: LiveChunk<'_>) {
        if let Some(entry) = chunk.entry() {
            self.picks[entry.get()] += 1;
        }
        self.mends.count(chunk);
        self.trusted += u64::from(chunk.is_trusted());
    }
}

/// Where judging starts so that a runner in any lane has time to prepare for what comes at `distance`.
pub fn run_up(motion: &Motion, distance: f64) -> f64 {
    motion.distance_at((motion.time_at(distance) - RUN_UP).max(0.0))
}

/// Where the routes of one standard die, and where and why the track ends, if they and it do.
/// `goes_on` hears of each chunk, and whether any route is still alive.
fn follow(
    mut walk: Walk,
    distance: f64,
    standard: Standard,
    mut goes_on: impl FnMut(LiveChunk<'_>, bool) -> bool,
) -> (Option<Closed>, Option<(f64, TrackError)>) {
    let registry = walk.registry().clone();
    let (motion, mut reach_back) = (registry.motion(), registry.reach_back());
    let mut frontier = Frontier::new(motion, standard);
    let start = run_up(motion, walk.next_start());
    if start > 0.0 {
        frontier.restart_at(motion, start);
    }
    let ending = loop {
        let chunk = match walk.next_before(distance.min(limits::DISTANCE)) {
            Ok(Some(chunk)) if goes_on(chunk, frontier.closed().is_none()) => chunk,
            Ok(_) => break None,
            Err(error) => break Some((walk.next_start(), error)),
        };
        if chunk.entry().is_none() {
            reach_back = reach_back.max(COLUMN_REACH_BACK);
        }
        if frontier.closed().is_none() {
            chunk.judged_hazards(chunk.exit().unwrap_or(0)).for_each(|hazard| frontier.add(motion, hazard));
            if chunk.index() % BATCH == BATCH - 1 {
                frontier.advance_to(motion, chunk.end() - reach_back).ok();
            }
        }
    };
    (frontier.finish(motion).err(), ending)
}
