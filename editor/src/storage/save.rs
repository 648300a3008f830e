//! Saves a project: in place, under another name, from a preset, or just to tidy its file.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chunkwright_core::check::Code;
use chunkwright_core::file;
use chunkwright_core::project::{AssetPath, Chunk, Project, Table};
use indexmap::IndexSet;

use super::atomic::{create, create_folder_of, writable_target, write_atomically};
use super::bundle::Bundle;
use super::{Digest, Error, ProjectFile, folder_of, open_file, open_preset, read};
use crate::models::{AssetStore, Location, has_extension, real_path};

/// What happens to models and textures that lie outside the folder which a project is saved to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Imports {
    /// They stay where they are, and the project's paths lead there.
    Link,
    /// They are copied beside the project.
    Copy,
}

/// Saves a project to its file, unless another program has changed that. Returns warnings.
pub fn save(project: &Project, file: &mut ProjectFile) -> Result<Vec<String>, Error> {
    if file.changed_on_disk() {
        return Err(Error::ChangedOnDisk(file.path.clone()));
    }
    let (written, warnings) = write_project(project, &file.path)?;
    *file = written;
    Ok(warnings)
}

/// Saves a project again as the editor would. Returns warnings.
pub fn format(path: &Path) -> Result<Vec<String>, Error> {
    let opened = open_file(path).map_err(|problem| Error::Failed(problem.to_string()))?;
    let not_a_project =
        || Error::Failed(format!("{} is a tile set in XML. Open it, and save it as a project.", path.display()));
    save(&opened.project, &mut opened.file.ok_or_else(not_a_project)?)
}

/// A project in its new place.
#[derive(Debug)]
pub struct SavedAs {
    /// With the paths that work from there.
    pub project: Project,
    pub assets: AssetStore,
    pub file: ProjectFile,
    pub warnings: Vec<String>,
    moved: Move,
}

impl SavedAs {
    /// Makes the paths of another snapshot work from the new place, so that undo keeps its models.
    pub fn relocate(&mut self, snapshot: &mut Project) -> Result<(), Error> {
        self.moved.apply(snapshot, Imports::Link)
    }
}

/// Saves a project to any file, replacing what is there. A preset's own art is written beside it.
pub fn save_as(project: &Project, assets: &AssetStore, path: &Path, imports: Imports) -> Result<SavedAs, Error> {
    let target = prepare(path)?;
    let mut moved = Move::new(assets, folder_of(&target));
    let mut project = project.clone();
    moved.apply(&mut project, imports)?;
    let (file, mut warnings) = write_project(&project, &target)?;
    warnings.append(&mut moved.bundle.warnings);
    Ok(SavedAs { project, assets: moved.to.clone(), file, warnings, moved })
}

/// The files that [`Imports::Copy`] would copy when saving to `path`.
pub fn imported_files(project: &Project, assets: &AssetStore, path: &Path) -> Vec<PathBuf> {
    let target = real_path(path);
    let paths: IndexSet<&AssetPath> = project.asset_paths().collect();
    let files = paths.into_iter().filter_map(|path| assets.locate(path).find());
    files.filter(|file| is_outside(file, folder_of(&target))).map(|file| real_path(file.path())).collect()
}

/// Writes `folder/PRESET.ron` and its art, overwriting nothing. Returns that file.
pub fn new_from_preset(preset: &str, folder: &Path) -> Result<PathBuf, Error> {
    let mut opened = open_preset(preset).map_err(|problem| Error::Failed(problem.to_string()))?;
    let path = folder.join(format!("{}.ron", preset.to_lowercase()));
    if fs::symlink_metadata(&path).is_ok() {
        return Err(Error::Failed(format!("{} exists already. Move it, or choose another folder.", path.display())));
    }
    let target = prepare(&path)?;
    Move::new(&opened.assets, folder_of(&target)).apply(&mut opened.project, Imports::Link)?;
    create(&target, file::to_ron(&opened.project).as_bytes())?;
    Ok(path)
}

/// Refuses a file that must not be replaced, before anything is copied beside it, and makes its folder.
fn prepare(path: &Path) -> Result<PathBuf, Error> {
    let target = writable_target(path)?;
    if read(&target).is_some_and(|old| is_newer(&old)) {
        return Err(from_newer_version(path));
    }
    create_folder_of(&target)?;
    Ok(target)
}

