//! Where a chunk's path and what is built around it disagree.

use glam::{DVec3, Vec3Swizzles};

use crate::hull::contains;
use crate::math::tidy_vector;
use crate::mesh::fold;
use crate::path::CentreLine;
use crate::problem::{Code, Element, Evidence, Item, Problem, metres};
use crate::project::{Chunk, ChunkId, Project, Runner, Shape, Volume, Way};

/// How far a centre line may stray from that of its rooms, and lanes from a footprint.
const STRAY: f64 = 0.25;
/// How many places along a line are looked at.
const SAMPLES: u32 = 128;

/// The error `broken-path`.
pub(super) fn broken_path(project: &Project, id: &ChunkId, chunk: &Chunk) -> Option<Problem> {
    let exits = (0..chunk.exits.len()).filter(|_| chunk.follows_parts);
    let (exit, last) = exits.into_iter().find_map(|exit| Some((exit, project.chain(chunk, exit).err()?)))?;
    let (DVec3 { x, y, z }, goal) = (tidy_vector(last.position), chunk.exits[exit].at);
    let message = format!(
        "it follows its nested chunks, but they do not lead to exit {exit}: the chain from the entry ends at ({x:.2}, \
         {y:.2}, {z:.2}). Snap a chunk or the exit to that place, or turn `follows_parts` off. A chain has at most \
         2,000 chunks."
    );
    let problem = Problem::new(Code::BrokenPath, Item::Chunk(id.clone()), message).at(Element::Exit(exit));
    let (problem, id) = (problem.with_evidence(Evidence::Gap { from: last.position, to: goal }), id.clone());
    Some(problem.with_fix("Go by the anchors alone", move |project| {
        project.chunk_mut(&id).into_iter().for_each(|chunk| chunk.follows_parts = false);
    }))
}

pub(super) fn off_path(project: &Project, id: &ChunkId, chunk: &Chunk, ways: &[Way]) -> Option<Problem> {
    if chunk.follows_parts {
        return None;
    }
    let chains: Vec<Way> = (0..ways.len()).map(|exit| project.chain(chunk, exit).ok()).collect::<Option<_>>()?;
    let (exit, away) = ways.iter().zip(&chains).enumerate().find_map(|(exit, (own, chain))| {
        let strays = |from: &CentreLine, to: &CentreLine| {
            let away = |at: DVec3| at.distance(to.pose_at(to.locate(at).z.clamp(0.0, to.length())).position);
            along(from, 0.0).map(away).fold(0.0, f64::max)
        };
        let away = strays(&own.line, &chain.line).max(strays(&chain.line, &own.line));
        (away > STRAY).then_some((exit, away))
    })?;
    let message = format!(
        "its nested chunks join from the entry to exit {exit}, but its centre line is up to {away:.1} m away from \
         theirs, so the runner leaves them. Let it follow its parts."
    );
    let (problem, id) = (Problem::new(Code::OffPath, Item::Chunk(id.clone()), message), id.clone());
    let problem = problem.with_evidence(Evidence::Lines(segments(along(&chains[exit].line, 0.0))));
    Some(problem.with_fix("Follow the parts", move |project| {
        project.chunk_mut(&id).into_iter().for_each(|chunk| chunk.follows_parts = true);
    }))
}

/// The first swept part that folds over itself.
pub(super) fn sweep_folds(id: &ChunkId, chunk: &Chunk, ways: &[Way]) -> Option<Problem> {
    chunk.parts.iter().enumerate().find_map(|(position, part)| {
        let Shape::Sweep { exit, .. } = part.shape else { return None };
        let [centre, edge] = fold(part, &ways.get(exit as usize)?.line)?;
        let message = format!(
            "part {position} reaches {} to the inside of a bend, which is past its centre, so it folds over itself. \
             Widen the bend, or narrow the profile.",
            metres(centre.distance(edge))
        );
        let problem = Problem::new(Code::SweepFolds, Item::Chunk(id.clone()), message).at(Element::Part(position));
        Some(problem.with_evidence(Evidence::Lines(vec![[centre, edge]])))
    })
}

/// A footprint may leave scenery out on purpose, so only the lanes count, where the `derived` one has them.
pub(super) fn small_footprint(
    id: &ChunkId,
    chunk: &Chunk,
    ways: &[Way],
    runner: &Runner,
    derived: impl FnOnce() -> Vec<Volume>,
) -> Option<Problem> {
    let outside = |volumes: &[Volume]| {
        let hulls: Vec<_> =
            volumes.iter().map(|volume| (volume.corners(), volume.bottom - STRAY..=volume.top + STRAY)).collect();
        move |at: &DVec3| !hulls.iter().any(|(hull, heights)| heights.contains(&at.y) && contains(hull, at.xz(), STRAY))
    };
    let lanes = [runner.lane_offset(0), 0.0, -runner.lane_offset(0)];
    let places =
        ways.iter().filter(|_| !chunk.footprint.is_empty()).flat_map(|way| lanes.map(|left| along(&way.line, left)));
    let mut bare: Vec<DVec3> = places.flatten().filter(outside(&chunk.footprint)).collect();
    bare.first()?;
    let is_outside_derived = outside(&derived());
    bare.retain(|at| !is_outside_derived(at));
    let DVec3 { x, y, z } = tidy_vector(*bare.first()?);
    let message = format!(
        "its footprint was set by hand, and does not cover its lanes at ({x:.1}, {y:.1}, {z:.1}), so other chunks may \
         run through it there. Enlarge the footprint, or derive it from the parts again."
    );
    let posts = bare.iter().map(|&at| [at, at + DVec3::Y * runner.height]).collect();
    let (problem, id) = (Problem::new(Code::FootprintTooSmall, Item::Chunk(id.clone()), message), id.clone());
    Some(problem.with_evidence(Evidence::Lines(posts)).with_fix("Derive the footprint", move |project| {
        project.chunk_mut(&id).into_iter().for_each(|chunk| chunk.footprint.clear());
    }))
}

/// Evenly spaced points, so far to the left of the line.
pub(super) fn along(line: &CentreLine, left: f64) -> impl Iterator<Item = DVec3> + Clone {
    (0..=SAMPLES)
        .map(move |step| line.place(DVec3::new(left, 0.0, line.length() * f64::from(step) / f64::from(SAMPLES))))
}

pub(super) fn segments(points: impl Iterator<Item = DVec3> + Clone) -> Vec<[DVec3; 2]> {
    points.clone().zip(points.skip(1)).map(<[_; 2]>::from).collect()
}
