//! Cuts a piece in two where one centre line cannot follow its road up and down.
//!
//! A chunk's path is a smooth curve between its two anchors. On a ramp with a flat top that curve runs
//! metres under the road; two curves that meet on the slope stay near it.

use chunkwright_core::math::tidy_vector;
use chunkwright_core::path::CentreLine;
use chunkwright_core::project::{Anchor, Chunk, Socket};
use glam::{DVec3, Vec3Swizzles};

use super::Piece;
use super::floor::Floor;

const STEPS: u32 = 40;
/// A path that strays fewer metres from the road is left whole.
const NEAR_ENOUGH: f64 = 0.5;

/// The anchor at which to cut a straight chunk of that piece, if a cut helps.
pub(super) fn best_cut(piece: &Piece, chunk: &Chunk, scale: f64) -> Option<Anchor> {
    let (floor, entry, [exit]) = (Floor::new(&piece.model)?, &chunk.entry, &chunk.exits[..]) else { return None };
    let road_at = |at: DVec3| floor.at(at.xz() / scale).map(|spot| at.with_y(spot.height * scale));
    let road: Vec<DVec3> = (1..STEPS)
        .map(|step| road_at(entry.at.lerp(exit.at, f64::from(step) / f64::from(STEPS))))
        .collect::<Option<_>>()?;
    let stray = |from: &Anchor, to: &Anchor, road: &[DVec3]| {
        let line = CentreLine::new(from.pose(), to.pose());
        road.iter().step_by(2).map(|&at| line.locate(at).y.abs()).fold(0.0, f64::max)
    };
    let whole = stray(entry, exit, &road);
    if whole < NEAR_ENOUGH {
        return None;
    }
    let cut = |index: usize| {
        let (mut cut, along) = (entry.clone(), road[index + 1] - road[index - 1]);
        (cut.at, cut.pitch) = (tidy_vector(road[index]), along.y.atan2(along.xz().length()).to_degrees().round() + 0.0);
        (stray(entry, &cut, &road[..index]).max(stray(&cut, exit, &road[index..])), cut)
    };
    let (stray, cut) = (2..road.len() - 2).map(cut).min_by(|a, b| a.0.total_cmp(&b.0))?;
    (stray < 0.85 * whole).then_some(cut)
}

/// Ends `chunk` at the cut and returns the rest, which its socket makes the only chunk that can follow.
/// Both draw the model, so that each has its floor whichever is alive; the first claims the room for it.
pub(super) fn split(chunk: &mut Chunk, mut cut: Anchor, socket: Socket) -> Chunk {
    cut.socket = socket;
    let mut rest = chunk.clone();
    rest.spawn_points.clear();
    rest.parts.iter_mut().for_each(|part| part.solid = false);
    rest.notes = "The second half of a hill, cut so that the path follows the road.".into();
    (rest.entry, chunk.exits) = (cut.clone(), vec![cut]);
    rest
}
