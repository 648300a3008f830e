//! The dialog that makes tiles of chunks, and of scenery.

use chunkwright_core::project::{Kind, Part, TileSetId};
use egui::{Checkbox, Context, ScrollArea, Sense, Ui, Vec2};

use super::{Page, Selection};
use crate::edit::tiles::edit::{is_small, make_tiles, typical_width};
use crate::scene::{Subject, thumbnail};
use crate::theme::icons;
use crate::widgets;
use crate::workbench::Workbench;

const ROW: f32 = 32.0;

pub struct Adding {
    /// `None`: a new set.
    set: Option<TileSetId>,
    query: String,
    candidates: Vec<Candidate>,
}

/// A chunk, or a piece of scenery, which is what the houses of an imported kit become.
struct Candidate {
    subject: Subject,
    name: String,
    /// Whether a tile of the set, or a candidate before it, has the same parts.
    is_repeat: bool,
    /// Whether it is far smaller than a cell.
    is_small: bool,
    is_chosen: bool,
}

impl Adding {
    pub fn new(workbench: &Workbench, set: Option<TileSetId>) -> Self {
        let project = workbench.document.project();
        let tiles = set.iter().filter_map(|id| project.tile_sets.get(id)).flat_map(|set| set.tiles.values());
        let mut seen: Vec<&[Part]> =
            tiles.filter_map(|tile| Some(&project.chunks.get(&tile.chunk)?.parts[..])).collect();
        let chunks = project.chunks.iter().map(|(id, chunk)| (Subject::Chunk(id.clone()), id.as_str(), &chunk.parts));
        let scenery = project.props.iter().filter(|(_, prop)| prop.kind == Kind::Scenery && !prop.parts.is_empty());
        let mut candidates = Vec::new();
        for (subject, name, parts) in
            chunks.chain(scenery.map(|(id, prop)| (Subject::Prop(id.clone()), id.as_str(), &prop.parts)))
        {
            let is_repeat = seen.contains(&&parts[..]);
            candidates.push(Candidate { subject, name: name.into(), is_repeat, is_small: false, is_chosen: false });
            seen.push(parts);
        }
        let boxes: Vec<_> = candidates
            .iter()
            .map(|it| workbench.figures.get(project, &workbench.assets, it.subject.clone()).bounds)
            .collect();
        let known = set
            .as_ref()
            .and_then(|id| project.tile_sets.get(id))
            .filter(|set| !set.tiles.is_empty())
            .map(|set| set.cell_size);
        let cell_size = known.or_else(|| typical_width(boxes.iter().flatten().copied()));
        for (candidate, bounds) in candidates.iter_mut().zip(boxes) {
            candidate.is_small = bounds.zip(cell_size).is_some_and(|(bounds, cell_size)| is_small(bounds, cell_size));
        }
        Self { set, query: String::new(), candidates }
    }

    /// Returns whether it stays open.
    pub fn ui(&mut self, ctx: &Context, workbench: &mut Workbench, selection: &mut Selection) -> bool {
        let mut is_done = false;
        let is_dismissed = widgets::modal(ctx, if self.set.is_some() { "Add tiles" } else { "New tile set" }, |ui| {
            widgets::hint(
                ui,
                "Choose pieces that are square from above, and all of one size. Their edges suggest their sockets.",
            );
            self.list(ui, workbench);
            widgets::modal_buttons(ui, |ui| {
                let count = self.candidates.iter().filter(|candidate| candidate.is_chosen).count();
                let label = format!("Add {}", widgets::counted(count, "tile"));
                let add = |ui: &mut Ui| {
                    widgets::primary_button(ui, icons::ICON_ADD, &label, "Make a tile of each chosen piece")
                };
                if ui.add_enabled_ui(count > 0, add).inner.clicked() {
                    self.add(workbench, selection);
                    is_done = true;
                }
                is_done |= widgets::cancel_button(ui).clicked();
            });
        });
        !(is_done || is_dismissed)
    }

    fn list(&mut self, ui: &mut Ui, workbench: &Workbench) {
        if self.candidates.is_empty() {
            let hint = "Build some in the Chunks workspace, or drop a folder of models on the window.";
            return widgets::empty_state(ui, icons::ICON_DEPLOYED_CODE, "No chunks", hint);
        }
        widgets::search(ui, &mut self.query);
        let (project, query) = (workbench.project(), self.query.trim().to_lowercase());
        let mut found: Vec<&mut Candidate> =
            self.candidates.iter_mut().filter(|candidate| candidate.name.to_lowercase().contains(&query)).collect();
        let mut are_all = found.iter().any(|one| one.is_chosen)
            && found.iter().all(|one| one.is_chosen || one.is_repeat || one.is_small);
        if ui
            .checkbox(&mut are_all, "All that are listed")
            .on_hover_text("Choose all but repeats and small props, or none")
            .changed()
        {
            found
                .iter_mut()
                .for_each(|candidate| candidate.is_chosen = are_all && !candidate.is_repeat && !candidate.is_small);
        }
        ui.separator();
        let list = ScrollArea::vertical().max_height(340.0).auto_shrink([false, true]);
        list.show_rows(ui, ROW, found.len(), |ui, rows| {
            for Candidate { subject, name, is_repeat, is_small, is_chosen } in
                found[rows].iter_mut().map(|candidate| &mut **candidate)
            {
                ui.horizontal(|ui| {
                    let (square, _) = ui.allocate_exact_size(Vec2::splat(ROW), Sense::hover());
                    thumbnail(ui, square, subject.clone(), &workbench.figures, &project, &workbench.assets);
                    ui.add(Checkbox::new(is_chosen, name.as_str())).on_hover_text("Make a tile of this");
                    if let Some(bounds) = workbench.figures.get(&project, &workbench.assets, subject.clone()).bounds {
                        let remark = if *is_repeat {
                            " · a repeat"
                        } else if *is_small {
                            " · a small prop"
                        } else {
                            ""
                        };
                        ui.weak(format!("{:.1} × {:.1} m{remark}", bounds.size().x, bounds.size().z));
                    }
                });
            }
        });
    }

    fn add(&self, workbench: &mut Workbench, selection: &mut Selection) {
        let Workbench { assets, figures, document, .. } = workbench;
        let chosen = self.candidates.iter().filter(|candidate| candidate.is_chosen).map(|candidate| &candidate.subject);
        let (set, added) = document.edit("Add tiles", |it| make_tiles(it, self.set.clone(), chosen, assets, figures));
        *selection = Selection {
            set: Some(set),
            tiles: widgets::Several::of(added.into_iter().next()),
            side: None,
            page: Page::Tile,
        };
    }
}
