//! What differs between the runs of two states of a project.

use std::sync::Arc;

use chunkwright_core::project::{EntryId, Kind};
use chunkwright_core::registry::Registry;
use chunkwright_core::track::{LiveChunk, Walk};

use super::SeedMap;

/// Where a seed's runs part, and how. `None`: they do not.
pub type Parting = Option<(f64, String)>;

/// Each entry of either map, with its share of the chunks before and now.
pub fn shares(before: &SeedMap, now: &SeedMap) -> Vec<(EntryId, [f64; 2])> {
    let share = |map: &SeedMap, id: &EntryId| {
        let picks = map
            .registry
            .find_entry(id.as_str())
            .map_or(0, |entry| map.sweep.picks.get(entry.get()).copied().unwrap_or(0));
        picks as f64 / map.sweep.mends.chunks.max(1) as f64
    };
    let removed = before.registry.project().registry.keys().filter(|id| now.registry.find_entry(id.as_str()).is_none());
    let ids = now.registry.project().registry.keys().chain(removed);
    ids.map(|id| (id.clone(), [share(before, id), share(now, id)])).collect()
}

/// The first chunk in which one seed's two runs differ.
pub fn parting(registries: &[Arc<Registry>; 2], seed: u64, distance: f64) -> Parting {
    let [mut before, mut now] = registries.clone().map(|registry| Walk::new(registry, seed));
    loop {
        let start = now.next_start();
        let chunks = match (before.next_before(distance), now.next_before(distance)) {
            (Ok(Some(before)), Ok(Some(now))) => [before, now],
            (Ok(None), Ok(None)) | (Err(_), Err(_)) => return None,
            _ => return Some((start, "one of the two tracks ends".into())),
        };
        if let Some(how) = difference(registries, chunks) {
            return Some((start, how));
        }
    }
}

fn difference(registries: &[Arc<Registry>; 2], chunks: [LiveChunk<'_>; 2]) -> Option<String> {
    let [was, is] = [0, 1].map(|side| {
        let (registry, chunk) = (&registries[side], chunks[side]);
        chunk.entry().map_or(registry.chunk_id(chunk.chunk()).as_str(), |entry| registry.entry_id(entry).as_str())
    });
    let path = |side: usize| chunks[side].world_from_exit(chunks[side].exit().unwrap_or(0));
    let gaps = |side: usize| chunks[side].gaps(chunks[side].exit().unwrap_or(0));
    let props = |side: usize, kind: Kind| {
        let registry = &registries[side];
        chunks[side].spawns().filter(move |spawn| spawn.kind == kind).map(move |spawn| {
            (registry.prop_id(spawn.prop), registry.prop(spawn.prop).scaled_hit_box(spawn.scale), spawn.chunk_from_prop)
        })
    };
    if was != is {
        Some(format!("{was} became {is}"))
    } else if path(0) != path(1) || gaps(0) != gaps(1) {
        Some(format!("the path or the gaps of {is} changed"))
    } else {
        let kind = Kind::ALL.into_iter().find(|&kind| !props(0, kind).eq(props(1, kind)))?;
        Some(format!("{is} has other {}", ["obstacles", "collectibles", "enemies", "scenery"][kind as usize]))
    }
}
