//! The level in 3D, and the bar above it.

use chunkwright_core::project::{GameCamera, Project};
use chunkwright_core::track::{LiveChunk, Track};
use egui::{Color32, Stroke, Ui};
use glam::dvec3;

use super::{Levels, Sheet};
use crate::edit::levels::selection::{Cell, Selection};
use crate::play::Control;
use crate::scene::{Depth, DrawList, Viewport};
use crate::theme::{self, icons};
use crate::views::track::{self, Eye, Picture, Request};
use crate::widgets::{self, Pill};
use crate::workbench::{Command, Workbench};

/// The most columns that get their number in the picture.
const NUMBERED: usize = 24;

impl Levels {
    /// At first a level is edited from the side, as the grid shows it, and tested as its game shows it.
    pub(super) fn is_side_on(&self, project: &Project) -> bool {
        self.side_on.unwrap_or(!self.is_testing() || project.look.camera != GameCamera::Chase)
    }

    pub(super) fn transport_ui(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        widgets::toolbar(ui, |ui| {
            ui.spacing_mut().item_spacing.x = theme::GAP_SMALL;
            let is_testing = self.is_testing();
            let is_playing = self.shown.playback.is_playing() && !is_testing;
            for (command, label, is_on) in
                [(Command::PlayLevel, "Play", is_playing), (Command::TestLevel, "Play-test", is_testing)]
            {
                let icon = if is_on { icons::ICON_STOP } else { command.icon() };
                let button = egui::Button::new((icon.rich_text().size(16.0), label)).selected(is_on);
                workbench.commands.add(ui, command, button);
            }
            workbench.commands.icon_button(ui, Command::LoopSelection);
            ui.separator();
            for command in [Command::LevelSideCamera, Command::LevelRoute, Command::Frame] {
                workbench.commands.icon_button(ui, command);
            }
            widgets::toolbar_end(ui, |ui| self.summary_ui(ui, workbench));
        });
    }

    pub(super) fn view_ui(&mut self, ui: &mut Ui, workbench: &mut Workbench, sheet: &Sheet) {
        let rect = ui.available_rect_before_wrap();
        if sheet.level.columns() == 0 {
            let hint = match sheet.project.palette.terrain.is_empty() {
                true => "Drag a chunk from the library onto the palette, then paint the terrain row with it.",
                false => "Pick a chunk in the palette and paint the terrain row, or type its code.",
            };
            return widgets::empty_state(ui, icons::ICON_BRUSH, "This level has no columns yet", hint);
        }
        if self.shown.sequence().is_some() && self.shown.preview.track().is_some() {
            self.picture(ui, workbench, sheet);
        } else if workbench.is_stale() {
            let first = workbench.problems().find(|problem| problem.is_error()).map(ToString::to_string);
            return widgets::empty_state(ui, icons::ICON_ERROR, "The project has an error", &first.unwrap_or_default());
        }
        track::messages(ui, workbench, Some(&self.shown.preview), rect);
    }

    fn picture(&mut self, ui: &mut Ui, workbench: &mut Workbench, sheet: &Sheet) {
        let (preview, playback) = (&self.shown.preview, &self.shown.playback);
        let cursor = preview.underfoot().filter(|_| !self.shown.is_under_way());
        let facing = cursor.map(|chunk| chunk.start().midpoint(chunk.end()));
        let eye = if self.is_side_on(&sheet.project) { Eye::Beside(facing) } else { Eye::Behind };
        self.view.is_held = self.prop_drag.is_held();
        let picture = self.view.show(ui, workbench, (preview, playback), eye, |_| None);
        let Some(Picture { track, viewport, mut list, hovered }) = picture else { return };
        let picked = hovered.filter(|_| viewport.response.clicked()).and_then(|chunk| chunk.column());
        if !self.is_testing() {
            self.mark_columns(ui, &viewport, &mut list, track);
        }
        let own = hovered.and_then(|chunk| Some((chunk, chunk.column()?))).filter(|(_, at)| at.level == self.leg());
        if let Some((chunk, at)) =
            own.filter(|_| !self.shown.is_under_way() && !workbench.is_stale() && !workbench.is_checking())
        {
            self.prop_drag.take(ui, workbench, &viewport, chunk, at.column, track.registry());
        }
        self.prop_drag.drag(ui, workbench, &viewport, &sheet.id, matches!(eye, Eye::Beside(_)));
        track::Terrain::under(Some(track)).draw(workbench, &mut list);
        viewport.paint(list);
        match track::test_overlay(ui, viewport.view.rect, workbench, (preview, playback), "Go to its column") {
            Some(Request::Control(control)) => self.control(control),
            Some(Request::Edit(_)) => self.control(Control::Stop),
            None => {}
        }
        if let Some(at) = picked {
            self.position = if self.playlist.is_some() { at.level } else { self.position };
            self.select(Selection::at(Cell { column: at.column, ..self.selection.cursor }));
            ui.ctx().request_repaint();
        }
    }

    /// Numbers the columns beside the track, and underlines those that are selected.
    fn mark_columns(&self, ui: &Ui, viewport: &Viewport, list: &mut DrawList, track: &Track) {
        let (accent, aside) = (theme::palette(ui).accent, -track.registry().project().runner.track_width() / 2.0 - 0.8);
        let is_ahead = |(chunk, _): &(LiveChunk<'_>, usize)| chunk.end() > track.distance() - 40.0;
        let mut taken: Vec<egui::Rect> = Vec::new();
        for (chunk, exit) in track.way().filter(is_ahead).take(NUMBERED) {
            let Some((at, line)) = chunk.column().zip(chunk.centre_line(exit)) else { continue };
            let place =
                |left: f64, along: f64| chunk.world_from_chunk().transform_point(line.place(dvec3(left, 0.05, along)));
            let is_selected = at.level == self.leg() && self.selection.columns().contains(&at.column);
            list.line(
                place(aside, 0.0),
                place(-aside, 0.0),
                Stroke::new(1.5, Color32::from_white_alpha(170)),
                Depth::Tested,
            );
            if is_selected {
                let edge = line.divide(0.0, line.length(), 3.0).into_iter().map(|along| place(aside, along));
                list.polyline(edge, Stroke::new(4.0, accent), Depth::OnTop);
            }
            let Some(middle) = viewport.view.project(place(aside, line.length() / 2.0)) else { continue };
            let pill = Pill::new(viewport.painter(), middle + egui::vec2(0.0, 16.0), at.column.to_string());
            if taken.iter().all(|rect| !rect.intersects(pill.rect)) {
                taken.push(pill.rect);
                pill.paint(
                    viewport.painter(),
                    if is_selected { Color32::WHITE } else { Color32::from_white_alpha(130) },
                );
            }
        }
    }
}
