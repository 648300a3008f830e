//! Unsaved work, kept where the next start finds it.
//!
//! Each window keeps its work in a folder of its own, and holds a lock there. The system lets go of
//! the lock however the program ends, so a folder that can be locked has been left behind.

use std::cmp::Reverse;
use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use chunkwright_core::check::Problem;
use chunkwright_core::file;
use chunkwright_core::project::Project;
use serde::{Deserialize, Serialize};

use super::atomic::{create_private_folder, not_written, write_atomically};
use super::{Backups, Digest, Error, Opened, ProjectFile, folder_of, open_file};
use crate::models::AssetStore;

const FOLDER: &str = "recovery";
const WORK: &str = "work.ron";
const LOCK: &str = "lock";
const COMMENT: &str = "// ";

/// A project as a window holds it.
#[derive(Clone)]
pub struct Unsaved {
    pub name: String,
    pub project: Arc<Project>,
    pub file: Option<ProjectFile>,
}

/// The first line of a recovery file. It is a comment, so the file also opens as a project.
#[derive(Serialize, Deserialize)]
struct Header {
    name: String,
    /// The project's own file, and the digest of what the window last saw in it.
    file: Option<(OsString, u64)>,
}

/// A recovery folder that this window has locked.
pub(super) struct RecoveryFolder {
    folder: PathBuf,
    lock: File,
}

impl RecoveryFolder {
    /// Writes the work into `slot`, or into a new one where there is none or it has been deleted.
    pub fn write(slot: &mut Option<Self>, data: &Path, work: &Unsaved) -> Result<(), Error> {
        let own = match slot.take().filter(|slot| slot.folder.is_dir()) {
            Some(own) => own,
            None => Self::create(&data.join(FOLDER)).map_err(|error| not_written(&data.join(FOLDER), &error))?,
        };
        let file = work.file.as_ref().map(|file| (file.path.clone().into_os_string(), file.seen.0));
        let header = serde_json::to_string(&Header { name: work.name.clone(), file }).unwrap_or_default();
        let text = format!("{COMMENT}{header}\n{}", file::to_ron(&work.project));
        write_atomically(&slot.insert(own).folder.join(WORK), text.as_bytes())
    }

    fn create(parent: &Path) -> io::Result<Self> {
        create_private_folder(parent)?;
        Self::lock(tempfile::Builder::new().prefix("window-").tempdir_in(parent)?.keep())
    }

    fn lock(folder: PathBuf) -> io::Result<Self> {
        let lock = File::options().create(true).append(true).read(true).open(folder.join(LOCK))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => Err(io::ErrorKind::WouldBlock.into()),
            // On a file system without locks, offering work twice is better than never.
            _ => Ok(Self { folder, lock }),
        }
    }

    pub fn remove(self) {
        fs::remove_dir_all(&self.folder).ok();
    }
}

impl Drop for RecoveryFolder {
    fn drop(&mut self) {
        // Closing is not enough while a child process that is just starting shares the handle.
        self.lock.unlock().ok();
    }
}

/// Work from a window that is gone. No other window is offered it while this value lives.
pub struct Abandoned {
    slot: RecoveryFolder,
    pub name: String,
    pub file: Option<ProjectFile>,
    pub written: SystemTime,
}

impl Abandoned {
    /// All that lies in that data folder, the latest first.
    pub fn find(data: &Path) -> Vec<Self> {
        let folders = fs::read_dir(data.join(FOLDER)).into_iter().flatten().flatten();
        let mut found: Vec<Self> = folders.filter_map(|folder| Self::claim(folder.path())).collect();
        found.sort_by_key(|work| Reverse(work.written));
        found
    }

    fn claim(folder: PathBuf) -> Option<Self> {
        // A window locks its folder before it writes there, so one without work may be in use.
        let path = Some(folder.join(WORK)).filter(|path| path.is_file())?;
        let slot = RecoveryFolder::lock(folder).ok()?;
        let work = File::open(path).ok()?;
        let written = work.metadata().and_then(|found| found.modified()).ok()?;
        let line = BufReader::new(work).lines().next().and_then(Result::ok).unwrap_or_default();
        let header = line.strip_prefix(COMMENT).and_then(|json| serde_json::from_str(json).ok());
        let Header { name, file } = header.unwrap_or_else(|| Header { name: "Untitled".to_owned(), file: None });
        let file = file.map(|(path, seen)| ProjectFile { path: path.into(), seen: Digest(seen) });
        Some(Self { slot, name, file, written })
    }

    /// The recovery file.
    pub fn path(&self) -> PathBuf {
        self.slot.folder.join(WORK)
    }

    /// The project as its window held it. A change to its file since then still counts as unseen.
    pub fn open(&self) -> Result<Opened, Problem> {
        let project = open_file(&self.path())?.project;
        let assets = self.file.as_ref().map(|file| AssetStore::in_folder(folder_of(&file.path)));
        Ok(Opened { project, assets: assets.unwrap_or_default(), file: self.file.clone() })
    }

    /// For work that a window has taken over.
    pub fn remove(self) {
        self.slot.remove();
    }

    /// Moves the work to those backups.
    pub fn discard(self, backups: &Backups) -> Result<(), Error> {
        let text =
            fs::read(self.path()).map_err(|error| Error::Failed(format!("{}: {error}.", self.path().display())))?;
        backups.add_dropped(&self.name, &text).map(|()| self.remove())
    }
}
