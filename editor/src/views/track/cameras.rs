//! The cameras that travel with the player.

use chunkwright_core::math::Bounds;
use chunkwright_core::project::GameCamera;
use chunkwright_core::track::{Shot, Track};
use glam::DVec3;

use crate::camera::{Camera, Projection, Viewpoint};
use crate::play::RunnerPose;

/// The camera that the project's game has.
pub fn of_game(track: &Track, runner: RunnerPose, zoom: f64) -> Camera {
    match track.registry().project().look.camera {
        GameCamera::Chase => chase(track, runner, zoom),
        _ => side(track, runner, None, zoom),
    }
}

pub fn side(track: &Track, runner: RunnerPose, facing: Option<f64>, zoom: f64) -> Camera {
    camera(Shot::side(track, runner.level, facing, zoom))
}

pub fn chase(track: &Track, runner: RunnerPose, zoom: f64) -> Camera {
    camera(Shot::chase(track, runner.feet.x, runner.level, zoom))
}

fn camera(Shot { eye, target, up, field_of_view, is_flat, .. }: Shot) -> Camera {
    let projection = if is_flat { Projection::Orthographic } else { Projection::Perspective };
    Camera { field_of_view, projection, ..Camera::looking_at(eye, target, up) }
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
