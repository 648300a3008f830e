//! Opens, saves and exports projects, with the files that they use.

mod atomic;
mod autosave;
mod backups;
mod bundle;
mod drafts;
mod game;
mod git;
mod recovery;
mod save;
#[cfg(test)]
mod tests;
mod tile_xml;
mod watch;

use std::hash::{DefaultHasher, Hasher};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use chunkwright_core::check::{Code, Item, Problem};
use chunkwright_core::file;
use chunkwright_core::limits::PROJECT_BYTES;
use chunkwright_core::project::Project;
use chunkwright_core::tiles::is_xml;

pub(crate) use atomic::{create_folder_of, writable_target, write_atomically};
pub use autosave::Autosave;
pub use backups::{Backup, Backups};
pub(crate) use bundle::Bundle;
pub use game::{game_folder, set_game_folder};
pub use git::{projects_in_repository, set_up_git};
pub use recovery::{Abandoned, Unsaved};
pub use save::{Imports, SavedAs, format, imported_files, new_from_preset, save, save_as};
pub(crate) use save::{from_newer_version, write_project};
pub use tile_xml::import_xml;
pub use watch::Watch;

use crate::models::{AssetStore, Location, built_in_presets, has_extension, real_path};

/// The preset that opens when no project is named.
pub const DEFAULT_PRESET: &str = "runner";
pub const PROJECT_EXTENSIONS: [&str; 2] = ["ron", "json"];

/// Why something was not written. The file that was there before is whole.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("{} was changed by another program since it was opened. Reload it, or overwrite it.", .0.display())]
    ChangedOnDisk(PathBuf),
    /// Names the file, the cause and the way out.
    #[error("{0}")]
    Failed(String),
}

/// A project with the means to find its models.
#[derive(Clone, Debug)]
pub struct Opened {
    pub project: Project,
    pub assets: AssetStore,
    /// `None` for a built-in preset, or a tile set in XML.
    pub file: Option<ProjectFile>,
}

/// A project's file, and what it held when it was last read or written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProjectFile {
    path: PathBuf,
    seen: Digest,
}

impl ProjectFile {
    /// Absolute, with links resolved.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether the file now holds something else. One that is gone does not: saving loses nothing.
    pub fn changed_on_disk(&self) -> bool {
        read(&self.path).is_some_and(|bytes| Digest::of(&bytes) != self.seen)
    }

    /// Lets the next [`save`] overwrite what the file holds now.
    pub fn dismiss_change(&mut self) {
        self.seen = read(&self.path).map_or(self.seen, |bytes| Digest::of(&bytes));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Digest(u64);

impl Digest {
    fn of(bytes: &[u8]) -> Self {
        let mut hasher = DefaultHasher::new();
        hasher.write(bytes);
        Self(hasher.finish())
    }
}

fn read(path: &Path) -> Option<Vec<u8>> {
    path.is_file().then(|| Location::Disk(path.to_owned()).read(PROJECT_BYTES).ok()).flatten().map(Vec::from)
}

/// Where this user's recovery files and backups belong.
pub fn data_folder() -> Option<PathBuf> {
    directories::ProjectDirs::from("", "", "chunkwright").map(|folders| folders.data_local_dir().to_owned())
}

/// The names of the built-in presets, the default one first.
pub fn preset_names() -> Vec<&'static str> {
    let mut names: Vec<_> = built_in_presets().map(|(name, _)| name).collect();
    names.sort_by_key(|&name| (name != DEFAULT_PRESET, name));
    names
}

/// Opens the file at that path or, where there is none, the preset of that name.
pub fn open(name_or_path: impl AsRef<Path>) -> Result<Opened, Problem> {
    let path = name_or_path.as_ref();
    match path.to_str() {
        Some(name) if !path.is_file() && preset_text(name).is_some() => open_preset(name),
        _ => open_file(path),
    }
}

pub fn open_preset(name: &str) -> Result<Opened, Problem> {
    let unknown = || unreadable(format!("there is no preset “{name}”. The presets are {}.", preset_names().join(", ")));
    let project = file::read(preset_text(name).ok_or_else(unknown)?)?;
    Ok(Opened { project, assets: AssetStore::default(), file: None })
}

pub fn open_file(path: &Path) -> Result<Opened, Problem> {
    let location = Location::given(path);
    let bytes = location.read(PROJECT_BYTES).map_err(|error| {
        let cannot = format!("{} cannot be opened: {error}.", path.display());
        match error.kind() {
            ErrorKind::FileTooLarge => Problem::new(Code::OverLimit, Item::File, cannot + " Split the project."),
            ErrorKind::NotFound if path.extension().is_none() => {
                unreadable(format!("{cannot} The built-in presets are {}.", preset_names().join(", ")))
            }
            _ => unreadable(cannot),
        }
    })?;
    if is_xml(&bytes) || has_extension(path, &["xml"]) {
        // It opens without a file, like a preset, so that saving never writes over the XML.
        let (mut project, assets) = (Project::default(), AssetStore::default());
        project.name = import_xml(&mut project, &assets, location.path(), &bytes)?.to_string();
        return Ok(Opened { project, assets, file: None });
    }
    let project = file::read(&bytes)?;
    let path = real_path(location.find().unwrap_or(location).path());
    let assets = AssetStore::in_folder(folder_of(&path));
    Ok(Opened { project, assets, file: Some(ProjectFile { path, seen: Digest::of(&bytes) }) })
}

fn preset_text(name: &str) -> Option<&'static [u8]> {
    built_in_presets().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, text)| text)
}

fn unreadable(message: String) -> Problem {
    Problem::new(Code::Unreadable, Item::File, message)
}

pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}
