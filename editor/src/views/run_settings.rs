//! The settings of the run, of its look, and of the preview.

use chunkwright_core::limits;
use chunkwright_core::project::{Color, GameCamera, Look};
use egui::Ui;

use super::form::Form;
use crate::theme::{self, icons};
use crate::widgets::{self, Number, Unit, row};
use crate::workbench::Workbench;

pub const SPAWN_TIP: &str = "A chunk appears once its start is this near ahead of the player.";
pub const DESPAWN_TIP: &str = "A chunk goes once its end is this far behind the player.";
/// How far beyond the fog chunks should spawn, so that nobody sees them appear.
const POP_IN_MARGIN: f64 = 20.0;

fn metres(value: &mut f64, least: f64) -> Number<'_> {
    Number::new(value).unit(Unit::Metres).range(least..=limits::DISTANCE).speed(0.5)
}

pub fn window(ui: &mut Ui, workbench: &mut Workbench) {
    let project = workbench.project();
    let (mut run, mut view_distance) = (project.run.clone(), project.look.view_distance);
    let distances = widgets::section(ui, "Spawning", |ui| {
        let mut changed = row(ui, "Spawn ahead", SPAWN_TIP, |ui| {
            widgets::swatch(ui, theme::SPAWN);
            ui.add(metres(&mut run.spawn_distance, 1.0))
        });
        changed |= row(ui, "Despawn behind", DESPAWN_TIP, |ui| {
            widgets::swatch(ui, theme::DESPAWN);
            ui.add(metres(&mut run.despawn_distance, 0.0))
        });
        changed |= row(ui, "View distance", "The fog hides everything beyond this", |ui| {
            ui.add(metres(&mut view_distance, 1.0))
        });
        changed |= pop_in_warning(ui, &mut run.spawn_distance, view_distance);
        changed |= row(ui, "Initial chunks", "The fewest chunks that a run starts with", |ui| {
            ui.add(Number::new(&mut run.initial_chunks).unit(Unit::Chunks).range(0..=limits::LIVE_CHUNKS))
        });
        changed
            | row(ui, "Safe start", "Draw the first chunk among the safe entries", |ui| {
                widgets::tick(ui, &mut run.first_chunk_safe)
            })
    });
    let contents = widgets::section_folded(ui, "Coins and heights", |ui| {
        let tip = "Leave out a collectible that would lie in an obstacle or enemy which stands still";
        let mut changed = row(ui, "Clear coins", tip, |ui| widgets::tick(ui, &mut run.clear_collectibles));
        changed |= row(ui, "Limit heights", "Keep the track between two heights", |ui| {
            widgets::optional(ui, &mut run.heights, || (-1.0, 30.0))
        });
        let Some((lowest, highest)) = &mut run.heights else { return changed };
        changed
            | row(ui, "Lowest, highest", "No exit is placed outside these", |ui| {
                widgets::span(ui, Number::metres(lowest), Number::metres(highest))
            })
    });
    let rare = widgets::section_folded(ui, "Forks and origin", |ui| {
        row(ui, "Open branches", "The most branches built at once. At that number forks are barred.", |ui| {
            ui.add(Number::new(&mut run.max_branches).range(1..=limits::BRANCHES))
        }) | row(ui, "Shift origin at", "A game's origin follows the player once it is this far away", |ui| {
            ui.add(metres(&mut run.origin_shift, 1.0))
        }) | widgets::notes(ui, &mut run.notes).changed()
    });
    if [distances, contents, rare].contains(&Some(true)) {
        workbench.document.edit_live("Edit the run's settings", |project| {
            (project.run, project.look.view_distance) = (run, view_distance)
        });
    }
}

/// Returns whether its cure was taken.
fn pop_in_warning(ui: &mut Ui, spawn_distance: &mut f64, view_distance: f64) -> bool {
    let wanted = view_distance + POP_IN_MARGIN;
    let warn = |ui: &mut Ui| {
        let text =
            format!("Chunks may be seen popping in: they spawn less than {POP_IN_MARGIN} m beyond the view distance.");
        widgets::banner(ui, icons::ICON_WARNING, theme::palette(ui).warning, &text);
        let label = format!("Spawn at {}", widgets::distance_text(wanted));
        widgets::button(ui, icons::ICON_BUILD, &label, "Move the spawn distance out").clicked()
    };
    // The rows below keep their ids whether or not this shows.
    let is_cured = ui.push_id("pop-in", |ui| *spawn_distance < wanted && warn(ui)).inner;
    if is_cured {
        *spawn_distance = wanted;
    }
    is_cured
}

