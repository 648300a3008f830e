//! Writes a file so that it is the old one or the new one, whole, whenever the program is stopped.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::drafts::draft_beside;
use super::{Error, folder_of};
use crate::models::real_path;

/// Between the tries at a file that is held, in milliseconds.
const WAITS: [u64; 7] = [10, 25, 60, 150, 350, 800, 1600];

/// Swaps in a finished file. A link stays a link, and the file keeps its permissions.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    swap_in(path, |file| file.write_all(bytes))
}

pub(super) fn swap_in(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<(), Error> {
    let target = writable_target(path)?;
    let swap = || {
        let mut draft = draft_beside(&target)?;
        if let Ok(old) = fs::metadata(&target) {
            keep_owner(draft.as_file(), &old);
            // Some file systems have no permissions to keep.
            draft.as_file().set_permissions(old.permissions()).ok();
        }
        fill(draft.as_file_mut())?;
        draft.as_file().sync_all()?;
        let mut draft = Some(draft.into_temp_path());
        patiently(|| {
            draft.take().map_or(Ok(()), |own| {
                own.persist(&target).map_err(|refusal| {
                    draft = Some(refusal.path);
                    refusal.error
                })
            })
        })?;
        // Makes the swap itself last through a power cut, where folders can be opened.
        File::open(folder_of(&target)).and_then(|folder| folder.sync_all()).ok();
        Ok(())
    };
    swap().map_err(|error| not_written(path, &error))
}

/// Tries again while another program holds the file, as virus scanners and engines do on Windows.
pub(super) fn patiently(mut swap: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    // The draft has been written beside it, so it is not the folder that refuses.
    let is_held = |error: &io::Error| {
        error.kind() == ErrorKind::ResourceBusy || cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32 | 33))
    };
    for milliseconds in WAITS {
        match swap() {
            Err(error) if is_held(&error) => std::thread::sleep(Duration::from_millis(milliseconds)),
            done => return done,
        }
    }
    swap().map_err(|error| if is_held(&error) { ErrorKind::ResourceBusy.into() } else { error })
}

/// Writes a whole file where there is none, making its folder.
pub(super) fn create(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    create_folder_of(path)?;
    let create = || {
        let mut draft = draft_beside(path)?;
        draft.as_file_mut().write_all(bytes)?;
        draft.persist_noclobber(path)?;
        Ok(())
    };
    create().map_err(|error| not_written(path, &error))
}

pub fn create_folder_of(file: &Path) -> Result<(), Error> {
    fs::create_dir_all(folder_of(file)).map_err(|error| not_written(file, &error))
}

/// Makes a folder for copies of projects, which other users must not read.
pub(super) fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// The file that writing to `path` replaces or makes, unless that is one to leave alone.
pub fn writable_target(path: &Path) -> Result<PathBuf, Error> {
    let refused = |cause: &str| Err(Error::Failed(format!("{} was not written: {cause}.", path.display())));
    if path.to_string_lossy().contains("://") {
        return refused("it is a web address. Name a file");
    }
    match fs::metadata(path) {
        Ok(old) if old.is_dir() => return refused("it is a folder. Name a file in it"),
        Ok(old) if !old.is_file() => return refused("it is a device or a pipe. Name a file"),
        Ok(old) if old.permissions().readonly() => {
            return refused("it is read-only. Make it writable, or choose another file");
        }
        _ if path.to_string_lossy().ends_with(std::path::is_separator) || path.file_name().is_none() => {
            return refused("it names a folder. Name a file in it");
        }
        _ => {}
    }
    // What is still a link once resolved leads to a file that does not exist yet.
    let mut target = real_path(path);
    for _ in 0..40 {
        let Ok(next) = fs::read_link(&target) else { return Ok(target) };
        target = real_path(&folder_of(&target).join(next));
    }
    refused("it is a link that leads to itself. Choose another file")
}

#[cfg(unix)]
fn keep_owner(draft: &File, old: &fs::Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    // Only root may give a file away; anyone may keep a group that they are in.
    fchown(draft, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(draft, None, Some(old.gid()))).ok();
}

#[cfg(not(unix))]
fn keep_owner(_: &File, _: &fs::Metadata) {}

pub(super) fn not_written(path: &Path, error: &io::Error) -> Error {
    let cause = match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
            "the disk is full. Free some space, or choose another disk"
        }
        ErrorKind::ResourceBusy => {
            "another program holds it, such as a virus scanner or an engine. Close it there, and try again"
        }
        ErrorKind::NotFound => "its folder is gone. Choose another folder",
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => "its folder is read-only. Choose another folder",
        ErrorKind::AlreadyExists | ErrorKind::NotADirectory => "another file is in the way. Choose another name",
        _ => &error.to_string(),
    };
    Error::Failed(format!("{} was not written: {cause}.", path.display()))
}
