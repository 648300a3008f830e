//! The workspaces, a folder each.

mod analysis;
mod chunks;
mod levels;
mod registry;
mod run;
mod terrain;
mod tiles;

use crate::workbench::{Workspace, WorkspaceId};

/// A workspace as it is when a project has just been opened.
pub fn create(id: WorkspaceId) -> Box<dyn Workspace> {
    match id {
        WorkspaceId::Run => Box::<run::RunWorkspace>::default(),
        WorkspaceId::Chunks => Box::<chunks::Chunks>::default(),
        WorkspaceId::Levels => Box::<levels::Levels>::default(),
        WorkspaceId::Registry => Box::<registry::RegistryWorkspace>::default(),
        WorkspaceId::Analysis => Box::<analysis::Analysis>::default(),
        WorkspaceId::Terrain => Box::<terrain::TerrainWorkspace>::default(),
        WorkspaceId::Tiles => Box::<tiles::TilesWorkspace>::default(),
    }
}
