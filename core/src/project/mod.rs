//! What the designer wrote: names, props, properties and settings, as plain data.
//!
//! Lengths are metres, times seconds and angles degrees.

mod art;
mod assembly;
mod biome;
mod chunk;
mod color;
mod field;
mod game;
mod heightmap;
mod landmark;
mod level;
mod names;
mod order;
mod pages;
mod part;
mod physics;
mod prop;
mod properties;
mod rules;
#[cfg(feature = "schema")]
mod schema;
mod settings;
mod skill;
mod stroke;
mod table;
mod terrain;
mod theme;
mod tile_sides;
mod tiles;
mod version;
mod walks;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use art::{Animation, Character, Framing, Material};
#[cfg_attr(feature = "editor", visibility::make(pub))]
pub(crate) use assembly::Way;
pub use biome::{Biome, Covering, Scatter};
pub use chunk::{Anchor, Chunk, Gap, Jitter, SpawnPoint, Variants, Volume};
pub use color::Color;
#[cfg(feature = "obj")]
pub(crate) use color::linear_from_gamma;
pub use game::{Engine, Game};
pub use level::{Codes, Detail, Ending, FrozenProp, Level, Palette, Playlist, Thread};
pub use names::{
    AssetPath, ChunkId, EntryId, GroupId, LevelId, PlayerId, PlaylistId, PropId, PropertyName, Socket, SubsetId, Tag,
    ThemeId, TileId, TileSetId, VariantId,
};
pub use part::{Part, Profile, Shape};
pub use physics::{Air, Movement, Physics, Steering, Top};
pub use prop::{Kind, Prop};
pub use properties::{Properties, Value};
pub use rules::{Band, BandLoop, Breather, DifficultyRange, Entry, Pacing, PropDrop, SetPiece};
#[cfg(feature = "schema")]
pub use schema::{full_json, json_schema};
pub use settings::{GameCamera, Guarantee, Look, PinnedSeed, RunSettings, Runner};
pub use skill::Skill;
pub use stroke::{Brush, Paint, PaintStroke, Stroke};
pub use table::Table;
pub use terrain::{Moisture, NoiseKind, NoiseLayer, RegionShape, Surface, Terrain, UnderRun, Water};
pub use theme::{Theme, ThemeTurn};
pub use tile_sides::{Hand, Orientation, Side, Sides, Symmetry, TileSocket};
pub use tiles::{Pin, Reroll, Tile, TileGrid, TileRef, TileSet, Turns};

pub use heightmap::{HeightSamples, Heightmap};
pub use landmark::{Landmark, Subject};
pub use walks::{Apart, Lock};

pub(crate) use field::BAD_NUMBER;
use field::is_default;

use crate::limits::FORMAT_VERSION;

/// Everything in a project file, which may be wrong, so that a draft can always be saved. Cloning is cheap: chunks and props are shared until edited.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Project {
    /// The version of the file format. A file gets the lowest that holds the project.
    pub version: u32,
    /// The title shown to people.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// The designer's remarks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: String,
    /// The window and the start of a run.
    #[serde(default, skip_serializing_if = "is_default")]
    pub run: RunSettings,
    /// How the player moves.
    #[serde(default, skip_serializing_if = "is_default")]
    pub runner: Runner,
    /// Sky, sun and fog.
    #[serde(default, skip_serializing_if = "is_default")]
    pub look: Look,
    /// What is drawn as the runner. None: the editor's own figure.
    #[serde(default, skip_serializing_if = "is_default")]
    pub character: Option<Character>,
    /// Where the editor exports to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub game: Option<Game>,
    /// What spawn points spawn.

    #[serde(default, skip_serializing_if = "Table::is_empty")]
    pub props: Table<PropId, Arc<Prop>>,
    /// The prefabs.
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    pub chunks: Table<ChunkId, Arc<Chunk>>,
    /// The ways in which a run may use the chunks.
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    pub registry: Table<EntryId, Entry>,
    /// Parts of the world, each with its own entries, props and look.
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    pub themes: Table<ThemeId, Theme>,
    /// Difficulty and weights along the distance.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bands: Vec<Band>,
    /// Rules about the order of entries.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pacing: Pacing,
    /// What the codes of the levels stand for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub palette: Palette,
    /// Tracks sewn by hand.
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    pub levels: Table<LevelId, Arc<Level>>,
    /// Levels in order.
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    pub playlists: Table<PlaylistId, Playlist>,
    /// Endless ground.
    #[serde(default, skip_serializing_if = "is_default")]
    pub terrain: Terrain,
    /// Chunks as tiles that fill grids.
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    pub tile_sets: Table<TileSetId, Arc<TileSet>>,
    /// Seeds that the designer wants to keep.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub seeds: Vec<PinnedSeed>,
    /// The designer's own simulated players. An export has none.
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    pub players: Table<PlayerId, Skill>,
    /// In JSON of format 2: by its path, the names of each object whose order would not outlast sorting its keys.
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    pub(crate) order: Table<String, Vec<String>>,
}

