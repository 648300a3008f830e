//! The sortable table of entries. Sorting only changes the view: the file's order decides a run.

use chunkwright_core::project::{Entry, EntryId, Project};
use egui::{Align, Button, Event, Layout, RichText, Sense, Ui};
use egui_extras::{Column as Width, TableBuilder, TableRow};

use super::cells::{self, Column, Heading, MOST_BANDS, Row};
use super::danger::Danger;
use super::frequencies::Frequencies;
use super::{Page, Selection, entry};
use crate::edit::registry::Field;
use crate::edit::weights::scale_entries;
use crate::theme::{self, ROW_HEIGHT, icons};
use crate::views::weights;
use crate::widgets::{self, Several};
use crate::workbench::{Command, Workbench};

#[derive(Default)]
pub struct Table {
    pub query: String,
    /// Whether the columns are the bands, and not the entries' rules.
    pub shows_bands: bool,
    sort: Option<(Column, Direction)>,
    /// Positions in the registry. They stay put while a number is being changed.
    order: Vec<usize>,
    to_reveal: Option<EntryId>,
    /// The column that the next paste goes into, where that is not the weight's.
    paste_into: Option<Field>,
    /// The cell that had the keyboard in the last frame.
    typing_in: Option<(EntryId, Field)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Rising,
    Falling,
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
        (frequencies, danger): (&Frequencies, &Danger),
    ) {
        let (project, distance) = (workbench.project(), workbench.preview.distance);
        let band = workbench.registry().and_then(|registry| registry.band_at(distance));
        let share_of = super::shares(workbench, distance, difficulty, super::theme_at_playhead(workbench));
        let row_at = |position: usize| {
            let (id, entry) = project.registry.at(position).expect("the table has a row for each entry");
            Row {
                project: &project,
                id,
                entry,
                share: share_of(id),
                real: frequencies.real(band, id),
                danger: danger.of(id).map(|count| count.danger()),
            }
        };
        let is_pointing = ui.input(|input| input.pointer.any_down() || input.pointer.any_released());
        let is_editing = is_pointing || ui.ctx().text_edit_focused() || widgets::is_input_pending(ui.ctx());
        if !is_editing || self.order.len() != project.registry.len() {
            self.arrange(project.registry.len(), row_at);
        }
        let shown = self.matching(&project);
        if shown.is_empty() {
            let hint = "Search for part of a name, a chunk, a pattern, a theme or a tag.";
            return widgets::empty_state(ui, icons::ICON_SEARCH, "No entry matches", hint);
        }
        self.take_pasted_lines(ui, workbench, selection);
        match project.bands.len() {
            0 if self.shows_bands => widgets::hint(ui, "Add a band below, and it gets a column here."),
            count if self.shows_bands && count > MOST_BANDS => {
                widgets::hint(ui, format!("These are the first {MOST_BANDS} bands."))
            }
            _ => {}
        }
        let headings = cells::headings(&project, self.shows_bands);
        egui::ScrollArea::horizontal().id_salt(self.shows_bands).show(ui, |ui| {
            let mut table = TableBuilder::new(ui)
                .id_salt(headings.len())
                .striped(true)
                .sense(Sense::click())
                .auto_shrink(false)
                .min_scrolled_height(0.0);
            for Heading { width, .. } in &headings {
                table = table.column(width.map_or(Width::remainder().at_least(110.0), Width::exact).clip(true));
            }
            let revealed = self.to_reveal.take().and_then(|id| project.registry.position(&id));
            if let Some(row) = revealed.and_then(|revealed| shown.iter().position(|&position| position == revealed)) {
                table = table.scroll_to_row(row, None);
            }
            let table = table.cell_layout(Layout::left_to_right(Align::Center)).header(ROW_HEIGHT, |mut header| {
                headings
                    .iter()
                    .for_each(|heading| drop(header.col(|ui| self.heading(ui, workbench, selection, heading))));
            });
            table.body(|body| {
                body.rows(ROW_HEIGHT + 2.0, shown.len(), |line| {
                    let row = row_at(shown[line.index()]);
                    self.line(line, workbench, selection, &headings, &row, band);
                });
            });
        });
    }

    /// A change in a selected row goes to all that are selected.
    fn line(
        &mut self,
        mut line: TableRow,
        workbench: &mut Workbench,
        selection: &mut Selection,
        headings: &[Heading],
        row: &Row,
        band: Option<usize>,
    ) {
        let mut changed = None;
        line.set_selected(selection.entries.contains(row.id));
        for Heading { column, title, tip, .. } in headings {
            line.col(|ui| {
                let Some((field, change)) = row.cell(ui, *column, band) else { return };
                let field = widgets::tipped(widgets::named(field, &format!("{title} of {}", row.id)), tip);
                if let (Column::Number(number), true) = (column, field.has_focus()) {
                    self.typing_in = Some((row.id.clone(), *number));
                }
                changed = field.changed().then_some(change).or(changed.take());
            });
        }
        let response = line.response();
        if response.clicked() {
            selection.entries.click(
                row.id.clone(),
                response.ctx.input(|input| input.modifiers),
                &self.listed(row.project),
            );
        } else if response.secondary_clicked() {
            selection.entries.point_at(row.id.clone());
        }
        if response.clicked() || response.secondary_clicked() {
            selection.page = Page::Entry;
        }
        if let Some(change) = changed {
            let ids =
                if selection.entries.contains(row.id) { selection.entries.to_vec() } else { vec![row.id.clone()] };
            // The inspector stays on its page.
            if !widgets::is_trial(&response.ctx) {
                selection.entries.point_at(row.id.clone());
            }
            let step = if ids.len() > 1 { format!("Edit {} entries", ids.len()) } else { format!("Edit {}", row.id) };
            workbench.document.edit_live(&step, |project| ids.iter().for_each(|id| change.apply(project, id)));
        }
        response.context_menu(|ui| context_menu(ui, workbench, row));
    }

    /// It starts from the last frame's order, which is quick to sort again.
    fn arrange<'a>(&mut self, count: usize, row_at: impl Fn(usize) -> Row<'a>) {
        if self.sort.is_none() || self.order.len() != count {
            self.order = (0..count).collect();
        }
        let Some((column, direction)) = self.sort else { return };
        let rows: Vec<Row> = (0..count).map(row_at).collect();
        self.order.sort_by(|&a, &b| {
            let rising = rows[a].compare(&rows[b], column);
            (if direction == Direction::Rising { rising } else { rising.reverse() }).then(a.cmp(&b))
        });
    }

    /// The positions of the entries that the search finds, in the table's order.
    fn matching(&self, project: &Project) -> Vec<usize> {
        let query = self.query.trim().to_lowercase();
        let matches = |(id, entry): (&EntryId, &Entry)| {
            let words =
                entry.tags.iter().map(|tag| tag.as_str()).chain(entry.themes.iter().map(|theme| theme.as_str()));
            let chunks = entry.patterns.keys().chain([&entry.chunk]).map(|chunk| chunk.as_str());
            words.chain(chunks).chain([id.as_str()]).any(|word| word.to_lowercase().contains(&query))
        };
        let is_shown = |&position: &usize| query.is_empty() || project.registry.at(position).is_some_and(matches);
        self.order.iter().copied().filter(is_shown).collect()
    }

    /// The entries as they stand in the table.
    pub fn listed(&self, project: &Project) -> Vec<EntryId> {
        self.matching(project)
            .into_iter()
            .filter_map(|position| Some(project.registry.at(position)?.0.clone()))
            .collect()
    }

    /// Several lines that are pasted into one cell are meant for the column.
    fn take_pasted_lines(&mut self, ui: &Ui, workbench: &mut Workbench, selection: &mut Selection) {
        let Some((id, field)) = self.typing_in.take() else { return };
        let is_cells = |event: &mut Event| matches!(event, Event::Paste(text) if text.trim().contains(['\n', '\t']));
        if let Some(Event::Paste(text)) = ui.input_mut(|input| input.events.extract_if(.., is_cells).last()) {
            ui.memory_mut(|memory| memory.stop_text_input());
            (selection.entries, self.paste_into) = (Several::of([id]), Some(field));
            workbench.commands.paste(text);
        }
    }

    /// Pastes from the first selected row down, and selects the rows that were reached.
    pub fn paste(&mut self, workbench: &mut Workbench, selection: &mut Selection) {
        let project = workbench.project();
        let listed = self.listed(&project);
        let (names, first) = (
            Vec::from_iter(listed.iter().map(EntryId::as_str)),
            listed.iter().position(|id| selection.entries.contains(id)),
        );
        let had_text = workbench.commands.has_pasted();
        let cells = weights::pasted(workbench, &names, first.unwrap_or(0));
        let start = Column::Number(self.paste_into.take_if(|_| had_text).unwrap_or(Field::Weight));
        let columns =
            cells::headings(&project, self.shows_bands).into_iter().map(|it| it.column).skip_while(|it| *it != start);
        let fields: Vec<Field> =
            columns.map_while(|column| if let Column::Number(field) = column { Some(field) } else { None }).collect();
        let Some(cells) = cells else { return };
        if cells.iter().any(|cell| cell.column >= fields.len()) {
            let room = widgets::counted(fields.len(), "column");
            return workbench
                .notices
                .warn(format!("Nothing was pasted. The table has room for {room} of numbers there, so copy no more."));
        }
        workbench.document.edit("Paste a column", |it| {
            cells.iter().for_each(|cell| fields[cell.column].set(it, &listed[cell.row], cell.value))
        });
        selection.entries = Several::of(cells.iter().map(|cell| listed[cell.row].clone()));
        workbench.notices.info(format!("Pasted {}.", widgets::counted(cells.len(), "number")));
    }

    fn heading(
        &mut self,
        ui: &mut Ui,
        workbench: &mut Workbench,
        selection: &Selection,
        Heading { column, title, tip, .. }: &Heading,
    ) {
        let (arrow, next) = match self.sort.filter(|(sorted, _)| sorted == column) {
            None => (None, Some(Direction::Rising)),
            Some((_, Direction::Rising)) => (Some(icons::ICON_ARROW_UPWARD), Some(Direction::Falling)),
            Some((_, Direction::Falling)) => (Some(icons::ICON_ARROW_DOWNWARD), None),
        };
        let palette = theme::palette(ui);
        let mut atoms =
            egui::Atoms::new(RichText::new(title).size(12.5).color(arrow.map_or(palette.weak, |_| palette.accent)));
        arrow.into_iter().for_each(|arrow| atoms.push_right(arrow.rich_text().size(12.0).color(palette.accent)));
        let button = ui.add(Button::new(atoms).frame(false).gap(1.0).wrap_mode(egui::TextWrapMode::Extend));
        let mut more = "";
        if let Column::Number(field) = *column {
            button.context_menu(|ui| self.column_menu(ui, workbench, selection, field));
            more = " Right-click to change the column.";
        }
        if widgets::named(button, &format!("Sort by {title}"))
            .on_hover_text(format!("{tip}\nClick to sort.{more}"))
            .clicked()
        {
            self.sort = next.map(|direction| (*column, direction));
        }
    }

    fn column_menu(&mut self, ui: &mut Ui, workbench: &mut Workbench, selection: &Selection, field: Field) {
        let ids = selection.entries.to_vec();
        let band = if let Field::BandWeight(band) = field { Some(band) } else { None };
        let scalings = [(icons::ICON_REMOVE, "Halve the selected", 0.5), (icons::ICON_ADD, "Double the selected", 2.0)];
        for (icon, label, factor) in scalings.into_iter().filter(|_| band.is_some() || field == Field::Weight) {
            let tip = if band.is_some() { "Their weights in this band" } else { "Their weights, in the bands too" };
            if widgets::menu_item(ui, icon, label, tip).clicked() {
                workbench.document.edit("Scale weights", |project| scale_entries(project, &ids, band, factor));
            }
        }
        if let Some(band) = band
            && widgets::menu_item(ui, icons::ICON_UNDO, "Reset the selected", "Use their own weights in this band")
                .clicked()
        {
            workbench
                .document
                .edit("Reset weights", |project| project.bands[band].weights.retain(|id, _| !ids.contains(id)));
        }
        if widgets::menu_item(ui, icons::ICON_CONTENT_PASTE, "Paste a column", weights::PASTE_TIP).clicked() {
            self.paste_into = Some(field);
            workbench.commands.send(Command::Paste);
        }
    }
}

fn context_menu(ui: &mut Ui, workbench: &mut Workbench, row: &Row) {
    let open = |ui: &mut Ui| widgets::menu_item(ui, icons::ICON_DEPLOYED_CODE, "Edit its chunk", "Open it in Chunks");
    if ui.add_enabled(row.project.chunks.contains(&row.entry.chunk), open).clicked() {
        entry::open_chunk(workbench, &row.entry.chunk);
    }
    for command in [Command::Rename, Command::Duplicate, Command::Delete, Command::SelectAll] {
        workbench.commands.menu_item(ui, command);
    }
}
