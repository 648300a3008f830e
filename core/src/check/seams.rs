//! Warns of gaps at anchors, and of ends that can meet but differ.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DAffine3, DVec2, DVec3};

use super::contents::anchors;
use super::ends::{End, Section};
use super::solids::Solid;
use crate::math::tidy_vector;
use crate::mesh::PlacedPart;

use crate::problem::{Code, Element, Evidence, Item, Problem, metres};
use crate::project::{Anchor, Chunk, ChunkId, Project, Runner, Shape, Socket, Way};
use crate::random::digest;

/// More kinds of end than this on one socket are not told apart.
const MOST_KINDS: usize = 32;
/// The most that are reported for one socket.
const MOST_MISMATCHES: usize = 100;

/// What one chunk's anchors look like.
#[derive(Debug, Default)]
pub(super) struct Seams {
    pub gaps: Vec<Problem>,
    /// Of parts that reach into the next chunk, or the one before. Each has the socket where it does.
    pub overhangs: Vec<(Socket, Problem)>,
    /// The anchors that have a floor, each with a digest of that and of its socket.
    ends: Vec<(Element, u64)>,
    sections: Vec<Section>,
}

impl Seams {
    pub fn has_ends_of(&self, other: &Self) -> bool {
        self.ends == other.ends
    }

    pub fn new(
        id: &ChunkId,
        chunk: &Chunk,
        parts: &[(&PlacedPart, Arc<Solid>)],
        ways: &[Way],
        runner: &Runner,
    ) -> Self {
        let mut seams = Self::default();
        for (element, anchor) in anchors(chunk) {
            let (Way { line, gaps }, inward) =
                if let Element::Exit(exit) = element { (&ways[exit], -1.0) } else { (&ways[0], 1.0) };
            let chunk_from_end = anchor.pose().to_affine() * DAffine3::from_scale(DVec3::new(1.0, 1.0, inward));
            let end = End { parts, end_from_chunk: chunk_from_end.inverse() };
            let along = if inward > 0.0 { 0.0 } else { line.length() };
            let is_declared = gaps.iter().any(|gap| gap.from - 0.01 <= along && along <= gap.to + 0.01);
            let shortfall = (!is_declared).then(|| end.shortfall(runner.track_width() / 2.0, line.length())).flatten();
            if let Some(nearest) = shortfall {
                let edge = chunk_from_end.transform_point3(nearest);
                let (problem, size) = (gap(id, element, anchor, edge), nearest.length());
                let is_curable = size < line.length() / 2.0 && is_rigid(chunk);
                seams.gaps.push(if is_curable {
                    moving(problem, "to the geometry", id, element, edge)
                } else {
                    problem
                });
            }
            if let Some((part, reach)) = end.overhang(runner) {
                let half = runner.track_width() / 2.0;
                let corners = [(half, 0.0), (half, -reach), (-half, -reach), (-half, 0.0), (half, 0.0)];
                let outline = corners.map(|(x, z)| chunk_from_end.transform_point3(DVec3::new(x, 0.0, z)));
                let message = format!(
                    "part {part} reaches {} past {element}, across the lanes of the chunk that joins there. Shorten it, \
                     move the anchor, or make it not solid.",
                    metres(reach)
                );
                let problem =
                    Problem::new(Code::PartsOverlap, Item::Chunk(id.clone()), message).at(Element::Part(part));
                let problem = problem.with_evidence(Evidence::Lines(super::shape::segments(outline.into_iter())));
                let edge = chunk_from_end.transform_point3(DVec3::NEG_Z * reach);
                seams.overhangs.push((
                    anchor.socket.clone(),
                    if is_rigid(chunk) {
                        moving(problem, "to the end of the part", id, element, edge)
                    } else {
                        problem
                    },
                ));
            }
            if let Some(section) = (!is_declared && shortfall.is_none()).then(|| end.section()).flatten() {
                seams.ends.push((element, section.digest(digest(0, anchor.socket.as_str().bytes()))));
                seams.sections.push(section);
            }
        }
        seams
    }
}

fn gap(id: &ChunkId, element: Element, anchor: &Anchor, edge: DVec3) -> Problem {
    let message = format!(
        "the geometry stops short of {element}, which leaves a {} gap. Move the anchor, lengthen the floor, or declare \
         the gap.",
        metres(edge.distance(anchor.at))
    );
    let problem = Problem::new(Code::SeamGap, Item::Chunk(id.clone()), message).at(element);
    problem.with_evidence(Evidence::Gap { from: edge, to: anchor.at })
}

/// Whether the parts stay where they are when an anchor moves. A swept one follows it.
fn is_rigid(chunk: &Chunk) -> bool {
    !chunk.parts.iter().any(|part| matches!(part.shape, Shape::Sweep { .. }))
}

/// The problem, with a fix that moves its anchor.
fn moving(problem: Problem, whither: &str, id: &ChunkId, element: Element, to: DVec3) -> Problem {
    let id = id.clone();
    problem.with_fix(format!("Move {element} {whither}"), move |project| {
        let Some(chunk) = project.chunk_mut(&id) else { return };
        let anchor = if let Element::Exit(exit) = element { chunk.exits.get_mut(exit) } else { Some(&mut chunk.entry) };
        anchor.into_iter().for_each(|anchor| anchor.at = tidy_vector(to));
    })
}

