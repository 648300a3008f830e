//! Fills a chunk as a run could, apart from any run.

use super::branches::Branch;
use super::fill::{FillSpec, Filler, Mend, Site};
use super::{Source, Spawn};
use crate::motion::Hazard;
use crate::project::{Entry, Gap, Kind};
use crate::registry::{ChunkIndex, EntryIndex, Prefab, Registry, ThemeIndex};

/// Makes [`Sample`]s of one chunk.
pub struct Sampler<'a> {
    registry: &'a Registry,
    chunk: ChunkIndex,
    entry: Option<EntryIndex>,
    /// `None`: the entry draws it.
    prefab: Option<Prefab>,
    /// That of the props.
    pub difficulty: f64,
    /// The one whose swaps apply.
    pub theme: Option<ThemeIndex>,
    /// The exit that the gaps and hazards lead to.
    pub exit: usize,
}

/// One way in which a run could fill a chunk.
#[derive(Clone, Debug)]
pub struct Sample {
    /// The chunk.
    pub chunk: ChunkIndex,
    /// The exit that the gaps and hazards lead to.
    pub exit: usize,
    /// The pattern that is laid on it.
    pub pattern: Option<ChunkIndex>,
    /// Its props.
    pub spawns: Vec<Spawn>,
    /// Its gaps.
    pub gaps: Vec<Gap>,
    /// In metres from the entry.
    pub hazards: Vec<(Source, Hazard)>,
}

impl<'a> Sampler<'a> {
    /// With the counts, patterns and mirroring of that entry, which is one of the chunk's, or else the default ones.
    pub fn new(registry: &'a Registry, chunk: ChunkIndex, entry: Option<EntryIndex>) -> Self {
        Self { registry, chunk, entry, prefab: None, difficulty: 0.0, theme: None, exit: 0 }
    }

    /// Always with that pattern, and mirrored or not. A chunk without an exit takes neither.
    pub fn laid(self, pattern: Option<ChunkIndex>, is_mirrored: bool) -> Self {
        let has_exit = !self.registry.geometry(self.chunk).exits.is_empty();
        Self { prefab: has_exit.then(|| self.registry.lay(self.chunk, pattern, is_mirrored)), ..self }
    }

    /// The sample with that number.
    pub fn sample(&self, seed: u64) -> Sample {
        let Self { registry, chunk, difficulty, theme, exit, .. } = *self;
        let default = Entry::new(registry.chunk_id(chunk).clone());
        let entry = self.entry.map_or(&default, |entry| registry.entry(entry));
        let site = Site { seed, branch: Branch::default(), index: 0, mend: Mend::default() };
        let drawn = || registry.laid(chunk, self.entry.map(|entry| site.layout(registry, entry)).unwrap_or_default());
        let (prefab, safe, counts) = (self.prefab.as_ref().unwrap_or_else(drawn), entry.safe, &entry.counts());
        let (fill_spec, mut props) =
            (FillSpec { registry, chunk, prefab, site, theme, difficulty, safe, counts }, Vec::new());
        Filler::default().fill(&fill_spec, &Kind::ALL, &mut props);
        Sample {
            chunk,
            exit,
            pattern: prefab.pattern,
            spawns: props.iter().map(|&filled| fill_spec.spawn(filled)).collect(),
            gaps: prefab.gaps.get(exit).cloned().unwrap_or_default(),
            hazards: fill_spec.hazards(exit, &props).collect(),
        }
    }
}
