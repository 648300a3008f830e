//! What refers to an item, and what deleting it does there.

use std::collections::HashSet;
use std::fmt;

use chunkwright_core::check::Item;
use chunkwright_core::project::{
    Chunk, ChunkId, EntryId, LevelId, PlaylistId, Project, PropId, Shape, Subject, ThemeId, Thread, TileId, TileSetId,
};

use super::{Named, entries_of, levels, nests, tiles_of};
use crate::edit::chunks::patterns;
use crate::edit::levels::palette;

/// One place that refers to an item. Displayed, it also says what deleting the item does there.
#[derive(Clone, Debug, PartialEq)]
pub enum Use {
    Registered(EntryId),
    Nested {
        within: Named,
        times: usize,
    },
    Spawned {
        within: ChunkId,
        points: usize,
        only_prop_of: usize,
    },
    Scattered {
        biome: String,
    },
    Tile {
        set: TileSetId,
        tile: TileId,
    },
    BandWeight {
        position: usize,
        band: String,
    },
    Landmarks(usize),
    Opening,
    SetPiece {
        at: f64,
    },
    Coded {
        thread: Thread,
        code: u32,
    },
    Sewn {
        level: LevelId,
        thread: Thread,
        cells: usize,
    },
    Frozen {
        level: LevelId,
        times: usize,
    },
    Listed(PlaylistId),
    /// By points that name no prop.
    Drawn {
        within: ChunkId,
        points: usize,
    },
    Laid(EntryId),
    Swapped(ThemeId),
    Dropped,
    Transition(ThemeId),
    Themed {
        entry: EntryId,
        is_only_theme: bool,
    },
}

impl Use {
    /// The item that refers.
    pub fn item(&self) -> Item {
        match self {
            Self::Registered(entry) | Self::Laid(entry) | Self::Themed { entry, .. } => Item::Entry(entry.clone()),
            Self::Nested { within: Named::Prop(id), .. } => Item::Prop(id.clone()),
            Self::Nested { within, .. } => Item::Chunk(within.name().into()),
            Self::Spawned { within, .. } | Self::Drawn { within, .. } => Item::Chunk(within.clone()),
            Self::Scattered { .. } | Self::Landmarks(_) => Item::Terrain,
            Self::Tile { set, .. } => Item::TileSet(set.clone()),
            Self::BandWeight { position, .. } => Item::Band(*position),
            Self::Opening | Self::SetPiece { .. } | Self::Dropped => Item::Pacing,
            Self::Coded { .. } => Item::Palette,
            Self::Sewn { level, .. } | Self::Frozen { level, .. } => Item::Level(level.clone()),
            Self::Listed(playlist) => Item::Playlist(playlist.clone()),
            Self::Swapped(theme) | Self::Transition(theme) => Item::Theme(theme.clone()),
        }
    }
}

impl fmt::Display for Use {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Registered(entry) => write!(formatter, "The registry entry “{entry}”, which is deleted too"),
            Self::Nested { within, times } => write!(formatter, "The {within}, which loses {times} placed group(s)"),
            Self::Spawned { within, points, only_prop_of: 0 } => {
                write!(formatter, "{points} spawn point(s) of the chunk “{within}”, which keep their other props")
            }
            Self::Spawned { within, points, only_prop_of } => write!(
                formatter,
                "{points} spawn point(s) of the chunk “{within}”; {only_prop_of} with no other prop are deleted too"
            ),
            Self::Tile { set, tile } => write!(formatter, "The tile “{tile}” of the set “{set}”, which is deleted too"),
            Self::Scattered { biome } => write!(formatter, "The biome “{biome}”, which stops scattering it"),
            Self::BandWeight { band, .. } => write!(formatter, "A weight in the band {band}, which is dropped"),
            Self::Drawn { within, points } => {
                write!(formatter, "{points} spawn point(s) of the chunk “{within}”, which draw among all of its kind")
            }
            Self::Laid(entry) => write!(formatter, "The registry entry “{entry}”, which loses it as a pattern"),
            Self::Swapped(theme) => write!(formatter, "The theme “{theme}”, which loses its swaps with it"),
            Self::Landmarks(count) => write!(formatter, "The terrain, which loses {count} landmark(s)"),
            Self::Dropped => formatter.write_str("A drop, which is deleted too"),
            Self::Transition(theme) => write!(formatter, "The theme “{theme}”, which begins without a transition"),
            Self::Themed { entry, is_only_theme: true } => {
                write!(formatter, "The registry entry “{entry}”, which is then drawn in every theme")
            }
            Self::Themed { entry, .. } => {
                write!(formatter, "The registry entry “{entry}”, which keeps its other themes")
            }
            Self::Opening => formatter.write_str("The scripted opening, which goes on without it"),
            Self::SetPiece { at } => write!(formatter, "The set piece at {at} m, which is deleted too"),
            Self::Coded { thread, code } => write!(formatter, "The palette, which loses code {code} of {thread}"),
            Self::Sewn { level, thread: Thread::Terrain, cells } => {
                write!(formatter, "{cells} column(s) of the level “{level}”, which are deleted too")
            }
            Self::Sewn { level, cells, .. } => {
                write!(formatter, "{cells} cell(s) of the level “{level}”, which are emptied")
            }
            Self::Frozen { level, times } => {
                write!(formatter, "The level “{level}”, which loses {times} frozen prop(s)")
            }
            Self::Listed(playlist) => write!(formatter, "The playlist “{playlist}”, which goes on without it"),
        }
    }
}

