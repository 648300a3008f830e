//! Where blocks are built.

use std::fmt;
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex};

/// The building of one block. Call it on any thread; if it is dropped instead, it is issued again.
pub type Job = Box<dyn FnOnce() + Send>;

/// Runs a stream's jobs. Clones share their threads, which end with the last clone.
#[derive(Clone)]
pub struct Workers(Arc<dyn Fn(Job) + Send + Sync>);

impl Workers {
    /// Builds inside [`Stream::update`](super::Stream::update), on the caller's thread.
    pub fn inline() -> Self {
        Self::pool(|job| job())
    }

    /// Builds on that many new threads; inline where none can be started, as on the web.
    pub fn threads(count: usize) -> Self {
        let (sender, receiver) = channel::<Job>();
        let queue = Arc::new(Mutex::new(receiver));
        for _ in 0..count {
            let queue = Arc::clone(&queue);
            if std::thread::Builder::new().name("chunkwright-stream".into()).spawn(move || work(&queue)).is_err() {
                break;
            }
        }
        // With no thread the queue is dropped here, and so every job comes straight back.
        Self::pool(move |job| sender.send(job).unwrap_or_else(|returned| (returned.0)()))
    }

    /// Hands each job to a game's own task pool.
    pub fn pool(spawn: impl Fn(Job) + Send + Sync + 'static) -> Self {
        Self(Arc::new(spawn))
    }

    pub(super) fn run(&self, job: Job) {
        (self.0)(job);
    }
}

fn work(queue: &Mutex<Receiver<Job>>) {
    let next = || queue.lock().ok()?.recv().ok();
    while let Some(job) = next() {
        job();
    }
}

impl fmt::Debug for Workers {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Workers").finish_non_exhaustive()
    }
}