pub fn difficulty_override(ui: &mut Ui, workbench: &mut Workbench) {
    let at_playhead = workbench.registry().map_or(0.0, |registry| registry.difficulty_at(workbench.preview.distance));
    let held = &mut workbench.preview.difficulty_override;
    let tip = "Preview the whole run at one difficulty, in place of the bands'. It is not saved.";
    row(ui, "Hold difficulty", tip, |ui| widgets::optional(ui, held, || at_playhead));
    if let Some(difficulty) = held {
        row(ui, "Held at", tip, |ui| widgets::difficulty(ui, difficulty));
    }
    if workbench.preview.script().is_some() {
        widgets::hint(ui, "This run has the levels, requests and overrides of a repro code.");
        if widgets::button(ui, icons::ICON_CLOSE, "Show the plain run", "Forget what the game did to this run")
            .clicked()
        {
            workbench.preview.forget_script();
        }
    }
}

pub fn look(ui: &mut Ui, workbench: &mut Workbench) {
    let project = workbench.project();
    let (mut look, mut form) = (project.look.clone(), Form::default());
    widgets::section_folded(ui, "Sky and sun", |ui| {
        if project.themes.values().any(|theme| theme.look.is_some()) {
            widgets::hint(ui, "A theme with a look of its own shows that instead. Edit it in the Registry.");
        }
        look_rows(ui, &mut form, &mut look);
    });
    form.commit(&mut workbench.document, |project| project.look = look);
}

pub fn camera(ui: &mut Ui, workbench: &mut Workbench) {
    let project = workbench.project();
    let (mut look, mut form) = (project.look.clone(), Form::default());
    widgets::section_folded(ui, "Camera", |ui| {
        let views =
            [(GameCamera::Chase, "Behind"), (GameCamera::Side, "The side"), (GameCamera::Flat, "The side, flat")];
        let tip = "Where the player sees the run from. A flat view has no perspective and no fog, for a 2D game.";
        form.row(ui, "Seen from", tip, |ui| widgets::choice_of(ui, &mut look.camera, &views));
        look.framing.take_if(|_| (look.camera == GameCamera::Chase) != (project.look.camera == GameCamera::Chase));
        let before = chunkwright_core::track::Shot::framing(&project, look.camera);
        let mut framing = before;
        form.number(ui, "Camera height", "Above the path", Number::metres(&mut framing.height));
        form.metres(ui, "Camera distance", "Behind the runner, or beside the path", &mut framing.distance, 0.1);
        let tip = "From the bottom of the picture to its top";
        form.number(ui, "Field of view", tip, Number::degrees(&mut framing.field_of_view).range(1.0..=150.0));
        look.framing = Some(framing).filter(|it| *it != before).or(look.framing);
        let reset =
            |ui: &mut Ui| widgets::button(ui, icons::ICON_UNDO, "Automatic", "Let it suit the runner and its lanes");
        if form.act("Reset the camera", ui.add_enabled(look.framing.is_some(), reset).clicked()) {
            look.framing = None;
        }
    });
    form.commit(&mut workbench.document, |project| project.look = look);
}

pub fn look_rows(
    ui: &mut Ui,
    form: &mut Form,
    Look { sky, horizon, ground, ground_height, sun_yaw, sun_pitch, .. }: &mut Look,
) {
    form.color(ui, "Sky", "The colour overhead", sky);
    form.color(ui, "Horizon", "The colour of the horizon and of the fog", horizon);
    form.row(ui, "Sun", "The direction towards the sun, and its angle above the horizon", |ui| {
        widgets::pair(ui, Number::degrees(sun_yaw), Number::degrees(sun_pitch).range(0.0..=90.0))
    });
    form.row(ui, "Ground", "An endless plain below the track", |ui| {
        widgets::optional(ui, ground, || Color::rgb(0x6a, 0xa8, 0x4f))
    });
    if let Some(color) = ground {
        form.color(ui, "Ground colour", "The colour of the plain", color);
        form.number(ui, "Ground height", "The height of the plain", Number::metres(ground_height));
    }
}

pub fn project(ui: &mut Ui, workbench: &mut Workbench) {
    let project = workbench.project();
    let (mut name, mut notes) = (project.name.clone(), project.notes.clone());
    let changed = widgets::section_folded(ui, "Project", |ui| {
        row(ui, "Title", "What people call this project", |ui| widgets::text(ui, &mut name))
            | widgets::notes(ui, &mut notes).changed()
    });
    if changed == Some(true) {
        workbench.document.edit_live("Describe the project", |project| (project.name, project.notes) = (name, notes));
    }
}
