//! Chunks whose path leads through the rooms that are nested in them.

use chunkwright_core::check::Element;
use chunkwright_core::project::{Anchor, Chunk, Project, Shape};

use super::snap::{self, Joint};

/// Anchors within so many metres of each other are joined.
const NEAR: f64 = 0.02;

/// Whether it nests a chunk that can be run through.
pub fn has_rooms(project: &Project, chunk: &Chunk) -> bool {
    let is_room = |id| project.chunks.get(id).is_some_and(|nested| !nested.exits.is_empty());
    chunk.parts.iter().any(|part| matches!(&part.shape, Shape::Chunk { id } if is_room(id)))
}

/// Whether its rooms join from its entry to each of its exits.
pub fn is_chain(project: &Project, chunk: &Chunk) -> bool {
    !chunk.exits.is_empty() && (0..chunk.exits.len()).all(|exit| project.chain(chunk, exit).is_ok())
}

/// Whether they do, by another way or over other gaps than its anchors alone give.
pub(super) fn is_assembled(project: &Project, chunk: &Chunk) -> bool {
    let differs = |exit: usize| {
        project.chain(chunk, exit).ok().zip(chunk.centre_line(exit)).is_some_and(|(way, own)| {
            way.gaps.len() > chunk.gaps.len() || (way.line.length() - own.length()).abs() > NEAR
        })
    };
    has_rooms(project, chunk) && is_chain(project, chunk) && (0..chunk.exits.len()).any(differs)
}

/// The entry and the exits of its rooms that join no other. `None` unless there is one way in, and some way out.
pub(super) fn free_anchors(project: &Project, chunk: &Chunk) -> Option<(Anchor, Vec<Anchor>)> {
    let mut joints = snap::joints(project, chunk);
    joints.retain(|joint| matches!(joint.owner, Element::Part(_)));
    let is_free = |own: &&Joint| {
        !joints
            .iter()
            .any(|other| other.leads_on != own.leads_on && other.pose.position.distance(own.pose.position) < NEAR)
    };
    let anchor = |joint: &Joint| {
        let mut anchor = Anchor::new(joint.pose);
        anchor.socket = joint.socket.clone();
        anchor
    };
    let (exits, entries): (Vec<&Joint>, Vec<&Joint>) = joints.iter().filter(is_free).partition(|joint| joint.leads_on);
    let [entry] = entries[..] else { return None };
    (!exits.is_empty()).then(|| (anchor(entry), exits.into_iter().map(anchor).collect()))
}
