//! Before and after: a pinned snapshot beside the project as it is now.

use std::sync::Arc;
use std::task::Waker;

use chunkwright_core::registry::Registry;
use egui::{Label, RichText, ScrollArea, Ui};

use super::difficulty::{Curve, Players, survival_plot};
use crate::analysis::difficulty::ASSUMPTIONS;
use crate::analysis::{Parting, Scope, SeedMap, Sweeper, parting, shares};
use crate::tasks::{Derived, Same};
use crate::theme::{self, ROW_HEIGHT, icons};
use crate::views::fairness::{verdict_fill, verdict_name};
use crate::widgets;
use crate::workbench::{Destination, RunPlace, Workbench};

const NAME_WIDTH: f32 = 170.0;
const BAR_WIDTH: f32 = 190.0;
/// How many seeds stand in where the project has pinned none.
const UNPINNED_SEEDS: u64 = 5;

/// By seed.
type Partings = Vec<(u64, Parting)>;

pub struct Snapshot {
    registry: Arc<Registry>,
    sweeper: Sweeper,
    players: Players,
    partings: Derived<(Same<Registry>, Scope), Partings>,
}

impl Snapshot {
    pub fn new(registry: Arc<Registry>, map: Option<Arc<SeedMap>>) -> Self {
        Self { registry, sweeper: Sweeper::holding(map), players: Players::default(), partings: Derived::default() }
    }

    pub fn map(&self) -> Option<&Arc<SeedMap>> {
        self.sweeper.current()
    }

    pub fn ui(&mut self, ui: &mut Ui, now: &SeedMap, players: &Players, workbench: &mut Workbench) {
        self.follow(&workbench.waker, now);
        let Some(before) = self.map().cloned() else {
            ui.spinner();
            return;
        };
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let is_done = before.is_complete() && now.is_complete();
            widgets::hint(
                ui,
                if is_done {
                    "All seeds are judged."
                } else {
                    "Not all seeds are judged yet, so these shares may still move."
                },
            );
            widgets::section(ui, "Verdicts", |ui| verdicts(ui, &before, now));
            widgets::section(ui, "Survival", |ui| self.survival(ui, now, players));
            widgets::section(ui, "Where seeds first differ", |ui| self.partings_ui(ui, now, workbench));
            widgets::section(ui, "Frequencies", |ui| {
                let rows = shares(&before, now);
                header(ui, "Entry");
                widgets::visible_rows(ui, rows.len(), |ui, index| {
                    let (id, shares) = &rows[index];
                    let color = theme::entry_color(ui, id);
                    change(ui, id.as_str(), *shares, color);
                });
            });
        });
    }

    fn survival(&self, ui: &mut Ui, now: &SeedMap, players: &Players) {
        let sides = [(&self.players, "before", true), (players, "now", false)];
        let curves = sides.into_iter().flat_map(|(players, when, is_dashed)| {
            players.all().map(move |(name, color, measured)| Curve {
                name: format!("{name}, {when}"),
                survival: &measured.survival,
                color,
                is_main: !is_dashed,
                is_dashed,
            })
        });
        survival_plot(ui, &now.registry, now.scope, &Vec::from_iter(curves), 130.0);
        ui.horizontal_wrapped(|ui| {
            for (name, color, measured) in players.all() {
                let [was, is] = [self.players.of(name), Some(measured)]
                    .map(|it| it.and_then(|it| it.survival.median()).map_or("…".to_owned(), widgets::distance_text));
                widgets::swatch(ui, color);
                ui.label(format!("{name}: {was} to {is}"))
                    .on_hover_text("The median run, before and now, where half have died");
            }
        });
        widgets::hint(ui, format!("The dashed curves are the snapshot's. {ASSUMPTIONS}"));
    }

    fn follow(&mut self, waker: &Waker, now: &SeedMap) {
        self.players.follow(waker, &self.registry, now.scope);
        self.sweeper.follow(waker, &self.registry, now.scope);
        let before = self.registry.clone();
        self.partings.get(waker, (Same(now.registry.clone()), now.scope), |(Same(now), scope), progress| {
            let mut seeds: Vec<u64> = now.project().seeds.iter().map(|pinned| pinned.seed).collect();
            if seeds.is_empty() {
                seeds.extend((0..UNPINNED_SEEDS).map(|row| scope.first_seed.wrapping_add(row)));
            }
            let (registries, seeds) = ([before, now], seeds.into_iter().take_while(|_| !progress.is_cancelled()));
            seeds.map(|seed| (seed, parting(&registries, seed, scope.distance))).collect()
        });
    }

    fn partings_ui(&self, ui: &mut Ui, now: &SeedMap, workbench: &mut Workbench) {
        let (pinned, partings) = (&now.registry.project().seeds, self.partings.latest().map_or(&[][..], Vec::as_slice));
        if pinned.is_empty() {
            widgets::hint(ui, "These are the first seeds. Pin seeds in the Run workspace to follow those instead.");
        }
        widgets::visible_rows(ui, partings.len(), |ui, index| {
            let (seed, parting) = &partings[index];
            let name = pinned.iter().find(|pinned| pinned.seed == *seed && !pinned.name.is_empty());
            cell(ui, NAME_WIDTH, name.map_or(format!("Seed {seed}"), |pinned| format!("{} ({seed})", pinned.name)));
            let Some((distance, how)) = parting else {
                ui.weak(format!("The same all the way to {}", widgets::distance_text(now.scope.distance)));
                return;
            };
            let label = format!("At {}: {how}", widgets::distance_text(*distance));
            if widgets::button(ui, icons::ICON_CALL_SPLIT, &label, "Open the run there").clicked() {
                workbench.go_to(Destination::Run(RunPlace { seed: *seed, distance: *distance, ..RunPlace::default() }));
            }
        });
    }
}

