//! Verdicts on many seeds, counted.

use std::cmp::Reverse;
use std::sync::Arc;

use super::Verdict;
use crate::motion::{Closed, Frontier, Standard};
use crate::project::Kind;
use crate::registry::Registry;
use crate::track::{LiveChunk, TrackError, Walk};

/// How many of the worst seeds a sweep keeps.
const WORST: usize = 20;
/// How many chunks are fed to the prover at once. With more ahead of it, it can skip more.
const BATCH: u64 = 16;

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

/// What a set of seeds comes to. Sweeps of separate seeds [`merge`](Self::merge) into the sweep of
/// them all, in any order.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Sweep {
    /// How many seeds have each verdict, in the order of [`Verdict::ALL`].
    pub verdicts: [u64; 3],
    /// How often each entry was placed, in the file's order. Empty before the first seed.
    pub picks: Vec<u64>,
    /// At how many of those chunks the guarantee stepped in.
    pub mended: u64,
    /// Up to 20 seeds that are not fair: impossible ones first, then by distance and seed.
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

    /// Adds a seed, judging the whole of each chunk that starts before `distance`.
    pub fn add_seed(&mut self, registry: &Arc<Registry>, seed: u64, distance: f64) {
        self.picks.resize(registry.project().registry.len(), 0);
        let (unfair, ending) = follow(registry, seed, distance, Standard::Fair, Some(self));
        let closed = unfair.and_then(|_| follow(registry, seed, distance, Standard::Possible, None).0);
        let (verdict, distance, error) = match (closed, ending, unfair) {
            (Some(closed), ..) => (Verdict::Impossible, closed.distance, None),
            (None, Some((end, error)), _) => (Verdict::Impossible, end, Some(error)),
            (None, None, Some(unfair)) => (Verdict::Tight, unfair.distance, None),
            (None, None, None) => (Verdict::Fair, distance, None),
        };
        self.verdicts[verdict as usize] += 1;
        if verdict != Verdict::Fair {
            self.keep_worst([SeedVerdict { seed, verdict, distance, error }]);
        }
    }

    /// The sweep of the seeds of both.
    pub fn merge(mut self, other: Self) -> Self {
        self.picks.resize(self.picks.len().max(other.picks.len()), 0);
        let counts = self.verdicts.iter_mut().zip(other.verdicts).chain(self.picks.iter_mut().zip(other.picks));
        counts.for_each(|(sum, more)| *sum += more);
        self.mended += other.mended;
        self.keep_worst(other.worst);
        self
    }

    fn keep_worst(&mut self, more: impl IntoIterator<Item = SeedVerdict>) {
        self.worst.extend(more);
        self.worst.sort_by_key(|seed| (Reverse(seed.verdict), seed.distance.abs().to_bits(), seed.seed));
        self.worst.truncate(WORST);
    }

    fn tally(&mut self, chunk: LiveChunk<'_>) {
        if let Some(entry) = chunk.entry() {
            self.picks[entry.get()] += 1;
        }
        self.mended += u64::from(chunk.mending() != Default::default());
    }
}

/// Where the routes of one standard die, and where and why the track ends, if they and it do.
/// Without a tally to keep, it stops with the last route.
fn follow(
    registry: &Arc<Registry>,
    seed: u64,
    distance: f64,
    standard: Standard,
    mut tally: Option<&mut Sweep>,
) -> (Option<Closed>, Option<(f64, TrackError)>) {
    let (motion, reach_back) = (registry.motion(), registry.reach_back());
    let mut walk = Walk::new(registry.clone(), seed).with_only(&[Kind::Obstacle, Kind::Enemy]);
    let mut frontier = Frontier::new(motion, standard);
    let (mut end, mut ending) = (0.0, None);
    while end < distance && (tally.is_some() || frontier.closed().is_none()) {
        let chunk = match walk.next_chunk() {
            Ok(chunk) => chunk,
            Err(error) => {
                ending = Some((end, error));
                break;
            }
        };
        end = chunk.end();
        if let Some(sweep) = &mut tally {
            sweep.tally(chunk);
        }
        if frontier.closed().is_none() {
            chunk.hazards(chunk.exit().unwrap_or(0)).for_each(|(_, hazard)| frontier.add(motion, hazard));
            if chunk.index() % BATCH == BATCH - 1 {
                frontier.advance_to(motion, end - reach_back).ok();
            }
        }
    }
    (frontier.finish(motion).err(), ending)
}
