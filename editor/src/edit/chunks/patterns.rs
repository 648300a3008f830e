//! Patterns: what the player must do, apart from the road that it is laid on.

use chunkwright_core::check::Element;
use chunkwright_core::project::{Chunk, ChunkId, Entry, EntryId, Project};

use super::{Paths, clip, create, elements, picks};
use crate::edit::references::entries_of;

/// Whether it has nothing but what a pattern lays. Any chunk may serve as one, but these are edited as such.
pub fn is_pattern(chunk: &Chunk) -> bool {
    chunk.exits.is_empty() && chunk.parts.is_empty()
}

/// The most metres that a pattern may reach on that chunk. `None` without an exit.
pub fn room(project: &Project, chunk: &ChunkId) -> Option<f64> {
    project.ways(project.chunks.get(chunk)?).iter().map(|way| way.line.length()).reduce(f64::min)
}

pub fn fits(project: &Project, pattern: &ChunkId, chunk: &ChunkId) -> bool {
    project.chunks.get(pattern).zip(room(project, chunk)).is_some_and(|(it, room)| it.pattern_length() <= room + 1e-6)
}

pub fn entries_with<'a>(project: &'a Project, pattern: &'a ChunkId) -> impl Iterator<Item = &'a EntryId> {
    project.registry.iter().filter(|(_, entry)| entry.patterns.contains(pattern)).map(|(id, _)| id)
}

/// The chunk to show a pattern on: that of an entry which has it, or else the one that runs draw most.
pub fn usual_host<'a>(project: &'a Project, pattern: &ChunkId) -> Option<&'a ChunkId> {
    let rank = |entry: &Entry| (entry.patterns.contains(pattern), !entry.safe);
    let most = project.registry.values().min_by(|a, b| rank(b).cmp(&rank(a)).then(b.weight.total_cmp(&a.weight)));
    most.map(|entry| &entry.chunk).or_else(|| crate::edit::registry::runnable_chunks(project).next())
}

/// The entries that are long enough for the pattern and lack it, but for safe ones and those that have only
/// obstacles of their own.
pub fn entries_lacking(project: &Project, pattern: &ChunkId) -> Vec<EntryId> {
    let lacking = project.registry.iter().filter(|(_, entry)| !entry.safe && !entry.patterns.contains(pattern));
    let has_own =
        |id| project.chunks.get(id).is_some_and(|it| it.spawn_points.iter().any(|point| point.kind.is_hazard()));
    let bare = lacking.filter(|(_, entry)| !entry.patterns.is_empty() || !has_own(&entry.chunk));
    bare.filter(|(_, entry)| fits(project, pattern, &entry.chunk)).map(|(id, _)| id.clone()).collect()
}

pub fn give(project: &mut Project, pattern: &ChunkId, entries: &[EntryId]) {
    for id in entries {
        project.registry.get_mut(id).into_iter().for_each(|entry| entry.patterns.insert(pattern.clone(), 1.0));
    }
}

/// Moves the selected spawn points and gaps into a new pattern, which the chunk's entries then draw. A pick-one
/// group goes whole.
pub fn extract(project: &mut Project, id: &ChunkId, selection: &[Element]) -> Option<ChunkId> {
    let source = project.chunks.get(id)?.clone();
    let mut moved = picks::whole_groups(&source, selection);
    moved.retain(|element| matches!(element, Element::SpawnPoint(_) | Element::Gap(_)));
    let (paths, mut pattern) = (Paths::new(&source, project), Chunk::default());
    clip::append(&mut pattern, &source, &moved).first()?;
    for point in pattern.spawn_points.iter_mut().filter(|point| !point.follows_path()) {
        paths.set_on_path(point, true);
        paths.join_lane(point);
    }
    elements::delete(project.chunk_mut(id)?, &moved);
    let made = create::add_chunk(project, "pattern", pattern);
    give(project, &made, &entries_of(project, id));
    Some(made)
}
