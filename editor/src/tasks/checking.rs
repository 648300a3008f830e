//! Checks the project after every change, on a thread that keeps what it has worked out.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::task::Waker;
use std::time::{Duration, Instant};

use chunkwright_core::check::{Checker, Report};
use chunkwright_core::project::Project;
use chunkwright_core::registry::Registry;

use crate::document::Document;
use crate::models::AssetStore;

/// The revisions of the document and of its assets.
type Stamp = (u64, u64);

pub struct Checking {
    requests: Sender<(Stamp, Arc<Project>, AssetStore)>,
    results: Receiver<(Stamp, Report)>,
    asked: Option<Stamp>,
    answered: Option<Stamp>,
    /// `None` until the first check ends.
    pub report: Option<Arc<Report>>,
    /// From the latest check that found no error.
    pub registry: Option<Arc<Registry>>,
}

impl Checking {
    pub fn new(waker: Waker) -> Self {
        let (requests, inbox) = channel::<(Stamp, Arc<Project>, AssetStore)>();
        let (outbox, results) = channel();
        std::thread::spawn(move || {
            let mut checker = Checker::default();
            while let Ok(request) = inbox.recv() {
                let (stamp, project, assets) = inbox.try_iter().last().unwrap_or(request);
                if outbox.send((stamp, checker.check(&project, &assets))).is_ok() {
                    waker.wake_by_ref();
                }
            }
        });
        Self { requests, results, asked: None, answered: None, report: None, registry: None }
    }

    pub fn is_behind(&self, document: &Document, assets: &AssetStore) -> bool {
        self.answered != Some((document.revision(), assets.revision()))
    }

    /// Asks for a check if something has changed, and waits that long for the answer.
    pub fn update(&mut self, document: &Document, assets: &AssetStore, patience: Duration) {
        let stamp = (document.revision(), assets.revision());
        let is_new = self.asked.replace(stamp) != Some(stamp);
        // A check that has missed its own frame holds up no others.
        let patience = if is_new || patience == Duration::MAX { patience } else { Duration::ZERO };
        if is_new {
            self.requests.send((stamp, document.project().clone(), assets.clone())).ok();
        }
        let started = Instant::now();
        while self.answered != self.asked {
            match self.results.recv_timeout(patience.saturating_sub(started.elapsed())) {
                Ok((stamp, report)) => {
                    self.registry = report.registry.clone().or(self.registry.take());
                    (self.answered, self.report) = (Some(stamp), Some(Arc::new(report)));
                }
                Err(RecvTimeoutError::Timeout) => return,
                Err(RecvTimeoutError::Disconnected) => (self.answered, self.report) = (self.asked, None),
            }
        }
    }
}
