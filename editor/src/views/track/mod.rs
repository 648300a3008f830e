//! The live track of a run or a level in 3D, with its runner, its proof and the play-test.

mod cameras;
mod ghost;
mod messages;
mod playtest;
mod proof;
mod terrain;

use chunkwright_core::math::Pose;
use chunkwright_core::motion::Move;
use chunkwright_core::project::{GameCamera, Kind};
use chunkwright_core::track::{LiveChunk, Spawn, Track};
use egui::{Color32, Response, Sense, Ui};
use glam::DVec3;

use self::cameras::Follower;

pub use self::ghost::ghost_card;
pub use self::messages::{messages, stale_banner};
pub use self::playtest::{Request, frame_seconds, test_keys, test_overlay};
pub use self::terrain::Terrain;
use crate::camera::{Camera, Viewpoint};
use crate::play::{Playback, Preview, RunnerPose};
use crate::scene::{DrawList, Environment, Navigation, Nudge, RunFigures, Stance, Style, Viewport};
use crate::workbench::Workbench;
use crate::{theme, widgets};

/// The side camera stands this much farther back for editing than for playing.
const OVERVIEW: f64 = 1.4;
/// Scenery this many metres nearer than the path may hide it.
const FOREGROUND: f64 = 2.0;

/// Where the track is seen from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Eye {
    /// As a player sees it, from behind or from the side.
    Game,
    /// For editing. It can be turned, except in a play-test.
    Behind,
    /// The same, facing that distance or else one a little ahead of the runner.
    Beside(Option<f64>),
    Free,
    Top,
}

/// What the designer has done to the view.
#[derive(Default)]
pub struct TrackView {
    pub hides_route: bool,
    /// Whether something in the picture is being dragged, so that the cameras stay where they are.
    pub is_held: bool,
    nudge: Nudge,
    free: Option<Follower>,
    top: Option<Follower>,
}

/// One frame of a [`TrackView`], in unshifted world coordinates. Add to the list, and have the viewport paint it.
pub struct Picture<'a> {
    pub track: &'a Track,
    pub viewport: Viewport,
    pub list: DrawList,
    /// The chunk under the pointer.
    pub hovered: Option<LiveChunk<'a>>,
}

impl TrackView {
    pub fn reset_cameras(&mut self) {
        *self = Self { hides_route: self.hides_route, ..Self::default() };
    }

    /// Fills the room that is left, once there is a track. `style` may make a chunk stand out.
    pub fn show<'a>(
        &mut self,
        ui: &mut Ui,
        workbench: &Workbench,
        (preview, playback): (&'a Preview, &Playback),
        eye: Eye,
        style: impl Fn(LiveChunk) -> Option<Style>,
    ) -> Option<Picture<'a>> {
        let (track, runner, test) = (preview.track()?, playback.pose(preview)?, playback.test());
        let viewport = self.viewport(ui, track, runner, eye, test.is_none());
        let mut list = DrawList::new(self.environment(track, runner, eye));
        list.seconds = Some(track.registry().motion().time_at(track.distance()));
        let mut figures = RunFigures::new(&workbench.figures, &workbench.assets, track.registry());
        // A pointer that rests on a moving picture points at nothing in particular.
        let is_pointing = ui.input(|input| input.pointer.time_since_last_movement() < 2.0 || input.pointer.any_click());
        let picks = is_pointing && !playback.is_steered() && !viewport.response.dragged();
        let pointer = viewport.response.hover_pos().filter(|_| picks);
        let hovered = pointer.and_then(|pointer| figures.pick(viewport.view.ray(pointer), track.chunks()));

