//! The level in 3D, and the bar above it.

use chunkwright_core::project::{GameCamera, Kind, Project};
use chunkwright_core::track::{LiveChunk, Spawn, Track};
use egui::{Align2, Color32, Stroke, Ui, Vec2};
use glam::dvec3;

use super::playback::Playback;
use super::selection::{Cell, Selection};
use super::{Levels, Sheet};
use crate::camera::Camera;
use crate::panels::play::marks;
use crate::panels::run::{Player, Stage, cameras, draw_player, stale_banner, underfoot};
use crate::scene::{Depth, DrawList, Environment, Navigation, RunFigures, Style, Viewport};
use crate::theme::{self, icons};
use crate::widgets::{self, Pill};
use crate::workbench::{Command, Workbench};

/// The side camera stands this much farther back for editing than for playing.
const OVERVIEW: f64 = 1.4;
/// Scenery this many metres nearer than the path may hide it.
const FOREGROUND: f64 = 2.0;
/// The most columns that get their number in the picture.
const NUMBERED: usize = 24;

#[derive(Default)]
pub struct LevelView {
    pub hides_route: bool,
    /// The designer's choice of camera, once there is one.
    side_on: Option<bool>,
    /// The logarithm of how much farther away the camera is than at first.
    zoom: f64,
    /// The degrees to the left and up by which the designer has turned its gaze.
    turn: Vec2,
}

impl LevelView {
    /// At first a level is edited from the side, as the grid shows it, and tested as its game shows it.
    pub fn is_side_on(&self, project: &Project, is_testing: bool) -> bool {
        self.side_on.unwrap_or(!is_testing || project.look.camera == GameCamera::Side)
    }

    pub fn switch_camera(&mut self, project: &Project) {
        self.side_on = Some(!self.is_side_on(project, false));
        self.reset_camera();
    }

    pub fn reset_camera(&mut self) {
        (self.zoom, self.turn) = Default::default();
    }

    fn show(&mut self, ui: &mut Ui, playback: &Playback, track: &Track, player: Player, is_side_on: bool) -> Viewport {
        let here = track.way().take_while(|(chunk, _)| chunk.start() <= track.distance() + 1e-3).last();
        let middle = here.map(|(chunk, _)| chunk.start() + chunk.length() / 2.0).filter(|_| !playback.is_moving());
        let mut camera = match is_side_on {
            true if playback.is_testing() => cameras::side(track, None, self.zoom.exp()),
            true => cameras::side(track, middle, self.zoom.exp() * OVERVIEW),
            false => cameras::chase(track, player.offset.x, self.zoom.exp()),
        };
        if self.turn != Vec2::ZERO && !playback.is_testing() {
            camera.orbit(f64::from(self.turn.x), f64::from(self.turn.y));
        }
        let viewport = Viewport::show(ui, &mut camera, Navigation::Fixed);
        let scroll = viewport.response.hover_pos().map_or(0.0, |_| ui.input(|input| input.smooth_scroll_delta.y));
        self.zoom = (self.zoom - f64::from(scroll) / 300.0).clamp(-0.9, 1.6);
        self.turn -= viewport.response.drag_delta() * 0.3;
        self.turn.y = self.turn.y.clamp(-80.0, 25.0);
        viewport
    }
}

