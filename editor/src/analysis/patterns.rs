//! A pattern on one chunk, and its verdict there.

use std::sync::Arc;

use chunkwright_core::analysis::{Judgement, Obstacle, Span, Verdict, run_up};
use chunkwright_core::project::ChunkId;
use chunkwright_core::registry::Registry;
use chunkwright_core::track::Sampler;

use super::{Flaw, IsCancelled};

/// The fillings that are tried at each speed.
const FILLINGS: u64 = 16;
/// The seconds into a run at which the lowest speed is tried.
const EARLIEST: f64 = 4.0;
const MOST_SPEEDS: usize = 12;

#[derive(Clone, Debug, PartialEq)]
pub struct Laying {
    pub pattern: ChunkId,
    pub host: ChunkId,
    pub is_mirrored: bool,
}

#[derive(Clone, Debug)]
pub struct PatternVerdict {
    pub verdict: Verdict,
    /// At which speed and by what it is closed, unless it is fair.
    pub words: String,
}

impl Laying {
    /// It has the counts of an entry that lays the pattern on that chunk, or else of any that gives the chunk obstacles.
    pub fn sampler<'a>(&self, registry: &'a Registry) -> Option<Sampler<'a>> {
        let (host, pattern) =
            registry.find_chunk(self.host.as_str()).zip(registry.find_chunk(self.pattern.as_str()))?;
        let entries = registry.project().registry.iter().filter(|(_, entry)| entry.chunk == self.host && !entry.safe);
        let entry = entries.min_by_key(|(_, entry)| !entry.patterns.contains(&self.pattern));
        let entry = entry.and_then(|(id, _)| registry.find_entry(id.as_str()));
        Some(Sampler::new(registry, host, entry).laid(Some(pattern), self.is_mirrored))
    }

    /// The worst of some fillings, where each band begins and ends.
    pub fn judge(&self, registry: &Registry, is_cancelled: IsCancelled) -> Option<PatternVerdict> {
        let (mut sampler, motion) = (self.sampler(registry)?, registry.motion());
        let length = registry.centre_line(registry.find_chunk(self.host.as_str())?, 0)?.length();
        let mut starts: Vec<f64> = Span::all(registry).iter().flat_map(|span| [span.from, span.to]).collect();
        starts.iter_mut().for_each(|start| *start = start.max(motion.distance_at(EARLIEST)));
        starts.dedup();
        starts.drain(MOST_SPEEDS.min(starts.len()) - 1..starts.len() - 1);
        let mut worst = PatternVerdict { verdict: Verdict::Fair, words: String::new() };
        for (start, seed) in starts.into_iter().flat_map(|start| (0..FILLINGS).map(move |seed| (start, seed))) {
            if is_cancelled() || worst.verdict == Verdict::Impossible {
                break;
            }
            sampler.difficulty = registry.difficulty_at(start);
            let obstacles = Obstacle::of_sample(registry, &sampler.sample(seed), 0, start);
            let first = obstacles.iter().map(|it| it.hazard.reach(motion).start).fold(start, f64::min);
            let judgement = Arc::new(Judgement::new(motion, obstacles, run_up(motion, first.max(0.0))..start + length));
            let stretch = judgement.worst();
            if stretch.verdict > worst.verdict {
                worst = PatternVerdict {
                    verdict: stretch.verdict,
                    words: Flaw::new(&judgement, stretch).describe(registry, stretch.from),
                };
            }
        }
        Some(worst)
    }
}
