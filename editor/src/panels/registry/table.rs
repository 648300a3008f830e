//! The sortable table of entries. Sorting only changes the view: the file's order decides a run.

use std::cmp::Ordering;

use chunkwright_core::limits;
use chunkwright_core::project::{Entry, EntryId, Project};
use egui::{Align, Button, Label, Layout, Response, RichText, Sense, Ui};
use egui_extras::{Column as Width, TableBuilder};

use super::frequencies::Frequencies;
use super::{Selection, entry};
use crate::theme::{self, ROW_HEIGHT, icons};
use crate::widgets::{self, Number};
use crate::workbench::{Command, Workbench};

#[derive(Default)]
pub struct Table {
    pub query: String,
    sort: Option<(Column, Direction)>,
    /// Positions in the registry. They stay put while a number is being changed.
    order: Vec<usize>,
    to_reveal: Option<EntryId>,
}

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Rising,
    Falling,
}

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Name,
    Chunk,
    Weight,
    Difficulty,
    Safe,
    Obstacles,
    Collectibles,
    Enemies,
    Cooldown,
    Share,
    Real,
}

/// Each with its heading, its width unless it stretches, and its tooltip.
const COLUMNS: [(Column, &str, Option<f32>, &str); 11] = [
    (Column::Name, "Entry", None, "The entry's name"),
    (Column::Chunk, "Chunk", Some(104.0), "The chunk that it places"),
    (Column::Weight, "Weight", Some(54.0), entry::WEIGHT),
    (Column::Difficulty, "Difficulty", Some(70.0), entry::DIFFICULTY),
    (Column::Safe, "Safe", Some(38.0), entry::SAFE),
    (Column::Obstacles, "Obstacles", Some(70.0), entry::OBSTACLES),
    (Column::Collectibles, "Collectibles", Some(80.0), entry::COLLECTIBLES),
    (Column::Enemies, "Enemies", Some(62.0), entry::ENEMIES),
    (Column::Cooldown, "Cooldown", Some(70.0), entry::COOLDOWN),
    (Column::Share, "Share", Some(104.0), "Its share of the draws at the playhead, by weight and difficulty alone"),
    (
        Column::Real,
        "Real",
        Some(52.0),
        "How often it really comes in the band at the playhead, measured over many seeds",
    ),
];

struct Row<'a> {
    position: usize,
    id: &'a EntryId,
    entry: &'a Entry,
    share: Option<f64>,
    real: Option<f64>,
}

impl Table {
    pub fn reveal(&mut self, id: EntryId) {
        self.query.clear();
        self.to_reveal = Some(id);
    }

