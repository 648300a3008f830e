//! The tree of everything in the open chunk or prop.

use std::collections::HashSet;

use chunkwright_core::check::Element;
use chunkwright_core::project::{Chunk, ChunkId, Project, Shape};
use egui::accesskit::Role;
use egui::{Align2, Color32, FontId, Rect, ScrollArea, Sense, Ui, WidgetInfo, vec2};

use super::{Chunks, OpenPrefab};
use crate::edit::chunks::{Prefab, elements};
use crate::theme::{self, Icon, ROW_HEIGHT, icons};
use crate::widgets::{self, paint_line, row_background, scroll_to_row};
use crate::workbench::{Command, Workbench};

const INDENT: f32 = 14.0;

#[derive(Default)]
pub struct Outliner {
    folded: HashSet<&'static str>,
    /// The placed chunks whose contents are listed.
    unfolded: HashSet<ChunkId>,
    /// The active element when the list was last shown.
    revealed: Option<Element>,
}

enum Row {
    Heading(&'static str, Vec<Element>),
    Own(Element),
    /// Something inside a placed chunk.
    Nested(ChunkId, Element),
}

fn heading_of(element: Element) -> &'static str {
    match element {
        Element::Part(_) => "Parts",
        Element::SpawnPoint(_) => "Spawn points",
        Element::Gap(_) => "Gaps",
        Element::Volume(_) => "Footprint",
        _ => "Anchors",
    }
}

/// An element's icon, and its colour if it has one of its own.
pub fn look(chunk: &Chunk, element: Element) -> (Icon, Option<Color32>) {
    if let Some(anchor) = elements::anchor(chunk, element) {
        let icon = if element == Element::Entry { icons::ICON_LOGIN } else { icons::ICON_LOGOUT };
        return (icon, Some(theme::socket_color(&anchor.socket)));
    }
    if let Some(point) = elements::point(chunk, element) {
        return (theme::kind_icon(point.kind), Some(theme::kind_color(point.kind)));
    }
    let icon = match (element, elements::part(chunk, element).map(|part| &part.shape)) {
        (Element::Gap(_), _) => Command::AddGap.icon(),
        (Element::Volume(_), _) => Command::AddVolume.icon(),
        (_, Some(Shape::Ramp { .. })) => Command::AddRamp.icon(),
        (_, Some(Shape::Cylinder { .. })) => Command::AddCylinder.icon(),
        (_, Some(Shape::Sphere { .. })) => Command::AddSphere.icon(),
        (_, Some(Shape::Sprite { .. })) => icons::ICON_IMAGE,
        (_, Some(Shape::Sweep { .. })) => Command::AddSweep.icon(),
        (_, Some(Shape::Chunk { .. })) => Command::Group.icon(),
        (_, Some(Shape::Model { .. })) => icons::ICON_VIEW_IN_AR,
        _ => Command::AddBox.icon(),
    };
    (icon, None)
}

pub fn placed_chunk(chunk: &Chunk, element: Element) -> Option<&ChunkId> {
    if let Shape::Chunk { id } = &elements::part(chunk, element)?.shape { Some(id) } else { None }
}

/// Paints an icon at the left end of the rectangle, and returns the rest.
fn glyph(ui: &Ui, rect: Rect, icon: Icon, color: Color32) -> Rect {
    widgets::paint_icon(ui.painter(), rect.left_center() + vec2(10.0, 0.0), icon, 15.0, color);
    rect.with_min_x(rect.left() + ROW_HEIGHT)
}

fn arrow(is_open: bool) -> Icon {
    if is_open { icons::ICON_KEYBOARD_ARROW_DOWN } else { icons::ICON_KEYBOARD_ARROW_RIGHT }
}

/// An icon in a square at the rectangle's left end that can be clicked.
fn switch(ui: &Ui, rect: Rect, id: egui::Id, icon: Icon, is_shown: bool, tip: &str) -> bool {
    let response = ui.interact(rect.with_max_x(rect.left() + ROW_HEIGHT), id, Sense::click());
    if is_shown {
        glyph(ui, rect, icon, if response.hovered() { theme::palette(ui).text } else { theme::palette(ui).weak });
    }
    widgets::describe(&response, tip);
    response.on_hover_text(tip).clicked()
}

