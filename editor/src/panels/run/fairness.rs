//! What the proof says of the run: in the inspector, on the timeline, and on a card over the picture.

use chunkwright_core::analysis::Verdict;
use egui::{Align, Align2, Label, Layout, Rect, Ui};

use crate::analysis::Flaw;
use crate::play::Proof;
use crate::theme::{self, icons};
use crate::views::fairness::{self, Diagram, ReproField, verdict_color, verdict_fill, verdict_icon};
use crate::views::runner::runner_rows;
use crate::widgets::{self, Axis};
use crate::workbench::{Command, Workbench};

/// While the run is paused, a flaw less than this many seconds ahead is explained.
const EXPLAINED_AHEAD: f64 = 1.5;
const CARD_WIDTH: f32 = 300.0;
/// The guarantee's buttons, and two lines about it.
const GUARANTEE_HEIGHT: f32 = theme::ROW_HEIGHT + 38.0;

/// The runner's settings, under the verdict that they change.
pub fn runner_page(ui: &mut Ui, workbench: &mut Workbench, proof: Option<&Proof>) {
    headline(ui, workbench, proof);
    runner_rows(ui, workbench);
}

/// Its rows are the same whatever the verdict, so that those below stay under the pointer.
pub fn inspector(ui: &mut Ui, workbench: &mut Workbench, proof: Option<&Proof>, repro: &mut ReproField) {
    widgets::section(ui, "Fairness", |ui| {
        headline(ui, workbench, proof);
        for verdict in [Verdict::Impossible, Verdict::Tight] {
            first_flaw(ui, workbench, proof, verdict);
        }
        let project = workbench.project();
        if project.runner.physics.is_some() {
            first_flaw(ui, workbench, proof, Verdict::Undecided);
        }
        if project.chunks.values().any(|chunk| chunk.trusted) {
            let count = widgets::counted(proof.map_or(0, |proof| proof.judgement.trusted().count()), "trusted chunk");
            widgets::hint(ui, format!("The proof skipped {count}."));
        }
        ui.weak("Guarantee");
        ui.scope(|ui| {
            ui.set_min_height(GUARANTEE_HEIGHT);
            fairness::guarantee_rows(ui, workbench, proof.map(|proof| proof.mends));
        });
    });

    widgets::section_folded(ui, "Repro code", |ui| {
        widgets::hint(ui, "A short code for a seed, a distance and the choices at forks. A game can print one too.");
        workbench.commands.button(ui, Command::CopyRepro);
        repro.ui(ui, workbench);
    });
}

/// The verdict on the judged range, and the buttons that step through its flaws.
fn headline(ui: &mut Ui, workbench: &mut Workbench, proof: Option<&Proof>) {
    let (icon, color, text) = match proof {
        None => (icons::ICON_HOURGLASS_EMPTY, theme::palette(ui).weak, "Not judged yet".to_owned()),
        Some(Proof { spec, ends_at: Some(end), .. }) => {
            let text = format!("Seed {} ends at {}: no chunk can follow", spec.seed, widgets::distance_text(*end));
            (icons::ICON_WARNING, theme::palette(ui).warning, text)
        }
        Some(Proof { spec, range, judgement, .. }) => {
            let [start, end] = [range.start, range.end].map(widgets::distance_text);
            let range = if range.start == 0.0 { format!("to {end}") } else { format!("from {start} to {end}") };
            let verdict = judgement.worst().verdict;
            let text = match verdict {
                Verdict::Fair => format!("Seed {} is fair {range}", spec.seed),
                _ => format!("Judged {range}"),
            };
            (verdict_icon(verdict), verdict_color(ui, verdict), text)
        }
    };
    let size = egui::vec2(ui.available_width(), theme::ROW_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = theme::GAP_SMALL;
        workbench.commands.icon_button(ui, Command::NextFlaw);
        workbench.commands.icon_button(ui, Command::PreviousFlaw);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.label(icon.rich_text().size(16.0).color(color));
            ui.add(Label::new(text).truncate());
        });
    });
}

