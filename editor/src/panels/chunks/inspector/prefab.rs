//! The fields of a chunk as a whole, or of several.

use chunkwright_core::check::{Element, Item};
use chunkwright_core::project::{Chunk, ChunkId, Project};
use egui::Ui;

use super::{motion, prop};
use crate::edit::chunks::{Prefab, assemblies};
use crate::edit::references;
use crate::panels::chunks::view::Neighbours;
use crate::panels::chunks::{Chunks, OpenPrefab};
use crate::theme::{self, icons};
use crate::views::batch::Batch;
use crate::views::form::Form;
use crate::views::properties;
use crate::widgets;
use crate::workbench::{Command, Destination, Workbench};

const TAGS: &str = "Words to find it by in the library";

impl Chunks {
    pub(super) fn prefab_ui(&mut self, ui: &mut Ui, workbench: &mut Workbench, open: &OpenPrefab) {
        if self.chosen.count() > 1 {
            return self.several_ui(ui, workbench, open);
        }
        let (project, prefab) = (&open.project, &open.prefab);
        let icon = open
            .prop()
            .map_or(if open.is_pattern() { icons::ICON_PATTERN } else { icons::ICON_DEPLOYED_CODE }, |prop| {
                theme::kind_icon(prop.kind)
            });
        let is_taken =
            |name: &str| if open.is_chunk() { project.chunks.contains(name) } else { project.props.contains(name) };
        ui.horizontal(|ui| {
            ui.label(icon.rich_text().size(18.0).color(theme::palette(ui).accent));
            let rename =
                |name: &str| workbench.document.edit("Rename", |it| references::rename(it, &prefab.named(), name));
            if let Some(name) = widgets::name_field(ui, prefab.name(), is_taken, rename) {
                self.open = Some(prefab.renamed(&name));
            }
        });
        match prefab {
            Prefab::Prop(id) => {
                prop::props(ui, workbench, open, std::slice::from_ref(id));
                motion::passage(ui, &project.runner, self.view.passage());
            }
            Prefab::Chunk(id) => self.chunk_ui(ui, workbench, open, id),
        }
        self.inspector.used_by.ui(ui, workbench, prefab);
    }

    fn several_ui(&mut self, ui: &mut Ui, workbench: &mut Workbench, open: &OpenPrefab) {
        let (chosen, project) = (self.chosen.to_vec(), &open.project);
        widgets::from_the_right(ui, |ui| {
            [Command::Delete, Command::Duplicate]
                .into_iter()
                .for_each(|command| _ = workbench.commands.icon_button(ui, command));
            let title = widgets::counted(chosen.len(), open.prefab.named().noun());
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.label(egui::RichText::new(title).size(15.0))
            });
        });
        if !open.is_chunk() {
            return prop::props(ui, workbench, open, &Vec::from_iter(chosen.iter().map(|prop| prop.name().into())));
        }
        let ids: Vec<ChunkId> = chosen.iter().filter_map(Prefab::chunk_id).cloned().collect();
        let mut chunks =
            Batch::new(ids.iter().filter_map(|id| project.chunks.get(id)).map(|it| (it.tags.clone(), it.trusted)));
        chunks.tags(ui, "Tags", TAGS, |(tags, _)| tags, project.chunks.values().flat_map(|chunk| &chunk.tags));
        chunks.tick(ui, "Trusted", super::runner::TRUSTED, |(_, trusted)| trusted);
        chunks.form.commit(&mut workbench.document, |project| {
            for (id, edited) in ids.iter().zip(chunks.items) {
                project
                    .chunk_mut(id)
                    .into_iter()
                    .for_each(|Chunk { tags, trusted, .. }| (*tags, *trusted) = edited.clone());
            }
        });
        workbench.commands.button(ui, Command::RegisterChunk);
        super::pattern::give_button(ui, workbench, &ids);
    }

    fn chunk_ui(&mut self, ui: &mut Ui, workbench: &mut Workbench, open: &OpenPrefab, id: &ChunkId) {
        let (mut tags, mut notes, mut form) = (open.chunk.tags.clone(), open.chunk.notes.clone(), Form::default());
        let mut properties = open.chunk.properties.clone();
        if open.is_pattern() {
            self.pattern_ui(ui, workbench, open, id);
        } else {
            path_rows(ui, workbench, open);
        }
        let known = open.project.chunks.values().flat_map(|chunk| &chunk.tags);
        form.row(ui, "Tags", TAGS, |ui| widgets::tags(ui, &mut tags, known));
        self.view.suggestions.ui(ui, id, workbench);
        if open.length().is_none() {
            workbench.commands.button(ui, Command::AddExit);
        } else if !open.is_pattern() {
            widgets::section(ui, "In runs", |ui| entries(ui, workbench, open, id));
            self.seams_ui(ui, workbench, open);
            widgets::section(ui, "Footprint", |ui| self.footprint_ui(ui, workbench, open));
            self.runner_ui(ui, workbench, open, id);
        }
        if !open.chunk.pick_one.is_empty() {
            self.picks_ui(ui, workbench, open);
        }
        properties::section(ui, &mut form, &mut properties, &open.project);
        widgets::section_folded(ui, "Notes", |ui| form.notes(ui, &mut notes));
        open.commit(workbench, form, |chunk| (chunk.tags, chunk.properties, chunk.notes) = (tags, properties, notes));
    }

    pub(super) fn seams_ui(&mut self, ui: &mut Ui, workbench: &mut Workbench, open: &OpenPrefab) {
        widgets::section(ui, "Seams", |ui| {
            let (shows_ghosts, Neighbours { previous, next }) =
                (&mut self.view.settings.shows_ghosts, &mut self.view.neighbours);
            widgets::row(ui, "Ghosts", &Command::ShowGhosts.tooltip(&workbench.ctx), |ui| {
                widgets::tick(ui, shows_ghosts)
            });
            for (label, choice, fitting) in
                [("Previous", previous, Neighbours::before(open)), ("Next", next, Neighbours::after(open))]
            {
                *shows_ghosts |= widgets::row(ui, label, "The chunk that is attached as a ghost", |ui| {
                    let Some(mut chosen) = Neighbours::chosen(choice.as_ref(), &fitting) else {
                        return ui.weak("No socket fits");
                    };
                    let response = widgets::choice(ui, &mut chosen, fitting);
                    if response.changed() {
                        *choice = Some(chosen);
                    }
                    response
                });
            }
        });
    }

    fn footprint_ui(&mut self, ui: &mut Ui, workbench: &mut Workbench, open: &OpenPrefab) {
        if !open.chunk.footprint.is_empty() {
            widgets::hint(ui, "Set by hand. Show it, and select a volume to reshape it.");
            ui.horizontal_wrapped(|ui| {
                let tip = "Drop the volumes, and follow the solid parts";
                if widgets::button(ui, icons::ICON_REPLAY, "Derive again", tip).clicked() {
                    open.edit(workbench, "Derive the footprint", |chunk| chunk.footprint.clear());
                    self.view.settings.shows_footprint = true;
                }
                workbench.commands.icon_button(ui, Command::ShowFootprint);
                workbench.commands.icon_button(ui, Command::AddVolume);
            });
            return;
        }
        widgets::hint(ui, "The room that other chunks keep out of. It follows the solid parts.");
        ui.horizontal(|ui| {
            let derived = open.checked_footprint(workbench);
            let edit = |ui: &mut Ui| {
                widgets::button(ui, icons::ICON_EDIT, "Edit by hand", "Turn it into volumes that can be dragged")
            };
            if ui.add_enabled(!derived.is_empty(), edit).clicked() {
                open.edit(workbench, "Set the footprint by hand", |chunk| chunk.footprint = derived);
                self.view.settings.shows_footprint = true;
                self.select_new(workbench, [Element::Volume(0)]);
            }
            workbench.commands.icon_button(ui, Command::ShowFootprint);
        });
    }
}