struct PlacedEnd<'a> {
    id: &'a ChunkId,
    chunk: &'a Chunk,
    element: Element,
    anchor: &'a Anchor,
    section: &'a Section,
}

/// The position of a chunk, its seams, and the position of one end among those.
type EndOf<'a> = (usize, &'a Seams, usize);

fn placed<'a>(project: &'a Project, (position, seams, end): EndOf<'a>) -> Option<PlacedEnd<'a>> {
    let ((id, chunk), element) = (project.chunks.at(position)?, seams.ends[end].0);
    let (_, anchor) = anchors(chunk).find(|&(own, _)| own == element)?;
    Some(PlacedEnd { id, chunk, element, anchor, section: &seams.sections[end] })
}

/// For each socket, its ends in kinds that match their first.
fn kinds<'a>(project: &'a Project, ends: impl Iterator<Item = EndOf<'a>>) -> Vec<Vec<Vec<EndOf<'a>>>> {
    let mut kinds: Vec<Vec<EndOf<'_>>> = Vec::new();
    let mut sockets: BTreeMap<&Socket, Vec<(&Section, usize)>> = BTreeMap::new();
    let mut by_digest: BTreeMap<u64, Option<usize>> = BTreeMap::new();
    for end @ (_, seams, position) in ends {
        let find_kind = || {
            let PlacedEnd { anchor, section, .. } = placed(project, end)?;
            let known = sockets.entry(&anchor.socket).or_default();
            known.iter().find(|(first, _)| first.matches(section)).map(|&(_, kind)| kind).or_else(|| {
                (known.len() < MOST_KINDS).then(|| {
                    known.push((section, kinds.len()));
                    kinds.push(Vec::new());
                    kinds.len() - 1
                })
            })
        };
        if let Some(kind) = *by_digest.entry(seams.ends[position].1).or_insert_with(find_kind) {
            kinds[kind].push(end);
        }
    }
    let of_socket =
        |known: Vec<(_, usize)>| known.into_iter().map(|(_, kind)| std::mem::take(&mut kinds[kind])).collect();
    sockets.into_values().map(of_socket).collect()
}

/// Warns of the ends that differ from the commonest kind of their socket.
pub(super) fn mismatches<'a>(
    project: &'a Project,
    registered: impl Iterator<Item = (usize, &'a Seams)>,
    problems: &mut Vec<Problem>,
) {
    let ends = registered.flat_map(|(position, seams)| (0..seams.ends.len()).map(move |end| (position, seams, end)));
    let is_entry = |(_, seams, end): EndOf<'_>| seams.ends[end].0 == Element::Entry;
    for mut kinds in kinds(project, ends) {
        kinds.sort_by_key(|kind| std::cmp::Reverse(kind.len()));
        let odd = kinds.iter().enumerate().skip(1).flat_map(|(rank, kind)| kind.iter().map(move |&end| (rank, end)));
        let found = odd.filter_map(|(rank, end)| {
            let other = kinds[..rank].iter().flatten().find(|&&other| is_entry(other) != is_entry(end))?;
            Some(mismatch(&placed(project, end)?, &placed(project, *other)?))
        });
        problems.extend(found.take(MOST_MISMATCHES));
    }
}

fn mismatch(end: &PlacedEnd<'_>, other: &PlacedEnd<'_>) -> Problem {
    let (own_width, other_width) = (end.section.width(), other.section.width());
    let shift = end.section.offset() - other.section.offset();
    let is_as_wide = (own_width - other_width).abs() < 0.05;
    let difference = if !is_as_wide {
        format!("floor is {} wide here and {} there", metres(own_width), metres(other_width))
    } else if shift.length() > 0.02 {
        format!("floor is offset by {}", metres(shift.length()))
    } else if let Some((what, [own, theirs])) = end.section.room_difference(other.section) {
        format!("{what} is {} from the path here and {} there", metres(own), metres(theirs))
    } else {
        "floor has another shape".to_owned()
    };
    let message = format!(
        "{} can meet {} of chunks.{}, but the {difference}. Make the ends alike, or give them different sockets.",
        end.element, other.element, other.id
    );
    let pose = end.anchor.pose();
    let in_chunk = |point: DVec2| pose.transform_point(point.extend(0.0));
    let drawn = |section: &Section| section.outline.iter().map(|segment| segment.map(in_chunk)).collect();
    let evidence =
        Evidence::Outlines { own: drawn(end.section), other: drawn(other.section), other_chunk: other.id.clone() };
    let problem = Problem::new(Code::SeamMismatch, Item::Chunk(end.id.clone()), message).at(end.element);
    let problem = problem.with_evidence(evidence);
    if is_as_wide && shift.length() > 0.02 && is_rigid(end.chunk) {
        moving(problem, "in line", end.id, end.element, in_chunk(shift))
    } else {
        problem
    }
}
