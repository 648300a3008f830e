//! Keeps what is known of every chunk from one check to the next, and renews what an edit touched.

use std::sync::Arc;

use super::checked_chunk::CheckedChunk;
use super::files::Files;
use super::footprint::headroom;
use super::{Assets, Depth};
use crate::problem::{Code, Problem};
use crate::project::{Project, Prop, Runner};
use crate::registry::CompiledChunk;

/// After so many chunks that are over a limit or nested in a circle, the rest are not looked at.
const HOPELESS_CHUNKS: u32 = 20;

#[derive(Debug, Default)]
pub(super) struct CheckedChunks {
    project: Arc<Project>,
    /// One for each chunk of that project.
    pub each: Vec<CheckedChunk>,
}

impl CheckedChunks {
    /// Makes them those of another project. What has yet to be measured or compiled is left empty.
    pub fn follow(&mut self, project: &Arc<Project>) {
        let before = std::mem::replace(&mut self.project, project.clone());
        let room = |project: &Project| {
            let Runner { lanes, lane_width, height, jump_height, physics, .. } = &project.runner;
            let above = physics.as_ref().map(|physics| {
                (physics.ceiling, headroom(project, 0.0), headroom(project, physics.ceiling), headroom(project, 1.0))
            });
            (*lanes, *lane_width, *height, *jump_height, above)
        };
        if room(&before) != room(project) {
            self.each.fill_with(CheckedChunk::default);
        }
        if !before.chunks.matches(&project.chunks, |_, _| true) {
            self.follow_names(&before);
        }
        self.follow_props(&before);
        let mut patience = HOPELESS_CHUNKS;
        for (checked, (id, chunk)) in self.each.iter_mut().zip(project.chunks.iter()) {
            if patience == 0 {
                *checked = CheckedChunk::default();
            } else if !checked.is_current(project, chunk) {
                *checked = CheckedChunk::new(project, id, chunk);
                patience -= u32::from(checked.is_hopeless());
            }
        }
    }

    /// Moves each to the new place of its chunk. A problem may be about a name, so it is found anew.
    fn follow_names(&mut self, before: &Project) {
        let mut old = std::mem::take(&mut self.each);
        let carry_over = |(position, id)| {
            let has_stayed = before.chunks.at(position).is_some_and(|(own, _)| own == id);
            let was_at = if has_stayed { Some(position) } else { before.chunks.position(id) };
            let checked = was_at.map(|position| std::mem::take(&mut old[position]));
            let mut checked = checked.filter(|checked| checked.problems.is_empty()).unwrap_or_default();
            checked.nested.iter_mut().for_each(|nested| nested.position = self.project.chunks.position(&nested.id));
            checked
        };
        self.each = self.project.chunks.keys().enumerate().map(carry_over).collect();
    }

    fn follow_props(&mut self, before: &Project) {
        let role = |prop: &Prop| (prop.kind, prop.weight > 0.0, prop.named_only);
        if !before.props.matches(&self.project.props, |a, b| role(a) == role(b)) {
            self.each.iter_mut().for_each(|checked| checked.spawn_problems = None);
        }
        let in_runs = |prop: &Prop| {
            (prop.kind, prop.weight, prop.difficulty, prop.size, prop.lift, prop.top, prop.motion, prop.named_only)
        };
        if before.runner != self.project.runner
            || !before.themes.matches(&self.project.themes, |a, b| a.swaps == b.swaps)
            || !before.props.matches(&self.project.props, |a, b| in_runs(a) == in_runs(b))
        {
            self.each.iter_mut().for_each(|checked| checked.compiled = None);
        }
    }

    /// Drops what came from files that have changed.
    pub fn follow_files(&mut self, files: &mut Files, assets: &dyn Assets) {
        if files.refresh(assets) {
            self.each.iter_mut().for_each(|checked| checked.follow_files(files, assets));
        }
    }

    /// Gives each chunk its geometry, unless it or a chunk nested in it has a fault.
    pub fn measure(&mut self, files: &mut Files, assets: &dyn Assets, depth: Depth) {
        let is_faulty: Vec<bool> = self.each.iter().map(CheckedChunk::is_faulty).collect();
        // Chunks just under a limit that another is over would keep the answer waiting.
        let is_over_limit = self.problems().any(|found| found.code == Code::OverLimit);
        for (checked, id) in self.each.iter_mut().zip(self.project.chunks.keys()) {
            let mut nested = checked.nested.iter().filter_map(|nested| nested.position);
            if checked.is_faulty() || nested.any(|position| is_over_limit || is_faulty[position]) {
                checked.forget_measures();
            } else if checked.measures.is_none() {
                checked.measure(&self.project, id, files, assets, depth);
            }
        }
    }

    /// Without a sound runner nothing can be measured.
    pub fn forget_measures(&mut self) {
        self.each.iter_mut().for_each(CheckedChunk::forget_measures);
    }

    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.each.iter().flat_map(|checked| &checked.problems)
    }

    /// Every chunk compiled, if each can be.
    pub fn compiled_chunks(&mut self, problems: &mut Vec<Problem>) -> Option<Vec<Arc<CompiledChunk>>> {
        let mut compiled_chunks = Vec::with_capacity(self.each.len());
        for (checked, id) in self.each.iter_mut().zip(self.project.chunks.keys()) {
            problems.extend(checked.measures.as_ref().and_then(|measures| measures.problem.clone()));
            problems.extend_from_slice(checked.spawn_problems(&self.project, id));
            compiled_chunks.extend(checked.compiled());
        }
        (compiled_chunks.len() == self.each.len()).then_some(compiled_chunks)
    }
}
