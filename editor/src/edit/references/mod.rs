//! Renaming, duplicating and deleting named items, with every reference to them kept right.
//!
//! Items keep their places in their tables, so a rename never changes a run. Only the chunks and
//! props that hold a reference are copied, so the rest stay shared with earlier snapshots.

mod levels;
mod uses;

use std::borrow::Borrow;
use std::fmt;
use std::hash::Hash;
use std::sync::Arc;

use chunkwright_core::project::{
    Anchor, Chunk, ChunkId, EntryId, GroupId, Kind, LevelId, Part, PlaylistId, Project, PropId, Shape, Socket, Subject,
    Table, ThemeId, TileId, TileSetId, VariantId,
};

pub use self::uses::{Use, chunks_showing, uses};
use crate::edit::levels::palette;
use crate::edit::props;

/// An item that others refer to by name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Named {
    Chunk(ChunkId),
    Prop(PropId),
    Entry(EntryId),
    Level(LevelId),
    Playlist(PlaylistId),
    Theme(ThemeId),
}

impl Named {
    pub fn name(&self) -> &str {
        match self {
            Self::Chunk(id) => id.as_str(),
            Self::Prop(id) => id.as_str(),
            Self::Entry(id) => id.as_str(),
            Self::Level(id) => id.as_str(),
            Self::Playlist(id) => id.as_str(),
            Self::Theme(id) => id.as_str(),
        }
    }

    pub fn noun(&self) -> &'static str {
        match self {
            Self::Chunk(_) => "chunk",
            Self::Prop(_) => "prop",
            Self::Entry(_) => "entry",
            Self::Level(_) => "level",
            Self::Playlist(_) => "playlist",
            Self::Theme(_) => "theme",
        }
    }
}

impl fmt::Display for Named {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} “{}”", self.noun(), self.name())
    }
}

/// Why a name was refused. Nothing has changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum NameError {
    #[error("A name cannot be empty.")]
    Empty,
    #[error("The name “{0}” is taken. Choose another.")]
    Taken(String),
}

/// The registry entries that place a chunk.
pub fn entries_of(project: &Project, chunk: &ChunkId) -> Vec<EntryId> {
    project.registry.iter().filter(|(_, entry)| entry.chunk == *chunk).map(|(name, _)| name.clone()).collect()
}

/// The tiles that are drawn with a chunk, each with its set.
fn tiles_of(project: &Project, chunk: &ChunkId) -> Vec<(TileSetId, TileId)> {
    let tiles = project.tile_sets.iter().flat_map(|(name, set)| set.tiles.iter().map(move |tile| (name, tile)));
    let drawn = tiles.filter(|(_, (_, tile))| tile.chunks().any(|id| id == chunk));
    drawn.map(|(set, (tile, _))| (set.clone(), tile.clone())).collect()
}