        let world_from_path = track.pose_at(track.distance());
        let world_from_feet = world_from_path * Pose { position: runner.feet.with_z(0.0), ..Pose::IDENTITY };
        for chunk in track.chunks() {
            let is_hovered = hovered.is_some_and(|hovered| hovered.handle() == chunk.handle());
            let style =
                style(chunk).unwrap_or(if is_hovered { Style::flash(Color32::WHITE, 0.1) } else { Style::PLAIN });
            figures.draw(&mut list, chunk, style, |spawn| {
                let pose = track.prop_pose(chunk, spawn, track.distance())?;
                let at = chunk.world_from_chunk().transform_point(pose.position);
                match eye {
                    _ if test.is_some_and(|test| test.has_taken(chunk, spawn)) => None,
                    Eye::Game | Eye::Behind if is_underfoot(track, world_from_feet, spawn, at) => None,
                    Eye::Beside(_) if is_in_the_way(viewport.view.camera, spawn, at) => Some((pose, Style::ghost(0.2))),
                    _ => Some((pose, style)),
                }
            });
        }
        let height = track.registry().project().runner.height;
        let art = (&workbench.figures, &workbench.assets);
        let ghost = playback.ghost(preview);
        let runner_style = if ghost.is_some() { Style::ghost(0.65) } else { Style::PLAIN };
        list.runner(track.registry().project(), art, world_from_feet, (stance(runner, track.distance()), runner_style));
        ghost.into_iter().for_each(|ghost| ghost::marks(&mut list, track, ghost));
        point_at(&viewport, world_from_feet.transform_point(DVec3::Y * height), height);
        if let Some(proof) = playback.proof(preview) {
            if !self.hides_route && test.is_none() && ghost.is_none() {
                proof::route(&mut list, track, proof);
            }
            proof::flaws(&viewport, &mut list, track, proof);
        }
        if let Some(crash) = test.and_then(|test| test.crash()) {
            proof::highlight(&mut list, track, crash, Color32::WHITE);
        }
        Some(Picture { track, viewport, list, hovered })
    }

    fn viewport(&mut self, ui: &mut Ui, track: &Track, runner: RunnerPose, eye: Eye, is_editing: bool) -> Viewport {
        let zoom = self.nudge.distance;
        let camera = match eye {
            Eye::Game => cameras::of_game(track, runner, zoom),
            Eye::Behind => cameras::chase(track, runner, zoom),
            Eye::Beside(facing) => {
                cameras::side(track, runner, facing, if is_editing { zoom * OVERVIEW } else { zoom })
            }
            Eye::Free => return self.following(ui, track, Viewpoint::Angled),
            Eye::Top => return self.following(ui, track, Viewpoint::Top),
        };
        Viewport::show_led(ui, camera, &mut self.nudge, is_editing && eye != Eye::Game, self.is_held)
    }

    fn following(&mut self, ui: &mut Ui, track: &Track, viewpoint: Viewpoint) -> Viewport {
        let (follower, navigation) = match viewpoint {
            Viewpoint::Top => (&mut self.top, Navigation::Pan),
            _ => (&mut self.free, Navigation::Orbit),
        };
        let aspect = f64::from(ui.available_width() / ui.available_height().max(1.0));
        let follower = follower.get_or_insert_with(|| Follower::framing(track, viewpoint, aspect));
        if !self.is_held {
            follower.follow(track);
        }
        let mut viewport = Viewport::show(ui, &mut follower.camera, navigation);
        viewport.navigate_with_left(&mut follower.camera, navigation);
        viewport
    }

    /// The fog lies around the game's camera, wherever the designer's is. For editing, it backs off with the eye.
    fn environment(&self, track: &Track, runner: RunnerPose, eye: Eye) -> Environment {
        let mut environment = Environment::from_look(&track.look_at(track.distance()));
        let is_flat = track.registry().project().look.camera == GameCamera::Flat && eye != Eye::Behind;
        environment.fog.take_if(|_| is_flat || matches!(eye, Eye::Free | Eye::Top));
        environment.ground.take_if(|_| is_flat && matches!(eye, Eye::Game | Eye::Beside(_)));
        if let Some(fog) = &mut environment.fog {
            fog.centre = Some(cameras::of_game(track, runner, 1.0).eye());
            fog.distance *= if eye == Eye::Game { 1.0 } else { self.nudge.distance.max(1.0) };
        }
        environment
    }
}

