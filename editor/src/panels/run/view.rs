//! The run in 3D.

use std::collections::HashSet;

use chunkwright_core::check::Item;
use chunkwright_core::math::Pose;
use chunkwright_core::project::Kind;
use chunkwright_core::track::{LiveChunk, Spawn, Track};
use egui::{PointerButton, Response, Sense, Ui};

use super::cameras::{self, Follower};
use super::flashes::Flashes;
use super::gizmos::Gizmos;
use super::layer::{Layer, Player, Stage};
use super::why::Subject;
use super::{marks, statistics};
use crate::camera::Viewpoint;
use crate::scene::{DrawList, Environment, Navigation, RunFigures, Stance, Style, Viewport};
use crate::workbench::{Command, Destination, Workbench};
use crate::{theme, widgets};

/// The commands that each turn something in the picture on or off.
pub const TOGGLES: [Command; 6] = [
    Command::RunGizmos,
    Command::RunBounds,
    Command::RunAnchors,
    Command::RunLabels,
    Command::RunFootprints,
    Command::RunStatistics,
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Eye {
    Chase,
    Free,
    Top,
}

pub struct RunView {
    pub flashes: Flashes,
    /// Those of [`TOGGLES`] that are on.
    pub shown: HashSet<Command>,
    chase_zoom: f64,
    free: Option<Follower>,
    top: Option<Follower>,
    gizmos: Gizmos,
}

/// What a frame shows besides the track.
pub struct Shot<'a> {
    pub eye: Eye,
    pub player: Player,
    pub selected: Option<&'a Subject>,
    pub layers: &'a mut [Box<dyn Layer>],
}

impl Default for RunView {
    fn default() -> Self {
        let (flashes, gizmos) = Default::default();
        Self { flashes, shown: HashSet::from([Command::RunGizmos]), chase_zoom: 1.0, free: None, top: None, gizmos }
    }
}

impl RunView {
    pub fn reset_cameras(&mut self) {
        (self.chase_zoom, self.free, self.top) = (1.0, None, None);
    }

    /// Returns the chunk that the designer has asked about.
    pub fn ui(&mut self, ui: &mut Ui, workbench: &mut Workbench, shot: Shot) -> Option<Subject> {
        let track = workbench.preview.track()?;
        let viewport = self.viewport(ui, track, &shot);
        let mut list = DrawList::new(Environment::from_look(&track.registry().project().look));
        list.environment.fog.take_if(|_| shot.eye != Eye::Chase);
        let world_from_path = track.pose_at(track.distance());
        draw_player(&mut list, track, shot.player);
        let height = track.registry().project().runner.height;
        marks::player(&viewport, world_from_path.transform_point(shot.player.offset + glam::DVec3::Y * height), height);
        let is_steered = shot.layers.iter().any(|layer| layer.is_steered());
        let hovered = self.draw_track(ui, workbench, &viewport, &mut list, &shot, !is_steered);
        let (mut asked, mut opened) = (None, None);
        if let Some(chunk) = hovered {
            let response = &viewport.response;
            asked = response.secondary_clicked().then(|| Subject::of(workbench, chunk));
            opened = response.clicked().then(|| track.registry().chunk_id(chunk.chunk()).clone());
            let name = marks::name(track.registry(), chunk);
            response.clone().on_hover_text_at_pointer(format!(
                "Chunk {}: {name}\nClick: edit it in Chunks\nRight-click: why this chunk?",
                chunk.index()
            ));
        }
        if self.shown.contains(&Command::RunLabels) {
            marks::labels(&viewport, track);
        }
        if self.shown.contains(&Command::RunGizmos) && !is_steered {
            self.gizmos.ui(ui, &viewport, &mut list, track, &mut workbench.document);
        }
        if self.shown.contains(&Command::RunStatistics) {
            statistics::overlay(ui, viewport.view.rect, track, workbench.frame_cpu_seconds);
        }
        let mut stage = Stage { viewport: &viewport, list: &mut list, world_from_path };
        for (position, layer) in shot.layers.iter_mut().enumerate() {
            let place = egui::UiBuilder::new().id_salt(position).max_rect(viewport.view.rect);
            layer.draw(&mut ui.new_child(place), workbench, &mut stage);
        }
        viewport.paint(list);
        opened.into_iter().for_each(|id| workbench.go_to(Destination::Item(Item::Chunk(id), None)));
        asked
    }

    fn viewport(&mut self, ui: &mut Ui, track: &Track, shot: &Shot) -> Viewport {
        let (follower, viewpoint, navigation) = match shot.eye {
            Eye::Free => (&mut self.free, Viewpoint::Angled, Navigation::Orbit),
            Eye::Top => (&mut self.top, Viewpoint::Top, Navigation::Pan),
            Eye::Chase => {
                let viewport = Viewport::show(
                    ui,
                    &mut cameras::of_game(track, shot.player.offset.x, self.chase_zoom),
                    Navigation::Fixed,
                );
                let scroll =
                    viewport.response.hover_pos().map_or(0.0, |_| ui.input(|input| input.smooth_scroll_delta.y));
                self.chase_zoom = (self.chase_zoom * f64::from(-scroll / 300.0).exp()).clamp(0.4, 12.0);
                return viewport;
            }
        };
        let aspect = f64::from(ui.available_width() / ui.available_height().max(1.0));
        let follower = follower.get_or_insert_with(|| Follower::framing(track, viewpoint, aspect));
        // Moving a gate lays the track anew, which must not move the picture under the pointer.
        if !(self.gizmos.is_held && ui.ctx().dragged_id().is_some()) {
            follower.follow(track);
        }
        let mut viewport = Viewport::show(ui, &mut follower.camera, navigation);
        // With no tool to serve here, the left button moves the camera as the right one does.
        if viewport.response.dragged_by(PointerButton::Primary) && !viewport.is_navigating {
            let drag = viewport.response.drag_delta();
            match navigation {
                Navigation::Pan => follower.camera.target = viewport.view.unproject(viewport.view.rect.center() - drag),
                _ => follower.camera.orbit(f64::from(-drag.x) * 0.3, f64::from(-drag.y) * 0.3),
            }
            viewport.view.camera = follower.camera;
        }
        viewport
    }

