//! The cameras that travel with the player. Each depends on the distance, not on the frames before,
//! so a spot looks the same however it was reached.

use chunkwright_core::math::{Bounds, Pose};
use chunkwright_core::project::{Framing, GameCamera, Project, Runner};
use chunkwright_core::track::Track;
use glam::DVec3;

use crate::camera::{Camera, Projection, Viewpoint};
use crate::play::RunnerPose;

/// Half the height of a side camera's picture, for a runner of the usual size.
const SIDE_REACH: f64 = 6.732;

/// The camera that the project's game has.
pub fn of_game(track: &Track, runner: RunnerPose, zoom: f64) -> Camera {
    match track.registry().project().look.camera {
        GameCamera::Chase => chase(track, runner, zoom),
        _ => side(track, runner, None, zoom),
    }
}

/// How many times as large as usual the runner or its lanes are.
fn scale(runner: &Runner) -> f64 {
    (runner.height / 1.7).max(runner.track_width() / 6.0).max(0.01)
}

fn ceiling(runner: &Runner) -> Option<f64> {
    runner.physics.as_ref().filter(|physics| physics.air.is_flight()).map(|physics| physics.ceiling)
}

/// Where such a camera is: as the designer has set the game's, or else where it suits the runner.
pub fn framing(project: &Project, camera: GameCamera) -> Framing {
    /// How many metres of height the picture holds with room to spare, at a scale of 1.
    const HEIGHT: f64 = 10.5;
    let (size, ceiling, is_chase) = (scale(&project.runner), ceiling(&project.runner), camera == GameCamera::Chase);
    // A flier is shown all its room, from the floor to the ceiling.
    let reach = size.max(ceiling.unwrap_or(0.0) / HEIGHT);
    let suited = match is_chase {
        true => Framing::new(3.0 * size, 6.0 * size, 56.0),
        false => Framing::new(ceiling.map_or(2.4 * reach, |ceiling| ceiling / 2.0), 27.0 * reach, 28.0),
    };
    project.look.framing.filter(|_| is_chase == (project.look.camera == GameCamera::Chase)).unwrap_or(suited)
}

/// On the player's right, and the higher the more lanes there are to tell apart. It faces that
/// distance, or else one a little ahead of the player.
pub fn side(track: &Track, runner: RunnerPose, facing: Option<f64>, zoom: f64) -> Camera {
    let project = track.registry().project();
    let (Framing { height, distance, field_of_view, .. }, is_flat) =
        (framing(project, GameCamera::Side), project.look.camera == GameCamera::Flat);
    let reach = distance * (field_of_view / 2.0).to_radians().tan() / SIDE_REACH * zoom;
    let up = if ceiling(&project.runner).is_some() { height } else { height * zoom + 0.7 * runner.level };
    let middle = facing.unwrap_or(track.distance() + 7.0 * reach);
    let mean = |of: &dyn Fn(Pose) -> DVec3| mean(track, middle - 8.0 * reach, middle + 8.0 * reach, of);
    let left = mean(&|pose| pose.left()).with_y(0.0).normalize_or(DVec3::X);
    let rise = if is_flat { 0.0 } else { (0.15 * f64::from(project.runner.lanes) - 0.03).min(0.6) };
    let target = mean(&|pose| pose.position) + DVec3::Y * up;
    let eye = target + (DVec3::Y * rise - left) * distance * zoom;
    let projection = if is_flat { Projection::Orthographic } else { Projection::Perspective };
    Camera { field_of_view, projection, ..Camera::looking_at(eye, target, DVec3::Y) }
}

/// Behind and above the player, on a roof too. `zoom` above 1 is farther away.
pub fn chase(track: &Track, runner: RunnerPose, zoom: f64) -> Camera {
    let project = track.registry().project();
    let Framing { height, distance, field_of_view, .. } = framing(project, GameCamera::Chase);
    let (size, here, aside) = (scale(&project.runner), track.distance(), runner.feet.x);
    let mean = |from: f64, to: f64, of: &dyn Fn(Pose) -> DVec3| mean(track, here + from * size, here + to * size, of);
    let (up, left) = (mean(-4.0, 6.0, &|pose| pose.up()), mean(-2.0, 2.0, &|pose| pose.left()));
    let on_path = mean(-distance / size - 2.0, -distance / size + 2.0, &|pose| pose.position) + up * height;
    let focus = mean(-1.0, 1.0, &|pose| pose.position) + up * size;
    let following = left * aside * 0.6 + up * runner.level;
    let eye = focus + (on_path - focus) * zoom + following;
    let target = mean(2.0, 10.0, &|pose| pose.position) + up * 1.3 * size + following;
    Camera { field_of_view, ..Camera::looking_at(eye, target, up) }
}

fn mean(track: &Track, from: f64, to: f64, of: &dyn Fn(Pose) -> DVec3) -> DVec3 {
    const SAMPLES: u8 = 12;
    let sample = |step: u8| of(track.pose_at(from + (to - from) * f64::from(step) / f64::from(SAMPLES - 1)));
    (0..SAMPLES).map(sample).sum::<DVec3>() / f64::from(SAMPLES)
}

/// A camera that the designer moves, and that the middle of the live track carries along.
pub struct Follower {
    pub camera: Camera,
    /// As it would be had the designer not touched it. Until they do, it backs off and closes in as the track winds.
    untouched: Camera,
    /// How far behind and ahead of the player the track reached when it was framed.
    reach: (f64, f64),
    aspect: f64,
}

impl Follower {
    /// Shows the whole window in a picture of that width over height.
    pub fn framing(track: &Track, viewpoint: Viewpoint, aspect: f64) -> Self {
        let run = &track.registry().project().run;
        let mut camera = Camera::default();
        camera.look_from(viewpoint);
        // From above, travel starts to the right, as on the map.
        camera.orbit(if viewpoint == Viewpoint::Top { 90.0 } else { 0.0 }, 0.0);
        let mut follower =
            Self { camera, untouched: camera, reach: (-run.despawn_distance, run.spawn_distance), aspect };
        follower.follow(track);
        follower
    }

    pub fn follow(&mut self, track: &Track) {
        const STEPS: u8 = 48;
        let (before, room) = (self.untouched, DVec3::splat(1.5 * track.registry().project().runner.track_width()));
        let offsets =
            (0..=STEPS).map(|step| self.reach.0 + (self.reach.1 - self.reach.0) * f64::from(step) / f64::from(STEPS));
        let places = offsets.map(|offset| track.pose_at(track.distance() + offset).position);
        let corners: Vec<DVec3> = places.flat_map(|place| Bounds::centred(place, room).corners()).collect();
        self.untouched.frame_points(&corners, self.aspect, 0.8);
        if self.camera == before {
            self.camera = self.untouched;
        } else {
            self.camera.target += self.untouched.target - before.target;
        }
    }
}
