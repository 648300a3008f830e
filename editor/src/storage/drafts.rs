//! The hidden files that are filled and then swapped in, and the clearing of those that a kill left.
//!
//! A writer locks its draft before the first byte, and the system lets go of the lock however the
//! program ends. So a draft with contents that can be locked has been left behind.

use std::collections::BTreeSet;
use std::fs::{self, DirEntry, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tempfile::NamedTempFile;

use super::folder_of;

const PREFIX: &str = ".chunkwright-";
const RANDOM_LETTERS: usize = 6;
const SUFFIX: &str = ".tmp";
/// An empty draft that is younger than this may be about to be locked.
const GRACE: Duration = Duration::from_secs(60);

pub(super) fn draft_beside(target: &Path) -> io::Result<NamedTempFile> {
    // Once for each folder, since an export may write thousands of files to one.
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    let folder = folder_of(target);
    if SWEPT.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.to_owned()) {
        sweep(folder);
    }
    let open = |path: &Path| File::options().write(true).create_new(true).open(path);
    let draft =
        tempfile::Builder::new().prefix(PREFIX).rand_bytes(RANDOM_LETTERS).suffix(SUFFIX).make_in(folder, open)?;
    // Where there are no locks, no sweep gets one either.
    draft.as_file().try_lock().ok();
    Ok(draft)
}

fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten().filter(is_draft) {
        if File::options().write(true).open(entry.path()).is_ok_and(|draft| draft.try_lock().is_ok()) {
            fs::remove_file(entry.path()).ok();
        }
    }
}

fn is_draft(entry: &DirEntry) -> bool {
    let name = entry.file_name();
    let letters = name.to_str().and_then(|name| name.strip_prefix(PREFIX)?.strip_suffix(SUFFIX));
    let is_old = |found: &fs::Metadata| found.modified().is_ok_and(|time| time.elapsed().is_ok_and(|age| age > GRACE));
    letters.is_some_and(|letters| letters.len() == RANDOM_LETTERS)
        && entry.metadata().is_ok_and(|found| found.is_file() && (found.len() > 0 || is_old(&found)))
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_write_removes_the_draft_of_a_killed_writer_and_no_other_file() {
        let folder = tempfile::tempdir().unwrap();
        let files =
            [(".chunkwright-Ab3dE9.tmp", "half"), (".chunkwright-Ab3dE0.tmp", ""), (".chunkwright-mine.tmp", "mine")];
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        let mut in_use = draft_beside(&folder.path().join("a.ron")).unwrap();
        assert_eq!(files.map(|(name, _)| folder.path().join(name).exists()), [false, true, true]);
        in_use.write_all(b"being written").unwrap();
        sweep(folder.path());
        assert!(in_use.path().exists());
    }
}