fn stance(runner: RunnerPose, distance: f64) -> Stance {
    match runner.doing {
        Some(Move::Jump) => Stance::Jumping(runner.since),
        Some(Move::Slide) => Stance::Sliding(runner.since),
        _ => Stance::Running(distance),
    }
}

/// A collectible that the runner has just run through would block a camera behind it.
fn is_underfoot(track: &Track, world_from_feet: Pose, spawn: &Spawn, at: DVec3) -> bool {
    let half_lane = track.registry().project().runner.lane_width / 2.0;
    let is_passed = |seen: DVec3| (-20.0..0.6).contains(&seen.z) && seen.x.abs() < half_lane;
    spawn.kind == Kind::Collectible && is_passed(world_from_feet.inverse().transform_point(at))
}

/// Scenery between a side camera and the track.
fn is_in_the_way(camera: Camera, spawn: &Spawn, at: DVec3) -> bool {
    spawn.kind == Kind::Scenery && (at - camera.target).with_y(0.0).dot(camera.forward()) < -FOREGROUND
}

/// Points at a player who is too small to find.
fn point_at(viewport: &Viewport, head: DVec3, height: f64) {
    let Some(tip) = viewport.view.project(head).filter(|_| height / viewport.view.metres_per_point(head) < 24.0) else {
        return;
    };
    let corners = [(0.0, -4.0), (-7.0, -16.0), (7.0, -16.0)].map(|(right, down)| tip + egui::vec2(right, down));
    viewport.painter().add(egui::Shape::convex_polygon(corners.to_vec(), Color32::WHITE, (1.5, theme::ON_SWATCH)));
}

/// A small, still picture of the run that fills the room left, for workspaces that change it.
pub fn glimpse(ui: &mut Ui, workbench: &mut Workbench) -> Response {
    workbench.update_preview(|_| {});
    let still = (&workbench.preview, &Playback::default());
    let picture = TrackView::default().show(ui, workbench, still, Eye::Game, |_| Some(Style::PLAIN));
    let Some(Picture { track, viewport, list, .. }) = picture else {
        return ui.allocate_response(egui::Vec2::ZERO, Sense::hover());
    };
    viewport.paint(list);
    let caption = format!("Seed {} at {}", track.seed(), widgets::distance_text(track.distance()));
    let corner = viewport.view.rect.left_top() + egui::Vec2::splat(theme::GAP_SMALL);
    let mut pill = widgets::Pill::new(viewport.painter(), corner, caption);
    pill.rect = pill.rect.translate(pill.rect.size() / 2.0);
    pill.paint(viewport.painter(), Color32::from_white_alpha(200));
    viewport.response.on_hover_text("The run at the playhead. Click to watch it.")
}

#[cfg(test)]
mod tests {
    use chunkwright_core::registry::Registry;

    use super::*;

    #[test]
    fn the_runner_is_as_clear_of_the_fog_from_afar_as_from_near_by() {
        for game in ["Chase", "Side"] {
            let text = format!("(version: 1, look: (camera: {game}))");
            let track = Track::new(Registry::from_bytes(text.as_bytes()).unwrap(), 0);
            let (runner, mut view) =
                (RunnerPose { feet: DVec3::ZERO, doing: None, level: 0.0, since: 0.0 }, TrackView::default());
            view.nudge.distance = 12.0;
            for eye in [Eye::Game, Eye::Behind, Eye::Beside(None)] {
                let fog = view.environment(&track, runner, eye).fog.unwrap();
                assert!(fog.centre.unwrap().length() < fog.distance / 2.0, "{game} from {eye:?}: {fog:?}");
            }
        }
    }
}
