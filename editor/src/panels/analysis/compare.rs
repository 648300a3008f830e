//! Before and after: a pinned snapshot beside the project as it is now.

use std::sync::Arc;

use chunkwright_core::analysis::Verdict;
use chunkwright_core::project::{EntryId, Kind};
use chunkwright_core::registry::Registry;
use chunkwright_core::track::{LiveChunk, Walk};
use egui::{Label, RichText, ScrollArea, Ui};

use super::survey::{Scope, Survey, Surveyor};
use crate::tasks::Job;
use crate::theme::{self, ROW_HEIGHT, icons};
use crate::views::fairness::{verdict_fill, verdict_name};
use crate::widgets;
use crate::workbench::{Destination, RunPlace, Workbench};

const NAME_WIDTH: f32 = 170.0;
const BAR_WIDTH: f32 = 190.0;
/// How many seeds stand in where the project has pinned none.
const UNPINNED_SEEDS: u64 = 5;

/// Where a seed's runs part, and how. `None`: they do not.
type Parting = Option<(f64, String)>;

pub struct Snapshot {
    registry: Arc<Registry>,
    surveyor: Surveyor,
    partings: Vec<(u64, Parting)>,
    job: Job<Vec<(u64, Parting)>>,
    asked: Option<(Arc<Registry>, Scope)>,
}

impl Snapshot {
    pub fn new(registry: Arc<Registry>, survey: Option<&Arc<Survey>>) -> Self {
        Self { registry, surveyor: Surveyor::holding(survey), partings: Vec::new(), job: Job::default(), asked: None }
    }

    pub fn survey(&self) -> Option<&Arc<Survey>> {
        self.surveyor.current()
    }

    pub fn ui(&mut self, ui: &mut Ui, now: &Survey, workbench: &mut Workbench) {
        self.follow(&workbench.waker, now);
        let Some(before) = self.survey().cloned() else {
            ui.spinner();
            return;
        };
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if !(before.is_complete() && now.is_complete()) {
                widgets::hint(ui, "Not all seeds are judged yet, so these shares may still move.");
            }
            widgets::section(ui, "Verdicts", |ui| verdicts(ui, &before, now));
            widgets::section(ui, "Where seeds first differ", |ui| self.partings_ui(ui, now, workbench));
            widgets::section(ui, "Frequencies", |ui| {
                let rows = frequencies(&before, now);
                header(ui, "Entry");
                widgets::visible_rows(ui, rows.len(), |ui, index| {
                    let (id, shares) = &rows[index];
                    let position = now.registry.find_entry(id.as_str());
                    let color = position.map_or(theme::palette(ui).weak, |entry| theme::entry_color(entry.get()));
                    change(ui, id.as_str(), *shares, color);
                });
            });
        });
    }

    fn follow(&mut self, waker: &std::task::Waker, now: &Survey) {
        self.surveyor.follow(waker, &self.registry, now.scope);
        if !self.asked.as_ref().is_some_and(|asked| Arc::ptr_eq(&asked.0, &now.registry) && asked.1 == now.scope) {
            self.asked = Some((now.registry.clone(), now.scope));
            let (registries, scope) = ([self.registry.clone(), now.registry.clone()], now.scope);
            let mut seeds: Vec<u64> = now.registry.project().seeds.iter().map(|pinned| pinned.seed).collect();
            if seeds.is_empty() {
                seeds.extend((0..UNPINNED_SEEDS).map(|row| scope.first_seed.wrapping_add(row)));
            }
            self.job.start(waker, move |progress| {
                let seeds = seeds.into_iter().take_while(|_| !progress.is_cancelled());
                seeds.map(|seed| (seed, parting(&registries, seed, scope.distance))).collect()
            });
        }
        if let Some(partings) = self.job.poll() {
            self.partings = partings;
        }
    }

    fn partings_ui(&self, ui: &mut Ui, now: &Survey, workbench: &mut Workbench) {
        let pinned = &now.registry.project().seeds;
        if pinned.is_empty() {
            widgets::hint(ui, "These are the first seeds. Pin seeds in the Run workspace to follow those instead.");
        }
        widgets::visible_rows(ui, self.partings.len(), |ui, index| {
            let (seed, parting) = &self.partings[index];
            let name = pinned.iter().find(|pinned| pinned.seed == *seed && !pinned.name.is_empty());
            cell(ui, NAME_WIDTH, name.map_or(format!("Seed {seed}"), |pinned| format!("{} ({seed})", pinned.name)));
            let Some((distance, how)) = parting else {
                ui.weak(format!("The same all the way to {}", widgets::distance_text(now.scope.distance)));
                return;
            };
            let label = format!("At {}: {how}", widgets::distance_text(*distance));
            if widgets::button(ui, icons::ICON_CALL_SPLIT, &label, "Open the run there").clicked() {
                workbench.go_to(Destination::Run(RunPlace { seed: *seed, distance: *distance, choices: Vec::new() }));
            }
        });
    }
}

