//! What a game draws.

use super::{ChunkIndex, PropIndex, Registry, ThemeIndex};
use crate::mesh::{PlacedPart, expand_chunk, expand_parts};
use crate::project::{AssetPath, Look};

impl Registry {
    /// The sky, sun, ground and fog.
    pub fn look(&self) -> &Look {
        &self.project.look
    }

    /// The look in that theme. [`Track::look_at`](crate::track::Track::look_at) blends from one to the next.
    pub fn look_in(&self, theme: Option<ThemeIndex>) -> &Look {
        theme.and_then(|theme| self.theme(theme).look.as_ref()).unwrap_or(self.look())
    }

    /// The models and textures that it uses. One may come more than once.
    pub fn asset_paths(&self) -> impl Iterator<Item = &AssetPath> {
        self.project.asset_paths()
    }

    /// What is drawn of a chunk, with nested chunks unpacked. Each call builds its swept meshes anew.
    pub fn chunk_parts(&self, chunk: ChunkIndex) -> Vec<PlacedPart> {
        expand_chunk(&self.project, self.chunk(chunk)).expect("nesting has been checked").parts
    }

    /// Likewise of a prop. One without parts is its hit box, in the colour of its kind.
    pub fn prop_parts(&self, prop: PropIndex) -> Vec<PlacedPart> {
        let prop = self.prop(prop);
        if !prop.parts.is_empty() {
            return expand_parts(&self.project, &prop.parts).expect("nesting has been checked").parts;
        }
        vec![PlacedPart::hit_box(prop)]
    }
}