fn verdicts(ui: &mut Ui, before: &SeedMap, now: &SeedMap) {
    header(ui, "Seeds");
    for verdict in crate::views::fairness::verdicts_of(now.registry.project()) {
        let shares = [before, now].map(|it| it.sweep.count(verdict) as f64 / it.rows.len().max(1) as f64);
        ui.horizontal(|ui| change(ui, verdict_name(verdict), shares, verdict_fill(ui, verdict)));
    }
    let count = |order| {
        before
            .rows
            .iter()
            .zip(&now.rows)
            .filter(|(was, is)| is.judged.verdict.cmp(&was.judged.verdict) == order)
            .count()
    };
    let [better, worse] = [std::cmp::Ordering::Less, std::cmp::Ordering::Greater].map(count);
    widgets::hint(ui, format!("{} got better, and {worse} got worse.", widgets::counted(better, "seed")));
}

fn cell(ui: &mut Ui, width: f32, text: impl Into<RichText>) {
    ui.allocate_ui_with_layout(egui::vec2(width, ROW_HEIGHT), egui::Layout::left_to_right(egui::Align::Center), |ui| {
        ui.set_min_width(width);
        ui.add(Label::new(text.into()).truncate());
    });
}

fn header(ui: &mut Ui, first: &str) {
    ui.horizontal(|ui| {
        for (title, width) in [(first, NAME_WIDTH), ("Before", BAR_WIDTH), ("Now", BAR_WIDTH), ("Change", 90.0)] {
            cell(ui, width, RichText::new(title).weak());
        }
    });
}

fn change(ui: &mut Ui, name: &str, [before, now]: [f64; 2], color: egui::Color32) {
    cell(ui, NAME_WIDTH, name);
    widgets::share_bar(ui, before, color.gamma_multiply(0.55), BAR_WIDTH);
    widgets::share_bar(ui, now, color, BAR_WIDTH);
    match 100.0 * (now - before) {
        points if points.abs() < 0.05 => ui.weak("none"),
        points => ui.label(format!("{points:+.1} points")),
    };
}
