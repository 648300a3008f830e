//! Earlier versions of a project's file, and unsaved changes that were dropped, kept outside its folder.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::atomic::{create_private_folder, not_written, write_atomically};
use super::{Error, read};
use crate::models::real_path;

/// So many of the latest versions are kept.
const LATEST: usize = 5;
/// Of those before, the first of each hour is kept, for so many hours that have one. A burst of
/// saves therefore does not push out yesterday's.
const HOURS: usize = 5;
const HOUR: u64 = 3_600_000;
/// So many sets of dropped changes are kept. Saves do not push them out.
const DROPPED: usize = 10;

/// The backups of one file, or of all projects that have none.
pub struct Backups {
    file: Option<PathBuf>,
    folder: PathBuf,
}

pub struct Backup {
    pub path: PathBuf,
    pub bytes: u64,
    /// The project's name, if these are unsaved changes that were dropped.
    pub dropped_from: Option<String>,
    /// When this version was replaced, in milliseconds since 1970. The file's name begins with it.
    millis: u64,
}

impl Backup {
    pub fn replaced(&self) -> SystemTime {
        UNIX_EPOCH + Duration::from_millis(self.millis)
    }
}

impl Backups {
    pub fn of(file: &Path, data: &Path) -> Self {
        let file = real_path(file);
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let name: String = stem.chars().filter(|letter| letter.is_alphanumeric()).take(32).collect();
        // FNV-1a, because the standard hasher may change with the compiler.
        let mix = |hash: u64, byte: &u8| (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3);
        let hash = file.as_os_str().as_encoded_bytes().iter().fold(0xcbf2_9ce4_8422_2325, mix);
        Self { folder: data.join("backups").join(format!("{name}-{hash:016x}")), file: Some(file) }
    }

    pub fn of_never_saved(data: &Path) -> Self {
        Self { folder: data.join("backups").join("never-saved"), file: None }
    }

    /// The latest first.
    pub fn list(&self) -> Vec<Backup> {
        let backup = |entry: fs::DirEntry| {
            let name = entry.file_name();
            let mut parts = name.to_str()?.strip_suffix(".bak")?.splitn(2, '.');
            let (millis, dropped_from) = (parts.next()?.parse().ok()?, parts.next().map(String::from));
            Some(Backup { path: entry.path(), bytes: entry.metadata().ok()?.len(), dropped_from, millis })
        };
        let mut all: Vec<Backup> =
            fs::read_dir(&self.folder).into_iter().flatten().flatten().filter_map(backup).collect();
        all.sort_by_key(|backup| Reverse(backup.millis));
        all
    }

    /// Keeps what the file holds.
    pub fn add(&self, now: SystemTime) -> Result<(), Error> {
        self.file.as_deref().and_then(read).map_or(Ok(()), |bytes| self.keep(&bytes, "bak", now))
    }

    /// Keeps the text of a project of that name, whose unsaved changes are about to be dropped.
    pub fn add_dropped(&self, name: &str, text: &[u8]) -> Result<(), Error> {
        let name: String =
            name.chars().filter(|letter| letter.is_alphanumeric() || " .-_".contains(*letter)).take(48).collect();
        self.keep(text, &format!("{name}.bak"), SystemTime::now())
    }

    /// Adds a backup, unless the latest is the same, and lets the oldest go.
    fn keep(&self, bytes: &[u8], extension: &str, now: SystemTime) -> Result<(), Error> {
        let latest = self.list().into_iter().next();
        if latest.as_ref().and_then(|latest| read(&latest.path)).as_deref() == Some(bytes) {
            return Ok(());
        }
        // The order holds also where the clock was set back.
        let now = now.duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64;
        let millis = now.max(latest.map_or(0, |latest| latest.millis.saturating_add(1)));
        create_private_folder(&self.folder).map_err(|error| not_written(&self.folder, &error))?;
        write_atomically(&self.folder.join(format!("{millis}.{extension}")), bytes)?;
        self.thin_out();
        Ok(())
    }

    fn thin_out(&self) {
        let (dropped, saved): (Vec<_>, Vec<_>) =
            self.list().into_iter().partition(|backup| backup.dropped_from.is_some());
        let hours = saved.get(LATEST..).unwrap_or_default().chunk_by(|a, b| a.millis / HOUR == b.millis / HOUR);
        let old = hours.enumerate().flat_map(|(age, hour)| hour.iter().rev().skip(usize::from(age < HOURS)));
        for backup in old.chain(dropped.iter().skip(DROPPED)) {
            fs::remove_file(&backup.path).ok();
        }
    }
}
