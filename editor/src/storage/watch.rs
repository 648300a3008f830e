//! Notices when another program changes the project's file.

use std::fs;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::ProjectFile;

const POLL_INTERVAL: Duration = Duration::from_millis(400);

/// Watches for as long as it lives.
pub struct Watch {
    file: ProjectFile,
    changed: Arc<AtomicBool>,
}

impl Watch {
    /// Calls `wake` once for each change, after the file has stood still for a moment.
    pub fn start(file: ProjectFile, wake: impl Fn() + Send + 'static) -> Self {
        let watch = Self { file: file.clone(), changed: Arc::default() };
        let changed = Arc::downgrade(&watch.changed);
        std::thread::spawn(move || {
            let stamp = || fs::metadata(file.path()).ok().map(|found| (found.len(), found.modified().ok()));
            let (mut before, mut compared) = (stamp(), None);
            loop {
                std::thread::sleep(POLL_INTERVAL);
                let Some(changed) = changed.upgrade() else { return };
                let now = stamp();
                if std::mem::replace(&mut before, now) == now
                    && std::mem::replace(&mut compared, now) != now
                    && file.changed_on_disk()
                {
                    changed.store(true, Ordering::Release);
                    wake();
                }
            }
        });
        watch
    }

    pub fn file(&self) -> &ProjectFile {
        &self.file
    }

    /// Whether there was a change since this was last asked.
    pub fn take_change(&self) -> bool {
        self.changed.swap(false, Ordering::AcqRel)
    }
}