    /// Returns the chunk under the pointer.
    fn draw_track<'a>(
        &mut self,
        ui: &Ui,
        workbench: &'a Workbench,
        viewport: &Viewport,
        list: &mut DrawList,
        shot: &Shot,
        picks: bool,
    ) -> Option<LiveChunk<'a>> {
        let (track, now) = (workbench.preview.track()?, ui.input(|input| input.time));
        let registry = track.registry();
        let mut figures = RunFigures::new(&workbench.figures, &workbench.assets, registry);
        if self.flashes.age(now, registry) {
            ui.ctx().request_repaint();
        }
        // A pointer that rests on a moving picture points at nothing in particular.
        let is_pointing = ui.input(|input| input.pointer.time_since_last_movement() < 2.0 || input.pointer.any_click());
        let pointer = viewport.response.hover_pos().filter(|_| picks && is_pointing && !viewport.response.dragged());
        let hovered = pointer
            .and_then(|pointer| figures.pick(viewport.view.ray(pointer), track.chunks()))
            .map(|(chunk, _)| chunk);
        let is_underfoot = underfoot(track, shot.player);
        for chunk in track.chunks() {
            let is_hovered = hovered.is_some_and(|hovered| hovered.handle() == chunk.handle());
            let style = match shot.selected.filter(|subject| subject.is(chunk)) {
                Some(_) => Style::highlight(theme::palette(ui).accent),
                None if is_hovered => Style::flash(egui::Color32::WHITE, 0.1),
                None => self.flashes.style(now, chunk).unwrap_or(Style::PLAIN),
            };
            let is_hidden = |spawn: &Spawn| {
                shot.eye == Eye::Chase && is_underfoot(chunk, spawn)
                    || shot.layers.iter().any(|layer| layer.hides(chunk, spawn))
            };
            figures.draw_placed(
                list,
                chunk.chunk(),
                chunk.world_from_chunk(),
                chunk.spawns().filter(|spawn| !is_hidden(spawn)),
                style,
            );
            for toggle in TOGGLES.iter().filter(|toggle| self.shown.contains(toggle)) {
                match toggle {
                    Command::RunBounds => marks::bounds(list, &mut figures, chunk),
                    Command::RunAnchors => marks::anchors(list, registry, chunk),
                    Command::RunFootprints => marks::footprint(list, registry, chunk),
                    _ => {}
                }
            }
        }
        self.flashes.draw_despawned(now, &mut figures, list);
        hovered
    }
}

/// A player who keeps to the lane in which a run starts.
pub fn plain_player(track: &Track) -> Player {
    let runner = &track.registry().project().runner;
    Player {
        offset: glam::DVec3::X * runner.lane_offset(runner.lanes.saturating_sub(1) / 2),
        stance: Stance::Running(track.distance()),
    }
}

/// Tells the collectibles that the player has just run through, which would block the chase camera.
pub fn underfoot(track: &Track, player: Player) -> impl Fn(LiveChunk, &Spawn) -> bool {
    let (path_from_world, lane_width) =
        (track.pose_at(track.distance()).inverse(), track.registry().project().runner.lane_width);
    move |chunk, spawn| {
        let at = (path_from_world * chunk.world_from_chunk()).transform_point(spawn.chunk_from_prop.position)
            - player.offset;
        spawn.kind == Kind::Collectible && (-20.0..0.6).contains(&at.z) && at.x.abs() < lane_width / 2.0
    }
}

pub fn draw_player(list: &mut DrawList, track: &Track, player: Player) {
    let world_from_feet = track.pose_at(track.distance()) * Pose { position: player.offset, ..Pose::IDENTITY };
    list.runner(world_from_feet, track.registry().project().runner.height, player.stance, Style::PLAIN);
}

/// A small, still picture of the preview that fills the room left, for other workspaces.
pub fn glimpse(ui: &mut Ui, workbench: &mut Workbench) -> Response {
    workbench.update_preview(|_| {});
    let Some(track) = workbench.preview.track() else { return ui.allocate_response(egui::Vec2::ZERO, Sense::hover()) };
    let viewport = Viewport::show(ui, &mut cameras::of_game(track, 0.0, 1.0), Navigation::Fixed);
    let mut list = DrawList::new(Environment::from_look(&track.registry().project().look));
    let mut figures = RunFigures::new(&workbench.figures, &workbench.assets, track.registry());
    track.chunks().for_each(|chunk| figures.draw(&mut list, chunk, Style::PLAIN));
    draw_player(&mut list, track, plain_player(track));
    viewport.paint(list);
    let caption = format!("Seed {} at {}", track.seed(), widgets::distance_text(track.distance()));
    let corner = viewport.view.rect.left_top() + egui::Vec2::splat(theme::GAP_SMALL);
    let mut pill = widgets::Pill::new(viewport.painter(), corner, caption);
    pill.rect = pill.rect.translate(pill.rect.size() / 2.0);
    pill.paint(viewport.painter(), egui::Color32::from_white_alpha(200));
    viewport.response.on_hover_text("The run at the playhead. Click to watch it.")
}
