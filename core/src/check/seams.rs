//! Warns of gaps at anchors, and of ends that can meet but differ.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DAffine3, DVec2, DVec3};

use super::contents::anchors;
use super::ends::{End, Section};
use super::solids::Solid;
use crate::math::tidy_vector;
use crate::mesh::PlacedPart;
use crate::path::CentreLine;
use crate::problem::{Code, Element, Evidence, Item, Problem, metres};
use crate::project::{Anchor, Chunk, ChunkId, Project, Runner, Shape, Socket};

/// More kinds of end than this on one socket are not told apart.
const MOST_KINDS: usize = 32;

/// What one chunk's anchors look like.
#[derive(Debug, Default)]
pub(super) struct Seams {
    pub gaps: Vec<Problem>,
    /// For the entry and then each exit.
    sections: Vec<Option<Section>>,
}

impl Seams {
    pub fn new(
        id: &ChunkId,
        chunk: &Chunk,
        parts: &[(&PlacedPart, Arc<Solid>)],
        lines: &[CentreLine],
        runner: &Runner,
    ) -> Self {
        let mut seams = Self::default();
        for (element, anchor) in anchors(chunk) {
            let (line, inward) =
                if let Element::Exit(exit) = element { (&lines[exit], -1.0) } else { (&lines[0], 1.0) };
            let chunk_from_end = anchor.pose().to_affine() * DAffine3::from_scale(DVec3::new(1.0, 1.0, inward));
            let end = End { parts, end_from_chunk: chunk_from_end.inverse() };
            let along = if inward > 0.0 { 0.0 } else { line.length() };
            let is_declared = chunk.gaps.iter().any(|gap| gap.from - 0.01 <= along && along <= gap.to + 0.01);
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
            seams.sections.push((!is_declared && shortfall.is_none()).then(|| end.section()).flatten());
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

/// Sorts the ends of each socket into kinds, and warns of those that differ from the commonest.
pub(super) fn mismatches<'a>(
    project: &'a Project,
    registered: impl Iterator<Item = (usize, &'a Seams)>,
    problems: &mut Vec<Problem>,
) {
    let mut sockets: BTreeMap<&Socket, Vec<Vec<PlacedEnd<'_>>>> = BTreeMap::new();
    for (position, seams) in registered {
        let Some((id, chunk)) = project.chunks.at(position) else { continue };
        for ((element, anchor), section) in anchors(chunk).zip(&seams.sections) {
            let Some(section) = section else { continue };
            let (kinds, end) =
                (sockets.entry(&anchor.socket).or_default(), PlacedEnd { id, chunk, element, anchor, section });
            match kinds.iter().position(|kind| kind[0].section.matches(section)) {
                Some(kind) => kinds[kind].push(end),
                None if kinds.len() < MOST_KINDS => kinds.push(vec![end]),
                None => {}
            }
        }
    }
    for mut kinds in sockets.into_values() {
        kinds.sort_by_key(|kind| std::cmp::Reverse(kind.len()));
        let mut reported: Vec<&ChunkId> = Vec::new();
        for (rank, end) in kinds.iter().enumerate().flat_map(|(rank, kind)| kind.iter().map(move |end| (rank, end))) {
            let can_meet =
                |other: &&PlacedEnd<'_>| (other.element == Element::Entry) != (end.element == Element::Entry);
            if reported.len() < 100
                && let Some(other) = kinds[..rank].iter().flatten().find(can_meet)
            {
                reported.push(end.id);
                problems.push(mismatch(end, other));
            }
        }
    }
}

fn mismatch(end: &PlacedEnd<'_>, other: &PlacedEnd<'_>) -> Problem {
    let (own_width, other_width) = (end.section.width(), other.section.width());
    let shift = end.section.offset() - other.section.offset();
    let is_as_wide = (own_width - other_width).abs() < 0.05;
    let difference = if !is_as_wide {
        format!("is {} wide here and {} there", metres(own_width), metres(other_width))
    } else if shift.length() > 0.02 {
        format!("is offset by {}", metres(shift.length()))
    } else {
        "has another shape".to_owned()
    };
    let message = format!(
        "{} can meet {} of chunks.{}, but the floor {difference}. Make the ends alike, or give them different sockets.",
        end.element, other.element, other.id
    );
    let pose = end.anchor.pose();
    let placed = |point: DVec2| pose.transform_point(point.extend(0.0));
    let drawn = |section: &Section| section.outline.iter().map(|segment| segment.map(placed)).collect();
    let evidence =
        Evidence::Outlines { own: drawn(end.section), other: drawn(other.section), other_chunk: other.id.clone() };
    let problem = Problem::new(Code::SeamMismatch, Item::Chunk(end.id.clone()), message).at(end.element);
    let problem = problem.with_evidence(evidence);
    if is_as_wide && shift.length() > 0.02 && is_rigid(end.chunk) {
        moving(problem, "in line", end.id, end.element, placed(shift))
    } else {
        problem
    }
}