    pub fn ui(
        &mut self,
        ui: &mut Ui,
        workbench: &mut Workbench,
        selection: &mut Selection,
        difficulty: Option<f64>,
        frequencies: &Frequencies,
    ) {
        let (project, distance) = (workbench.project(), workbench.preview.distance);
        let band = workbench.registry().and_then(|registry| registry.band_at(distance));
        let share_of = super::shares(workbench, distance, difficulty);
        let row_at = |position: usize| {
            let (id, entry) = project.registry.at(position).expect("the table has a row for each entry");
            Row { position, id, entry, share: share_of(id), real: frequencies.real(band, id) }
        };
        let is_pointing = ui.input(|input| input.pointer.any_down() || input.pointer.any_released());
        let is_editing = is_pointing || ui.ctx().text_edit_focused() || widgets::is_input_pending(ui.ctx());
        if !is_editing || self.order.len() != project.registry.len() {
            self.arrange(project.registry.len(), row_at);
        }
        let shown = self.matching(&project);
        if shown.is_empty() {
            let hint = "Search for part of a name, a chunk or a tag.";
            return widgets::empty_state(ui, icons::ICON_SEARCH, "No entry matches", hint);
        }
        let band = band.and_then(|band| project.bands.get(band));
        egui::ScrollArea::horizontal().show(ui, |ui| {
            let mut table =
                TableBuilder::new(ui).striped(true).sense(Sense::click()).auto_shrink(false).min_scrolled_height(0.0);
            for (_, _, width, _) in COLUMNS {
                table = table.column(width.map_or(Width::remainder().at_least(120.0), Width::exact).clip(true));
            }
            let revealed = self.to_reveal.take().and_then(|id| project.registry.position(&id));
            if let Some(row) = revealed.and_then(|revealed| shown.iter().position(|&position| position == revealed)) {
                table = table.scroll_to_row(row, None);
            }
            let table = table.cell_layout(Layout::left_to_right(Align::Center)).header(ROW_HEIGHT, |mut header| {
                COLUMNS
                    .iter()
                    .for_each(|&(column, title, _, tip)| drop(header.col(|ui| self.heading(ui, column, title, tip))));
            });
            table.body(|body| {
                body.rows(ROW_HEIGHT + 2.0, shown.len(), |mut line| {
                    let row = &row_at(shown[line.index()]);
                    let (mut edited, mut changed) = (row.entry.clone(), false);
                    let replaced = band.and_then(|band| band.weights.get(row.id).copied());
                    line.set_selected(selection.entry.as_ref() == Some(row.id));
                    for (column, title, _, tip) in COLUMNS {
                        line.col(|ui| {
                            if let Some(field) = cell(ui, column, row, &mut edited, replaced) {
                                changed |=
                                    widgets::tipped(widgets::named(field, &format!("{title} of {}", row.id)), tip)
                                        .changed();
                            }
                        });
                    }
                    let response = line.response();
                    if response.clicked() || response.secondary_clicked() {
                        selection.select_entry(row.id.clone());
                    }
                    if changed {
                        // The inspector stays on its page.
                        if !widgets::is_trial(&response.ctx) {
                            selection.entry = Some(row.id.clone());
                        }
                        let step = format!("Edit {}", row.id);
                        workbench.document.edit_live(&step, |it| it.registry.insert(row.id.clone(), edited));
                    }
                    response.context_menu(|ui| context_menu(ui, workbench, &project, row));
                });
            });
        });
    }

    /// It starts from the last frame's order, which is quick to sort again.
    fn arrange<'a>(&mut self, count: usize, row_at: impl Fn(usize) -> Row<'a>) {
        if self.sort.is_none() || self.order.len() != count {
            self.order = (0..count).collect();
        }
        let Some((column, direction)) = self.sort else { return };
        let rows: Vec<Row> = (0..count).map(row_at).collect();
        self.order.sort_by(|&a, &b| {
            let rising = compare(column, &rows[a], &rows[b]);
            (if direction == Direction::Rising { rising } else { rising.reverse() }).then(a.cmp(&b))
        });
    }

    /// The positions of the entries that the search finds, in the table's order.
    fn matching(&self, project: &Project) -> Vec<usize> {
        let query = self.query.trim().to_lowercase();
        let matches = |(id, entry): (&EntryId, &Entry)| {
            let tags = entry.tags.iter().map(|tag| tag.as_str());
            tags.chain([id.as_str(), entry.chunk.as_str()]).any(|word| word.to_lowercase().contains(&query))
        };
        let is_shown = |&position: &usize| query.is_empty() || project.registry.at(position).is_some_and(matches);
        self.order.iter().copied().filter(is_shown).collect()
    }

    fn heading(&mut self, ui: &mut Ui, column: Column, title: &str, tip: &str) {
        let (arrow, next) = match self.sort.filter(|(sorted, _)| *sorted == column) {
            None => (None, Some(Direction::Rising)),
            Some((_, Direction::Rising)) => (Some(icons::ICON_ARROW_UPWARD), Some(Direction::Falling)),
            Some((_, Direction::Falling)) => (Some(icons::ICON_ARROW_DOWNWARD), None),
        };
        let palette = theme::palette(ui);
        let mut atoms =
            egui::Atoms::new(RichText::new(title).size(12.5).color(arrow.map_or(palette.weak, |_| palette.accent)));
        arrow.into_iter().for_each(|arrow| atoms.push_right(arrow.rich_text().size(12.0).color(palette.accent)));
        let button = ui.add(Button::new(atoms).frame(false).gap(1.0).wrap_mode(egui::TextWrapMode::Extend));
        if widgets::named(button, &format!("Sort by {title}")).on_hover_text(format!("{tip}\nClick to sort.")).clicked()
        {
            self.sort = next.map(|direction| (column, direction));
        }
    }
}

