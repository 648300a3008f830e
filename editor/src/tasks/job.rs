//! Slow work on a thread of its own.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::task::Waker;
use std::time::Duration;

thread_local! {
    static PANICS: (Sender<String>, Receiver<String>) = channel();
}

/// The message of each panic, since this was last asked, in the jobs that this thread started.
pub fn take_panics() -> Vec<String> {
    PANICS.with(|(_, panics)| panics.try_iter().collect())
}

/// One piece of background work at a time. Starting another, or dropping the job, cancels the one
/// before, and its result is never seen. Work that panics ends without a result: see [`take_panics`].
pub struct Job<T> {
    /// With the channel that the work closes as it ends.
    running: Option<(Arc<Progress<T>>, Receiver<()>)>,
}

/// What work publishes that has nothing to show before its end.
pub enum Phase<T> {
    /// That share of it is done.
    Under(f64),
    Done(T),
}

impl<T> Phase<T> {
    pub fn done(&self) -> Option<&T> {
        if let Self::Done(result) = self { Some(result) } else { None }
    }
}

/// What the work sees of its job.
pub struct Progress<T> {
    waker: Waker,
    cancelled: AtomicBool,
    latest: Mutex<Option<T>>,
}

impl<T> Progress<T> {
    /// Long work asks this now and then, and returns early.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    /// Hands over a result so far. It replaces one that has not been polled yet.
    pub fn publish(&self, result: T) {
        self.replace(Some(result));
        self.waker.wake_by_ref();
    }

    fn replace(&self, result: Option<T>) -> Option<T> {
        std::mem::replace(&mut self.latest.lock().unwrap_or_else(PoisonError::into_inner), result)
    }
}

impl<T: Send + 'static> Job<T> {
    pub fn start(&mut self, waker: &Waker, work: impl FnOnce(&Progress<T>) -> T + Send + 'static) {
        self.cancel();
        let progress = Arc::new(Progress { waker: waker.clone(), cancelled: false.into(), latest: None.into() });
        let ((alive, ended), panics) = (channel(), PANICS.with(|(panics, _)| panics.clone()));
        self.running = Some((progress.clone(), ended));
        std::thread::spawn(move || {
            match catch_unwind(AssertUnwindSafe(|| work(&progress))) {
                Ok(result) => drop(progress.replace(Some(result))),
                Err(panic) => {
                    let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
                    panics.send(text.unwrap_or("no cause is known").to_owned()).ok();
                }
            }
            drop(alive);
            progress.waker.wake_by_ref();
        });
    }
}

impl<T> Job<T> {
    /// The newest result that has not been returned yet.
    pub fn poll(&mut self) -> Option<T> {
        self.wait(Duration::ZERO)
    }

    /// [`Self::poll`], after waiting up to that long for the work to end.
    pub fn wait(&mut self, patience: Duration) -> Option<T> {
        let (progress, ended) = self.running.as_ref()?;
        let has_ended = ended.recv_timeout(patience) == Err(RecvTimeoutError::Disconnected);
        let result = progress.replace(None);
        self.running.take_if(|_| has_ended);
        result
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
        let (mut job, (ended, has_ended)) = (Job::default(), channel());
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
        assert_eq!([job.wait(Duration::MAX), job.poll()], [Some("new"), None]);
    }
}