fn flip<T: Eq + std::hash::Hash>(set: &mut HashSet<T>, item: T) {
    if !set.remove(&item) {
        set.insert(item);
    }
}

impl Outliner {
    fn rows(&self, open: &OpenPrefab) -> Vec<Row> {
        let all: Vec<Element> = open.elements().collect();
        let mut rows = Vec::new();
        for group in all.chunk_by(|a, b| heading_of(*a) == heading_of(*b)) {
            let heading = heading_of(group[0]);
            rows.push(Row::Heading(heading, group.to_vec()));
            for &element in group.iter().filter(|_| !self.folded.contains(heading)) {
                rows.push(Row::Own(element));
                if let Some(id) = placed_chunk(&open.chunk, element).filter(|id| self.unfolded.contains(*id)) {
                    let inside = open.project.chunks.get(id).into_iter().flat_map(|chunk| elements::all(chunk));
                    let inside = inside.filter(|element| matches!(element, Element::Part(_) | Element::SpawnPoint(_)));
                    rows.extend(inside.map(|element| Row::Nested(id.clone(), element)));
                }
            }
        }
        rows
    }
}

impl Chunks {
    pub(super) fn outliner_ui(&mut self, ui: &mut Ui, workbench: &mut Workbench, open: &OpenPrefab) {
        let rows = self.outliner.rows(open);
        if rows.is_empty() {
            ui.take_available_space();
            ui.weak("No parts: the hit box is drawn instead. Add a shape, or drop a model on the window.");
            return;
        }
        let active = self.selection.active();
        let is_new = std::mem::replace(&mut self.outliner.revealed, active) != active;
        let wanted = rows.iter().position(|row| is_new && matches!(row, Row::Own(element) if Some(*element) == active));
        ui.spacing_mut().item_spacing.y = 0.0;
        let list = ScrollArea::vertical().id_salt(&open.prefab).auto_shrink(false);
        list.show_rows(ui, ROW_HEIGHT, rows.len(), |ui, shown| {
            scroll_to_row(ui, wanted, &shown, ROW_HEIGHT);
            for row in &rows[shown] {
                let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
                match row {
                    Row::Heading(heading, members) => self.heading_row(ui, &response, heading, members),
                    Row::Own(element) => self.own_row(ui, workbench, open, &response, *element),
                    Row::Nested(id, element) => {
                        nested_row(ui, rect, &open.project, id, *element);
                        if response.on_hover_text(format!("Double-click to edit it in “{id}”")).double_clicked() {
                            self.open(Prefab::Chunk(id.clone()));
                            self.select_new(workbench, [*element]);
                        }
                    }
                }
            }
        });
    }

    fn heading_row(&mut self, ui: &Ui, response: &egui::Response, heading: &'static str, members: &[Element]) {
        let (rect, weak) = (response.rect, theme::palette(ui).weak);
        row_background(ui, rect, false, response.contains_pointer());
        let text = glyph(ui, rect, arrow(!self.outliner.folded.contains(heading)), weak);
        paint_line(ui, text, &format!("{heading}  {}", members.len()), 12.0, weak);
        widgets::describe(response, heading);
        if widgets::tipped_beside(response.clone(), "Fold or unfold this list").clicked() {
            flip(&mut self.outliner.folded, heading);
        }
        self.switches(ui, response, members, &heading.to_lowercase());
    }

