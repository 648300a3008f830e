//! `chunkwright merge`, `diff` and `git-setup`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chunkwright_core::check::Checker;
use chunkwright_core::file;
use chunkwright_core::project::Project;

use super::output::{Failure, Output};
use super::source::described;
use crate::edit::merge::{self, Merged};
use crate::models::{AssetStore, has_extension};
use crate::storage::{self, Opened, PROJECT_EXTENSIONS};
use crate::words::counted;

/// Merge two versions of a project by item and field. The status is 1 if they conflict
#[derive(clap::Args)]
pub struct Merge {
    /// The version that both started from
    base: PathBuf,
    /// Our version, which is replaced by the result. In a conflict, its value counts
    ours: PathBuf,
    /// Their version
    theirs: PathBuf,
    /// Write the result here instead
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Merge {
    pub fn run(self, output: &mut Output) -> Result<(), Failure> {
        let versions = [version(&self.base)?, existing(&self.ours)?, existing(&self.theirs)?];
        let Merged { project, conflicts } =
            merge::merge(versions.each_ref().map(|it| &it.project), &HashSet::new()).map_err(Failure::fault)?;
        let target = self.out.as_ref().unwrap_or(&self.ours);
        storage::create_folder_of(target).map_err(Failure::fault)?;
        if has_extension(target, &PROJECT_EXTENSIONS) {
            output.warn(storage::write_project(&project, target).map_err(Failure::fault)?.1);
        } else {
            // Git's copies have no extension, and need no backup.
            let ours = std::fs::read(&self.ours).unwrap_or_default();
            let text = if file::decode(&ours).trim_start().starts_with('{') {
                file::to_json(&project)
            } else {
                file::to_ron(&project)
            };
            output.warn(file::has_comments(&ours).then_some("The comments in our version are not kept."));
            storage::write_atomically(target, text.as_bytes()).map_err(Failure::fault)?;
        }
        conflicts.iter().for_each(|conflict| output.note(format_args!("conflict: {conflict}")));
        let count = counted(conflicts.len(), "conflict");
        let message =
            || format!("{count}. The file has our side of each, and all else of both. Open it to take theirs.");
        conflicts.is_empty().then_some(()).ok_or_else(|| Failure::fault(message()))
    }
}

/// List what has changed between two versions of a project, by item and field
#[derive(clap::Args)]
pub struct Diff {
    /// A project file or the name of a preset
    old: PathBuf,
    /// Likewise
    new: PathBuf,
    /// Print {"changes": [{"item", "old", "new"}, …], "runs_differ": …}
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Changes {
    changes: Vec<merge::Difference>,
    runs_differ: bool,
}

impl Diff {
    pub fn run(self, output: &mut Output) -> Result<(), Failure> {
        let (old, new) = (version(&self.old)?, version(&self.new)?);
        let changes = merge::diff(&old.project, &new.project).map_err(Failure::fault)?;
        // Git's copy of a version lies away from its art.
        let hash = |own: &Opened| {
            let project = Arc::new(own.project.clone());
            let registry =
                [own, &new, &old].iter().find_map(|it| Checker::default().check(&project, &it.assets).registry)?;
            Some(registry.run_hash_with(registry.levels().map(|(_, level)| &**level)))
        };
        let runs_differ = !changes.is_empty()
            && (old.project.playlists != new.project.playlists
                || hash(&old).is_none_or(|before| hash(&new) != Some(before)));
        if self.json {
            return output.json(&Changes { changes, runs_differ });
        }
        changes.iter().try_for_each(|change| output.line(change))?;
        output.line(if runs_differ { "Seeds may give other runs." } else { "Every seed keeps its run." })
    }
}

/// Let git merge and compare projects with those two commands. Run it once in each clone
#[derive(clap::Args)]
pub struct GitSetup {
    /// Project files in a repository [default: all under this folder]
    projects: Vec<PathBuf>,
}

impl GitSetup {
    pub fn run(mut self, output: &mut Output) -> Result<(), Failure> {
        if self.projects.is_empty() {
            self.projects = storage::projects_in_repository(Path::new(".")).map_err(Failure::fault)?;
        }
        if self.projects.is_empty() {
            return Err(Failure::fault("there is no project under this folder. Save one here, or name it."));
        }
        for project in &self.projects {
            storage::open_file(project).map_err(Failure::fault)?;
            let attributes = storage::set_up_git(project).map_err(Failure::fault)?;
            output.line(format_args!("Git now merges {}. Commit {}.", project.display(), attributes.display()))?;
        }
        Ok(())
    }
}

/// Git gives an empty file, or /dev/null, for a version that does not exist.
fn version(path: &Path) -> Result<Opened, Failure> {
    if path == Path::new("/dev/null") || path.metadata().is_ok_and(|file| file.is_file() && file.len() == 0) {
        return Ok(Opened { project: Project::default(), assets: AssetStore::default(), file: None });
    }
    existing(path)
}

fn existing(path: &Path) -> Result<Opened, Failure> {
    storage::open(path).map_err(|problem| Failure::fault(format_args!("{}: {}", path.display(), described(&problem))))
}