impl Levels {
    pub(super) fn transport_ui(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        widgets::toolbar(ui, |ui| {
            ui.spacing_mut().item_spacing.x = theme::GAP_SMALL;
            let is_testing = self.playback.is_testing();
            let is_playing = self.playback.is_moving() && !is_testing;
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
        if self.playback.reel.is_some() && self.playback.preview.track().is_some() {
            self.picture(ui, workbench, sheet);
        } else if workbench.is_stale() {
            let first = workbench.problems().find(|problem| problem.is_error()).map(ToString::to_string);
            return widgets::empty_state(ui, icons::ICON_ERROR, "The project has an error", &first.unwrap_or_default());
        }
        let error = self.playback.preview.error().map(|error| format!("The track ends here: {error}"));
        if error.is_some() || workbench.is_stale() {
            widgets::floating(ui, rect, Align2::CENTER_TOP, |ui| {
                ui.set_max_width((rect.width() - 64.0).clamp(100.0, 620.0));
                stale_banner(ui, workbench);
                error.map(|error| widgets::banner(ui, icons::ICON_ERROR, theme::palette(ui).error, &error));
            });
        }
    }

    fn picture(&mut self, ui: &mut Ui, workbench: &mut Workbench, sheet: &Sheet) {
        let (playback, is_testing) = (&self.playback, self.playback.is_testing());
        let Some(track) = playback.preview.track() else { return };
        let player = playback.player(track);
        let is_side_on = self.view.is_side_on(&sheet.project, is_testing);
        let viewport = self.view.show(ui, playback, track, player, is_side_on);

        let mut list = DrawList::new(Environment::from_look(&track.registry().project().look));
        if is_side_on && sheet.project.look.camera != GameCamera::Side {
            // The fog was set for an eye beside the runner, and would wash this picture out.
            list.environment.fog.iter_mut().for_each(|fog| fog.centre = Some(viewport.view.camera.target));
        }
        let mut figures = RunFigures::new(&workbench.figures, &workbench.assets, track.registry());
        draw_track(&mut list, &mut figures, playback, track, is_side_on.then_some(viewport.view.camera));
        draw_player(&mut list, track, player);
        let click = viewport.response.interact_pointer_pos().filter(|_| viewport.response.clicked() && !is_testing);
        let picked = click.and_then(|at| figures.pick(viewport.view.ray(at), track.chunks())?.0.column());
        if !is_testing {
            self.mark_columns(ui, &viewport, &mut list, track);
        }

        let mut stage =
            Stage { viewport: &viewport, list: &mut list, world_from_path: track.pose_at(track.distance()) };
        if let Some(proof) = playback.current_proof() {
            if !self.view.hides_route && !is_testing {
                marks::route(stage.list, track, proof);
            }
            marks::flaws(&mut stage, track, proof);
        }
        if let Some(crash) = playback.test.as_ref().and_then(|test| test.session.crash) {
            marks::highlight(stage.list, track, &crash, Color32::WHITE);
        }
        let mut test = self.playback.test.take();
        let goes_on =
            test.as_mut().is_none_or(|test| test.overlay(ui, workbench, &stage, self.playback.current_proof()));
        self.playback.test = test;
        viewport.paint(list);
        if !goes_on {
            self.end_test();
            ui.ctx().request_repaint();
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

/// Leaves out the coins that are taken, and fades the scenery between a side camera and the track.
fn draw_track(list: &mut DrawList, figures: &mut RunFigures, playback: &Playback, track: &Track, side: Option<Camera>) {
    let is_underfoot = underfoot(track, playback.player(track));
    for chunk in track.chunks() {
        let world_from_chunk = chunk.world_from_chunk();
        let is_taken = |spawn: &Spawn| match &playback.test {
            Some(test) => spawn.kind == Kind::Collectible && test.session.has_taken((chunk.index(), spawn.point)),
            None => side.is_none() && is_underfoot(chunk, spawn),
        };
        let is_in_the_way = |spawn: &Spawn| {
            let at = world_from_chunk.transform_point(spawn.chunk_from_prop.position);
            let is_nearer = |camera: Camera| (at - camera.target).with_y(0.0).dot(camera.forward()) < -FOREGROUND;
            spawn.kind == Kind::Scenery && side.is_some_and(is_nearer)
        };
        let plain = chunk.spawns().filter(|spawn| !is_taken(spawn) && !is_in_the_way(spawn));
        figures.draw_placed(list, chunk.chunk(), world_from_chunk, plain, Style::PLAIN);
        for spawn in chunk.spawns().filter(is_in_the_way) {
            let world_from_prop = world_from_chunk * spawn.chunk_from_prop;
            list.figure(figures.prop(spawn.prop), world_from_prop.to_affine(), Style::ghost(0.2));
        }
    }
}
