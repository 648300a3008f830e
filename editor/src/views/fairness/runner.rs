//! The runner's settings.

use chunkwright_core::limits;
use chunkwright_core::project::Runner;
use egui::Ui;

use crate::widgets::{self, Number, Unit, row};
use crate::workbench::Workbench;

fn number(value: &mut f64, unit: Unit, least: f64) -> Number<'_> {
    Number::new(value).unit(unit).range(least..=limits::COORDINATE)
}

pub fn runner_rows(ui: &mut Ui, workbench: &mut Workbench) {
    let mut edited = workbench.document.project().runner.clone();
    let Runner { lanes, lane_width, side_speed, start_speed, max_speed, acceleration, .. } = &mut edited;
    let mut changed = row(ui, "Lanes, width", "How many lanes there are, and how far apart their centres", |ui| {
        widgets::pair(ui, Number::new(lanes).range(1..=limits::LANES), number(lane_width, Unit::Metres, 0.01))
    });
    changed |= row(ui, "Start, top speed", "At the start of a run, and at most", |ui| {
        widgets::span(
            ui,
            number(start_speed, Unit::MetresPerSecond, 0.0),
            number(max_speed, Unit::MetresPerSecond, 0.1),
        )
    });
    changed |= row(ui, "Acceleration", "The speed gained each second", |ui| {
        ui.add(number(acceleration, Unit::MetresPerSecondSquared, 0.0))
    });
    changed |= row(ui, "Side speed", "The speed of a lane change, during which the runner is in both lanes", |ui| {
        ui.add(number(side_speed, Unit::MetresPerSecond, 0.1))
    });
    changed |= row(ui, "Height, sliding", "Upright, and in a slide", |ui| {
        widgets::pair(
            ui,
            number(&mut edited.height, Unit::Metres, 0.01),
            number(&mut edited.slide_height, Unit::Metres, 0.0),
        )
    });
    changed |= row(ui, "Jump height", "How high the feet get", |ui| {
        ui.add(number(&mut edited.jump_height, Unit::Metres, 0.0))
    });
    for (label, (first, last)) in [("Jump length", &mut edited.jump_length), ("Slide length", &mut edited.slide_length)]
    {
        changed |= row(ui, label, "At the start speed, and at the top speed", |ui| {
            widgets::pair(ui, number(first, Unit::Metres, 0.0), number(last, Unit::Metres, 0.0))
        });
    }
    for (label, tip, seconds) in [
        ("Reaction", "A fair route has at least this long between two inputs", &mut edited.reaction),
        ("Margin", "A fair route clears each end of every obstacle and gap by this much travel", &mut edited.margin),
    ] {
        changed |= row(ui, label, tip, |ui| ui.add(number(seconds, Unit::Seconds, 0.0).speed(0.002)));
    }
    if changed {
        workbench.document.edit_live("Edit the runner", |project| project.runner = edited);
    }
}
