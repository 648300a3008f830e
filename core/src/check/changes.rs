//! What an edit changed since the last project that compiled, which says what of that check still holds.

use std::sync::Arc;

use super::checked_chunk::Measures;
use super::reach::Placed;
use super::whole::has_findings;
use crate::problem::{Code, Problem};
use crate::project::Entry;
use crate::registry::Registry;

/// For each chunk, unless it has an error.
pub(super) type AllMeasures = Arc<[Option<Arc<Measures>>]>;

/// What a check leaves for the next.
#[derive(Debug)]
pub(super) struct Outcome {
    pub registry: Arc<Registry>,
    pub measures: AllMeasures,
    /// Of the chunks as parts of a track.
    pub chunk_problems: Vec<Problem>,
    pub placed: Placed,
}

/// The chunks that were measured anew, each before and after, in a project that has kept its outline.
pub(super) struct Changes<'a> {
    earlier: &'a Outcome,
    chunks: Vec<[&'a Measures; 2]>,
}

impl<'a> Changes<'a> {
    /// `None` if a chunk has an error.
    pub fn new(earlier: &'a Outcome, now: &'a AllMeasures) -> Option<Self> {
        let mut chunks = Vec::new();
        for (before, after) in earlier.measures.iter().zip(now.iter()) {
            let (before, after) = (before.as_ref()?, after.as_ref()?);
            chunks.extend((!Arc::ptr_eq(before, after)).then(|| [&**before, &**after]));
        }
        Some(Self { earlier, chunks })
    }

    /// Those of before, if no changed chunk has any or can cause one in another.
    pub fn chunk_problems(&self) -> Option<Vec<Problem>> {
        let is_quiet = |[before, after]: &[&Measures; 2]| {
            !has_findings(before) && !has_findings(after) && before.seams.has_ends_of(&after.seams)
        };
        let problems = &self.earlier.chunk_problems;
        let has_mismatch = || problems.iter().any(|problem| problem.code == Code::SeamMismatch);
        let overhangs = || self.earlier.measures.iter().flatten().any(|measures| !measures.seams.overhangs.is_empty());
        let holds = self.chunks.is_empty() || self.chunks.iter().all(is_quiet) && !has_mismatch() && !overhangs();
        holds.then(|| problems.clone())
    }

    /// That of before, if the same entries can be drawn at the same distances.
    pub fn placed(&self, registry: &Registry) -> Option<Placed> {
        let lengths = |measures: &'a Measures| measures.geometry.exits.iter().map(|exit| exit.length);
        let (before, after) = (self.earlier.registry.project(), registry.project());
        let is_drawn_alike = |a: &Entry, b: &Entry| {
            (a.weight > 0.0, a.difficulty, a.safe, &a.themes, &a.only_after, &a.tags)
                == (b.weight > 0.0, b.difficulty, b.safe, &b.themes, &b.only_after, &b.tags)
        };
        let holds = self.chunks.iter().all(|&[before, after]| lengths(before).eq(lengths(after)))
            && before.registry.matches(&after.registry, is_drawn_alike)
            && (&before.run, &before.bands, &before.pacing) == (&after.run, &after.bands, &after.pacing);
        holds.then(|| self.earlier.placed.clone())
    }
}