/// Renames the item and every reference to it, and returns it under its new, trimmed name.
pub fn rename(project: &mut Project, item: &Named, name: &str) -> Result<Named, NameError> {
    Ok(match item {
        Named::Chunk(old) => {
            let new = rename_key(&mut project.chunks, old, name)?;
            let entries = project.registry.values_mut().map(|entry| &mut entry.chunk);
            replace(entries.chain(project.palette.terrain.values_mut()), old, &new);
            let entries = project.registry.values_mut().filter(|entry| entry.patterns.contains(old));
            entries.for_each(|entry| rename_over(&mut entry.patterns, old, &new));
            for part in parts_nesting(project, old).flatten().filter(|part| nests(part, old)) {
                part.shape = Shape::Chunk { id: new.clone() };
            }
            for (set, tile) in tiles_of(project, old) {
                if let Some(tile) = project.tile_set_mut(&set).and_then(|set| set.tiles.get_mut(&tile)) {
                    replace(tile.variant_chunks.iter_mut().chain([&mut tile.chunk]), old, &new);
                }
            }
            replace(
                project.terrain.landmarks.iter_mut().map(|it| &mut it.subject),
                &Subject::Chunk(old.clone()),
                &Subject::Chunk(new.clone()),
            );
            Named::Chunk(new)
        }
        Named::Prop(old) => {
            let new = rename_key(&mut project.props, old, name)?;
            let points = chunks_spawning(project, old).flat_map(|chunk| &mut chunk.spawn_points);
            replace(points.flat_map(|point| &mut point.props), old, &new);
            let rules = project.terrain.biomes.iter_mut().flat_map(|biome| &mut biome.scatter);
            replace(rules.map(|rule| &mut rule.prop), old, &new);
            levels::rename_prop(project, old, &new);
            for theme in project.themes.values_mut() {
                rename_over(&mut theme.swaps, old, &new);
                replace(theme.swaps.values_mut(), old, &new);
            }
            replace(project.pacing.drops.iter_mut().map(|drop| &mut drop.prop), old, &new);
            replace(
                project.terrain.landmarks.iter_mut().map(|it| &mut it.subject),
                &Subject::Prop(old.clone()),
                &Subject::Prop(new.clone()),
            );
            Named::Prop(new)
        }
        Named::Level(old) => {
            let new = rename_key(&mut project.levels, old, name)?;
            replace(project.playlists.values_mut().flat_map(|playlist| &mut playlist.levels), old, &new);
            Named::Level(new)
        }
        Named::Theme(old) => {
            let new = rename_key(&mut project.themes, old, name)?;
            let turns = project.pacing.themes.iter_mut().map(|turn| &mut turn.theme);
            replace(project.registry.values_mut().flat_map(|entry| &mut entry.themes).chain(turns), old, &new);
            levels::replace_theme(project, old, Some(&new));
            Named::Theme(new)
        }
        Named::Playlist(old) => Named::Playlist(rename_key(&mut project.playlists, old, name)?),
        Named::Entry(old) => {
            let new = rename_key(&mut project.registry, old, name)?;
            project.bands.iter_mut().for_each(|band| rename_over(&mut band.weights, old, &new));
            replace(project.pacing.themes.iter_mut().flat_map(|turn| &mut turn.transition), old, &new);
            let pieces = project.pacing.set_pieces.iter_mut().map(|piece| &mut piece.entry);
            replace(pieces.chain(&mut project.pacing.opening), old, &new);
            Named::Entry(new)
        }
    })
}

/// Adds a copy right after the item, under a free name, and returns the copy.
pub fn duplicate(project: &mut Project, item: &Named) -> Option<Named> {
    match item {
        Named::Chunk(id) => copy_key(&mut project.chunks, id).map(Named::Chunk),
        Named::Prop(id) => {
            let (leaks, copy) =
                (props::would_leak(project, project.props.get(id)?.kind), copy_key(&mut project.props, id)?);
            project.prop_mut(&copy)?.named_only |= leaks;
            Some(Named::Prop(copy))
        }
        Named::Theme(id) => copy_key(&mut project.themes, id).map(Named::Theme),
        Named::Entry(id) => copy_key(&mut project.registry, id).map(Named::Entry),
        Named::Level(id) => copy_key(&mut project.levels, id).map(Named::Level),
        Named::Playlist(id) => copy_key(&mut project.playlists, id).map(Named::Playlist),
    }
}

