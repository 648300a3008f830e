//! The Analysis workspace: a thousand seeds, every pair of entries, and what an edit changed.

mod compare;
mod heat;
mod matrix;
mod pairs;
mod sidebar;
mod survey;
mod tables;

use std::sync::Arc;
use std::time::Duration;

use chunkwright_core::registry::Registry;
use egui::{CentralPanel, Panel, ScrollArea, Ui};

use crate::tasks::Job;
use crate::theme::{self, icons};
use crate::views::fairness::ReproField;
use crate::widgets;
use crate::workbench::{Command, CommandState, Destination, FileKind, FileRequest, Workbench, Workspace, WorkspaceId};
use compare::Snapshot;
use heat::HeatMap;
use matrix::MatrixView;
use pairs::Pairs;
use survey::{Scope, Surveyor};

/// The seconds without an edit after which the pairs are judged again.
const SETTLE: f64 = 0.3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Page {
    #[default]
    Seeds,
    Pairs,
    Changes,
}

/// Makes the bytes of a CSV file.
type Table = Box<dyn Fn() -> Vec<u8> + Send + Sync>;

#[derive(Default)]
pub struct Analysis {
    page: Page,
    scope: Scope,
    surveyor: Surveyor,
    heat: HeatMap,
    pairs: Option<Arc<Pairs>>,
    pairs_job: Job<Option<Pairs>>,
    /// The registry whose pairs are wanted and, until work on them starts, since when.
    pairs_asked: Option<(Arc<Registry>, Option<f64>)>,
    matrix: MatrixView,
    snapshot: Option<Snapshot>,
    repro: ReproField,
}

impl Workspace for Analysis {
    fn ui(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        let registry = runnable(workbench);
        if let Some(registry) = &registry {
            self.surveyor.follow(&workbench.waker, registry, self.scope);
        }
        let panel = Panel::left("analysis").resizable(true).default_size(theme::INSPECTOR_WIDTH - 20.0);
        panel.size_range(240.0..=420.0).frame(theme::panel_frame(ui)).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.sidebar(ui, workbench));
        });
        Panel::top("pages")
            .frame(theme::bar_frame(ui))
            .show(ui, |ui| widgets::toolbar(ui, |ui| self.toolbar(ui, workbench)));
        CentralPanel::no_frame().frame(theme::panel_frame(ui)).show(ui, |ui| {
            if registry.is_none() {
                let hint = "Register a chunk, and mend any error in the problems panel. Its runs are then judged here.";
                return widgets::empty_state(ui, WorkspaceId::Analysis.icon(), "No run to judge", hint);
            }
            if workbench.is_stale() {
                let text = "The project has an error, so this shows its last good state.";
                widgets::banner(ui, icons::ICON_ERROR, theme::palette(ui).error, text);
            }
            self.page(ui, workbench);
        });
    }

    fn state(&self, command: Command, workbench: &Workbench) -> CommandState {
        match command {
            Command::PinSnapshot => CommandState::enabled_if(runnable(workbench).is_some()),
            Command::ExportTable => CommandState::enabled_if(self.table().is_some()),
            _ => CommandState::Disabled,
        }
    }

    fn execute(&mut self, command: Command, workbench: &mut Workbench) {
        match command {
            Command::PinSnapshot => {
                self.snapshot = runnable(workbench).map(|registry| Snapshot::new(registry, self.surveyor.current()));
                self.page = Page::Changes;
            }
            Command::ExportTable => {
                let name = format!("{}-{:?}.csv", workbench.document.name().trim_end_matches(".ron"), self.page)
                    .to_lowercase();
                let start = workbench.beside_project(&name);
                let request = FileRequest::new("Export as CSV", FileKind::Save).extensions(&["csv"]).start(start);
                let Some(table) = self.table() else { return };
                workbench.export(request, move |guard, path| {
                    guard.admit(path)?.write(&table())?;
                    Ok(format!("Wrote {}", path.display()).into())
                });
                if let Some(survey) = self.surveyor.latest().filter(|_| self.page != Page::Pairs)
                    && survey.rows.len() < survey.scope.seeds
                {
                    let (done, all) = (survey.rows.len(), survey.scope.seeds);
                    workbench
                        .notices
                        .warn(format!("The file will cover only the {done} of {all} seeds judged so far."));
                }
            }
            _ => {}
        }
    }

    fn go_to(&mut self, _: &Destination, _: &mut Workbench) {}

    fn tick(&mut self, workbench: &mut Workbench) {
        self.follow_pairs(workbench);
    }
}

