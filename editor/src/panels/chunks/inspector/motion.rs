//! What a prop's top is to the runner, how it moves, and what the runner can do about it.

use chunkwright_core::limits::{MIN_PERIOD, TRAVEL};
use chunkwright_core::project::{Movement, Prop, Runner, Top};
use egui::Ui;

use crate::analysis::Passage;
use crate::views::batch::Batch;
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

pub fn top_and_motion(ui: &mut Ui, props: &mut Batch<Prop>) {
    /// Finds a field of one variant.
    macro_rules! field {
        ($field:ident: $variant:pat => $found:expr) => {
            |prop| if let $variant = &mut prop.$field { Some($found) } else { None }
        };
    }
    let tip = "Whether touching it ends the run, or the runner can stand on it, run up it or bounce off it";
    props.some(
        ui,
        "Top",
        tip,
        |it| it.kind.is_hazard().then_some(&mut it.top),
        |ui, top| widgets::variant(ui, top, &TOPS),
    );
    let tip = "The upward speed with which the runner leaves it";
    props.numbers(ui, "Bounce", tip, field!(top: Top::Bounce(speed) => [speed]), |it| speed(it).at_least(0.1));
    let tip = "It is at its spawn point, or at its phase, as the runner passes that point";
    props.row(
        ui,
        "Motion",
        tip,
        |prop| &mut prop.motion,
        |ui, motion| widgets::choice_by(ui, motion, &MOVEMENTS, |motion| motion.as_ref().map(std::mem::discriminant)),
    );
    let tip = "Along the path. Below 0, it comes at the runner.";
    props.numbers(ui, "Speed", tip, field!(motion: Some(Movement::Drive { speed, .. }) => [speed]), speed);
    let tip = "How far before and beyond its point it stops. The ends can be dragged in the view.";
    props.numbers(ui, "Travel", tip, field!(motion: Some(Movement::Drive { travel, .. }) => [travel]), |it| {
        Number::metres(it).range(0.0..=TRAVEL)
    });
    let tip = "How far it gets from its point. The ends can be dragged in the view.";
    props.numbers(ui, "Left, up", tip, field!(motion: Some(Movement::Swing { left, up, .. }) => [left, up]), |it| {
        Number::metres(it)
    });
    let tip = "One swing there and back, or from one coming to the next";
    props.numbers(
        ui,
        "Period",
        tip,
        field!(motion: Some(Movement::Swing { period, .. } | Movement::Blink { period, .. }) => [period]),
        seconds,
    );
    let tip = "The share of that time for which it is there";
    props.numbers(ui, "There for", tip, field!(motion: Some(Movement::Blink { on, .. }) => [on]), |it| {
        Number::percent(it)
    });
}

fn speed(speed: &mut f64) -> Number<'_> {
    Number::new(speed).unit(Unit::MetresPerSecond)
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
