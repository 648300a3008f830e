//! What every workspace works with: the document, what is known about it, and ways to talk to the designer.

mod browser;
mod command;
mod commands;
mod dialogs;
mod exports;
mod keymap;
mod notices;
mod remembered;
mod verdicts;
mod workspace;

use std::cell::RefCell;
use std::sync::Arc;
use std::task::{Wake, Waker};
use std::time::Duration;

use chunkwright_core::analysis::{Cure, Judgement, Stretch};
use chunkwright_core::check::{Problem, Report};
use chunkwright_core::project::{AssetPath, Project, Runner, Skill};
use chunkwright_core::registry::Registry;
use chunkwright_core::track::Event;

pub use command::{Command, Menu, Scope};
pub use commands::{CommandState, Commands};
pub use dialogs::{DialogStyle, Dialogs, FileAnswer, FileKind, FileRequest};
pub use exports::{Export, ExportOutcome};
pub use keymap::Keymap;
pub use notices::Notices;
pub use remembered::Remembered;
pub use verdicts::{ImpossibleSeed, Verdicts};
pub use workspace::{Destination, Workspace, WorkspaceId};

use crate::document::Document;
use crate::models::AssetStore;
use crate::play::Preview;
pub use crate::play::RunPlace;
use crate::scene::{Figures, Landscape};
use crate::storage::Opened;
use crate::tasks::{Checking, Derived, Same, take_panics};

/// How long a frame waits for the check of an edit, which mostly takes less.
const CHECK_PATIENCE: Duration = Duration::from_millis(8);

/// One open project. Opening another makes a new workbench.
pub struct Workbench {
    pub ctx: egui::Context,
    /// Asks for a new frame, from any thread.
    pub waker: Waker,
    pub document: Document,
    pub assets: AssetStore,
    pub figures: Figures,
    /// The terrain, streamed around whichever view showed it last.
    pub landscape: Landscape,
    pub commands: Commands,
    pub notices: Notices,
    pub dialogs: Dialogs,
    pub preview: Preview,
    /// How long the last frame kept the UI thread busy, where that is known.
    pub frame_cpu_seconds: Option<f32>,
    checking: Checking,
    /// A model that the import dialog should open on.
    pub model_to_import: Option<AssetPath>,
    pub verdicts: Verdicts,
    pub remembered: Remembered,
    /// The runner from before its lanes changed, while spawn points may still stand on those.
    pub old_lanes: Option<Runner>,
    /// The project that the entries' colours were last given for.
    colored: Arc<Project>,
    /// Of the place that a card or a crash last explained. Views ask for them while they hold the preview.
    cures: RefCell<Cures>,
    destination: Option<Destination>,
    /// It waits for its file to be chosen.
    export: Option<(FileAnswer, Export)>,
}

type Cures = Derived<(Same<Judgement>, Stretch), (Stretch, Vec<Cure>)>;

struct Repaint(egui::Context);

impl Wake for Repaint {
    fn wake(self: Arc<Self>) {
        self.0.request_repaint();
    }
}

impl Workbench {
    pub fn new(ctx: &egui::Context, opened: Opened, dialogs: DialogStyle) -> Self {
        let waker = Waker::from(Arc::new(Repaint(ctx.clone())));
        Self {
            ctx: ctx.clone(),
            document: Document::new(opened.project, opened.file.map(|file| file.path().to_owned())),
            assets: opened.assets,
            figures: Figures::default(),
            landscape: Landscape::default(),
            commands: Commands::default(),
            notices: Notices::default(),
            dialogs: Dialogs::new(dialogs, waker.clone()),
            preview: Preview::default(),
            frame_cpu_seconds: None,
            model_to_import: None,
            checking: Checking::default(),
            verdicts: Verdicts::default(),
            remembered: Remembered::default(),
            old_lanes: None,
            colored: Arc::default(),
            cures: RefCell::default(),
            destination: None,
            export: None,
            waker,
        }
    }

    /// The project as it is now. The snapshot stays as it is while the document is edited.
    pub fn project(&self) -> Arc<Project> {
        self.document.project().clone()
    }

    /// Has the project checked, if it has changed, and tells of work that died. The app calls this before each frame.
    pub fn update(&mut self) {
        self.figures.next_frame();
        let before = std::mem::replace(&mut self.colored, self.document.project().clone());
        if !Arc::ptr_eq(&before, &self.colored) {
            self.remembered.entry_colors.follow(&before.registry, &self.colored.registry);
        }
        self.remembered.entry_colors.show(&self.ctx);
        self.checking.update(&self.waker, &self.document, &self.assets, CHECK_PATIENCE);
        for panic in take_panics() {
            let text =
                format!("A fault in Chunkwright stopped some background work: {panic}. Your project is unharmed.");
            self.notices.error(text);
        }
    }

    /// Waits until [`Self::report`] is about the project as it is now.
    pub fn finish_check(&mut self) {
        self.checking.update(&self.waker, &self.document, &self.assets, Duration::MAX);
    }

    /// Whether [`Self::report`] is about an earlier state of the project.
    pub fn is_checking(&self) -> bool {
        self.checking.is_behind(&self.document, &self.assets)
    }

    /// What the latest check found. `None` until the first has ended.
    pub fn report(&self) -> Option<&Arc<Report>> {
        self.checking.report.as_ref()
    }

    /// The registry of the latest check that found no error. Its `Arc` is new for each such check.
    pub fn registry(&self) -> Option<&Arc<Registry>> {
        self.checking.registry.as_ref()
    }

    /// Whether the project has an error, so that [`Self::registry`] is from before it.
    pub fn is_stale(&self) -> bool {
        self.checking.failure.is_some() || self.report().is_some_and(|report| report.registry.is_none())
    }

    /// Brings the preview's track to its seed and distance, at once or in the background.
    pub fn update_preview(&mut self, on_event: impl FnMut(Event<'_>)) {
        if let Some(registry) = &self.checking.registry {
            self.preview.update(&self.waker, registry, on_event);
        }
    }

    /// The simulated player that the designer has chosen, or else the casual one, as the last good registry has it.
    pub fn player(&self) -> Option<(String, Skill)> {
        let project = self.registry()?.project();
        let named = |wanted: &str| project.skills().find(|(name, _)| *name == wanted);
        named(&self.remembered.player).or_else(|| named("casual")).map(|(name, skill)| (name.to_owned(), skill))
    }

    /// Whether a dialog has the designer's attention.
    pub fn is_in_dialog(&self) -> bool {
        self.dialogs.is_open() || self.ctx.memory(|memory| memory.top_modal_layer().is_some())
    }

    /// Everything that the problems panel lists.
    pub fn problems(&self) -> impl Iterator<Item = &Problem> + Clone {
        let checked = self.report().into_iter().flat_map(|report| &report.problems);
        checked.chain(&self.checking.failure).chain(self.verdicts.problems())
    }

    /// Sends the designer there after this frame.
    pub fn go_to(&mut self, destination: Destination) {
        self.destination = Some(destination);
    }

    /// Whether a command or a destination waits to be acted on.
    pub fn has_orders(&self) -> bool {
        self.destination.is_some() || self.commands.has_sent()
    }

    pub fn take_destination(&mut self) -> Option<Destination> {
        self.destination.take()
    }
}