fn compare(column: Column, a: &Row, b: &Row) -> Ordering {
    let numbers = |Row { entry, share, real, .. }: &Row| match column {
        Column::Name | Column::Chunk => (0.0, 0.0),
        Column::Weight => (entry.weight, 0.0),
        Column::Difficulty => (entry.difficulty.0, entry.difficulty.1),
        Column::Safe => (entry.safe.into(), 0.0),
        Column::Obstacles => (entry.max_obstacles.into(), entry.min_obstacles.into()),
        Column::Collectibles => (entry.max_collectibles.into(), 0.0),
        Column::Enemies => (entry.max_enemies.into(), 0.0),
        Column::Cooldown => (entry.cooldown.into(), 0.0),
        Column::Share => (share.unwrap_or(0.0), 0.0),
        Column::Real => (real.unwrap_or(0.0), 0.0),
    };
    let alphabet =
        |a: &str, b: &str| a.chars().flat_map(char::to_lowercase).cmp(b.chars().flat_map(char::to_lowercase));
    match (column, numbers(a), numbers(b)) {
        (Column::Name, ..) => alphabet(a.id.as_str(), b.id.as_str()),
        (Column::Chunk, ..) => alphabet(a.entry.chunk.as_str(), b.entry.chunk.as_str()),
        (_, a, b) => a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)),
    }
}

/// Returns the field, if the cell is one. `replaced` is the weight that the band gives instead.
fn cell(ui: &mut Ui, column: Column, row: &Row, edited: &mut Entry, replaced: Option<f64>) -> Option<Response> {
    let (color, has_hazards) = (theme::entry_color(row.position), !edited.safe);
    ui.spacing_mut().item_spacing.x = theme::GAP_SMALL;
    match column {
        Column::Name => {
            ui.add_space(theme::GAP_SMALL);
            widgets::swatch(ui, color);
            ui.add(Label::new(row.id.as_str()).truncate());
        }
        Column::Chunk => drop(ui.add(Label::new(RichText::new(row.entry.chunk.as_str()).weak()).truncate())),
        Column::Weight => {
            let field = ui.add(Number::new(&mut edited.weight).range(0.0..=limits::WEIGHT));
            let Some(weight) = replaced else { return Some(field) };
            ui.painter().circle_filled(field.rect.right_top() + egui::vec2(-5.0, 5.0), 2.5, theme::palette(ui).accent);
            return Some(field.on_hover_text(format!("The band at the playhead replaces this with {weight}.")));
        }
        Column::Difficulty => return Some(entry::difficulty_range(ui, &mut edited.difficulty)),
        Column::Safe => return Some(widgets::tick(ui, &mut edited.safe)),
        Column::Obstacles => return Some(entry::obstacle_range(ui, edited)),
        Column::Collectibles => return Some(ui.add(Number::new(&mut edited.max_collectibles))),
        Column::Enemies => return Some(ui.add_enabled(has_hazards, Number::new(&mut edited.max_enemies))),
        Column::Cooldown => return Some(ui.add(Number::new(&mut edited.cooldown))),
        Column::Share => match row.share {
            Some(share) => drop(widgets::share_bar(ui, share, color, ui.available_width())),
            None => drop(ui.weak("not known")),
        },
        Column::Real => drop(ui.weak(row.real.map_or("…".to_owned(), widgets::percent_text))),
    }
    None
}

fn context_menu(ui: &mut Ui, workbench: &mut Workbench, project: &Project, row: &Row) {
    let open = |ui: &mut Ui| widgets::menu_item(ui, icons::ICON_DEPLOYED_CODE, "Edit its chunk", "Open it in Chunks");
    if ui.add_enabled(project.chunks.contains(&row.entry.chunk), open).clicked() {
        entry::open_chunk(workbench, row.entry);
    }
    workbench.commands.menu_item(ui, Command::Rename);
    workbench.commands.menu_item(ui, Command::Duplicate);
    workbench.commands.menu_item(ui, Command::Delete);
}
