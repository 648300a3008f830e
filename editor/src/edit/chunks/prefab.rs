//! Chunks and props, edited alike.

use std::sync::Arc;

use chunkwright_core::check::Item;
use chunkwright_core::project::{Chunk, ChunkId, Project, PropId, Shape};

use super::assemblies;
use crate::edit::references::Named;

/// Something that is built from parts. To the tools, a prop is a chunk that has nothing else.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Prefab {
    Chunk(ChunkId),
    Prop(PropId),
}

impl Prefab {
    /// The chunks, then the props, in the file's order.
    pub fn all(project: &Project) -> impl Iterator<Item = Self> {
        project.chunks.keys().cloned().map(Self::Chunk).chain(project.props.keys().cloned().map(Self::Prop))
    }

    pub fn from_named(named: Named) -> Option<Self> {
        match named {
            Named::Chunk(id) => Some(Self::Chunk(id)),
            Named::Prop(id) => Some(Self::Prop(id)),
            _ => None,
        }
    }

    /// The same sort of thing under that name.
    pub fn renamed(&self, name: &str) -> Self {
        if self.chunk_id().is_some() { Self::Chunk(name.into()) } else { Self::Prop(name.into()) }
    }

    pub fn named(&self) -> Named {
        match self {
            Self::Chunk(id) => Named::Chunk(id.clone()),
            Self::Prop(id) => Named::Prop(id.clone()),
        }
    }

    pub fn item(&self) -> Item {
        match self {
            Self::Chunk(id) => Item::Chunk(id.clone()),
            Self::Prop(id) => Item::Prop(id.clone()),
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Chunk(id) => id.as_str(),
            Self::Prop(id) => id.as_str(),
        }
    }

    pub fn chunk_id(&self) -> Option<&ChunkId> {
        if let Self::Chunk(id) = self { Some(id) } else { None }
    }

    pub fn contents(&self, project: &Project) -> Option<Arc<Chunk>> {
        match self {
            Self::Chunk(id) => project.chunks.get(id).cloned(),
            Self::Prop(id) => {
                let mut chunk = Chunk::default();
                chunk.parts = project.props.get(id)?.parts.clone();
                Some(Arc::new(chunk))
            }
        }
    }

    /// Edits the contents. A chunk whose rooms come to join up follows them from then on.
    ///
    /// A prop keeps only parts, and no swept ones, since it has no path.
    pub fn edit<R>(&self, project: &mut Project, change: impl FnOnce(&mut Chunk) -> R) -> Option<R> {
        match self {
            Self::Chunk(id) => {
                let is_loose = |project: &Project| {
                    project
                        .chunks
                        .get(id)
                        .is_some_and(|chunk| !chunk.follows_parts && assemblies::is_assembled(project, chunk))
                };
                let (was_loose, result) = (is_loose(project), change(project.chunk_mut(id)?));
                if !was_loose && is_loose(project) {
                    project.chunk_mut(id)?.follows_parts = true;
                }
                Some(result)
            }
            Self::Prop(id) => {
                let (prop, mut chunk) = (project.prop_mut(id)?, Chunk::default());
                chunk.parts = std::mem::take(&mut prop.parts);
                let result = change(&mut chunk);
                chunk.parts.retain(|part| !matches!(part.shape, Shape::Sweep { .. }));
                prop.parts = chunk.parts;
                Some(result)
            }
        }
    }
}
