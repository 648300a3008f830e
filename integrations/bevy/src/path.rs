//! Between places in the scene and distances along the path.

use bevy::prelude::*;
use chunkwright_core::glam::DVec3;
use chunkwright_core::math::Pose;
use chunkwright_core::track::{LiveChunk, Track};

use crate::convert::in_scene;
use crate::{PathPosition, Player, Run};

/// A player has walked into a branch once it is this many metres nearer to it than to the one that it was on.
const CLEARLY_NEARER: f64 = 0.1;

/// Puts each [`PathPosition`] on the track, and a free player on a track that has just begun.
pub fn place(
    mut run: ResMut<Run>,
    mut placed: Query<(&mut Transform, &mut PathPosition, Has<Player>)>,
    mut free: Query<&mut Transform, (With<Player>, Without<PathPosition>, Without<ChildOf>)>,
) {
    let Some(stretch) = run.session.as_mut().and_then(|session| session.stretch.as_mut()) else { return };
    let (landing, track) = (stretch.landing.take(), &stretch.track);
    for (mut transform, mut position, is_player) in &mut placed {
        if is_player && landing.is_some() {
            position.distance = track.distance();
        }
        let new = in_scene(world_pose(track, &position), track.origin()).with_scale(transform.scale);
        transform.set_if_neq(new);
    }
    if let Some(Landing::Moved(path_from_player)) = landing {
        let new = in_scene(track.pose_at(track.distance()), track.origin()) * path_from_player;
        free.iter_mut().for_each(|mut transform| *transform = new.with_scale(transform.scale));
    }
}

/// What becomes of a free player when a track begins.
#[derive(Clone, Copy)]
pub enum Landing {
    /// It stays where the game spawned it.
    InPlace,
    /// It goes to that place beside the path.
    Moved(Transform),
}

fn world_pose(track: &Track, position: &PathPosition) -> Pose {
    let path = track.pose_at(position.distance);
    Pose::new(path.transform_point(DVec3::new(position.left, position.up, 0.0)), path.rotation)
}

/// The distance of the path beside a point in the world. The search goes on from the player's chunk, so a part of the
/// track that comes back near the point is not taken for it.
pub fn distance_beside(track: &Track, point: DVec3) -> f64 {
    let mut distance = track.distance();
    for (chunk, exit) in track.way() {
        let Some(line) = chunk.centre_line(exit).filter(|line| chunk.start() + line.length() > track.distance()) else {
            continue;
        };
        let along = line.locate(chunk.world_from_chunk().inverse().transform_point(point)).z;
        distance = chunk.start() + along;
        if along < line.length() {
            break;
        }
    }
    distance
}

/// The branch of the fork under the player that a point in the world lies on, if that is not the one chosen.
pub fn exit_walked_into(track: &Track, point: DVec3) -> Option<usize> {
    let (fork, chosen) = track.next_fork().filter(|(fork, _)| fork.start() <= track.distance())?;
    let local = fork.world_from_chunk().inverse().transform_point(point);
    let away = |exit| fork.centre_line(exit).map_or(f64::MAX, |line| line.locate(local).x.abs());
    least(fork, away).filter(|&exit| away(exit) + CLEARLY_NEARER < away(chosen))
}

/// The exit that lies farthest to the left for a positive `left`, to the right for a negative one, and else ahead.
pub fn exit_towards(fork: LiveChunk, left: f64) -> Option<usize> {
    let entry_from_world = fork.world_from_entry().inverse();
    least(fork, |exit| {
        let aside = fork.world_from_exit(exit).map_or(0.0, |pose| entry_from_world.transform_point(pose.position).x);
        if left == 0.0 { aside.abs() } else { -aside * left.signum() }
    })
}

fn least(fork: LiveChunk, cost: impl Fn(usize) -> f64) -> Option<usize> {
    (0..fork.exits()).min_by(|&a, &b| cost(a).total_cmp(&cost(b)))
}