    fn own_row(
        &mut self,
        ui: &Ui,
        workbench: &mut Workbench,
        open: &OpenPrefab,
        response: &egui::Response,
        element: Element,
    ) {
        let (rect, palette, is_selected) = (response.rect, theme::palette(ui), self.selection.contains(element));
        row_background(ui, rect, is_selected, response.contains_pointer());
        let ((icon, color), label) = (look(&open.chunk, element), elements::label(&open.chunk, element));
        let text = glyph(ui, rect.with_min_x(rect.left() + INDENT + 4.0), icon, color.unwrap_or(palette.weak));
        let ink = if self.selection.is_pickable(element) { palette.text } else { palette.weak };
        let mut text = text.with_max_x(rect.right() - 2.0 * ROW_HEIGHT - theme::GAP);
        if let Some(point) = elements::point(&open.chunk, element) {
            let along = format!("{:.1} m", open.paths.path_position(point).z + 0.0);
            let font = FontId::proportional(11.0);
            text.max.x = ui.painter().text(text.right_center(), Align2::RIGHT_CENTER, along, font, palette.weak).left()
                - theme::GAP_SMALL;
        }
        paint_line(ui, text, &label, 13.5, ink);
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_selected, format!("{element}: {label}")));

        let placed = placed_chunk(&open.chunk, element);
        let tip = if placed.is_some() { "Double-click to edit its chunk" } else { "Double-click to frame it" };
        widgets::tipped_beside(response.clone(), tip);
        if let Some(id) = placed {
            let icon = arrow(self.outliner.unfolded.contains(id));
            if switch(ui, rect, response.id.with("unfold"), icon, true, "List its contents") {
                flip(&mut self.outliner.unfolded, id.clone());
            }
        }
        self.switches(ui, response, &[element], &element.to_string());
        if response.contains_pointer() {
            self.view.pointed_at = Some(element);
        }
        if response.clicked() || response.secondary_clicked() && !is_selected {
            self.select_row(open, element, ui.input(|input| input.modifiers));
        }
        match placed.filter(|id| open.project.chunks.contains(*id)) {
            Some(id) if response.double_clicked() => self.open(Prefab::Chunk(id.clone())),
            _ if response.double_clicked() => self.view.frame(vec![element]),
            _ => {}
        }
        response.context_menu(|ui| super::menus::selection_menu(ui, &mut workbench.commands));
    }

    /// Ctrl adds or takes away one row, and Shift adds those up to it.
    fn select_row(&mut self, open: &OpenPrefab, element: Element, modifiers: egui::Modifiers) {
        let position = |wanted: Element| open.elements().position(|element| element == wanted);
        match self.selection.active().and_then(position).zip(position(element)) {
            _ if modifiers.command => self.selection.toggle(element),
            Some((from, to)) if modifiers.shift => {
                let between = open.elements().skip(from.min(to)).take(from.abs_diff(to) + 1);
                self.selection.set(self.selection.to_vec().into_iter().chain(between));
            }
            _ => self.selection.set([element]),
        }
        self.outliner.revealed = self.selection.active();
        (self.library.was_clicked_last, self.view.stamp) = (false, None);
    }

    /// The lock and the eye at the end of a row.
    fn switches(&mut self, ui: &Ui, row: &egui::Response, members: &[Element], name: &str) {
        let locks = (&mut self.selection.locked, [("Lock", icons::ICON_LOCK_OPEN), ("Unlock", icons::ICON_LOCK)]);
        let eyes =
            (&mut self.selection.hidden, [("Hide", icons::ICON_VISIBILITY), ("Show", icons::ICON_VISIBILITY_OFF)]);
        let mut has_marked = false;
        for (place, (marked, looks)) in [2.0, 1.0].into_iter().zip([locks, eyes]) {
            let is_on = members.iter().all(|element| marked.contains(element));
            let (verb, icon) = looks[usize::from(is_on)];
            let rect = row.rect.with_min_x(row.rect.right() - place * ROW_HEIGHT - 6.0);
            let (is_shown, tip) = (is_on || row.contains_pointer(), format!("{verb} {name}"));
            if switch(ui, rect, row.id.with(looks[0].0), icon, is_shown, &tip) {
                for member in members {
                    marked.remove(member);
                }
                marked.extend(members.iter().filter(|_| !is_on));
                has_marked = !is_on;
            }
        }
        if has_marked {
            let free: Vec<Element> =
                self.selection.iter().filter(|&element| self.selection.is_pickable(element)).collect();
            self.selection.set(free);
        }
    }
}

fn nested_row(ui: &Ui, rect: Rect, project: &Project, id: &ChunkId, element: Element) {
    if let Some(chunk) = project.chunks.get(id) {
        let ((icon, color), weak) = (look(chunk, element), theme::palette(ui).weak);
        let text = glyph(ui, rect.with_min_x(rect.left() + 3.0 * INDENT), icon, color.unwrap_or(weak));
        paint_line(ui, text, &elements::label(chunk, element), 13.5, weak);
    }
}
