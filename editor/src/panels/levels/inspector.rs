//! The settings of the open level, and what the cursor's column holds besides its codes.

use chunkwright_core::analysis::Verdict;
use chunkwright_core::project::{Detail, FrozenProp, Project, PropId, Thread};
use egui::{Align, Layout, Ui};

use super::{Levels, Sheet};
use crate::edit::levels::{columns, palette};
use crate::edit::references::Named;
use crate::theme::{self, icons};
use crate::views::fairness::{verdict_color, verdict_icon, verdict_name};
use crate::widgets::{self, Number, Unit};
use crate::workbench::Workbench;

impl Levels {
    pub(super) fn inspector_ui(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        let sheet = self.catch_up(workbench);
        match (self.subject(), &sheet) {
            (Some(ref item @ Named::Playlist(ref id)), _) => widgets::section(ui, "Playlist", |ui| {
                self.name_ui(ui, workbench, item);
                self.playlist_ui(ui, workbench, id);
            }),
            (Some(item), Some(sheet)) => widgets::section(ui, "Level", |ui| {
                self.name_ui(ui, workbench, &item);
                self.level_ui(ui, workbench, sheet);
            }),
            _ => None,
        };
        if let Some(sheet) =
            self.catch_up(workbench).filter(|sheet| self.selection.cursor.column < sheet.level.columns())
        {
            widgets::section(ui, "At the cursor", |ui| self.column_ui(ui, workbench, &sheet));
        }
    }

    fn level_ui(&self, ui: &mut Ui, workbench: &mut Workbench, Sheet { project, id, level }: &Sheet) {
        let (mut head_start, mut notes) = (level.head_start, level.notes.clone());
        let length = self.span(0..usize::MAX);
        widgets::row(ui, "Length", "Along the path, from the first column to the end of the last", |ui| {
            ui.label(widgets::distance_text(length.end - length.start))
        });
        let tip = "The distance that the runner has behind it at column 0, which gives its speed there";
        let field = Number::new(&mut head_start).unit(Unit::Metres).range(0.0..=1e6).speed(5.0);
        if widgets::row(ui, "Head start", tip, |ui| ui.add(field)) | widgets::notes(ui, &mut notes).changed() {
            workbench.document.edit_live("Edit the level", |project| {
                project.level_mut(id).map(|level| (level.head_start, level.notes) = (head_start, notes))
            });
        }
        let (mut form, mut properties) = (crate::views::form::Form::default(), level.properties.clone());
        crate::views::properties::quiet_section(ui, &mut form, &mut properties, project);
        form.commit(&mut workbench.document, |project| {
            project.level_mut(id).map(|level| level.properties = properties)
        });
    }

    fn column_ui(&self, ui: &mut Ui, workbench: &mut Workbench, Sheet { project, id, level }: &Sheet) {
        let (column, thread) = (self.selection.cursor.column, self.selection.cursor.thread);
        let chunk = palette::item(project, Thread::Terrain, level.code(Thread::Terrain, column));
        ui.label(format!("Column {column}: {}", chunk.as_ref().map_or("no chunk", |chunk| chunk.name())));
        if let Some(sequence) = self.shown.sequence() {
            let start = self.span(column..column).start;
            let speed = sequence.registry.motion().speed_at(start);
            widgets::hint(ui, format!("The runner arrives at {}, at {speed:.1} m/s.", widgets::distance_text(start)));
        }
        let before = level.detail(column).map(|detail| Detail::clone(detail)).unwrap_or_default();
        let mut detail = before.clone();
        let exits = columns::chunk_at(project, level, column).map_or(0, |chunk| chunk.exits.len() as u32);
        if exits > 1 || detail.exit > 0 {
            widgets::row(ui, "Exit", "The way that the level takes at this fork", |ui| {
                exit_choice(ui, &mut detail.exit, exits)
            });
        }
        ui.push_id("frozen", |ui| frozen_ui(ui, project, thread, &mut detail));
        // Verdicts come last, so that no control moves when one changes.
        if let Some((verdict, causes)) = self.verdict_at(column).filter(|(verdict, _)| *verdict != Verdict::Fair) {
            let text = format!("{}, because of: {}.", verdict_name(verdict), causes.join(", "));
            widgets::banner(ui, verdict_icon(verdict), verdict_color(ui, verdict), &text);
        }
        for fault in self.faults_at(column) {
            widgets::banner(ui, icons::ICON_WARNING, theme::palette(ui).warning, &fault.to_string());
        }
        if detail != before {
            workbench.document.edit_live("Edit a column", |project| {
                project.level_mut(id).map(|level| columns::edit_detail(level, column, |own| *own = detail))
            });
        }
    }
}

fn exit_choice(ui: &mut Ui, taken: &mut u32, exits: u32) -> egui::Response {
    let buttons = |ui: &mut Ui| {
        for exit in 0..exits {
            let name = format!("Exit {exit}");
            widgets::named(ui.selectable_value(taken, exit, exit.to_string()), &name).on_hover_text(name);
        }
    };
    ui.horizontal_wrapped(buttons).response
}

/// The frozen props of the cursor's cell, each to be swapped, moved or taken out.
fn frozen_ui(ui: &mut Ui, project: &Project, thread: Thread, detail: &mut Detail) {
    let Some(frozen) = &mut detail.frozen else { return };
    let is_listed = |prop: &FrozenProp| columns::thread_of(project, prop).is_none_or(|own| own == thread);
    if !frozen.iter().any(is_listed) {
        let count = widgets::counted(frozen.len(), "frozen prop");
        widgets::hint(ui, format!("This column has {count}. Put the cursor on a cell with a snowflake to edit them."));
    }
    let others = project.props.iter().filter(|(_, prop)| Thread::of(prop.kind) == thread).map(|(id, _)| id);
    let others: Vec<PropId> = others.cloned().collect();
    frozen.retain_mut(|prop| {
        if !is_listed(prop) {
            return true;
        }
        let line = |ui: &mut Ui| {
            let is_removed = widgets::icon_button(ui, icons::ICON_CLOSE, "Take this frozen prop out").clicked();
            widgets::named(widgets::choice(ui, &mut prop.prop, others.iter().cloned()), "Frozen prop")
                .on_hover_text("Put another prop in its place");
            !is_removed
        };
        let size = egui::vec2(ui.available_width(), theme::ROW_HEIGHT);
        let stays = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), line).inner;
        ui.horizontal(|ui| {
            widgets::vector(ui, &mut prop.at, Unit::Metres).on_hover_text("Where it stands in its chunk")
        });
        ui.add_space(theme::GAP_SMALL);
        stays
    });
    let tip = "Drop this column's frozen props, so that only its codes and its chunk's `always` points count";
    if widgets::button(ui, icons::ICON_DELETE_SWEEP, "Thaw the column", tip).clicked() {
        detail.frozen = None;
    }
}
