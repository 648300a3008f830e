//! What a registry can take over from the one before an edit.

use std::sync::Arc;

use super::{CompiledChunk, Registry};
use crate::project::{Band, Chunk, Entry, Project, Socket};

impl Registry {
    /// It with other bands, whose numbers must be sound.
    pub(crate) fn with_bands(&self, bands: Vec<Band>) -> Self {
        let project = Arc::new(Project { bands, ..Project::clone(&self.project) });
        Self::new(project, self.compiled_chunks.clone(), self.motion.clone(), Some(self)).expect("no name has changed")
    }

    /// Whether that project has the same names in the same places, linked in the same way by entries,
    /// sockets and the palette. This registry's indices then hold for it too.
    pub(crate) fn has_outline_of(&self, project: &Project) -> bool {
        fn sockets(chunk: &Chunk) -> impl Iterator<Item = &Socket> {
            chunk.exits.iter().chain([&chunk.entry]).map(|anchor| &anchor.socket)
        }
        let own = &self.project;
        own.chunks.matches(&project.chunks, |a, b| Arc::ptr_eq(a, b) || sockets(a).eq(sockets(b)))
            && own.props.matches(&project.props, |_, _| true)
            && own.registry.matches(&project.registry, |a, b| a.chunk == b.chunk)
            && own.themes.matches(&project.themes, |_, _| true)
            && own.palette == project.palette
    }

    /// For a project with its outline.
    pub(super) fn has_rules_of(&self, project: &Project) -> bool {
        let has_same_rule = |a: &Entry, b: &Entry| {
            *a == Entry { weight: a.weight, locked: a.locked, notes: a.notes.clone(), ..b.clone() }
        };
        self.project.pacing == project.pacing
            && self.project.themes.matches(&project.themes, |a, b| a.swaps == b.swaps)
            && self.project.registry.matches(&project.registry, has_same_rule)
    }

    /// For the compiled chunks of a project with its outline.
    pub(super) fn has_extremes_of(&self, compiled_chunks: &[Arc<CompiledChunk>]) -> bool {
        let are_alike = |a: &CompiledChunk, b: &CompiledChunk| {
            Arc::ptr_eq(&a.geometry, &b.geometry) || a.geometry.extremes == b.geometry.extremes
        };
        self.compiled_chunks.iter().zip(compiled_chunks).all(|(a, b)| Arc::ptr_eq(a, b) || are_alike(a, b))
    }

    /// For the compiled chunks of a project with its outline.
    pub(super) fn has_headings_of(&self, compiled_chunks: &[Arc<CompiledChunk>]) -> bool {
        let point_alike = |a: &CompiledChunk, b: &CompiledChunk| {
            Arc::ptr_eq(&a.geometry, &b.geometry)
                || a.geometry.exits.iter().zip(&b.geometry.exits).all(|(a, b)| a.forward == b.forward)
        };
        self.can_cross
            && self.compiled_chunks.iter().zip(compiled_chunks).all(|(a, b)| Arc::ptr_eq(a, b) || point_alike(a, b))
    }
}
