//! How a workspace has a file written for others: it says what to write, and the window does the rest.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use super::{FileRequest, Workbench};
use crate::export::{Error, Guard, Written};

type Writer = dyn Fn(&Guard, &Path) -> Result<Written, Error> + Send + Sync;

/// The file that was written, or why it was not.
pub type ExportOutcome = Result<PathBuf, String>;

/// Something to write, once it has a path.
#[derive(Clone)]
pub struct Export {
    /// Runs in the background, and a second time if the designer agrees to replace another project.
    pub write: Arc<Writer>,
    pub outcome: Sender<ExportOutcome>,
}

impl Workbench {
    /// Asks for a file, and queues `write` for it. A caller that keeps the receiver shows a failure
    /// itself. The channel closes without an outcome if the designer backs out.
    pub fn export(
        &mut self,
        request: FileRequest,
        write: impl Fn(&Guard, &Path) -> Result<Written, Error> + Send + Sync + 'static,
    ) -> Receiver<ExportOutcome> {
        let (outcome, receiver) = channel();
        self.export = Some((self.dialogs.ask(request), Export { write: Arc::new(write), outcome }));
        receiver
    }

    /// The export whose file has just been chosen.
    pub fn take_export(&mut self) -> Option<(Export, PathBuf)> {
        let (answer, export) = self.export.take_if(|_| !self.dialogs.is_open())?;
        Some((export, answer.take_one()?))
    }

    /// A file of that name beside the project's, or else in the folder that a dialog last showed.
    pub fn beside_project(&self, name: &str) -> PathBuf {
        self.document.path().map_or(name.into(), |project| project.with_file_name(name))
    }
}
