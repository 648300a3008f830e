//! Tile sets in, and solved grids out.

use std::path::Path;

use chunkwright_core::limits::PROJECT_BYTES;
use chunkwright_core::project::Project;
use chunkwright_core::tiles::{Grid, Rules};

use super::solving::Solving;
use super::{Open, Selection};
use crate::export::tile_map::Cells;
use crate::export::tiles::{as_chunk, as_map};
use crate::models::Location;
use crate::storage::Error;
use crate::storage::import_xml;
use crate::tasks::Job;
use crate::workbench::{Destination, FileAnswer, FileKind, FileRequest, Workbench, WorkspaceId};

#[derive(Default)]
pub struct Files {
    importing: Option<FileAnswer>,
    /// With the grid as it was when the designer asked.
    exporting: Option<(FileAnswer, Rules, Grid)>,
    writing: Job<Result<String, Error>>,
}

impl Files {
    pub fn ask_for_xml(&mut self, workbench: &mut Workbench) {
        let request = FileRequest::new("Import a tile set", FileKind::Open).extensions(&["xml"]);
        self.importing = Some(workbench.dialogs.ask(request));
    }

    pub fn ask_to_export(&mut self, workbench: &mut Workbench, open: &Open, solving: &Solving, extension: &str) {
        let Some((rules, grid)) = solving.solved() else { return };
        let name = format!("{}.{extension}", open.id.as_str().replace(|letter: char| !letter.is_alphanumeric(), "-"));
        let start = workbench.document.path().map_or(name.as_str().into(), |path| path.with_file_name(&name));
        let request = FileRequest::new("Export the grid", FileKind::Save).extensions(&[extension]).start(start);
        self.exporting = Some((workbench.dialogs.ask(request), rules.clone(), grid.clone()));
    }

    pub fn poll(&mut self, workbench: &mut Workbench, selection: &mut Selection) {
        if let Some(path) = self.importing.as_ref().and_then(FileAnswer::take_one) {
            import(workbench, &path, selection);
        }
        if let Some(path) = self.exporting.as_ref().and_then(|(answer, ..)| answer.take_one())
            && let Some((_, rules, grid)) = self.exporting.take()
        {
            let (project, assets) = (workbench.project(), workbench.assets.clone());
            self.writing.start(&workbench.waker, move |_| {
                as_map(&project, &assets, &rules, &grid).write(&path, Cells::Names)?;
                Ok(format!("Exported {}", path.display()))
            });
        }
        match self.writing.poll() {
            Some(Ok(done)) => workbench.notices.info(done),
            Some(Err(error)) => workbench.notices.error(error),
            None => {}
        }
    }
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
