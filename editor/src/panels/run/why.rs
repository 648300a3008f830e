//! "Why this chunk?": every candidate of one pick, with its chance or the rule that barred it.

use std::sync::Arc;

use chunkwright_core::check::Item;
use chunkwright_core::registry::Registry;
use chunkwright_core::track::{Candidate, Explanation, Handle, LiveChunk};
use egui::{Align, Label, Layout, RichText, Ui};

use crate::play::{RunSpec, exits_towards};
use crate::tasks::{Derived, Progress};
use crate::theme::{self, GAP_SMALL, icons};
use crate::widgets;
use crate::workbench::{Destination, Workbench};

/// More candidates than this are only counted.
const MAX_LISTED: usize = 100;
const BAR_WIDTH: f32 = 90.0;
/// The room that a swatch takes before a name.
const INDENT: f32 = 17.0;

/// A chunk of the previewed run, on any branch.
#[derive(Clone, PartialEq)]
pub struct Subject {
    seed: u64,
    index: u64,
    /// The exits that lead to it.
    choices: Arc<[usize]>,
    handle: Handle,
}

impl Subject {
    pub fn of(workbench: &Workbench, chunk: LiveChunk) -> Self {
        let ahead = workbench.preview.track().map(|track| exits_towards(track, chunk)).unwrap_or_default();
        let choices = workbench.preview.taken().chain(ahead).collect();
        Self { seed: workbench.preview.seed, index: chunk.index(), choices, handle: chunk.handle() }
    }

    pub fn is(&self, chunk: LiveChunk) -> bool {
        (self.handle, self.index) == (chunk.handle(), chunk.index())
    }
}

type Answer = Option<(Arc<Registry>, Explanation)>;

#[derive(Default)]
pub struct Why {
    /// `None`: the chunk that the player is on.
    pub selected: Option<Subject>,
    answer: Derived<(RunSpec, u64), Answer>,
}

impl Why {
    /// Drops a selection that was made in another run.
    pub fn keep_to(&mut self, seed: u64) {
        self.selected.take_if(|subject| subject.seed != seed);
    }

    pub fn inspector(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        let Some(spec) = workbench.preview.spec() else { return };
        let key = match &self.selected {
            Some(subject) => (RunSpec { choices: subject.choices.clone(), ..spec.clone() }, subject.index),
            None => (spec.clone(), workbench.preview.underfoot().map_or(0, |chunk| chunk.index())),
        };
        match self.answer.get(&workbench.waker, key, explain) {
            Some(Some((registry, explanation))) => {
                if let Some(item) = show(ui, registry, explanation) {
                    workbench.go_to(Destination::Item(item, None));
                }
            }
            Some(None) => widgets::hint(ui, "The run does not reach that chunk."),
            None => widgets::hint(ui, "Working it out…"),
        }
        ui.add_space(GAP_SMALL);
        let tip = "Explain the chunk that the player is on";
        if self.selected.is_none() {
            let text = "This is the chunk that the player is on. Right-click another in the view, or click it in the bar below.";
            widgets::hint(ui, text);
        } else if widgets::button(ui, icons::ICON_DIRECTIONS_RUN, "Follow the player", tip).clicked() {
            self.selected = None;
        }
    }
}

fn explain((spec, index): (RunSpec, u64), progress: &Progress<Answer>) -> Answer {
    let mut walk = spec.walk().with_only(&[]).explaining_from(index);
    while walk.next_chunk().ok()?.index() < index && !progress.is_cancelled() {}
    Some((spec.registry, walk.explanation()?.clone()))
}

/// Returns the item that the designer wants to edit.
fn show(ui: &mut Ui, registry: &Registry, explanation: &Explanation) -> Option<Item> {
    let Explanation { index, start, difficulty, picked, reason, .. } = explanation;
    let id = registry.entry_id(*picked);
    ui.horizontal(|ui| {
        widgets::swatch(ui, theme::entry_color(ui, id));
        ui.add(Label::new(RichText::new(format!("Chunk {index}: {id}")).size(15.0)).wrap());
    });
    let band = explanation.band.map(|band| &registry.project().bands[band].name).filter(|name| !name.is_empty());
    let band = band.map(|name| format!(" in “{name}”")).unwrap_or_default();
    widgets::hint(
        ui,
        format!("At {}{band}, difficulty {difficulty}. It was {reason}.", widgets::distance_text(*start)),
    );
    let buttons = |ui: &mut Ui| {
        let entry = widgets::button(ui, icons::ICON_TUNE, "Edit entry", "Open its entry in the registry").clicked();
        let chunk = widgets::button(ui, icons::ICON_DEPLOYED_CODE, "Edit chunk", "Open it in Chunks").clicked();
        entry.then(|| Item::Entry(id.clone())).or(chunk.then(|| Item::Chunk(registry.entry(*picked).chunk.clone())))
    };
    let wanted = ui.horizontal(buttons).inner;
    let (mut open, mut barred): (Vec<&Candidate>, Vec<&Candidate>) =
        explanation.candidates.iter().partition(|candidate| candidate.bar.is_none());
    open.sort_by(|a, b| b.share.total_cmp(&a.share));
    barred.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    for (title, candidates) in
        [("Could be placed", open), ("Barred", barred)].into_iter().filter(|(_, list)| !list.is_empty())
    {
        widgets::section(ui, title, |ui| {
            candidates
                .iter()
                .take(MAX_LISTED)
                .for_each(|candidate| line(ui, registry, candidate, candidate.entry == *picked));
            if candidates.len() > MAX_LISTED {
                ui.weak(format!("and {} with less weight", candidates.len() - MAX_LISTED));
            }
        });
    }
    wanted
}

fn line(ui: &mut Ui, registry: &Registry, candidate: &Candidate, is_picked: bool) {
    let (color, palette) = (theme::entry_color(ui, registry.entry_id(candidate.entry)), theme::palette(ui));
    ui.spacing_mut().item_spacing.y = 0.0;
    let name = RichText::new(registry.entry_id(candidate.entry).as_str());
    let name = name.color(if is_picked { palette.accent } else { palette.text });
    let weight = RichText::new(format!("weight {}", widgets::number_text(candidate.weight))).size(12.0).weak();
    let width_of = |text: &RichText| {
        let text = egui::WidgetText::from(text.clone());
        text.into_galley(ui, Some(egui::TextWrapMode::Extend), f32::INFINITY, egui::TextStyle::Body).size().x
    };
    let bar_width = if candidate.bar.is_none() { BAR_WIDTH } else { 0.0 };
    let fits = 2.0 * INDENT + width_of(&name) + width_of(&weight) + bar_width <= ui.available_width();
    let title = |ui: &mut Ui| {
        widgets::swatch(ui, color);
        ui.add(Label::new(name.clone()).wrap());
    };
    if !fits {
        ui.horizontal(title);
    }
    ui.horizontal(|ui| {
        if fits {
            title(ui);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if candidate.bar.is_none() {
                widgets::share_bar(ui, candidate.share, color, BAR_WIDTH)
                    .on_hover_text("Its chance of being picked here");
            }
            ui.label(weight);
        });
    });
    if let Some(bar) = candidate.bar {
        ui.horizontal_top(|ui| {
            ui.add_space(INDENT);
            widgets::hint(ui, bar.describe(registry));
        });
    }
}
