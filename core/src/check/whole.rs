//! The checks that look at chunks as parts of a track.

use super::checked_chunk::{CheckedChunk, Measures};
use super::reach::Placed;
use super::room::{Room, unwinnable};
use super::{Depth, floor, seams, variety};
use crate::limits::{LIVE_CHUNKS, LIVE_SPAWN_POINTS, MIN_CHUNK_LENGTH};
use crate::problem::{Code, Element, Item, Problem, metres};
use crate::project::{ChunkId, Project};
use crate::registry::{Extremes, Registry};

/// `earlier` has the project's outline.
pub(super) fn check_registered(
    project: &Project,
    earlier: Option<&Registry>,
    checked_chunks: &[CheckedChunk],
    depth: Depth,
    problems: &mut Vec<Problem>,
) {
    let mut is_registered = vec![false; checked_chunks.len()];
    match earlier {
        Some(earlier) => earlier.track_chunks().for_each(|chunk| is_registered[chunk.get()] = true),
        None => {
            project.track_chunks().filter_map(|id| project.chunks.position(id)).for_each(|at| is_registered[at] = true)
        }
    }
    let measured =
        || checked_chunks.iter().enumerate().filter_map(|(at, checked)| Some((at, checked.measures.as_ref()?)));
    for (position, measures) in measured() {
        let Some((id, _)) = project.chunks.at(position) else { continue };
        let fault = is_registered[position].then(|| fault_on_track(id, measures, depth)).flatten();
        if fault.is_none() {
            problems.extend(measures.warnings.iter().chain(&measures.seams.gaps).cloned());
            let overhangs = measures
                .seams
                .overhangs
                .iter()
                .filter(|(socket, _)| is_registered[position] && !goes_on_in_one_piece(project, socket));
            problems.extend(overhangs.map(|(_, problem)| problem.clone()));
            problems.extend(
                floor::problem(id, &measures.missing_gaps)
                    .filter(|_| is_registered[position] && measures.seams.gaps.is_empty()),
            );
        }
        problems.extend(fault);
    }
    let registered = measured().filter(|&(position, _)| is_registered[position]);
    seams::mismatches(project, registered.map(|(position, measures)| (position, &measures.seams)), problems);
}

/// Whether [`check_registered`] may have something to say of that chunk alone.
pub(super) fn has_findings(measures: &Measures) -> bool {
    let Measures { warnings, seams, missing_gaps, geometry, .. } = measures;
    let is_short = geometry.exits.is_empty() || geometry.exits.iter().any(|exit| exit.line.length() < MIN_CHUNK_LENGTH);
    let counts = [warnings.len(), seams.gaps.len(), seams.overhangs.len(), missing_gaps.len()];
    is_short || counts != [0; 4] || measures.missing_model().is_some()
}

fn fault_on_track(id: &ChunkId, measures: &Measures, depth: Depth) -> Option<Problem> {
    let problem = |code, message: String| Problem::new(code, Item::Chunk(id.clone()), message);
    let exits = &measures.geometry.exits;
    if exits.is_empty() {
        let message =
            "it has no exit, so nothing can follow it. Add one, or take it out of the registry and the palette.";
        return Some(problem(Code::DeadEnd, message.to_owned()));
    }
    if let Some(exit) = exits.iter().position(|exit| exit.line.length() < MIN_CHUNK_LENGTH - 1e-12) {
        let message = format!(
            "the path to exit {exit} is {} long, and the limit is at least {}. Move the exit away from the entry.",
            metres(exits[exit].line.length()),
            metres(MIN_CHUNK_LENGTH)
        );
        return Some(problem(Code::ZeroLength, message).at(Element::Exit(exit)));
    }
    let path = measures.missing_model().filter(|_| depth == Depth::Errors)?;
    let message = format!(
        "its footprint depends on the model \"{path}\", which a game's generator does not read. Load an export: run \
         `chunkwright export`, or File > Export."
    );
    Some(problem(Code::NotExported, message))
}

pub(super) fn check_runs(
    mut room: Room<'_>,
    known: Option<Placed>,
    depth: Depth,
    problems: &mut Vec<Problem>,
) -> Placed {
    let registry = room.registry;
    problems.extend(crowded_window(registry).or_else(|| crowded_spawn_points(registry)));
    problems.extend(variety::too_many_layouts(registry));
    if registry.rules.entries.is_empty() {
        return Placed::default();
    }
    let placed = known.unwrap_or_else(|| Placed::new(registry));
    problems.extend_from_slice(&placed.ends);
    let is_sound = |problems: &[Problem]| !problems.iter().any(Problem::is_error);
    if registry.can_cross && is_sound(problems) {
        problems.extend(room.self_crossing());
    }
    if registry.has_fixed_hazards && is_sound(problems) {
        problems.extend(unwinnable(registry));
    }
    if depth == Depth::Everything && is_sound(problems) {
        problems.extend_from_slice(&placed.unplaced);
        variety::report_unused(registry, problems);
        if registry.can_cross || registry.has_fixed_hazards {
            room.trials(&placed, problems);
        }
    }
    placed
}

fn chunks_in_window(registry: &Registry, length: f64) -> f64 {
    let run = &registry.project().run;
    let branches = if registry.has_forks { f64::from(run.max_branches) } else { 1.0 };
    ((run.spawn_distance * branches + run.despawn_distance) / length).ceil()
}

fn crowded_spawn_points(registry: &Registry) -> Option<Problem> {
    let initial = f64::from(registry.project().run.initial_chunks);
    let copies = |extremes: &Extremes| chunks_in_window(registry, extremes.shortest.metres()).max(initial);
    if copies(&registry.track_extremes) * registry.track_extremes.most_places as f64 <= LIVE_SPAWN_POINTS as f64 {
        return None;
    }
    registry.track_chunks().find_map(|chunk| {
        let copies = copies(&registry.geometry(chunk).extremes);
        let points = copies * registry.most_points(chunk) as f64;
        (points > LIVE_SPAWN_POINTS as f64).then(|| {
            let message = format!(
                "the window can hold {copies} of it, with {points} spawn points, and the limit is 20,000,000. Use \
                 fewer spawn points, or shorten the spawn and despawn distances."
            );
            Problem::new(Code::OverLimit, Item::Chunk(registry.chunk_id(chunk).clone()), message)
        })
    })
}

fn crowded_window(registry: &Registry) -> Option<Problem> {
    let shortest = registry.track_extremes.shortest.metres();
    let chunks = chunks_in_window(registry, shortest);
    (chunks > f64::from(LIVE_CHUNKS)).then(|| {
        let message = format!(
            "with chunks as short as {}, the window can hold {chunks} of them, and the limit is 100,000. Shorten the \
             spawn and despawn distances, or lengthen the chunks.",
            metres(shortest)
        );
        Problem::new(Code::OverLimit, Item::Run, message)
    })
}

/// Whether all that starts at the socket has parts, but no solid one, as the second half of a hill that was cut in two.
fn goes_on_in_one_piece(project: &Project, socket: &crate::project::Socket) -> bool {
    let mut next = project
        .track_chunks()
        .filter_map(|id| project.chunks.get(id))
        .filter(|chunk| chunk.entry.socket == *socket)
        .peekable();
    next.peek().is_some() && next.all(|chunk| !chunk.parts.is_empty() && chunk.parts.iter().all(|part| !part.solid))
}