fn path_rows(ui: &mut Ui, workbench: &mut Workbench, open: &OpenPrefab) {
    widgets::row(ui, "Length", "Along the path from the entry to each exit. Move an anchor to change it.", |ui| {
        let lengths: Vec<String> =
            open.paths.all().iter().map(|line| format!("{} m", widgets::number_text(line.length()))).collect();
        let text = if open.chunk.exits.is_empty() { "A group: it has no exit".to_owned() } else { lengths.join(", ") };
        ui.add(egui::Label::new(text).truncate())
    });
    let (mut follows, tip) = (
        open.chunk.follows_parts,
        "Its path leads through the chunks placed in it, anchor to anchor, and has their gaps",
    );
    if (follows || assemblies::has_rooms(&open.project, &open.chunk))
        && widgets::row(ui, "Follows rooms", tip, |ui| widgets::tick(ui, &mut follows))
    {
        let set = |project: &mut Project| {
            project.chunk_mut(open.prefab.chunk_id()?).map(|chunk| chunk.follows_parts = follows)
        };
        workbench.document.edit("Edit follows rooms", set);
    }
}

fn entries(ui: &mut Ui, workbench: &mut Workbench, open: &OpenPrefab, id: &ChunkId) {
    let entries = references::entries_of(&open.project, id);
    if entries.is_empty() {
        widgets::hint(ui, "No run places it yet.");
        let tip = Command::RegisterChunk.tooltip(ui.ctx());
        let register = |ui: &mut Ui| {
            widgets::primary_button(ui, Command::RegisterChunk.icon(), Command::RegisterChunk.label(), &tip)
        };
        workbench.commands.control(ui, Command::RegisterChunk, register);
    }
    let is_safe = |entry| open.project.registry.get(entry).is_some_and(|entry| entry.safe);
    let has_hazards = open.figure.expanded.points.iter().any(|placed| placed.point.kind.is_hazard());
    if has_hazards && !entries.is_empty() && entries.iter().all(is_safe) {
        widgets::hint(
            ui,
            "A safe entry gets no obstacles or enemies. Register the chunk once more to see them in runs.",
        );
        workbench.commands.button(ui, Command::RegisterChunk);
    }
    for entry in entries {
        ui.horizontal(|ui| {
            widgets::swatch(ui, theme::entry_color(ui, &entry));
            if ui.link(entry.as_str()).on_hover_text("Show this entry in the Registry").clicked() {
                workbench.go_to(Destination::Item(Item::Entry(entry.clone()), None));
            }
            let about = open
                .project
                .registry
                .get(&entry)
                .map(|entry| format!("weight {}{}", entry.weight, if entry.safe { ", safe" } else { "" }));
            ui.add(egui::Label::new(egui::RichText::new(about.unwrap_or_default()).weak()).truncate());
        });
    }
}
