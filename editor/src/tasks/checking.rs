//! Checks the project in the background after every change, with a checker that keeps what it has worked out.

use std::sync::Arc;
use std::task::Waker;
use std::time::Duration;

use chunkwright_core::check::{Assets, Checker, Code, Item, Problem, Report};
use chunkwright_core::registry::Registry;

use super::Job;
use crate::document::Document;
use crate::models::AssetStore;

/// Of the document and of its assets.
type Revisions = (u64, u64);

#[derive(Default)]
pub struct Checking {
    job: Job<(Checker, Report)>,
    /// `None` while the job has it, and once it has died there. The next check then takes a new one.
    checker: Option<Checker>,
    asked: Option<Revisions>,
    /// `None` until the first check ends, and after one that died.
    pub report: Option<Arc<Report>>,
    /// Stands in for the report of a check that died.
    pub failure: Option<Problem>,
    /// From the latest check that found no error.
    pub registry: Option<Arc<Registry>>,
}

impl Checking {
    pub fn is_behind(&self, document: &Document, assets: &AssetStore) -> bool {
        self.job.is_running() || self.asked != Some((document.revision(), assets.revision()))
    }

    /// Starts a check if something has changed, and waits that long for its end.
    pub fn update(&mut self, waker: &Waker, document: &Document, assets: &AssetStore, patience: Duration) {
        // A check that has missed its own frame holds up no others.
        self.collect(if patience == Duration::MAX { patience } else { Duration::ZERO });
        if !self.job.is_running() && self.is_behind(document, assets) {
            self.asked = Some((document.revision(), assets.revision()));
            self.start(waker, document, assets.clone());
            self.collect(patience);
        }
    }

    fn start(&mut self, waker: &Waker, document: &Document, assets: impl Assets + Send + 'static) {
        let (mut checker, project) = (self.checker.take().unwrap_or_default(), document.project().clone());
        self.job.start(waker, move |_| {
            let report = checker.check(&project, &assets);
            (checker, report)
        });
    }

    fn collect(&mut self, patience: Duration) {
        let was_running = self.job.is_running();
        if let Some((checker, report)) = self.job.wait(patience) {
            self.job.cancel();
            self.registry = report.registry.clone().or(self.registry.take());
            (self.checker, self.report, self.failure) = (Some(checker), Some(Arc::new(report)), None);
        } else if was_running && !self.job.is_running() {
            let message = "a fault in Chunkwright stopped the check. Undo the last edit, or make another.";
            (self.report, self.failure) = (None, Some(Problem::new(Code::Unreadable, Item::File, message)));
        }
    }
}

#[cfg(test)]
mod tests {
    use chunkwright_core::mesh::Mesh;
    use chunkwright_core::project::AssetPath;

    use super::*;

    struct Panicking;

    impl Assets for Panicking {
        fn model(&self, _: &AssetPath) -> Result<Arc<Mesh>, String> {
            panic!("on purpose")
        }

        fn texture(&self, _: &AssetPath) -> Result<(), String> {
            panic!("on purpose")
        }
    }

    #[test]
    fn a_check_that_dies_is_a_problem_until_the_next_one_ends() {
        let opened = crate::storage::open_preset("runner").unwrap();
        let (document, mut checking) = (Document::new(opened.project, None), Checking::default());
        checking.start(Waker::noop(), &document, Panicking);
        checking.collect(Duration::MAX);
        assert!(checking.failure.as_ref().is_some_and(Problem::is_error));
        assert_eq!(crate::tasks::take_panics(), ["on purpose"]);
        checking.update(Waker::noop(), &document, &opened.assets, Duration::MAX);
        assert!(checking.failure.is_none() && checking.registry.is_some());
    }
}