/// Each entry of either survey, with its share of the chunks before and now.
pub fn frequencies(before: &Survey, now: &Survey) -> Vec<(EntryId, [f64; 2])> {
    let share = |survey: &Survey, id: &EntryId| {
        let picks = survey.registry.find_entry(id.as_str()).map_or(0, |entry| survey.picks[entry.get()]);
        picks as f64 / survey.mends.chunks.max(1) as f64
    };
    let removed = before.registry.project().registry.keys().filter(|id| now.registry.find_entry(id.as_str()).is_none());
    let ids = now.registry.project().registry.keys().chain(removed);
    ids.map(|id| (id.clone(), [share(before, id), share(now, id)])).collect()
}

fn verdicts(ui: &mut Ui, before: &Survey, now: &Survey) {
    header(ui, "Seeds");
    for verdict in Verdict::ALL {
        let shares = [before, now].map(|it| it.verdicts[verdict as usize] as f64 / it.rows.len().max(1) as f64);
        ui.horizontal(|ui| change(ui, verdict_name(verdict), shares, verdict_fill(ui, verdict)));
    }
    let count =
        |order| before.rows.iter().zip(&now.rows).filter(|(was, is)| is.verdict.cmp(&was.verdict) == order).count();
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

/// The first chunk in which one seed's two runs differ.
fn parting(registries: &[Arc<Registry>; 2], seed: u64, distance: f64) -> Parting {
    let [mut before, mut now] = registries.clone().map(|registry| Walk::new(registry, seed));
    loop {
        let start = now.next_start();
        let chunks = match (before.next_before(distance), now.next_before(distance)) {
            (Ok(Some(before)), Ok(Some(now))) => [before, now],
            (Ok(None), Ok(None)) | (Err(_), Err(_)) => return None,
            _ => return Some((start, "one of the two tracks ends".into())),
        };
        if let Some(how) = difference(registries, chunks) {
            return Some((start, how));
        }
    }
}

fn difference(registries: &[Arc<Registry>; 2], chunks: [LiveChunk<'_>; 2]) -> Option<String> {
    let [was, is] = [0, 1].map(|side| {
        let (registry, chunk) = (&registries[side], chunks[side]);
        chunk.entry().map_or(registry.chunk_id(chunk.chunk()).as_str(), |entry| registry.entry_id(entry).as_str())
    });
    let path = |side: usize| chunks[side].world_from_exit(chunks[side].exit().unwrap_or(0));
    let gaps = |side: usize| &registries[side].chunk(chunks[side].chunk()).gaps;
    let props = |side: usize, kind: Kind| {
        let registry = &registries[side];
        chunks[side].spawns().filter(move |spawn| spawn.kind == kind).map(move |spawn| {
            (registry.prop_id(spawn.prop), registry.prop(spawn.prop).hit_box(), spawn.chunk_from_prop)
        })
    };
    if was != is {
        Some(format!("{was} became {is}"))
    } else if path(0) != path(1) || gaps(0) != gaps(1) {
        Some(format!("the path or the gaps of {is} changed"))
    } else {
        let kind = Kind::ALL.into_iter().find(|&kind| !props(0, kind).eq(props(1, kind)))?;
        Some(format!("{is} has other {}", ["obstacles", "collectibles", "enemies", "scenery"][kind as usize]))
    }
}