impl Default for Project {
    fn default() -> Self {
        Self {
            version: FORMAT_VERSION,
            name: String::new(),
            notes: String::new(),
            run: RunSettings::default(),
            runner: Runner::default(),
            look: Look::default(),
            character: None,
            game: None,
            props: Table::default(),
            chunks: Table::default(),
            registry: Table::default(),
            themes: Table::default(),
            bands: Vec::new(),
            pacing: Pacing::default(),
            palette: Palette::default(),
            levels: Table::default(),
            playlists: Table::default(),
            terrain: Terrain::default(),
            tile_sets: Table::default(),
            seeds: Vec::new(),
            players: Table::default(),
            order: Table::default(),
        }
    }
}

impl Project {
    /// The chunk for editing, copied first if another snapshot shares it.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn chunk_mut(&mut self, id: &ChunkId) -> Option<&mut Chunk> {
        self.chunks.get_mut(id).map(Arc::make_mut)
    }

    /// The level for editing, copied first if another snapshot shares it.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn level_mut(&mut self, id: &LevelId) -> Option<&mut Level> {
        self.levels.get_mut(id).map(Arc::make_mut)
    }

    /// The prop for editing, copied first if another snapshot shares it.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn prop_mut(&mut self, id: &PropId) -> Option<&mut Prop> {
        self.props.get_mut(id).map(Arc::make_mut)
    }

    /// The props that a spawn point draws among.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn props_at<'a>(
        &'a self,
        point: &'a SpawnPoint,
    ) -> impl Iterator<Item = (&'a PropId, &'a Prop)> + Clone {
        let any = self.props.iter().take(if point.props.is_empty() { usize::MAX } else { 0 });
        let named = point.props.iter().filter_map(|id| Some((id, self.props.get(id)?)));
        any.filter(|(_, prop)| prop.is_drawn_by_any(point.kind)).chain(named).map(|(id, prop)| (id, &**prop))
    }

    /// The chunks that a track can be made of, once for each use.
    pub(crate) fn track_chunks(&self) -> impl Iterator<Item = &ChunkId> {
        self.registry.values().map(|entry| &entry.chunk).chain(self.palette.terrain.values())
    }

    /// The tile set for editing, copied first if another snapshot shares it.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn tile_set_mut(&mut self, id: &TileSetId) -> Option<&mut TileSet> {
        self.tile_sets.get_mut(id).map(Arc::make_mut)
    }

    /// Every model and texture path in the project, once for each use.
    pub fn asset_paths(&self) -> impl Iterator<Item = &AssetPath> {
        let of_props = self.props.values().flat_map(|prop| &prop.parts);
        let of_chunks = self.chunks.values().flat_map(|chunk| &chunk.parts);
        let parts = of_props.chain(of_chunks).chain(self.character.iter().map(|character| &character.part));
        parts
            .flat_map(Part::asset_paths)
            .chain(self.terrain.images())
            .chain(self.terrain.heightmap.iter().map(|map| &map.path))
    }

    /// Replaces each model and texture path for which `replacement` gives another.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn replace_asset_paths(&mut self, replacement: impl Fn(&AssetPath) -> Option<AssetPath>) {
        let touches = |parts: &[Part]| {
            parts.iter().flat_map(Part::asset_paths).any(|path| replacement(path).is_some_and(|new| new != *path))
        };
        let props = self.props.values_mut().filter(|prop| touches(&prop.parts));
        let chunks = self.chunks.values_mut().filter(|chunk| touches(&chunk.parts));
        let of_props = props.flat_map(|prop| &mut Arc::make_mut(prop).parts);
        let of_chunks = chunks.flat_map(|chunk| &mut Arc::make_mut(chunk).parts);
        let parts = of_props.chain(of_chunks).chain(self.character.iter_mut().map(|character| &mut character.part));

        for path in parts.flat_map(Part::asset_paths_mut).chain(self.terrain.asset_paths_mut()) {
            if let Some(new) = replacement(path) {
                *path = new;
            }
        }
    }
}
