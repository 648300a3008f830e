//! A place that is not fair: what closes it, in words.

use chunkwright_core::analysis::{Obstacle, Verdict};
use chunkwright_core::motion::Move;
use chunkwright_core::registry::Registry;
use egui::Ui;

use super::{verdict_color, verdict_icon, verdict_name};
use crate::analysis::{Flaw, cause_item, cause_name, cure_words};
use crate::theme::icons;
use crate::widgets;
use crate::workbench::{Destination, Workbench};

/// The most culprits that are listed by name.
const LISTED: usize = 8;

/// The verdict, the moves at that speed, and a button for each culprit.
pub fn flaw_card(ui: &mut Ui, flaw: &Flaw, registry: &Registry, workbench: &mut Workbench) {
    let (motion, verdict) = (registry.motion(), flaw.stretch.verdict);
    let (speed, runner) = (motion.speed_at(flaw.stretch.from), motion.runner());
    let place = widgets::distance_text(flaw.stretch.from);
    let title = format!("{} at {place}, at {speed:.1} m/s", verdict_name(verdict));
    widgets::banner(ui, verdict_icon(verdict), verdict_color(ui, verdict), &title);
    let [jump, slide] = Move::ALL.map(|kind| motion.move_length(kind, speed));
    let change = speed * runner.lane_width / runner.side_speed;
    if verdict == Verdict::Undecided {
        return widgets::hint(ui, "The search gave up here, so a route may or may not pass. Give it more room.");
    }
    cure_lines(ui, flaw, registry, workbench);
    let mut moves = match &runner.physics {
        Some(physics) if physics.air.is_flight() => String::new(),
        Some(_) if runner.lanes == 1 => format!("Here a jump takes {jump:.1} m, and a slide {slide:.1} m. "),
        _ => format!("Here a jump takes {jump:.1} m, a slide {slide:.1} m and a lane change {change:.1} m. "),
    };
    if verdict == Verdict::Tight {
        let (pause, margin) = (speed * runner.reaction, speed * runner.margin);
        let slack = if runner.physics.is_some() { "may come early or late" } else { "clear each end" };
        moves += &format!("Fair inputs are {pause:.1} m apart, and {slack} by {margin:.1} m. ");
    }
    widgets::hint(ui, moves + "Together, these close the way:");
    for (index, culprit) in flaw.causes().take(LISTED).enumerate() {
        let name = format!("{}, {:.1} m", cause_name(registry, culprit), culprit.hazard.from);
        let line = |ui: &mut Ui| widgets::button(ui, icons::ICON_EDIT, &name, "Open it in its chunk");
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        if ui.push_id(index, line).inner.clicked() {
            workbench.go_to(cause_destination(registry, culprit));
        }
        ui.style_mut().wrap_mode = None;
    }
    if let more @ 1.. = flaw.causes().count().saturating_sub(LISTED) {
        widgets::hint(ui, format!("and {more} more"));
    }
}

/// The two least changes that would open the place.
pub fn cure_lines(ui: &mut Ui, flaw: &Flaw, registry: &Registry, workbench: &Workbench) {
    let text = match workbench.cures(flaw).as_deref() {
        None => "Looking for what would open it…".to_owned(),
        Some([]) => "No change to one prop or gap opens it.".to_owned(),
        Some(cures) => {
            let words: Vec<_> = cures.iter().take(2).map(|cure| cure_words(registry, cure)).collect();
            format!("Why: {}.", words.join(", or "))
        }
    };
    // It keeps two lines, so that the buttons below stay where they are when the answer comes.
    ui.scope(|ui| {
        ui.set_min_height(2.0 * ui.text_style_height(&egui::TextStyle::Body));
        ui.add(egui::Label::new(text).wrap());
    });
}

pub fn cause_destination(registry: &Registry, obstacle: &Obstacle) -> Destination {
    let (item, element) = cause_item(registry, obstacle);
    Destination::Item(item, element)
}