/// Deletes the item and does to each reference what its [`Use`] says.
pub fn delete(project: &mut Project, item: &Named) {
    match item {
        Named::Chunk(id) => {
            project.chunks.remove(id);
            // Where a merge left two of one name, the references now mean the other.
            if !project.chunks.contains(id) {
                project.terrain.landmarks.retain(|it| it.subject != Subject::Chunk(id.clone()));
                entries_of(project, id).into_iter().for_each(|entry| delete(project, &Named::Entry(entry)));
                for (set, tile) in tiles_of(project, id) {
                    project.tile_set_mut(&set).into_iter().for_each(|set| set.remove_tile(&tile));
                }
                project.registry.values_mut().for_each(|entry| _ = entry.patterns.remove(id));
                parts_nesting(project, id).for_each(|parts| parts.retain(|part| !nests(part, id)));
                for (thread, code) in palette::chunk_codes(&project.palette, id) {
                    palette::remove(project, thread, code);
                }
            }
        }
        Named::Level(id) => {
            project.levels.remove(id);
            if !project.levels.contains(id) {
                project.playlists.values_mut().for_each(|playlist| playlist.levels.retain(|level| level != id));
            }
        }
        Named::Playlist(id) => _ = project.playlists.remove(id),
        Named::Theme(id) => {
            project.themes.remove(id);
            if !project.themes.contains(id) {
                project.pacing.themes.retain(|turn| turn.theme != *id);
                project.registry.values_mut().for_each(|entry| entry.themes.retain(|theme| theme != id));
                levels::replace_theme(project, id, None);
            }
        }
        Named::Prop(id) => {
            project.props.remove(id);
            if !project.props.contains(id) {
                project.terrain.landmarks.retain(|it| it.subject != Subject::Prop(id.clone()));
                levels::delete_prop(project, id);
                project.themes.values_mut().for_each(|theme| theme.swaps.retain(|from, to| from != id && to != id));
                project.pacing.drops.retain(|drop| drop.prop != *id);
                project.terrain.biomes.iter_mut().for_each(|biome| biome.scatter.retain(|rule| rule.prop != *id));
                for chunk in chunks_spawning(project, id) {
                    // An emptied list would mean every prop of the kind.
                    chunk.spawn_points.retain_mut(|point| {
                        let took_any = point.props.is_empty();
                        point.props.retain(|prop| prop != id);
                        took_any || !point.props.is_empty()
                    });
                }
            }
        }
        Named::Entry(id) => {
            project.registry.remove(id);
            if !project.registry.contains(id) {
                project.bands.iter_mut().for_each(|band| band.weights.retain(|entry, _| entry != id));
                project.pacing.opening.retain(|entry| entry != id);
                project.pacing.themes.iter_mut().for_each(|turn| _ = turn.transition.take_if(|entry| entry == id));
                project.pacing.set_pieces.retain(|piece| piece.entry != *id);
            }
        }
    }
}

/// Changes a prop's kind. Points that spawn only it follow; points that have other props drop it.
pub fn set_kind(project: &mut Project, id: &PropId, kind: Kind) {
    let leaks = props::would_leak(project, kind);
    let Some(prop) = project.prop_mut(id).filter(|prop| prop.kind != kind) else { return };
    (prop.kind, prop.named_only) = (kind, prop.named_only || leaks);
    let points = chunks_spawning(project, id).flat_map(|chunk| &mut chunk.spawn_points);
    for point in points.filter(|point| point.kind != kind && point.props.contains(id)) {
        if point.props.iter().all(|prop| prop == id) {
            point.kind = kind;
        } else {
            point.props.retain(|prop| prop != id);
        }
    }
}

/// Every socket that an anchor has, the default one first and the rest in the file's order.
pub fn sockets(project: &Project) -> Vec<Socket> {
    let used = project.chunks.values().flat_map(|chunk| anchors(chunk)).map(|anchor| anchor.socket.clone());
    let distinct: indexmap::IndexSet<Socket> = std::iter::once(Socket::default()).chain(used).collect();
    distinct.into_iter().collect()
}

/// Renames a socket on every anchor. A name in use is refused, since it would join other chunks.
pub fn rename_socket(project: &mut Project, old: &Socket, name: &str) -> Result<Socket, NameError> {
    let has = |chunk: &Chunk, name: &str| anchors(chunk).any(|anchor| anchor.socket.as_str() == name);
    let new: Socket = checked(old.as_str(), name, |name| project.chunks.values().any(|chunk| has(chunk, name)))?.into();
    for chunk in project.chunks.values_mut().filter(|chunk| has(chunk, old.as_str())).map(Arc::make_mut) {
        replace(chunk.exits.iter_mut().chain([&mut chunk.entry]).map(|anchor| &mut anchor.socket), old, &new);
    }
    Ok(new)
}

/// Renames a pick-one group, also in its spawn points.
pub fn rename_group(chunk: &mut Chunk, old: &GroupId, name: &str) -> Result<GroupId, NameError> {
    let new = rename_key(&mut chunk.pick_one, old, name)?;
    replace(memberships(chunk).map(|(group, _)| group), old, &new);
    Ok(new)
}

