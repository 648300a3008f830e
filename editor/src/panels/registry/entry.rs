//! The inspector of one registry entry.

use chunkwright_core::check::Item;
use chunkwright_core::limits;
use chunkwright_core::project::{ChunkId, DifficultyRange, Entry, EntryId, Project};
use egui::{Align, Button, Context, Layout, Response, ScrollArea, Ui};

use super::Selection;
use super::frequencies::Frequencies;
use crate::edit::references::{self, Named};
use crate::edit::registry::{known_tags, runnable_chunks};
use crate::theme::{self, ROW_HEIGHT, icons};
use crate::views::form::Form;
use crate::widgets::{self, Number, Unit};
use crate::workbench::{Command, Destination, Workbench};

pub const WEIGHT: &str = "How often it is drawn, beside the other entries. A band may replace it.";
pub const DIFFICULTY: &str = "The lowest and the highest difficulty at which it is drawn";
pub const SAFE: &str = "A safe entry gets no obstacles and no enemies, and may start a run";
pub const OBSTACLES: &str = "The fewest and the most obstacles, as far as the chunk has points for them";
pub const COLLECTIBLES: &str = "The most collectibles. The fewest is half of that.";
pub const ENEMIES: &str = "The most enemies. The fewest is none.";
pub const COOLDOWN: &str = "For how many chunks after it the entry is barred";

pub fn inspector(ui: &mut Ui, workbench: &mut Workbench, selection: &mut Selection, frequencies: &Frequencies) {
    let project = workbench.project();
    let Some((id, entry)) = selection.entry.clone().and_then(|id| Some((id.clone(), project.registry.get(&id)?)))
    else {
        let hint = "Add an entry to put a chunk into the run.";
        return widgets::empty_state(ui, icons::ICON_PLAYLIST_ADD, "No entry", hint);
    };
    let color = theme::entry_color(project.registry.position(&id).unwrap_or_default());
    let renamed = title_line(ui, workbench, &[Command::Delete, Command::Duplicate], |ui, workbench| {
        widgets::swatch(ui, color);
        selection.offer_renaming(ui);
        let rename = |name: &str| {
            workbench
                .document
                .edit(format!("Rename {id}"), |it| references::rename(it, &Named::Entry(id.clone()), name))
        };
        widgets::name_field(ui, id.as_str(), |name| project.registry.contains(name), rename)
    });
    let (mut edited, mut form) = (entry.clone(), Form::default());
    draws(ui, &mut form, workbench, &project, &mut edited);
    widgets::section(ui, "Contents", |ui| contents(ui, &mut form, &mut edited));
    widgets::section(ui, "Order", |ui| order(ui, &mut form, &project, &mut edited));
    form.notes(ui, &mut edited.notes);
    // Last, because it grows and shrinks as measurements come in.
    widgets::section(ui, "Real frequency", |ui| frequencies.of_entry(ui, &id, color));
    form.commit(&mut workbench.document, |project| project.registry.insert(id.clone(), edited));
    if let Some(name) = renamed {
        selection.entry = Some(name.as_str().into());
    }
}

/// The first line of an inspector, with the icons of those commands from its right end on.
pub fn title_line<R>(
    ui: &mut Ui,
    workbench: &mut Workbench,
    commands: &[Command],
    title: impl FnOnce(&mut Ui, &mut Workbench) -> R,
) -> R {
    widgets::from_the_right(ui, |ui| {
        commands.iter().for_each(|command| drop(workbench.commands.icon_button(ui, *command)));
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| title(ui, workbench)).inner
    })
}

fn draws(ui: &mut Ui, form: &mut Form, workbench: &mut Workbench, project: &Project, entry: &mut Entry) {
    form.row(ui, "Chunk", "The chunk that it places", |ui| {
        let list =
            widgets::beside(ui, 1, |ui| widgets::choice(ui, &mut entry.chunk, runnable_chunks(project).cloned()));
        if widgets::icon_button(ui, icons::ICON_DEPLOYED_CODE, "Edit this chunk").clicked() {
            open_chunk(workbench, entry);
        }
        list
    });
    form.number(ui, "Weight", WEIGHT, Number::new(&mut entry.weight).range(0.0..=limits::WEIGHT));
    form.row(ui, "Difficulty", DIFFICULTY, |ui| difficulty_range(ui, &mut entry.difficulty));
}

