//! The inspector of the selected registry entries.

use chunkwright_core::check::Item;
use chunkwright_core::limits;
use chunkwright_core::project::{ChunkId, DifficultyRange, Entry, EntryId, Project, ThemeId};
use egui::{Align, Button, Context, Layout, Response, ScrollArea, Ui};

use super::Selection;
use super::danger::Danger;
use super::frequencies::Frequencies;
use crate::edit::chunks::patterns;
use crate::edit::references::{self, Named};
use crate::edit::registry::{known_tags, runnable_chunks};
use crate::edit::{themes, weights};
use crate::theme::{self, ROW_HEIGHT, icons};
use crate::views::batch::Batch;
use crate::views::picker::Share;
use crate::views::weights::scale_row;
use crate::widgets::{self, Number, Several, Unit};
use crate::workbench::{Command, Destination, Workbench};

pub const WEIGHT: &str = "How often it is drawn, beside the other entries. A band may replace it.";
pub const DIFFICULTY: &str = "The lowest and the highest difficulty at which it is drawn";
pub const SAFE: &str = "A safe entry gets no obstacles and no enemies, and may start a run";
pub const OBSTACLES: &str = "The fewest and the most obstacles, as far as the chunk has points for them";
pub const COLLECTIBLES: &str = "The most collectibles. The fewest is half of that.";
pub const ENEMIES: &str = "The most enemies. The fewest is none.";
pub const COOLDOWN: &str = "For how many chunks after it the entry is barred";

