//! The Analysis workspace: a thousand seeds, every pair of entries, and what an edit changed.

mod compare;
mod difficulty;
mod heat;
mod matrix;
mod rates;
mod sidebar;
mod strips;

use std::path::PathBuf;
use std::sync::Arc;

use chunkwright_core::check::Item;
use chunkwright_core::registry::Registry;
use egui::{Align2, CentralPanel, Panel, ScrollArea, Ui};

use crate::analysis::difficulty::holds_codes;
use crate::analysis::{Pairs, Rates, Scope, Sweeper};
use crate::export::tables;
use crate::models::has_extension;
use crate::tasks::{Derived, Same};
use crate::theme::{self, icons};
use crate::views::fairness::ReproField;
use crate::widgets;
use crate::workbench::{Command, CommandState, Destination, FileKind, FileRequest, Workbench, Workspace, WorkspaceId};
use compare::Snapshot;
use difficulty::Difficulty;
use heat::HeatMap;
use matrix::MatrixView;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Page {
    #[default]
    Seeds,
    Difficulty,
    Pairs,
    Props,
    Changes,
}

/// Makes the bytes of a CSV file.
type Table = Box<dyn Fn() -> Vec<u8> + Send + Sync>;

#[derive(Default)]
pub struct Analysis {
    page: Page,
    scope: Scope,
    sweeper: Sweeper,
    heat: HeatMap,
    difficulty: Difficulty,
    pairs: Derived<Same<Registry>, Arc<Pairs>>,
    matrix: MatrixView,
    rates: Derived<(Same<Registry>, Scope), Arc<Rates>>,
    snapshot: Option<Snapshot>,
    repro: ReproField,
}

impl Workspace for Analysis {
    fn ui(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        let registry = runnable(workbench);
        if let Some(registry) = &registry {
            if self.page != Page::Difficulty {
                self.sweeper.follow(&workbench.waker, registry, self.scope);
            }
            if self.page == Page::Difficulty || self.page == Page::Changes && self.snapshot.is_some() {
                self.difficulty.players.follow(&workbench.waker, registry, self.scope);
            } else if self.page == Page::Props {
                self.rates.get(
                    &workbench.waker,
                    (Same(registry.clone()), self.scope),
                    |(Same(registry), scope), progress| {
                        Arc::new(Rates::measure(registry, scope, &|| progress.is_cancelled()))
                    },
                );
            } else if self.page == Page::Pairs {
                self.pairs.get(&workbench.waker, Same(registry.clone()), |Same(registry), progress| {
                    Arc::new(Pairs::judge(registry, &|| progress.is_cancelled()))
                });
            }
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
            let page = ui.available_rect_before_wrap();
            self.page(ui, workbench);
            if workbench.is_stale() {
                let text = "The project has an error, so this shows its last good state.";
                widgets::floating(ui, page, Align2::CENTER_TOP, |ui| ui.colored_label(theme::palette(ui).error, text));
            }
        });
    }

    fn state(&self, command: Command, workbench: &Workbench) -> CommandState {
        match command {
            Command::PinSnapshot => CommandState::enabled_if(runnable(workbench).is_some()),
            Command::Tune => {
                CommandState::enabled_if(runnable(workbench).is_some() && self.difficulty.tuner.can_start(workbench))
            }
            Command::OpenDeathLog => CommandState::enabled_if(runnable(workbench).is_some()),
            Command::ExportTable => CommandState::enabled_if(self.table().is_some()),
            _ => CommandState::Disabled,
        }
    }

    fn execute(&mut self, command: Command, workbench: &mut Workbench) {
        match command {
            Command::PinSnapshot => {
                self.snapshot =
                    runnable(workbench).map(|registry| Snapshot::new(registry, self.sweeper.current().cloned()));
                self.page = Page::Changes;
            }
            Command::Tune => {
                self.page = Page::Difficulty;
                self.difficulty.tuner.start(workbench);
            }
            Command::OpenDeathLog => {
                self.page = Page::Difficulty;
                self.difficulty.real.asked =
                    workbench.dialogs.ask(FileRequest::new("Open a log of deaths", FileKind::Open));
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
                if let Some(map) = self.sweeper.latest().filter(|_| matches!(self.page, Page::Seeds | Page::Changes))
                    && map.rows.len() < map.scope.seeds
                {
                    let (done, all) = (map.rows.len(), map.scope.seeds);
                    workbench
                        .notices
                        .warn(format!("The file will cover only the {done} of {all} seeds judged so far."));
                }
            }
            _ => {}
        }
    }

    fn go_to(&mut self, destination: &Destination, workbench: &mut Workbench) {
        if let Destination::Item(Item::Player(id), _) = destination {
            (self.page, workbench.remembered.player) = (Page::Difficulty, id.to_string());
        }
    }

    fn accept_drop(&mut self, paths: &[PathBuf], _: &mut Workbench) -> bool {
        let [path] = paths else { return false };
        // A project may have a code in its notes.
        let is_log = has_extension(path, &["log", "jsonl", "ndjson"])
            || holds_codes(path) && crate::storage::open_file(path).is_err();
        if is_log {
            self.page = Page::Difficulty;
            self.difficulty.real.open(path);
        }
        is_log
    }

    fn gestures(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("Click the heat map", "Open the run there"),
            ("Click the survival plot", "Add a point to the target; drag one to move it, right-click to remove it"),
            ("Drop a log", "See real deaths over the simulated ones"),
        ]
    }

    fn tick(&mut self, workbench: &mut Workbench) {
        self.sweeper.poll(&workbench.waker);
        workbench.verdicts.watch(&self.sweeper);
        self.difficulty.tick(workbench);
    }
}