pub fn write_project(project: &Project, target: &Path) -> Result<(ProjectFile, Vec<String>), Error> {
    let text = if has_extension(target, &["json"]) { file::to_json(project) } else { file::to_ron(project) };
    let mut warnings = Vec::new();
    let old = read(target);
    if old.as_deref() != Some(text.as_bytes()) {
        writable_target(target)?;
        match old {
            Some(old) if is_newer(&old) => return Err(from_newer_version(target)),
            Some(old) if file::has_comments(&old) => warnings.push(format!(
                "The comments in {} are not kept, so the file as it was is now {}. Remarks in `notes` fields are kept.",
                target.display(),
                back_up(target, &old)?.display()
            )),
            _ => {}
        }
        write_atomically(target, text.as_bytes())?;
    }
    Ok((ProjectFile { path: target.to_owned(), seen: Digest::of(text.as_bytes()) }, warnings))
}

fn is_newer(bytes: &[u8]) -> bool {
    !bytes.starts_with(b"(\n    version: 1,")
        && file::read(bytes).is_err_and(|problem| problem.code == Code::NewerVersion)
}

pub fn from_newer_version(path: &Path) -> Error {
    Error::Failed(format!("{} was not written: it is from a newer Chunkwright. Choose another file.", path.display()))
}

/// Keeps the bytes as `NAME.bak`, or `NAME.2.bak` and so on where that holds something else.
fn back_up(file: &Path, bytes: &[u8]) -> Result<PathBuf, Error> {
    let mut backup = file.with_added_extension("bak");
    for number in 2.. {
        if fs::symlink_metadata(&backup).is_err() {
            create(&backup, bytes)?;
            fs::metadata(file).and_then(|old| fs::set_permissions(&backup, old.permissions())).ok();
        }
        if read(&backup).as_deref() == Some(bytes) {
            break;
        }
        backup = file.with_added_extension(format!("{number}.bak"));
    }
    Ok(backup)
}

fn is_outside(file: &Location, folder: &Path) -> bool {
    matches!(file, Location::Disk(path) if !real_path(path).starts_with(folder))
}

/// How paths change from one folder to another.
#[derive(Debug)]
struct Move {
    from: AssetStore,
    to: AssetStore,
    bundle: Bundle,
    paths: HashMap<AssetPath, AssetPath>,
    /// Each chunk before and after, by its address, so that snapshots go on sharing what they shared.
    chunks: HashMap<usize, [Arc<Chunk>; 2]>,
}

impl Move {
    fn new(from: &AssetStore, folder: &Path) -> Self {
        let to = if from.folder() == Some(folder) { from.clone() } else { AssetStore::in_folder(folder) };
        Self {
            from: from.clone(),
            to,
            bundle: Bundle::new(folder, "assets"),
            paths: HashMap::new(),
            chunks: HashMap::new(),
        }
    }

    fn apply(&mut self, project: &mut Project, imports: Imports) -> Result<(), Error> {
        let address = |chunk: &Arc<Chunk>| Arc::as_ptr(chunk).addr();
        let unseen = project.chunks.iter().filter(|(_, chunk)| !self.chunks.contains_key(&address(chunk)));
        let unseen: Table<_, _> = unseen.map(|(id, chunk)| (id.clone(), chunk.clone())).collect();
        let mut moved = project.clone();
        moved.chunks = unseen.clone();
        self.replace_paths(&mut moved, imports)?;
        let pairs = unseen.values().zip(moved.chunks.values());
        self.chunks.extend(pairs.map(|(before, after)| (address(before), [before.clone(), after.clone()])));
        moved.chunks = std::mem::take(&mut project.chunks);
        moved.chunks.values_mut().for_each(|chunk| *chunk = self.chunks[&address(chunk)][1].clone());
        *project = moved;
        Ok(())
    }

    fn replace_paths(&mut self, project: &mut Project, imports: Imports) -> Result<(), Error> {
        for path in project.asset_paths() {
            if !self.paths.contains_key(path) {
                let new = self.new_path(path, imports)?;
                self.paths.insert(path.clone(), new);
            }
        }
        project.replace_asset_paths(|path| self.paths.get(path).cloned());
        if let Some(game) = &mut project.game {
            super::set_game_folder(game, &super::game_folder(game, &self.from), &self.to);
        }
        Ok(())
    }

    fn new_path(&mut self, path: &AssetPath, imports: Imports) -> Result<AssetPath, Error> {
        let file = self.from.locate(path);
        let is_import = self.to.folder().is_some_and(|folder| is_outside(&file, folder));
        if (matches!(file, Location::BuiltIn(_)) || is_import && imports == Imports::Copy)
            && let Some(copy) = self.bundle.add(&file)?
        {
            return Ok(copy);
        }
        Ok(match file {
            Location::Disk(file) if self.from.folder() != self.to.folder() => self.to.path_for(&file),
            _ => path.clone(),
        })
    }
}
