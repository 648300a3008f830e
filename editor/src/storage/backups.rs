//! Earlier versions of a project's file, kept outside its folder.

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

/// The backups of one file.
pub struct Backups {
    file: PathBuf,
    folder: PathBuf,
}

pub struct Backup {
    pub path: PathBuf,
    pub bytes: u64,
    /// When a save replaced this version, in milliseconds since 1970. It is also the file's name.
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
        Self { folder: data.join("backups").join(format!("{name}-{hash:016x}")), file }
    }

    /// The latest first.
    pub fn list(&self) -> Vec<Backup> {
        let backup = |entry: fs::DirEntry| {
            let millis = entry.file_name().to_str()?.strip_suffix(".bak")?.parse().ok()?;
            Some(Backup { path: entry.path(), bytes: entry.metadata().ok()?.len(), millis })
        };
        let mut all: Vec<Backup> =
            fs::read_dir(&self.folder).into_iter().flatten().flatten().filter_map(backup).collect();
        all.sort_by_key(|backup| Reverse(backup.millis));
        all
    }

    /// Keeps what the file holds, unless the latest backup has it, and lets the oldest go.
    pub fn add(&self, now: SystemTime) -> Result<(), Error> {
        let Some(bytes) = read(&self.file) else { return Ok(()) };
        let latest = self.list().into_iter().next();
        if latest.as_ref().and_then(|latest| read(&latest.path)).as_ref() == Some(&bytes) {
            return Ok(());
        }
        // The order holds also where the clock was set back.
        let now = now.duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64;
        let millis = now.max(latest.map_or(0, |latest| latest.millis.saturating_add(1)));
        create_private_folder(&self.folder).map_err(|error| not_written(&self.folder, &error))?;
        write_atomically(&self.folder.join(format!("{millis}.bak")), &bytes)?;
        self.thin_out();
        Ok(())
    }

    fn thin_out(&self) {
        let all = self.list();
        let hours = all.get(LATEST..).unwrap_or_default().chunk_by(|a, b| a.millis / HOUR == b.millis / HOUR);
        for (age, hour) in hours.enumerate() {
            for backup in hour.iter().rev().skip(usize::from(age < HOURS)) {
                fs::remove_file(&backup.path).ok();
            }
        }
    }
}
