//! What a prop's top is to the runner, how it moves, and what the runner can do about it.

use chunkwright_core::limits::{MIN_PERIOD, TRAVEL};
use chunkwright_core::project::{Movement, Prop, Runner, Top};
use egui::Ui;

use crate::analysis::Passage;
use crate::views::form::Form;
use crate::views::runner::way_color;
use crate::widgets::{self, Number, Unit};

const TOPS: [(Top, &str); 4] =
    [(Top::Deadly, "Deadly"), (Top::Solid, "Solid: a roof"), (Top::Ramp, "Ramp"), (Top::Bounce(15.0), "Bounce pad")];
const MOVEMENTS: [(Option<Movement>, &str); 4] = [
    (None, "Still"),
    (Some(Movement::Drive { speed: -8.0, travel: 20.0 }), "Drives"),
    (Some(Movement::Swing { left: 1.5, up: 0.0, period: 2.0 }), "Swings"),
    (Some(Movement::Blink { period: 2.0, on: 0.5 }), "Blinks"),
];

pub fn top_and_motion(ui: &mut Ui, form: &mut Form, prop: &mut Prop) {
    if prop.kind.is_hazard() {
        let tip = "Whether touching it ends the run, or the runner can stand on it, run up it or bounce off it";
        form.row(ui, "Top", tip, |ui| widgets::variant(ui, &mut prop.top, &TOPS));
        if let Top::Bounce(speed) = &mut prop.top {
            let speed = Number::new(speed).unit(Unit::MetresPerSecond).at_least(0.1);
            form.number(ui, "Bounce", "The upward speed with which the runner leaves it", speed);
        }
    }
    form.row(ui, "Motion", "It is at its spawn point, or at its phase, as the runner passes that point", |ui| {
        let kind = |motion: &Option<Movement>| motion.as_ref().map(std::mem::discriminant);
        widgets::choice_by(ui, &mut prop.motion, &MOVEMENTS, kind)
    });
    match &mut prop.motion {
        Some(Movement::Drive { speed, travel }) => {
            let speed = Number::new(speed).unit(Unit::MetresPerSecond);
            form.number(ui, "Speed", "Along the path. Below 0, it comes at the runner.", speed);
            let tip = "How far before and beyond its point it stops. The ends can be dragged in the view.";
            form.number(ui, "Travel", tip, Number::metres(travel).range(0.0..=TRAVEL));
        }
        Some(Movement::Swing { left, up, period }) => {
            form.row(ui, "Left, up", "How far it gets from its point. The ends can be dragged in the view.", |ui| {
                widgets::pair(ui, Number::metres(left), Number::metres(up))
            });
            form.number(ui, "Period", "One swing there and back", seconds(period));
        }
        Some(Movement::Blink { period, on }) => {
            form.number(ui, "Period", "From one coming to the next", seconds(period));
            form.number(ui, "There for", "The share of that time for which it is there", Number::percent(on));
        }
        _ => {}
    }
}

fn seconds(period: &mut f64) -> Number<'_> {
    Number::new(period).unit(Unit::Seconds).at_least(MIN_PERIOD)
}

/// It comes after the fields, since its length changes with them.
pub fn passage(ui: &mut Ui, runner: &Runner, passage: Option<&Passage>) {
    let Some(Passage { advice, windows, .. }) = passage else { return };
    widgets::section(ui, "Getting past", |ui| {
        ui.add(egui::Label::new(advice).wrap());
        for window in windows {
            let tip = "The stretch in which the key may go down, and how long the runner takes to cross it";
            ui.horizontal(|ui| {
                widgets::swatch(ui, way_color(window.way));
                let text = format!("{}: {}", window.way.name(runner), window.words());
                ui.add(egui::Label::new(egui::RichText::new(text).weak()).truncate()).on_hover_text(tip);
            });
        }
    });
}