pub fn inspector(
    ui: &mut Ui,
    workbench: &mut Workbench,
    selection: &mut Selection,
    (frequencies, danger): (&Frequencies, &Danger),
) {
    let (project, ids) = (workbench.project(), selection.entries.to_vec());
    let mut entries = Batch::new(ids.iter().filter_map(|id| project.registry.get(id)).cloned());
    let Some(id) = ids.first().filter(|_| entries.items.len() == ids.len()) else {
        let hint = "Add an entry to put a chunk into the run.";
        return widgets::empty_state(ui, icons::ICON_PLAYLIST_ADD, "No entry", hint);
    };
    let color = theme::entry_color(ui, id);
    let renamed = title_line(ui, workbench, &[Command::Delete, Command::Duplicate], |ui, workbench| {
        if ids.len() > 1 {
            ui.label(egui::RichText::new(format!("{} entries", ids.len())).size(15.0));
            return None;
        }
        widgets::swatch(ui, color);
        selection.offer_renaming(ui);
        let rename = |name: &str| {
            workbench
                .document
                .edit(format!("Rename {id}"), |it| references::rename(it, &Named::Entry(id.clone()), name))
        };
        widgets::name_field(ui, id.as_str(), |name| project.registry.contains(name), rename)
    });
    draws(ui, workbench, &project, &ids, &mut entries, danger);
    widgets::section(ui, "Contents", |ui| contents(ui, &mut entries));
    let has_patterns = project.chunks.values().any(|chunk| patterns::is_pattern(chunk));
    widgets::folding(ui, "Patterns", has_patterns, |ui| super::patterns::rows(ui, workbench, &mut entries));
    widgets::section(ui, "Order", |ui| order(ui, &project, &mut entries));
    if let [only] = &mut entries.items[..] {
        crate::views::properties::quiet_section(ui, &mut entries.form, &mut only.properties, &project);
        entries.form.notes(ui, &mut only.notes);
        // Last, because it grows and shrinks as measurements come in.
        widgets::section(ui, "Real frequency", |ui| frequencies.of_entry(ui, id, color));
    }
    entries.form.commit(&mut workbench.document, |project| {
        ids.iter().zip(entries.items).for_each(|(id, entry)| project.registry.insert(id.clone(), entry));
    });
    if let Some(name) = renamed {
        selection.entries = Several::of([name.as_str().into()]);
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

fn draws(
    ui: &mut Ui,
    workbench: &mut Workbench,
    project: &Project,
    ids: &[EntryId],
    entries: &mut Batch<Entry>,
    danger: &Danger,
) {
    entries.row(
        ui,
        "Chunk",
        "The chunk that it places",
        |entry| &mut entry.chunk,
        |ui, chunk| {
            let list = widgets::beside(ui, 1, |ui| widgets::choice(ui, chunk, runnable_chunks(project).cloned()));
            if widgets::icon_button(ui, icons::ICON_DEPLOYED_CODE, "Edit this chunk").clicked() {
                open_chunk(workbench, chunk);
            }
            list
        },
    );
    entries.number(ui, "Weight", WEIGHT, |entry| &mut entry.weight, |it| Number::new(it).range(0.0..=limits::WEIGHT));
    entries.tick(ui, "Locked", "Tuning leaves its weights as they are", |entry| &mut entry.locked);
    let tip = "Multiplies the weight of each, and those that bands give it";
    if let Some(factor) = (ids.len() > 1).then(|| scale_row(ui, workbench, tip)).flatten() {
        workbench.document.edit("Scale weights", |project| weights::scale_entries(project, ids, None, factor));
    }
    entries.span(
        ui,
        "Difficulty",
        DIFFICULTY,
        |it| Some([&mut it.difficulty.0, &mut it.difficulty.1]),
        |end| Number::new(end).range(0.0..=10.0),
    );
    if let [only] = ids {
        danger.row(ui, workbench, only);
    }
    if !project.themes.is_empty() {
        let tip = "The themes in which it is drawn. Click one to switch it. An entry keeps at least one.";
        entries.form.row(ui, "Themes", tip, |ui| theme_chips(ui, project, &mut entries.items));
    }
}

fn theme_chips(ui: &mut Ui, project: &Project, entries: &mut [Entry]) -> Response {
    let chip = |ui: &mut Ui, id: &ThemeId| {
        let share = Share::of(entries.iter().map(|entry| themes::is_in(entry, id)));
        let chip = Button::new((share.icon().rich_text().size(15.0), id.as_str())).selected(share == Share::All);
        (widgets::named(ui.add(chip.corner_radius(11)), &format!("In {id}")), share)
    };
    let chips = ui
        .vertical(|ui| ui.horizontal_wrapped(|ui| Vec::from_iter(project.themes.keys().map(|id| chip(ui, id)))).inner);
    let mut response = chips.response;
    for (id, (chip, share)) in project.themes.keys().zip(chips.inner) {
        if chip.on_hover_text("Whether it is drawn in this theme").clicked() {
            entries.iter_mut().for_each(|entry| themes::set_in(project, entry, id, share != Share::All));
            response.mark_changed();
        }
    }
    response
}

fn contents(ui: &mut Ui, entries: &mut Batch<Entry>) {
    entries.tick(ui, "Safe", SAFE, |entry| &mut entry.safe);
    entries.span(
        ui,
        "Obstacles",
        OBSTACLES,
        |it| (!it.safe).then_some([&mut it.min_obstacles, &mut it.max_obstacles]),
        |it| Number::new(it),
    );
    entries.number(ui, "Collectibles", COLLECTIBLES, |entry| &mut entry.max_collectibles, |it| Number::new(it));
    let has_hazards = entries.items.iter().any(|entry| !entry.safe);
    entries.row(
        ui,
        "Enemies",
        ENEMIES,
        |entry| &mut entry.max_enemies,
        |ui, most| ui.add_enabled(has_hazards, Number::new(most)),
    );
}

fn order(ui: &mut Ui, project: &Project, entries: &mut Batch<Entry>) {
    entries.number(ui, "Cooldown", COOLDOWN, |entry| &mut entry.cooldown, |it| Number::new(it).unit(Unit::Chunks));
    entries.tags(ui, "Tags", "What the pacing rules know this entry by", |entry| &mut entry.tags, known_tags(project));
    let tip = "It does not follow an entry that has any of these tags";
    entries.tags(ui, "Never after", tip, |entry| &mut entry.never_after, known_tags(project));
    let tip = "It follows only an entry that has one of these tags";
    entries.tags(ui, "Only after", tip, |entry| &mut entry.only_after, known_tags(project));
}

pub fn difficulty_range(ui: &mut Ui, DifficultyRange(low, high): &mut DifficultyRange) -> Response {
    widgets::span(ui, Number::new(low).range(0.0..=10.0), Number::new(high).range(0.0..=10.0))
}

pub fn obstacle_range(ui: &mut Ui, entry: &mut Entry) -> Response {
    let [fewest, most] = [&mut entry.min_obstacles, &mut entry.max_obstacles].map(Number::new);
    ui.add_enabled(!entry.safe, |ui: &mut Ui| widgets::span(ui, fewest, most))
}

pub fn open_chunk(workbench: &mut Workbench, chunk: &ChunkId) {
    workbench.go_to(Destination::Item(Item::Chunk(chunk.clone()), None));
}

/// Deletes those entries or themes, and says what went with them.
pub fn delete(workbench: &mut Workbench, items: &[Named]) {
    let project = workbench.project();
    let uses = items.iter().flat_map(|item| references::uses(&project, item));
    let uses: String = uses.take(8).map(|used| format!("\n• {used}")).collect();
    let (step, what) = match items {
        [only] => (only.name().to_owned(), format!("the {only}. Undo brings it back. It was")),
        _ => (format!("{} entries", items.len()), format!("{} entries. Undo brings them back. They were", items.len())),
    };
    workbench
        .document
        .edit(format!("Delete {step}"), |project| items.iter().for_each(|item| references::delete(project, item)));
    if !uses.is_empty() {
        workbench.notices.warn(format!("Deleted {what} used by:{uses}"));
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
