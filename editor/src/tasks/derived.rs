//! A value that is worked out in the background, and again whenever what it depends on changes.

use std::task::Waker;
use std::time::{Duration, Instant};

use super::{Job, Progress};

/// Work younger than this is left to finish, so that results keep coming during a drag.
pub const GRACE: Duration = Duration::from_millis(250);

pub struct Derived<K, T> {
    job: Job<T>,
    asked: Option<(K, Instant)>,
    latest: Option<T>,
}

impl<K: Clone + PartialEq + Send + 'static, T: Send + 'static> Derived<K, T> {
    /// The newest result. Until `work` has one for `key`, that is one for an earlier key.
    pub fn get(
        &mut self,
        waker: &Waker,
        key: K,
        work: impl FnOnce(K, &Progress<T>) -> T + Send + 'static,
    ) -> Option<&T> {
        self.latest = self.job.poll().or(self.latest.take());
        match &self.asked {
            Some((asked, _)) if *asked == key => {}
            Some((_, since)) if self.job.is_running() && since.elapsed() < GRACE => waker.wake_by_ref(),
            _ => {
                self.asked = Some((key.clone(), Instant::now()));
                self.job.start(waker, move |progress| work(key, progress));
            }
        }
        self.latest()
    }
}

impl<K, T> Derived<K, T> {
    pub fn latest(&self) -> Option<&T> {
        self.latest.as_ref()
    }

    /// Hands the newest result over, after waiting until the work has ended or is that old.
    pub fn take(&mut self, patience: Duration) -> Option<T> {
        let waited = self.asked.as_ref().map_or(patience, |(_, since)| since.elapsed());
        self.job.wait(patience.saturating_sub(waited)).or(self.latest.take())
    }

    pub fn is_working(&self) -> bool {
        self.job.is_running()
    }
}

impl<K, T> Default for Derived<K, T> {
    fn default() -> Self {
        Self { job: Job::default(), asked: None, latest: None }
    }
}
