//! Tile sets in, and solved grids out.

use std::path::Path;

use chunkwright_core::limits::PROJECT_BYTES;
use chunkwright_core::project::Project;

use super::solving::Solving;
use super::{Open, Selection};
use crate::export::tile_map::Cells;
use crate::export::tiles::{as_chunk, as_map};
use crate::models::Location;
use crate::storage::import_xml;
use crate::workbench::{Destination, FileAnswer, FileKind, FileRequest, Workbench, WorkspaceId};

#[derive(Default)]
pub struct Files {
    importing: Option<FileAnswer>,
}

impl Files {
    pub fn ask_for_xml(&mut self, workbench: &mut Workbench) {
        let request = FileRequest::new("Import a tile set", FileKind::Open).extensions(&["xml"]);
        self.importing = Some(workbench.dialogs.ask(request));
    }

    pub fn poll(&mut self, workbench: &mut Workbench, selection: &mut Selection) {
        if let Some(path) = self.importing.as_ref().and_then(FileAnswer::take_one) {
            import(workbench, &path, selection);
        }
    }
}

pub fn ask_to_export(workbench: &mut Workbench, open: &Open, solving: &Solving, extension: &str) {
    let Some((rules, grid)) = solving.solved() else { return };
    let name = format!("{}.{extension}", open.id.as_str().replace(|letter: char| !letter.is_alphanumeric(), "-"));
    let request = FileRequest::new("Export the grid", FileKind::Save).extensions(&[extension]);
    let (project, assets, rules, grid) = (workbench.project(), workbench.assets.clone(), rules.clone(), grid.clone());
    workbench.export(request.start(workbench.beside_project(&name)), move |guard, path| {
        as_map(&project, &assets, &rules, &grid).write(guard, path, Cells::Names)?;
        Ok(format!("Exported {}", path.display()).into())
    });
}

pub fn import(workbench: &mut Workbench, path: &Path, selection: &mut Selection) {
    let (location, assets) = (Location::given(path), workbench.assets.clone());
    let imported = match location.read(PROJECT_BYTES) {
        Ok(bytes) => {
            let add = |project: &mut Project| import_xml(project, &assets, location.path(), &bytes);
            workbench.document.edit("Import a tile set", add).map_err(|problem| problem.to_string())
        }
        Err(error) => Err(format!("{} cannot be opened: {error}.", path.display())),
    };
    match imported {
        Ok(id) => {
            *selection = Selection { set: Some(id), ..Selection::default() };
            workbench.go_to(Destination::Workspace(WorkspaceId::Tiles));
        }
        Err(message) => workbench.notices.error(message),
    }
}

pub fn save_as_chunk(workbench: &mut Workbench, open: &Open, solving: &Solving) {
    let Some((rules, grid)) = solving.solved() else { return };
    let project = workbench.project();
    match as_chunk(&project, rules, grid) {
        Ok(chunk) => {
            let id = project.chunks.free_name(&format!("{}-grid", open.id));
            workbench.notices.info(format!("The grid is now the chunk “{id}”, in the Chunks workspace."));
            workbench.document.edit("Save the grid as a chunk", |project| project.chunks.insert(id, chunk.into()));
        }
        Err(message) => workbench.notices.error(message),
    }
}