impl Analysis {
    fn toolbar(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        let pages = [
            (Page::Seeds, "Seeds", "A heat map of seeds by distance, with plots"),
            (Page::Difficulty, "Difficulty", "How far simulated players get, where they die, and tuning"),
            (Page::Pairs, "Pairs", "Every two entries that can meet, at each band's speeds"),
            (Page::Props, "Props", "How often each prop spawns in a kilometre, along the run"),
            (Page::Changes, "Before and after", "What has changed since a snapshot was pinned"),
        ];
        ui.allocate_ui(egui::vec2(590.0, theme::ROW_HEIGHT), |ui| widgets::tabs(ui, &mut self.page, &pages));
        widgets::toolbar_end(ui, |ui| {
            workbench.commands.button(ui, Command::ExportTable);
            workbench.commands.button(ui, Command::PinSnapshot);
        });
    }

    fn page(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        match (self.page, self.sweeper.latest(), self.pairs.latest(), &mut self.snapshot) {
            (Page::Difficulty, ..) if let Some(registry) = runnable(workbench) => {
                self.difficulty.page(ui, workbench, &registry, self.scope)
            }
            (Page::Seeds, Some(map), ..) => {
                if let Some(destination) = self.heat.ui(ui, map, &mut self.scope.measures_windows) {
                    workbench.go_to(destination);
                }
            }
            (Page::Pairs, _, Some(pairs), _) => self.matrix.ui(ui, pairs, workbench),
            (Page::Props, ..) if let Some(rates) = self.rates.latest() => rates::page(ui, rates, workbench),
            (Page::Changes, Some(map), _, Some(snapshot)) => snapshot.ui(ui, map, &self.difficulty.players, workbench),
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
        let map = self.sweeper.latest().cloned();
        Some(match self.page {
            Page::Seeds => map.map(|map| Box::new(move || tables::seeds(&map)))?,
            Page::Difficulty => {
                let players = Vec::from_iter(
                    self.difficulty.players.all().map(|(name, _, measured)| (name.to_owned(), measured.clone())),
                );
                (!players.is_empty()).then(|| Box::new(move || tables::survival(&players)))?
            }
            Page::Pairs => self.pairs.latest().cloned().map(|pairs| Box::new(move || tables::pairs(&pairs)))?,
            Page::Props => self.rates.latest().cloned().map(|rates| Box::new(move || tables::rates(&rates)))?,
            Page::Changes => {
                let (before, now) = (self.snapshot.as_ref()?.map()?.clone(), map?);
                Box::new(move || tables::changes(&before, &now))
            }
        })
    }
}

/// The last good registry, if it has an endless run.
fn runnable(workbench: &Workbench) -> Option<Arc<Registry>> {
    workbench.registry().filter(|registry| !registry.project().registry.is_empty()).cloned()
}
