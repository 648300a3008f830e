//! The dialog that makes tiles of chunks.

use std::collections::HashSet;

use chunkwright_core::project::{ChunkId, TileSet, TileSetId};
use egui::{Checkbox, Context, ScrollArea, Sense, Ui, Vec2};

use super::{Page, Selection};
use crate::scene::{Subject, thumbnail};
use crate::theme::icons;
use crate::tiling::edit::add_tiles;
use crate::tiling::sockets::Profiles;
use crate::widgets;
use crate::workbench::Workbench;

const ROW: f32 = 32.0;

pub struct Adding {
    /// `None`: a new set.
    set: Option<TileSetId>,
    query: String,
    chosen: HashSet<ChunkId>,
}

impl Adding {
    pub fn new(set: Option<TileSetId>) -> Self {
        Self { set, query: String::new(), chosen: HashSet::new() }
    }

    /// Returns whether it stays open.
    pub fn ui(&mut self, ctx: &Context, workbench: &mut Workbench, selection: &mut Selection) -> bool {
        let mut is_done = false;
        let is_dismissed = widgets::modal(ctx, if self.set.is_some() { "Add tiles" } else { "New tile set" }, |ui| {
            widgets::hint(
                ui,
                "Choose chunks that are square from above, and all of one size. Their sockets are suggested from their edges.",
            );
            self.list(ui, workbench);
            widgets::modal_buttons(ui, |ui| {
                let label = format!("Add {}", widgets::counted(self.chosen.len(), "tile"));
                let add = |ui: &mut Ui| {
                    widgets::primary_button(ui, icons::ICON_ADD, &label, "Make a tile of each chosen chunk")
                };
                if ui.add_enabled_ui(!self.chosen.is_empty(), add).inner.clicked() {
                    self.add(workbench, selection);
                    is_done = true;
                }
                is_done |= widgets::button(ui, icons::ICON_CLOSE, "Cancel", "Add nothing").clicked();
            });
        });
        !(is_done || is_dismissed)
    }

    fn list(&mut self, ui: &mut Ui, workbench: &Workbench) {
        let project = workbench.project();
        if project.chunks.is_empty() {
            let hint = "Build some in the Chunks workspace, or drop a folder of models on the window.";
            return widgets::empty_state(ui, icons::ICON_DEPLOYED_CODE, "No chunks", hint);
        }
        widgets::search(ui, &mut self.query);
        let query = self.query.trim().to_lowercase();
        let matches = |text: &str| text.to_lowercase().contains(&query);
        let chunks = project
            .chunks
            .iter()
            .filter(|(id, chunk)| matches(id.as_str()) || chunk.tags.iter().any(|tag| matches(tag.as_str())));
        let found: Vec<&ChunkId> = chunks.map(|(id, _)| id).collect();
        let mut are_all = found.iter().all(|id| self.chosen.contains(*id));
        if ui.checkbox(&mut are_all, "All that are listed").on_hover_text("Choose all of them, or none").changed() {
            found.iter().for_each(|id| self.choose(id, are_all));
        }
        ui.separator();
        ScrollArea::vertical().max_height(320.0).auto_shrink([false, true]).show_rows(
            ui,
            ROW,
            found.len(),
            |ui, rows| {
                for &id in &found[rows] {
                    ui.horizontal(|ui| {
                        let (square, _) = ui.allocate_exact_size(Vec2::splat(ROW), Sense::hover());
                        thumbnail(
                            ui,
                            square,
                            Subject::Chunk(id.clone()),
                            &workbench.figures,
                            &project,
                            &workbench.assets,
                        );
                        let mut is_chosen = self.chosen.contains(id);
                        if ui
                            .add(Checkbox::new(&mut is_chosen, id.as_str()))
                            .on_hover_text("Make a tile of this chunk")
                            .changed()
                        {
                            self.choose(id, is_chosen);
                        }
                        if let Some(bounds) = workbench.figures.chunk(&project, &workbench.assets, id).bounds {
                            ui.weak(format!("{:.1} × {:.1} m", bounds.size().x, bounds.size().z));
                        }
                    });
                }
            },
        );
    }

    fn choose(&mut self, id: &ChunkId, is_chosen: bool) {
        if is_chosen {
            self.chosen.insert(id.clone())
        } else {
            self.chosen.remove(id)
        };
    }

    fn add(&self, workbench: &mut Workbench, selection: &mut Selection) {
        let (project, Workbench { assets, figures, document, .. }) = (workbench.project(), workbench);
        let chosen = project.chunks.keys().filter(|id| self.chosen.contains(*id));
        let chunks: Vec<_> = chosen.map(|id| (id.clone(), figures.chunk(&project, assets, id).bounds)).collect();
        let id = self.set.clone().unwrap_or_else(|| project.tile_sets.free_name("tiles"));
        let mut set = project.tile_sets.get(&id).map(|set| TileSet::clone(set)).unwrap_or_default();
        let added = add_tiles(&mut set, &chunks);
        Profiles::new(&set, &project, assets, figures).apply(&mut set, &added);
        document.edit("Add tiles", |project| project.tile_sets.insert(id.clone(), set.into()));
        *selection = Selection { set: Some(id), tile: added.into_iter().next(), side: None, page: Page::Tile };
    }
}