impl Analysis {
    fn toolbar(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        let pages = [
            (Page::Seeds, "Seeds", "A heat map of seeds by distance, with plots"),
            (Page::Pairs, "Pairs", "Every two entries that can meet, at each band's speeds"),
            (Page::Changes, "Before and after", "What has changed since a snapshot was pinned"),
        ];
        ui.allocate_ui(egui::vec2(390.0, theme::ROW_HEIGHT), |ui| widgets::tabs(ui, &mut self.page, &pages));
        widgets::toolbar_end(ui, |ui| {
            workbench.commands.button(ui, Command::ExportTable);
            workbench.commands.button(ui, Command::PinSnapshot);
        });
    }

    fn page(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        match (self.page, self.surveyor.latest(), &self.pairs, &mut self.snapshot) {
            (Page::Seeds, Some(survey), ..) => {
                if let Some(destination) = self.heat.ui(ui, survey) {
                    workbench.go_to(destination);
                }
            }
            (Page::Pairs, _, Some(pairs), _) => self.matrix.ui(ui, pairs, workbench),
            (Page::Changes, Some(survey), _, Some(snapshot)) => snapshot.ui(ui, survey, workbench),
            (Page::Changes, .., None) => {
                let hint =
                    "Pin a snapshot, keep tuning, and come back to see what changed in frequencies and verdicts.";
                widgets::empty_state(ui, Command::PinSnapshot.icon(), "No snapshot yet", hint);
                ui.vertical_centered(|ui| workbench.commands.button(ui, Command::PinSnapshot));
            }
            _ => widgets::empty_state(ui, icons::ICON_HOURGLASS, "Judging", "The results appear here as they come in."),
        }
    }

    /// What the open page shows.
    fn table(&self) -> Option<Table> {
        let survey = self.surveyor.latest().cloned();
        Some(match self.page {
            Page::Seeds => survey.map(|survey| Box::new(move || tables::seeds(&survey)))?,
            Page::Pairs => self.pairs.clone().map(|pairs| Box::new(move || tables::pairs(&pairs)))?,
            Page::Changes => {
                let (before, now) = (self.snapshot.as_ref()?.survey()?.clone(), survey?);
                Box::new(move || tables::changes(&before, &now))
            }
        })
    }

    /// Judges the pairs again once the edits pause, whichever workspace is open.
    fn follow_pairs(&mut self, workbench: &mut Workbench) {
        let Some(registry) = workbench.registry().cloned() else { return };
        let now = workbench.ctx.time();
        if !self.pairs_asked.as_ref().is_some_and(|(asked, _)| Arc::ptr_eq(asked, &registry)) {
            self.pairs_asked = Some((registry.clone(), Some(now)));
            self.pairs_job.cancel();
        }
        if let Some((_, waiting)) = &mut self.pairs_asked {
            if waiting.take_if(|since| now - *since >= SETTLE).is_some() {
                self.pairs_job.start(&workbench.waker, move |progress| Pairs::judge(registry, progress));
            } else if waiting.is_some() {
                workbench.ctx.request_repaint_after(Duration::from_secs_f64(SETTLE));
            }
        }
        if let Some(pairs) = self.pairs_job.poll().flatten() {
            workbench.set_findings("pairs", pairs.findings.clone());
            self.pairs = Some(Arc::new(pairs));
        }
    }
}

/// The last good registry, if it has an endless run.
fn runnable(workbench: &Workbench) -> Option<Arc<Registry>> {
    workbench.registry().filter(|registry| !registry.project().registry.is_empty()).cloned()
}
