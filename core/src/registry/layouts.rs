//! The ways in which entries lay out their chunks: with one of their patterns, and mirrored or not.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use super::{ChunkIndex, CompiledChunk, Distance, EntryIndex, Prefab, Registry, Rules};
use crate::project::{Chunk, Project};
use crate::random::{Random, Stream};

/// Names one of a registry's layouts. The default is any chunk as it was authored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Layout(u32);

#[derive(Debug, Default)]
pub(crate) struct Layouts {
    /// By layout, from 1.
    laid: Vec<Laid>,
    /// By entry. Empty where none has patterns or is mirrored.
    choices: Vec<Choices>,
    /// The most spawn points and gaps that a pattern adds.
    pub most_added: usize,
}

#[derive(Debug)]
struct Laid {
    pattern: Option<ChunkIndex>,
    is_mirrored: bool,
    prefab: OnceLock<Box<Prefab>>,
}

/// What one entry draws among.
#[derive(Debug, Default)]
struct Choices {
    /// For each pattern that fits, or else for the bare chunk: its weight, and its layout as it is and mirrored.
    options: Vec<(f64, [Layout; 2])>,
    mirror: f64,
    has_gaps: bool,
    has_uncounted_hazards: bool,
}

impl Layouts {
    pub fn new(project: &Project, rules: &Rules, compiled_chunks: &[Arc<CompiledChunk>]) -> Self {
        let (mut layouts, mut known) = (Self::default(), HashMap::new());
        if project.registry.values().all(|entry| entry.patterns.is_empty() && entry.mirror == 0.0) {
            return layouts;
        }
        for (entry, rule) in project.registry.values().zip(&rules.entries) {
            let length = compiled_chunks[rule.chunk.get()].geometry.shortest;
            let mut choices = Choices { mirror: entry.mirror, ..Choices::default() };
            let mut add = |pattern: Option<ChunkIndex>, weight: f64| {
                let both = known.entry((rule.chunk, pattern)).or_insert_with(|| {
                    [false, true].map(|is_mirrored| {
                        layouts.laid.push(Laid { pattern, is_mirrored, prefab: OnceLock::new() });
                        Layout(layouts.laid.len() as u32)
                    })
                });
                (weight, [if pattern.is_some() { both[0] } else { Layout::default() }, both[1]])
            };
            for (id, &weight) in entry.patterns.iter().filter(|(_, weight)| **weight > 0.0) {
                let Some((position, pattern)) = project.chunks.position(id).zip(project.chunks.get(id)) else {
                    continue;
                };
                if fits(pattern, length) {
                    choices.options.push(add(Some(ChunkIndex::at(position)), weight));
                    choices.has_gaps |= !pattern.gaps.is_empty();
                    let mut hazards = pattern.spawn_points.iter().filter(|point| point.kind.is_hazard());
                    choices.has_uncounted_hazards |= hazards.any(|point| point.always || point.variant.is_some());
                    layouts.most_added = layouts.most_added.max(pattern.spawn_points.len() + pattern.gaps.len());
                }
            }
            if choices.options.is_empty() && entry.mirror > 0.0 {
                choices.options.push(add(None, 1.0));
            }
            layouts.choices.push(choices);
        }
        layouts
    }

    /// `keys` name the placing. The pattern and the mirroring have a stream each.
    #[inline]
    pub fn draw(&self, entry: EntryIndex, seed: u64, keys: [u64; 2]) -> Layout {
        let Some(Choices { options, mirror, .. }) = self.varied(entry) else { return Layout::default() };
        let weights = options.iter().map(|(weight, _)| *weight);
        let option = Random::new(seed, Stream::Patterns, &keys).weighted(weights.clone(), weights.sum());
        options[option.unwrap_or(0)].1[usize::from(Random::new(seed, Stream::Mirrors, &keys).unit() < *mirror)]
    }

    /// Each that the entry can draw.
    pub fn of(&self, entry: EntryIndex) -> impl Iterator<Item = Layout> {
        let drawn = self.varied(entry).into_iter().flat_map(|Choices { options, mirror, .. }| {
            let sides = usize::from(*mirror >= 1.0)..=usize::from(*mirror > 0.0);
            options.iter().flat_map(move |(_, both)| both[sides.clone()].iter().copied())
        });
        drawn.chain(self.varied(entry).is_none().then(Layout::default))
    }

    pub fn varies(&self, entry: EntryIndex) -> bool {
        self.varied(entry).is_some()
    }

    /// Whether one of its patterns has gaps, and whether one has hazards outside the counts.
    pub fn fixed_hazards(&self, entry: EntryIndex) -> (bool, bool) {
        self.varied(entry).map_or((false, false), |choices| (choices.has_gaps, choices.has_uncounted_hazards))
    }

    pub fn pattern(&self, layout: Layout) -> Option<ChunkIndex> {
        self.laid[layout.0.checked_sub(1)? as usize].pattern
    }

    #[inline]
    fn varied(&self, entry: EntryIndex) -> Option<&Choices> {
        self.choices.get(entry.get()).filter(|choices| !choices.options.is_empty())
    }
}

fn fits(pattern: &Chunk, length: Distance) -> bool {
    pattern.pattern_length() <= length.metres() + 1e-6
}

impl Registry {
    /// The chunk's spawn points and gaps in one of its layouts.
    #[inline]
    pub(crate) fn laid(&self, chunk: ChunkIndex, layout: Layout) -> &Prefab {
        let Some(position) = layout.0.checked_sub(1) else { return self.prefab(chunk) };
        let Laid { pattern, is_mirrored, prefab } = &self.layouts.laid[position as usize];
        prefab.get_or_init(|| Box::new(self.lay(chunk, *pattern, *is_mirrored)))
    }

    /// The chunk must have an exit.
    pub(crate) fn lay(&self, chunk: ChunkIndex, pattern: Option<ChunkIndex>, is_mirrored: bool) -> Prefab {
        self.compiled(chunk).laid(&self.project, &self.any_props, pattern, is_mirrored)
    }

    /// Whether the pattern ends within the chunk, so that it can be drawn for it.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn pattern_fits(&self, pattern: ChunkIndex, chunk: ChunkIndex) -> bool {
        !self.geometry(chunk).exits.is_empty() && fits(self.chunk(pattern), self.geometry(chunk).shortest)
    }

    /// Whether a placing's spawn point is its chunk's or its pattern's, and its position there.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn point_owner(
        &self,
        chunk: ChunkIndex,
        pattern: Option<ChunkIndex>,
        point: usize,
    ) -> (ChunkIndex, usize) {
        pattern.zip(point.checked_sub(self.compiled(chunk).points())).unwrap_or((chunk, point))
    }

    /// Likewise for a gap on the way to that exit.
    pub(crate) fn gap_owner(
        &self,
        chunk: ChunkIndex,
        pattern: Option<ChunkIndex>,
        exit: usize,
        gap: usize,
    ) -> (ChunkIndex, usize) {
        pattern.zip(gap.checked_sub(self.geometry(chunk).exits[exit].gaps.len())).unwrap_or((chunk, gap))
    }

    /// The most spawn points that a placing of the chunk has.
    pub(crate) fn most_points(&self, chunk: ChunkIndex) -> usize {
        self.compiled(chunk).points() + self.layouts.most_added
    }
}