fn contents(ui: &mut Ui, form: &mut Form, entry: &mut Entry) {
    form.tick(ui, "Safe", SAFE, &mut entry.safe);
    form.row(ui, "Obstacles", OBSTACLES, |ui| obstacle_range(ui, entry));
    form.number(ui, "Collectibles", COLLECTIBLES, Number::new(&mut entry.max_collectibles));
    form.row(ui, "Enemies", ENEMIES, |ui| ui.add_enabled(!entry.safe, Number::new(&mut entry.max_enemies)));
}

fn order(ui: &mut Ui, form: &mut Form, project: &Project, entry: &mut Entry) {
    form.number(ui, "Cooldown", COOLDOWN, Number::new(&mut entry.cooldown).unit(Unit::Chunks));
    for (label, tip, tags) in [
        ("Tags", "What the pacing rules know this entry by", &mut entry.tags),
        ("Never after", "It does not follow an entry that has any of these tags", &mut entry.never_after),
        ("Only after", "It follows only an entry that has one of these tags", &mut entry.only_after),
    ] {
        form.row(ui, label, tip, |ui| widgets::tags(ui, tags, known_tags(project)));
    }
}

pub fn difficulty_range(ui: &mut Ui, DifficultyRange(low, high): &mut DifficultyRange) -> Response {
    widgets::span(ui, Number::new(low).range(0.0..=10.0), Number::new(high).range(0.0..=10.0))
}

pub fn obstacle_range(ui: &mut Ui, entry: &mut Entry) -> Response {
    let [fewest, most] = [&mut entry.min_obstacles, &mut entry.max_obstacles].map(Number::new);
    ui.add_enabled(!entry.safe, |ui: &mut Ui| widgets::span(ui, fewest, most))
}

pub fn open_chunk(workbench: &mut Workbench, entry: &Entry) {
    workbench.go_to(Destination::Item(Item::Chunk(entry.chunk.clone()), None));
}

/// Deletes the entry, and says what went with it.
pub fn delete(workbench: &mut Workbench, id: EntryId) {
    let entry = Named::Entry(id.clone());
    let uses: String = references::uses(workbench.document.project(), &entry)
        .iter()
        .take(8)
        .map(|used| format!("\n• {used}"))
        .collect();
    workbench.document.edit(format!("Delete {id}"), |project| references::delete(project, &entry));
    if !uses.is_empty() {
        workbench.notices.warn(format!("Deleted the {entry}. Undo brings it back. It was used by:{uses}"));
    }
}

/// Shows the dialog until it closes, with a chunk or without.
pub fn ask_for_chunk(ctx: &Context, workbench: &Workbench) -> Option<Option<ChunkId>> {
    let project = workbench.document.project();
    let registered: std::collections::HashSet<&ChunkId> = project.registry.values().map(|entry| &entry.chunk).collect();
    let mut chunks: Vec<&ChunkId> = runnable_chunks(project).collect();
    chunks.sort_by_key(|id| registered.contains(id));
    let mut answer = None;
    let dismissed = widgets::modal(ctx, "Add an entry for…", |ui| {
        if chunks.is_empty() {
            ui.label("No chunk has an exit yet. Make one in the Chunks workspace.");
        }
        ScrollArea::vertical().max_height(320.0).show_rows(ui, ROW_HEIGHT, chunks.len(), |ui, rows| {
            for id in &chunks[rows] {
                let line =
                    Button::selectable(false, (icons::ICON_DEPLOYED_CODE.rich_text().weak(), id.as_str())).truncate();
                let state = if registered.contains(id) { "registered already" } else { "not in the run yet" };
                let line = line.shortcut_text(state);
                let line = ui.add(line.min_size(egui::vec2(ui.available_width(), ROW_HEIGHT)));
                if widgets::tipped_beside(widgets::named(line, id.as_str()), "Add an entry for this chunk").clicked() {
                    answer = Some(Some((*id).clone()));
                }
            }
        });
        if widgets::modal_buttons(ui, |ui| widgets::cancel_button(ui).clicked()) {
            answer = Some(None);
        }
    });
    answer.or(dismissed.then_some(None))
}