/// Renames a variant of a pick-one group, also in its spawn points.
pub fn rename_variant(chunk: &mut Chunk, group: &GroupId, old: &VariantId, name: &str) -> Result<(), NameError> {
    let Some(variants) = chunk.pick_one.get_mut(group) else { return Ok(()) };
    let new = rename_key(variants, old, name)?;
    replace(memberships(chunk).filter(|(within, _)| within == group).map(|(_, variant)| variant), old, &new);
    Ok(())
}

/// Removes a variant, and its group with the last one. Its spawn points become ordinary ones.
pub fn delete_variant(chunk: &mut Chunk, group: &GroupId, variant: &VariantId) {
    if let Some(variants) = chunk.pick_one.get_mut(group) {
        variants.remove(variant);
    }
    chunk.pick_one.retain(|name, variants| name != group || !variants.is_empty());
    for point in &mut chunk.spawn_points {
        point.variant.take_if(|(within, name)| within == group && name == variant);
    }
}

fn memberships(chunk: &mut Chunk) -> impl Iterator<Item = &mut (GroupId, VariantId)> {
    chunk.spawn_points.iter_mut().filter_map(|point| point.variant.as_mut())
}

fn anchors(chunk: &Chunk) -> impl Iterator<Item = &Anchor> {
    std::iter::once(&chunk.entry).chain(&chunk.exits)
}

fn nests(part: &Part, chunk: &ChunkId) -> bool {
    matches!(&part.shape, Shape::Chunk { id } if id == chunk)
}

fn parts_nesting<'a>(project: &'a mut Project, id: &'a ChunkId) -> impl Iterator<Item = &'a mut Vec<Part>> {
    let any = move |parts: &[Part]| parts.iter().any(|part| nests(part, id));
    let chunks = project.chunks.values_mut().filter(move |chunk| any(&chunk.parts));
    let props = project.props.values_mut().filter(move |prop| any(&prop.parts));
    chunks.map(|chunk| &mut Arc::make_mut(chunk).parts).chain(props.map(|prop| &mut Arc::make_mut(prop).parts))
}

fn chunks_spawning<'a>(project: &'a mut Project, id: &'a PropId) -> impl Iterator<Item = &'a mut Chunk> {
    let spawns = |chunk: &&mut Arc<Chunk>| chunk.spawn_points.iter().any(|point| point.props.contains(id));
    project.chunks.values_mut().filter(spawns).map(Arc::make_mut)
}

fn replace<'a, K: Clone + PartialEq + 'a>(names: impl Iterator<Item = &'a mut K>, old: &K, new: &K) {
    names.filter(|name| **name == *old).for_each(|name| *name = new.clone());
}

/// A value left behind under the new name would otherwise stand beside this one.
fn rename_over<K: Clone + Eq + Hash + Borrow<str>, V: Clone>(table: &mut Table<K, V>, old: &K, new: &K) {
    if old != new && table.contains(old) {
        table.remove(new);
        table.rename(old, new.clone());
    }
}

fn checked<'a>(old: &str, name: &'a str, is_taken: impl Fn(&str) -> bool) -> Result<&'a str, NameError> {
    match name.trim() {
        "" => Err(NameError::Empty),
        name if name != old && is_taken(name) => Err(NameError::Taken(name.to_owned())),
        name => Ok(name),
    }
}

fn rename_key<K, V>(table: &mut Table<K, V>, old: &K, name: &str) -> Result<K, NameError>
where
    K: Clone + Eq + Hash + Borrow<str> + for<'a> From<&'a str>,
    V: Clone,
{
    let new = K::from(checked(old.borrow(), name, |name| table.contains(name))?);
    table.rename(old, new.clone());
    Ok(new)
}

fn copy_key<K, V: Clone>(table: &mut Table<K, V>, original: &K) -> Option<K>
where
    K: Clone + Eq + Hash + Borrow<str> + for<'a> From<&'a str>,
{
    let position = table.position(original)?;
    let name = table.free_name(original.borrow());
    let mut items: Vec<(K, V)> = table.iter().map(|(name, value)| (name.clone(), value.clone())).collect();
    items.insert(position + 1, (name.clone(), items[position].1.clone()));
    *table = items.into_iter().collect();
    Some(name)
}

#[cfg(test)]
mod tests;