fn first_flaw(ui: &mut Ui, workbench: &mut Workbench, proof: Option<&Proof>, verdict: Verdict) {
    let first = proof.and_then(|proof| Some((proof, proof.flaws.iter().find(|flaw| flaw.stretch.verdict == verdict)?)));
    let (text, count) = match first {
        Some((proof, flaw)) => (
            format!("First {verdict} at {}", widgets::distance_text(flaw.stretch.from)),
            widgets::counted(proof.count(verdict), "place"),
        ),
        None if proof.is_some() => (format!("No {verdict} place"), String::new()),
        None => ("…".to_owned(), String::new()),
    };
    let line = ui.add_enabled(first.is_some(), |ui: &mut Ui| fairness::verdict_line(ui, verdict, &text, &count));
    let meaning = fairness::verdict_meaning(verdict);
    let line = line.on_disabled_hover_text(meaning).on_hover_text(format!("{meaning}. Click to go there."));
    if let Some((proof, flaw)) = first.filter(|_| line.clicked()) {
        go_to(workbench, proof, flaw);
    }
}

pub fn go_to(workbench: &mut Workbench, Proof { spec, .. }: &Proof, flaw: &Flaw) {
    workbench.go_to(fairness::approach(&spec.registry, spec.seed, spec.choices.to_vec(), flaw.stretch.from));
}

/// The flaw after, or before, the one that a playhead at that distance is approaching.
pub fn flaw_for(command: Command, proof: &Proof, here: f64) -> Option<&Flaw> {
    let vantage = |flaw: &Flaw| fairness::vantage(&proof.spec.registry, flaw.stretch.from);
    match command {
        Command::NextFlaw => proof.flaws.iter().find(|flaw| vantage(flaw) > here),
        _ => proof.flaws.iter().rfind(|flaw| vantage(flaw) < here),
    }
}

/// A short mark for each tight place, a long one for each that is impossible, and a bar over each trusted chunk.
pub fn timeline_marks(ui: &Ui, proof: &Proof, axis: Axis, rect: Rect) {
    let stretches = proof.flaws_from(axis.stretch.from).iter().map(|flaw| flaw.stretch);
    let shown = stretches.take_while(|stretch| stretch.from < axis.stretch.to());
    for skipped in proof.judgement.trusted() {
        let mark = Rect::from_x_y_ranges(axis.x(skipped.start)..=axis.x(skipped.end), rect.top()..=rect.top() + 3.0);
        ui.painter_at(rect).rect_filled(mark, 0, theme::palette(ui).weak);
    }
    for (verdict, height) in [(Verdict::Tight, 8.0), (Verdict::Undecided, 11.0), (Verdict::Impossible, 14.0)] {
        for x in shown.clone().filter(|stretch| stretch.verdict == verdict).map(|stretch| axis.x(stretch.from)) {
            let mark = Rect::from_x_y_ranges(x - 1.5..=x + 1.5, rect.top()..=rect.top() + height);
            ui.painter_at(rect).rect_filled(mark, 1, verdict_fill(ui, verdict));
        }
    }
}

/// Says why the place just ahead of the playhead is not fair, if it is not.
pub fn card(ui: &Ui, workbench: &mut Workbench, picture: Rect, proof: &Proof) {
    let (registry, here) = (&*proof.spec.registry, workbench.preview.distance);
    let reach = (EXPLAINED_AHEAD * registry.motion().speed_at(here)).max(15.0);
    let near = proof.flaws_from(here).iter().take_while(|flaw| flaw.stretch.from < here + reach);
    let Some(flaw) = Proof::worst(near) else { return };
    widgets::floating(ui, picture, Align2::RIGHT_TOP, |ui| {
        ui.set_width(CARD_WIDTH);
        ui.style_mut().wrap_mode = None;
        egui::Frame::new().inner_margin(theme::GAP_SMALL).show(ui, |ui| {
            fairness::flaw_card(ui, flaw, registry, workbench);
            let (extent, room) = (flaw.extent(), 0.5 * registry.motion().speed_at(flaw.stretch.from));
            let range = extent.start - room..extent.end + room / 2.0;
            Diagram { registry, judgement: &proof.judgement, range, flaw: Some(flaw), trail: &proof.trail, mark: None }
                .show(ui);
        });
    });
}
