//! The seed field, and the seeds that are pinned in the project.

use std::hash::BuildHasher;

use chunkwright_core::project::PinnedSeed;
use egui::{Align, Button, Layout, Ui, vec2};

use crate::theme::{self, ROW_HEIGHT, icons};
use crate::widgets;
use crate::workbench::{Command, Workbench};

/// Random seeds stay short enough to say aloud.
const RANDOM_SEEDS: u64 = 1_000_000;

/// Any seed but that one.
pub fn random(current: u64) -> u64 {
    let step = 1 + std::hash::RandomState::new().hash_one(current) % (RANDOM_SEEDS - 1);
    (current % RANDOM_SEEDS + step) % RANDOM_SEEDS
}

pub fn pinned(workbench: &Workbench, seed: u64) -> Option<&PinnedSeed> {
    workbench.document.project().seeds.iter().find(|pinned| pinned.seed == seed)
}

pub fn toggle_pin(workbench: &mut Workbench, seed: u64) {
    if pinned(workbench, seed).is_some() {
        workbench
            .document
            .edit(format!("Unpin seed {seed}"), |project| project.seeds.retain(|pinned| pinned.seed != seed));
    } else {
        workbench
            .document
            .edit(format!("Pin seed {seed}"), |project| project.seeds.push(PinnedSeed::new(seed, String::new())));
    }
}

/// From right to left.
pub fn controls(ui: &mut Ui, workbench: &mut Workbench) {
    for command in [Command::PinSeed, Command::RandomSeed, Command::NextSeed] {
        workbench.commands.icon_button(ui, command);
    }
    let size = vec2(16.0 + 8.0 * workbench.preview.seed.to_string().len().max(6) as f32, ROW_HEIGHT);
    let field = ui.allocate_ui(size, |ui| widgets::seed(ui, &mut workbench.preview.seed)).inner;
    widgets::named(field, "Seed")
        .on_hover_text("The same seed always gives the same run. Type a whole number from 0 up.");
    workbench.commands.icon_button(ui, Command::PreviousSeed);
    ui.weak("Seed");
}

pub fn inspector(ui: &mut Ui, workbench: &mut Workbench) {
    let project = workbench.project();
    if project.seeds.is_empty() {
        widgets::empty_state(
            ui,
            icons::ICON_PUSH_PIN,
            "No pinned seeds",
            "Pin the seeds worth keeping, and name them. They are saved with the project.",
        );
    }
    widgets::visible_rows(ui, project.seeds.len(), |ui, position| {
        let PinnedSeed { seed, mut name, .. } = project.seeds[position].clone();
        let open =
            Button::selectable(workbench.preview.seed == seed, seed.to_string()).min_size(vec2(64.0, ROW_HEIGHT));
        if widgets::named(ui.add(open), &format!("Open seed {seed}")).on_hover_text("Preview this seed").clicked() {
            workbench.preview.seed = seed;
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let is_unpinned = widgets::icon_button(ui, icons::ICON_CLOSE, "Unpin this seed").clicked();
            let field = widgets::text_with_hint(ui, &mut name, "Name it");
            if widgets::named(field, &format!("Name of seed {seed}")).on_hover_text("What you call this seed").changed()
            {
                workbench.document.edit_live("Name a seed", |project| project.seeds[position].name = name);
            } else if is_unpinned {
                toggle_pin(workbench, seed);
            }
        });
    });
    ui.add_space(theme::GAP_SMALL);
    match project.seeds.iter().position(|pinned| pinned.seed == workbench.preview.seed) {
        Some(position) => {
            let mut pinned = project.seeds[position].clone();
            if widgets::notes(ui, &mut pinned.notes).changed() {
                workbench.document.edit_live("Describe a seed", |project| project.seeds[position] = pinned);
            }
        }
        None => drop(ui.vertical_centered(|ui| workbench.commands.button(ui, Command::PinSeed))),
    }
}
