//! What every workspace works with: the document, what is known about it, and ways to talk to the designer.

mod browser;
mod command;
mod commands;
mod dialogs;
mod job;
mod notices;
mod workspace;

use std::collections::BTreeMap;
use std::sync::Arc;

use chunkwright_core::check::Problem;
use chunkwright_core::project::Project;

pub use command::{Command, Menu, Scope};
pub use commands::{CommandState, Commands};
pub use dialogs::{DialogStyle, Dialogs, FileAnswer, FileKind, FileRequest};
pub use job::{Job, Progress};
pub use notices::Notices;
pub use workspace::{Destination, RunPlace, Workspace, WorkspaceId};

use crate::document::Document;
use crate::models::AssetStore;
use crate::scene::Figures;
use crate::storage::Opened;

/// One open project. Opening another makes a new workbench.
pub struct Workbench {
    pub ctx: egui::Context,
    pub document: Document,
    pub assets: AssetStore,
    pub figures: Figures,
    pub commands: Commands,
    pub notices: Notices,
    pub dialogs: Dialogs,
    pub preview: PreviewSettings,
    findings: BTreeMap<&'static str, Vec<Problem>>,
    destination: Option<Destination>,
}

/// How the run is previewed. None of it is saved with the project.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PreviewSettings {
    pub seed: u64,
    /// Takes the place of the bands' difficulty.
    pub difficulty_override: Option<f64>,
}

impl Workbench {
    pub fn new(ctx: &egui::Context, opened: Opened, dialogs: DialogStyle) -> Self {
        let mut workbench = Self {
            ctx: ctx.clone(),
            document: Document::new(opened.project, opened.file.map(|file| file.path().to_owned())),
            assets: opened.assets.clone(),
            figures: Figures::default(),
            commands: Commands::default(),
            notices: Notices::default(),
            dialogs: Dialogs::new(dialogs),
            preview: PreviewSettings::default(),
            findings: BTreeMap::new(),
            destination: None,
        };
        workbench.set_assets(opened.assets);
        workbench
    }

    /// Takes models from that store from now on, and shows them anew when their files change.
    pub fn set_assets(&mut self, assets: AssetStore) {
        let ctx = self.ctx.clone();
        assets.watch(move || ctx.request_repaint());
        self.assets = assets;
    }

    /// The project as it is now. The snapshot stays as it is while the document is edited.
    pub fn project(&self) -> Arc<Project> {
        self.document.project().clone()
    }

    /// Everything that the problems panel lists.
    pub fn problems(&self) -> impl Iterator<Item = &Problem> + Clone {
        self.findings.values().flatten()
    }

    /// Lists problems that `check` does not look for, in place of those that `source` gave before.
    pub fn set_findings(&mut self, source: &'static str, problems: Vec<Problem>) {
        self.findings.insert(source, problems);
    }

    /// Sends the designer there after this frame.
    pub fn go_to(&mut self, destination: Destination) {
        self.destination = Some(destination);
    }

    pub fn take_destination(&mut self) -> Option<Destination> {
        self.destination.take()
    }
}
