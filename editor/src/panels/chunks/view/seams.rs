//! Where chunks meet: ghosts of the neighbours, and what `check` found wrong there.

use chunkwright_core::check::Evidence;
use chunkwright_core::math::{Pose, attach};
use chunkwright_core::project::{Anchor, Chunk, ChunkId};
use egui::{Align2, Color32, Stroke, vec2};
use glam::DVec3;

use super::picture::{self, Picture};
use crate::edit::chunks::snap;
use crate::panels::chunks::OpenPrefab;
use crate::scene::{Depth, DrawList, Style, Viewport};
use crate::theme;
use crate::widgets::{Pill, number_text};

const OWN_END: Color32 = Color32::from_rgb(0xff, 0xc2, 0x4b);
const OTHER_END: Color32 = Color32::from_rgb(0xf0, 0x6c, 0xd8);

/// The chunks that are shown before and after the open one. `None`: the first that fits.
#[derive(Default)]
pub struct Neighbours {
    pub previous: Option<ChunkId>,
    pub next: Option<ChunkId>,
}

impl Neighbours {
    /// The chunks that can come before the open one.
    pub fn before(open: &OpenPrefab) -> Vec<ChunkId> {
        fitting(open, |other| other.exits.iter().any(|exit| exit.socket == open.chunk.entry.socket))
    }

    /// The chunks that can come after any of its exits.
    pub fn after(open: &OpenPrefab) -> Vec<ChunkId> {
        fitting(open, |other| open.chunk.exits.iter().any(|exit| exit.socket == other.entry.socket))
    }

    pub fn chosen(choice: Option<&ChunkId>, fitting: &[ChunkId]) -> Option<ChunkId> {
        choice.filter(|id| fitting.contains(id)).or(fitting.first()).cloned()
    }

    /// Each neighbour, placed as a run would place it.
    fn placed(&self, open: &OpenPrefab) -> Vec<(ChunkId, Pose)> {
        let own = &open.chunk;
        let previous = Self::chosen(self.previous.as_ref(), &Self::before(open)).and_then(|id| {
            let exit = open.project.chunks.get(&id)?.exits.iter().find(|exit| exit.socket == own.entry.socket)?;
            Some((id.clone(), attach(own.entry.pose(), exit.pose())))
        });
        let next = |exit: &Anchor| {
            let id = Self::chosen(self.next.as_ref(), &fitting(open, |other| other.entry.socket == exit.socket))?;
            Some((id.clone(), attach(exit.pose(), open.project.chunks.get(&id)?.entry.pose())))
        };
        previous.into_iter().chain(own.exits.iter().filter_map(next)).collect()
    }
}

/// The open chunk comes last, since a seam with another says more.
fn fitting(open: &OpenPrefab, fits: impl Fn(&Chunk) -> bool) -> Vec<ChunkId> {
    let chunks = open.project.chunks.iter().filter(|(_, chunk)| !chunk.exits.is_empty() && fits(chunk));
    let mut ids: Vec<ChunkId> = chunks.map(|(id, _)| id.clone()).collect();
    ids.sort_by_key(|id| Some(id) == open.prefab.chunk_id());
    ids
}

impl Picture<'_> {
    fn evidence(&self) -> impl Iterator<Item = &Evidence> {
        let item = self.open.prefab.item();
        self.workbench
            .problems()
            .filter(move |problem| problem.item == item)
            .filter_map(|problem| problem.evidence.as_deref())
    }

    pub(super) fn seams(&self, list: &mut DrawList) {
        let open = self.open;
        if self.view.settings.shows_ghosts && !open.chunk.exits.is_empty() {
            for (id, pose) in self.view.neighbours.placed(open) {
                let figure = self.workbench.figures.chunk(&open.project, &self.workbench.assets, &id);
                list.figure(&figure, pose.to_affine(), Style::ghost(0.45));
            }
        }
        for joint in snap::joints(&open.project, &open.chunk).into_iter().skip(1 + open.chunk.exits.len()) {
            if !self.selection.hidden.contains(&joint.owner) {
                picture::anchor(
                    list,
                    joint.pose,
                    open.paths.runner.track_width() / 2.5,
                    theme::socket_color(&joint.socket).gamma_multiply(0.7),
                );
            }
        }
        for evidence in self.evidence() {
            match evidence {
                Evidence::Gap { from, to } => {
                    let across = open.paths.nearest(*to).1.left() * open.paths.runner.track_width() / 2.0;
                    let missing = [from + across, to + across, to - across, from - across];
                    list.polygon(&missing, OWN_END.gamma_multiply(0.35), Depth::OnTop);
                    list.outline(&missing, Stroke::new(2.0, OWN_END), Depth::OnTop);
                }
                Evidence::Lines(lines) => {
                    lines.iter().for_each(|[from, to]| list.line(*from, *to, Stroke::new(2.5, OWN_END), Depth::OnTop));
                }
                Evidence::Outlines { own, other, .. } => {
                    for (lines, stroke) in [(other, Stroke::new(4.0, OTHER_END)), (own, Stroke::new(2.0, OWN_END))] {
                        lines.iter().for_each(|[from, to]| list.line(*from, *to, stroke, Depth::OnTop));
                    }
                }
                _ => {}
            }
        }
    }

    pub(super) fn seam_labels(&self, viewport: &Viewport) {
        let label = |at: Option<DVec3>, align: Align2, text: &str, color| {
            if let Some(at) = at.and_then(|at| viewport.view.project(at)) {
                let size = Pill::new(viewport.painter(), at, text.to_owned()).rect.size();
                let centre = align.anchor_size(at - vec2(0.0, 14.0), size).center();
                Pill::new(viewport.painter(), centre, text.to_owned()).paint(viewport.painter(), color);
            }
        };
        let farthest = |lines: &[[DVec3; 2]], direction: DVec3| {
            lines.iter().flatten().copied().max_by(|a, b| a.dot(direction).total_cmp(&b.dot(direction)))
        };
        let right = viewport.view.camera.right();
        for evidence in self.evidence() {
            match evidence {
                Evidence::Gap { from, to } => {
                    let text = format!("{} m gap", number_text(from.distance(*to)));
                    let edge = from.midpoint(*to) + right * self.open.paths.runner.track_width() / 2.0;
                    label(Some(edge), Align2::LEFT_CENTER, &text, OWN_END);
                }
                Evidence::Outlines { own, other, other_chunk } => {
                    label(farthest(own, -right), Align2::RIGHT_BOTTOM, "this end", OWN_END);
                    label(farthest(other, right), Align2::LEFT_BOTTOM, other_chunk.as_str(), OTHER_END);
                }
                _ => {}
            }
        }
    }
}
