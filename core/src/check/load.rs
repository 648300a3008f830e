//! How a game gets its registry.

use std::sync::Arc;

use super::{Assets, Checker, Depth};
use crate::mesh::Mesh;
use crate::problem::Problem;
use crate::project::{AssetPath, Project};
use crate::registry::Registry;

/// Stands in where there is no file system.
struct NoFiles;

impl Assets for NoFiles {
    fn model(&self, _: &AssetPath) -> Result<Arc<Mesh>, String> {
        Err("models are not read here".to_owned())
    }

    fn texture(&self, _: &AssetPath) -> Result<(), String> {
        Ok(())
    }
}

impl Registry {
    /// Reads an export, in RON or JSON, or else returns its first error. It touches no other file.
    ///
    /// A project that was not exported will do as long as no footprint depends on a model.
    pub fn from_bytes(bytes: &[u8]) -> Result<Arc<Self>, Problem> {
        Self::from_project(crate::file::read(bytes)?)
    }

    /// As [`from_bytes`](Self::from_bytes), for JSON in UTF-8 only. A game that calls only this is much smaller.
    pub fn from_json(bytes: &[u8]) -> Result<Arc<Self>, Problem> {
        Self::from_project(crate::file::read_json(bytes)?)
    }

    /// As [`from_bytes`](Self::from_bytes), for a project that was read or made in code.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn from_project(project: Project) -> Result<Arc<Self>, Problem> {
        let mut report = Checker { depth: Depth::Errors, ..Checker::default() }.check(&Arc::new(project), &NoFiles);
        report.registry.inspect(|registry| registry.prepare()).ok_or_else(|| report.problems.swap_remove(0))
    }
}