/// Everything that refers to the item or draws it, and for a chunk what refers to its entries.
pub fn uses(project: &Project, item: &Named) -> Vec<Use> {
    let is_it = |subject: &Subject| match (subject, item) {
        (Subject::Chunk(own), Named::Chunk(id)) => own == id,
        (Subject::Prop(own), Named::Prop(id)) => own == id,
        _ => false,
    };
    let landmarks = project.terrain.landmarks.iter().filter(|landmark| is_it(&landmark.subject)).count();
    let mut found = Vec::from_iter((landmarks > 0).then_some(Use::Landmarks(landmarks)));
    match item {
        Named::Chunk(id) => {
            for entry in entries_of(project, id) {
                found.push(Use::Registered(entry.clone()));
                found.extend(uses(project, &Named::Entry(entry)));
            }
            found.extend(patterns::entries_with(project, id).cloned().map(Use::Laid));
            found.extend(tiles_of(project, id).into_iter().map(|(set, tile)| Use::Tile { set, tile }));
            let chunks = project.chunks.iter().map(|(name, chunk)| (Named::Chunk(name.clone()), &chunk.parts));
            let props = project.props.iter().map(|(name, prop)| (Named::Prop(name.clone()), &prop.parts));
            for (within, parts) in chunks.chain(props) {
                let times = parts.iter().filter(|part| nests(part, id)).count();
                found.extend((times > 0).then_some(Use::Nested { within, times }));
            }
            found.extend(levels::code_uses(project, palette::chunk_codes(&project.palette, id)));
        }
        Named::Prop(id) => {
            let kind = project.props.get(id).filter(|prop| !prop.named_only).map(|prop| prop.kind);
            for (name, chunk) in project.chunks.iter() {
                let points =
                    chunk.spawn_points.iter().filter(|it| it.props.is_empty() && Some(it.kind) == kind).count();
                found.extend((points > 0).then(|| Use::Drawn { within: name.clone(), points }));
                let naming = chunk.spawn_points.iter().filter(|point| point.props.contains(id));
                let points = naming.clone().count();
                let only_prop_of = naming.filter(|point| point.props.iter().all(|prop| prop == id)).count();
                found.extend((points > 0).then(|| Use::Spawned { within: name.clone(), points, only_prop_of }));
            }
            let biomes =
                project.terrain.biomes.iter().filter(|biome| biome.scatter.iter().any(|rule| rule.prop == *id));
            found.extend(biomes.map(|biome| Use::Scattered { biome: biome.name.clone() }));
            found.extend(levels::prop_uses(project, id));
            let themes =
                project.themes.iter().filter(|(_, it)| it.swaps.iter().any(|(from, to)| from == id || to == id));
            found.extend(themes.map(|(theme, _)| Use::Swapped(theme.clone())));
            found.extend(project.pacing.drops.iter().filter(|drop| drop.prop == *id).map(|_| Use::Dropped));
        }
        Named::Level(id) => {
            let playlists = project.playlists.iter().filter(|(_, playlist)| playlist.levels.contains(id));
            found.extend(playlists.map(|(name, _)| Use::Listed(name.clone())));
        }
        Named::Playlist(_) => {}
        Named::Theme(id) => {
            let entries = project.registry.iter().filter(|(_, entry)| entry.themes.contains(id));
            found.extend(
                entries.map(|(name, it)| Use::Themed { entry: name.clone(), is_only_theme: it.themes.len() == 1 }),
            );
        }
        Named::Entry(id) => {
            let bands = project.bands.iter().enumerate().filter(|(_, band)| band.weights.contains(id));
            found.extend(bands.map(|(position, band)| Use::BandWeight {
                position,
                band: if band.name.is_empty() {
                    format!("from {} m", band.from)
                } else {
                    format!("“{}”", band.name)
                },
            }));
            found.extend(project.pacing.opening.contains(id).then_some(Use::Opening));
            let pieces = project.pacing.set_pieces.iter().filter(|piece| piece.entry == *id);
            found.extend(pieces.map(|piece| Use::SetPiece { at: piece.at }));
            let turns = project.pacing.themes.iter().filter(|turn| turn.transition.as_ref() == Some(id));
            found.extend(turns.map(|turn| Use::Transition(turn.theme.clone())));
        }
    }
    found
}

/// The chunks that show one of these props or chunks in a run: by spawning it, by nesting it, or by nesting one that
/// does. Those given are not among them.
pub fn chunks_showing<'a>(
    project: &'a Project,
    props: &HashSet<&PropId>,
    chunks: &HashSet<&ChunkId>,
) -> HashSet<&'a ChunkId> {
    let kinds: HashSet<_> =
        props.iter().filter_map(|id| project.props.get(*id)).filter(|it| !it.named_only).map(|it| it.kind).collect();
    let spawns = |chunk: &Chunk| {
        chunk.spawn_points.iter().any(|point| {
            point.props.iter().any(|id| props.contains(id)) || point.props.is_empty() && kinds.contains(&point.kind)
        })
    };
    let mut found: HashSet<&ChunkId> =
        project.chunks.iter().filter(|(_, chunk)| spawns(chunk)).map(|(id, _)| id).collect();
    for _ in 0..=chunkwright_core::limits::NESTING_DEPTH {
        let is_shown =
            |shape: &Shape| matches!(shape, Shape::Chunk { id } if found.contains(id) || chunks.contains(id));
        let holders = project
            .chunks
            .iter()
            .filter(|(id, chunk)| !found.contains(id) && chunk.parts.iter().any(|it| is_shown(&it.shape)));
        let holders: Vec<&ChunkId> = holders.map(|(id, _)| id).collect();
        if holders.is_empty() {
            break;
        }
        found.extend(holders);
    }
    found.retain(|id| !chunks.contains(id));
    found
}
