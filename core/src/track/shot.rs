//! The cameras that travel with the player. Each depends on the distance, not on the frames before,
//! so a spot looks the same however it was reached.

use glam::DVec3;

use super::Track;
use crate::math::Pose;
use crate::project::{Framing, GameCamera, Project, Runner};

/// Where a camera is and what it sees, in unshifted world coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shot {
    /// Its position.
    pub eye: DVec3,
    /// What it faces.
    pub target: DVec3,
    /// What is up in its picture.
    pub up: DVec3,
    /// In degrees, from the bottom of the picture to its top.
    pub field_of_view: f64,
    /// Whether it has no perspective. Then it shows what the field of view covers at the target.
    pub is_flat: bool,
}

impl Shot {
    /// The camera that the designer set, for a runner so many metres to the left of the path, on ground that high.
    pub fn of_game(track: &Track, aside: f64, level: f64) -> Self {
        match track.registry().project().look.camera {
            GameCamera::Chase => Self::chase(track, aside, level, 1.0),
            GameCamera::Side | GameCamera::Flat => Self::side(track, level, None, 1.0),
        }
    }

    /// Where such a camera is: as the designer has set the game's, or else where it suits the runner.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn framing(project: &Project, camera: GameCamera) -> Framing {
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
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn side(track: &Track, level: f64, facing: Option<f64>, zoom: f64) -> Self {
        let project = track.registry().project();
        let (Framing { height, distance, field_of_view, .. }, is_flat) =
            (Self::framing(project, GameCamera::Side), project.look.camera == GameCamera::Flat);
        let reach = distance * libm::tan((field_of_view / 2.0).to_radians()) / SIDE_REACH * zoom;
        let up = if ceiling(&project.runner).is_some() { height } else { height * zoom + 0.7 * level };
        let middle = facing.unwrap_or(track.distance() + 7.0 * reach);
        let mean = |of: &dyn Fn(Pose) -> DVec3| mean(track, middle - 8.0 * reach, middle + 8.0 * reach, of);
        let left = mean(&|pose| pose.left()).with_y(0.0).normalize_or(DVec3::X);
        let rise = if is_flat { 0.0 } else { (0.15 * f64::from(project.runner.lanes) - 0.03).min(0.6) };
        let target = mean(&|pose| pose.position) + DVec3::Y * up;
        let eye = target + (DVec3::Y * rise - left) * distance * zoom;
        Self { eye, target, up: DVec3::Y, field_of_view, is_flat }
    }

    /// Behind and above the player, on a roof too. `zoom` above 1 is farther away.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn chase(track: &Track, aside: f64, level: f64, zoom: f64) -> Self {
        let project = track.registry().project();
        let Framing { height, distance, field_of_view, .. } = Self::framing(project, GameCamera::Chase);
        let (size, here) = (scale(&project.runner), track.distance());
        let mean =
            |from: f64, to: f64, of: &dyn Fn(Pose) -> DVec3| mean(track, here + from * size, here + to * size, of);
        let (up, left) = (mean(-4.0, 6.0, &|pose| pose.up()), mean(-2.0, 2.0, &|pose| pose.left()));
        let on_path = mean(-distance / size - 2.0, -distance / size + 2.0, &|pose| pose.position) + up * height;
        let focus = mean(-1.0, 1.0, &|pose| pose.position) + up * size;
        let following = left * aside * 0.6 + up * level;
        let eye = focus + (on_path - focus) * zoom + following;
        let target = mean(2.0, 10.0, &|pose| pose.position) + up * 1.3 * size + following;
        Self { eye, target, up, field_of_view, is_flat: false }
    }
}

/// Half the height of a side camera's picture, for a runner of the usual size.
const SIDE_REACH: f64 = 6.732;

/// How many times as large as usual the runner or its lanes are.
fn scale(runner: &Runner) -> f64 {
    (runner.height / 1.7).max(runner.track_width() / 6.0).max(0.01)
}

fn ceiling(runner: &Runner) -> Option<f64> {
    runner.physics.as_ref().filter(|physics| physics.air.is_flight()).map(|physics| physics.ceiling)
}

fn mean(track: &Track, from: f64, to: f64, of: &dyn Fn(Pose) -> DVec3) -> DVec3 {
    const SAMPLES: u8 = 12;
    let sample = |step: u8| of(track.pose_at(from + (to - from) * f64::from(step) / f64::from(SAMPLES - 1)));
    (0..SAMPLES).map(sample).sum::<DVec3>() / f64::from(SAMPLES)
}
