//! Entries and bands.

use chunkwright_core::project::{Band, ChunkId, Entry, EntryId, Project, Tag};

/// How far beyond the last band a new one starts, where the playhead is no place for it.
const BAND_LENGTH: f64 = 300.0;

/// Adds an entry that places the chunk.
pub fn register(project: &mut Project, chunk: &ChunkId) -> EntryId {
    let id: EntryId = project.registry.free_name(chunk.as_str());
    project.registry.insert(id.clone(), Entry::new(chunk.clone()));
    id
}

/// The chunks that have an exit.
pub fn runnable_chunks(project: &Project) -> impl Iterator<Item = &ChunkId> {
    project.chunks.iter().filter(|(_, chunk)| !chunk.exits.is_empty()).map(|(id, _)| id)
}

/// Every tag that an entry or a rule uses, with repeats.
pub fn known_tags(project: &Project) -> impl Iterator<Item = &Tag> {
    let of_entries = project.registry.values().flat_map(|entry| [&entry.tags, &entry.never_after, &entry.only_after]);
    of_entries.flatten().chain(project.pacing.breather.iter().map(|breather| &breather.hard))
}

/// A round distance near `wanted`, or past the last band if one starts there.
pub fn free_distance(project: &Project, wanted: f64) -> f64 {
    let wanted = (wanted / 10.0).round() * 10.0;
    let starts = project.bands.iter().map(|band| band.from);
    if starts.clone().any(|from| from == wanted) { starts.fold(0.0, f64::max) + BAND_LENGTH } else { wanted }
}

/// Adds a band that goes on as the one before it, one step harder. Returns its position.
pub fn add_band(project: &mut Project, from: f64) -> usize {
    let position = project.bands.iter().rposition(|band| band.from <= from).map_or(0, |before| before + 1);
    let mut band = Band::new(from, if from > 0.0 { 1.0 } else { 0.0 });
    if let Some(before) = position.checked_sub(1).map(|before| &project.bands[before]) {
        band.difficulty = (before.difficulty + 1.0)
            .min(project.bands.get(position).map_or(10.0, |next| next.difficulty.max(before.difficulty)));
        band.weights = before.weights.clone();
    }
    project.bands.insert(position, band);
    position
}

/// A number that every entry has, as a column of the table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field {
    Weight,
    /// In the band at that position.
    BandWeight(usize),
    Collectibles,
    Enemies,
    Cooldown,
}

impl Field {
    /// Counts are rounded.
    pub fn set(self, project: &mut Project, id: &EntryId, value: f64) {
        let Some(entry) = project.registry.get_mut(id) else { return };
        match self {
            Self::Weight => entry.weight = value,
            Self::BandWeight(band) => {
                project.bands.get_mut(band).into_iter().for_each(|band| band.weights.insert(id.clone(), value))
            }
            Self::Collectibles => entry.max_collectibles = value.round() as u32,
            Self::Enemies => entry.max_enemies = value.round() as u32,
            Self::Cooldown => entry.cooldown = value.round() as u32,
        }
    }
}
