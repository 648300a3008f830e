//! What the Run and Analysis workspaces both show of the prover's work.

mod diagram;
mod guarantee;
mod place;
mod repro;

use chunkwright_core::analysis::Verdict;
use chunkwright_core::project::Project;
use chunkwright_core::registry::Registry;
use egui::{Color32, Response, Ui};

pub use diagram::Diagram;
pub use guarantee::guarantee_rows;
pub use place::{cause_destination, cure_lines, flaw_card};
pub use repro::ReproField;

use crate::theme::{self, Icon, icons};
use crate::workbench::{Destination, RunPlace};

/// The verdicts that a runner can get. Only one with physics is ever left undecided.
pub fn verdicts_of(project: &Project) -> impl Iterator<Item = Verdict> + use<> {
    let has_physics = project.runner.physics.is_some();
    Verdict::ALL.into_iter().filter(move |&verdict| has_physics || verdict != Verdict::Undecided)
}

/// The colour of a verdict in text and icons.
pub fn verdict_color(ui: &Ui, verdict: Verdict) -> Color32 {
    let palette = theme::palette(ui);
    [palette.ok, palette.warning, palette.weak, palette.error][verdict as usize]
}

/// The colour of a verdict over an area. They differ in lightness as well as in hue.
pub fn verdict_fill(ui: &Ui, verdict: Verdict) -> Color32 {
    let fills = if ui.visuals().dark_mode {
        [(0x1b, 0x5e, 0x43), (0xff, 0xd9, 0x66), (0x8a, 0x92, 0xa6), (0xff, 0x4d, 0x6d)]
    } else {
        [(0xb9, 0xe8, 0xcd), (0xf0, 0xa2, 0x1c), (0x6b, 0x74, 0x88), (0xa8, 0x12, 0x38)]
    };
    let (red, green, blue) = fills[verdict as usize];
    Color32::from_rgb(red, green, blue)
}

pub fn verdict_icon(verdict: Verdict) -> Icon {
    [icons::ICON_CHECK_CIRCLE, icons::ICON_WARNING, icons::ICON_HELP, icons::ICON_BLOCK][verdict as usize]
}

pub fn verdict_name(verdict: Verdict) -> &'static str {
    ["Fair", "Tight", "Undecided", "Impossible"][verdict as usize]
}

pub fn verdict_meaning(verdict: Verdict) -> &'static str {
    [
        "Some route passes with the runner's reaction time and margin",
        "Only quicker or more exact routes pass",
        "The search gave up: a route may or may not pass",
        "No route passes",
    ][verdict as usize]
}

/// A line of a list that leads somewhere, marked with a verdict.
pub fn verdict_line(ui: &mut Ui, verdict: Verdict, text: &str, detail: &str) -> Response {
    let icon = verdict_icon(verdict).rich_text().size(15.0).color(verdict_color(ui, verdict));
    let atoms = (icon, egui::AtomExt::atom_shrink(text, true), egui::Atom::grow(), egui::RichText::new(detail).weak());
    let size = egui::vec2(ui.available_width(), theme::ROW_HEIGHT);
    crate::widgets::named(ui.add(egui::Button::selectable(false, atoms).truncate().min_size(size)), text)
}

/// The distance a moment before a place, from which the chase camera sees it.
pub fn vantage(registry: &Registry, distance: f64) -> f64 {
    (distance - (0.4 * registry.motion().speed_at(distance)).max(10.0)).max(0.0).floor()
}

/// The preview at the [`vantage`] of a place.
pub fn approach(registry: &Registry, seed: u64, choices: Vec<usize>, distance: f64) -> Destination {
    Destination::Run(RunPlace { seed, distance: vantage(registry, distance), choices, script: None })
}
