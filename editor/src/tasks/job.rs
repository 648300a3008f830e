//! Slow work on a thread of its own.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::task::Waker;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// One piece of background work at a time. Starting another, or dropping the job, cancels the one
/// before, and its result is never seen.
pub struct Job<T> {
    running: Option<(Arc<Progress<T>>, JoinHandle<()>)>,
}

/// What the work sees of its job.
pub struct Progress<T> {
    waker: Waker,
    cancelled: AtomicBool,
    finished: AtomicBool,
    latest: Mutex<Option<T>>,
}

impl<T> Progress<T> {
    /// Long work asks this now and then, and returns early.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    /// Hands over a result so far. It replaces one that has not been polled yet.
    pub fn publish(&self, result: T) {
        *self.latest.lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
        self.waker.wake_by_ref();
    }
}

impl<T: Send + 'static> Job<T> {
    pub fn start(&mut self, waker: &Waker, work: impl FnOnce(&Progress<T>) -> T + Send + 'static) {
        self.cancel();
        let (cancelled, finished, latest) = Default::default();
        let progress = Arc::new(Progress { waker: waker.clone(), cancelled, finished, latest });
        let shared = progress.clone();
        let thread = std::thread::spawn(move || {
            let result = work(&shared);
            *shared.latest.lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
            shared.finished.store(true, Ordering::Release);
            shared.waker.wake_by_ref();
        });
        self.running = Some((progress, thread));
    }
}

impl<T> Job<T> {
    /// The newest result that has not been returned yet.
    pub fn poll(&mut self) -> Option<T> {
        let (progress, thread) = self.running.as_ref()?;
        let ended = progress.finished.load(Ordering::Acquire) || thread.is_finished();
        let result = progress.latest.lock().unwrap_or_else(PoisonError::into_inner).take();
        if ended {
            self.running = None;
        }
        result
    }

    /// [`Self::poll`], after waiting up to that long for the work to end.
    pub fn wait(&mut self, patience: Duration) -> Option<T> {
        let started = Instant::now();
        while self.running.as_ref().is_some_and(|(_, thread)| !thread.is_finished()) && started.elapsed() < patience {
            std::thread::sleep(Duration::from_micros(100));
        }
        self.poll()
    }

    /// Whether [`Self::poll`] has yet to return the final result.
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn cancel(&mut self) {
        if let Some((progress, _)) = self.running.take() {
            progress.cancelled.store(true, Ordering::Relaxed);
        }
    }
}

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self { running: None }
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_start_cancels_the_old_work_and_drops_its_result() {
        let mut job = Job::default();
        let (ended, has_ended) = std::sync::mpsc::channel();
        job.start(Waker::noop(), move |progress| {
            while !progress.is_cancelled() {
                std::thread::yield_now();
            }
            progress.publish("old");
            ended.send(()).unwrap();
            "old"
        });
        job.start(Waker::noop(), |_| "new");
        has_ended.recv().unwrap();
        let mut results = Vec::new();
        while job.is_running() {
            results.extend(job.poll());
        }
        assert_eq!(results, ["new"]);
    }
}
