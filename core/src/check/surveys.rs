//! Keeps the survey of every chunk from one check to the next, and renews those that an edit touched.

use std::sync::Arc;

use super::files::Files;
use super::survey::Survey;
use super::{Assets, Depth};
use crate::problem::{Code, Problem};
use crate::project::{Project, Prop, Runner};
use crate::registry::Stock;

/// After so many chunks that are over a limit or nested in a circle, the rest are not looked at.
const HOPELESS_CHUNKS: u32 = 20;

#[derive(Debug, Default)]
pub(super) struct Surveys {
    project: Arc<Project>,
    /// One for each chunk of that project.
    pub each: Vec<Survey>,
}

impl Surveys {
    /// Makes them those of another project. What has yet to be measured or stocked is left empty.
    pub fn follow(&mut self, project: &Arc<Project>) {
        let before = std::mem::replace(&mut self.project, project.clone());
        let room = |runner: &Runner| (runner.lanes, runner.lane_width, runner.height, runner.jump_height);
        if room(&before.runner) != room(&project.runner) {
            self.each.fill_with(Survey::default);
        }
        if !before.chunks.matches(&project.chunks, |_, _| true) {
            self.follow_names(&before);
        }
        self.follow_props(&before);
        let mut patience = HOPELESS_CHUNKS;
        for (survey, (id, chunk)) in self.each.iter_mut().zip(project.chunks.iter()) {
            if patience == 0 {
                *survey = Survey::default();
            } else if !survey.is_current(project, chunk) {
                *survey = Survey::new(project, id, chunk);
                patience -= u32::from(survey.is_hopeless());
            }
        }
    }

    /// Moves each survey to the new place of its chunk. A problem may be about a name, so it is found anew.
    fn follow_names(&mut self, before: &Project) {
        let mut old = std::mem::take(&mut self.each);
        let carry_over = |(position, id)| {
            let has_stayed = before.chunks.at(position).is_some_and(|(own, _)| own == id);
            let was_at = if has_stayed { Some(position) } else { before.chunks.position(id) };
            let survey = was_at.map(|position| std::mem::take(&mut old[position]));
            let mut survey = survey.filter(|survey| survey.problems.is_empty()).unwrap_or_default();
            survey.nested.iter_mut().for_each(|nested| nested.position = self.project.chunks.position(&nested.id));
            survey
        };
        self.each = self.project.chunks.keys().enumerate().map(carry_over).collect();
    }

    fn follow_props(&mut self, before: &Project) {
        let role = |prop: &Prop| (prop.kind, prop.weight > 0.0);
        if !before.props.matches(&self.project.props, |a, b| role(a) == role(b)) {
            self.each.iter_mut().for_each(|survey| survey.spawn_problems = None);
        }
        let in_runs = |prop: &Prop| (prop.kind, prop.weight, prop.difficulty, prop.size, prop.lift);
        if before.runner != self.project.runner
            || !before.props.matches(&self.project.props, |a, b| in_runs(a) == in_runs(b))
        {
            self.each.iter_mut().for_each(|survey| survey.stock = None);
        }
    }

    /// Drops what came from files that have changed.
    pub fn follow_files(&mut self, files: &mut Files, assets: &dyn Assets) {
        if files.refresh(assets) {
            self.each.iter_mut().for_each(|survey| survey.follow_files(files, assets));
        }
    }

    /// Gives each chunk its geometry, unless it or a chunk nested in it has a fault.
    pub fn measure(&mut self, files: &mut Files, assets: &dyn Assets, depth: Depth) {
        let is_faulty: Vec<bool> = self.each.iter().map(Survey::is_faulty).collect();
        // Chunks just under a limit that another is over would keep the answer waiting.
        let is_over_limit = self.problems().any(|found| found.code == Code::OverLimit);
        for (survey, id) in self.each.iter_mut().zip(self.project.chunks.keys()) {
            let mut nested = survey.nested.iter().filter_map(|nested| nested.position);
            if survey.is_faulty() || nested.any(|position| is_over_limit || is_faulty[position]) {
                survey.forget_geometry();
            } else if survey.geometry.is_none() {
                survey.measure(&self.project, id, files, assets, depth);
            }
        }
    }

    /// Without a sound runner nothing can be measured.
    pub fn forget_geometry(&mut self) {
        self.each.iter_mut().for_each(Survey::forget_geometry);
    }

    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.each.iter().flat_map(|survey| &survey.problems)
    }

    /// The stock of every chunk, if each has one.
    pub fn stocks(&mut self, problems: &mut Vec<Problem>) -> Option<Vec<Arc<Stock>>> {
        let mut stocks = Vec::with_capacity(self.each.len());
        for (survey, id) in self.each.iter_mut().zip(self.project.chunks.keys()) {
            problems.extend(survey.geometry.as_ref().and_then(|geometry| geometry.problem.clone()));
            problems.extend_from_slice(survey.spawn_problems(&self.project, id));
            stocks.extend(survey.stock());
        }
        (stocks.len() == self.each.len()).then_some(stocks)
    }
}
