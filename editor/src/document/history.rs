//! Undo as snapshots: a step keeps the whole project, and shares every chunk that it did not touch.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chunkwright_core::project::Project;

/// The oldest steps beyond this many are forgotten.
const MAX_STEPS: usize = 1000;

/// A project, its file and its undo history.
pub struct Document {
    project: Arc<Project>,
    path: Option<PathBuf>,
    saved: Arc<Project>,
    dirty: bool,
    undo: VecDeque<Step>,
    redo: Vec<Step>,
    /// The step that is still being made, holding the project as it was before.
    open: Option<(Step, Opened)>,
    /// What the text that is being typed would make of the project.
    trial: Option<Step>,
    is_trying: bool,
    revision: u64,
}

struct Step {
    label: String,
    project: Arc<Project>,
}

#[derive(Clone, Copy, PartialEq)]
enum Opened {
    ByGesture,
    ByField,
}

impl Document {
    /// A document with no history and nothing to save.
    pub fn new(project: Project, path: Option<PathBuf>) -> Self {
        let project = Arc::new(project);
        let (undo, redo, open, trial, is_trying) = Default::default();
        Self { saved: project.clone(), project, path, dirty: false, undo, redo, open, trial, is_trying, revision: 0 }
    }

    pub fn project(&self) -> &Arc<Project> {
        &self.project
    }

    /// The project as it was opened or last saved.
    pub fn saved(&self) -> &Arc<Project> {
        &self.saved
    }

    /// `None` until it is first saved.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// What to call it: the file's name, or else the project's.
    pub fn name(&self) -> String {
        match self.path().and_then(Path::file_name) {
            Some(file) => file.to_string_lossy().into_owned(),
            None if self.project.name.trim().is_empty() => "Untitled".to_owned(),
            None => self.project.name.clone(),
        }
    }

    /// Grows with every change, undo and redo included.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether the project differs from what was opened or last saved.
    pub fn is_dirty(&self) -> bool {
        self.dirty
    }

    /// What autosave must hold: the project with the text that is being typed, unless the file has it all.
    pub fn unsaved(&self) -> Option<&Arc<Project>> {
        self.trial.as_ref().map(|step| &step.project).or(self.dirty.then_some(&self.project))
    }

    /// While it is on, an edit leaves the project alone and is only kept aside, until [`Self::seal`].
    pub fn set_trying(&mut self, is_trying: bool) {
        self.trial.take_if(|_| is_trying);
        self.is_trying = is_trying;
    }

    /// Makes a step of the edit that was kept aside.
    pub fn keep_trial(&mut self) {
        if let Some(step) = self.trial.take() {
            self.edit(step.label, |project| *project = Arc::unwrap_or_clone(step.project));
        }
    }

    /// Records that the file at `path` holds that snapshot, which edits may have left behind since.
    pub fn mark_saved(&mut self, path: PathBuf, snapshot: Arc<Project>) {
        self.dirty = !same(&snapshot, &self.project);
        (self.path, self.saved) = (Some(path), snapshot);
    }

    /// Records that no file holds the current project.
    pub fn mark_unsaved(&mut self) {
        self.saved = Arc::default();
        self.dirty = true;
    }

    /// Makes one step, or none if `change` changes nothing.
    pub fn edit<R>(&mut self, label: impl Into<String>, change: impl FnOnce(&mut Project) -> R) -> R {
        self.open_step(label.into(), Opened::ByField);
        let result = self.apply(self.project.clone(), change);
        self.close_step();
        result
    }

    /// An edit from a field. Such edits with one label make one step, until [`Self::seal`].
    pub fn edit_live<R>(&mut self, label: &str, change: impl FnOnce(&mut Project) -> R) -> R {
        if !self.open.as_ref().is_some_and(|(step, by)| *by == Opened::ByField && step.label == label) {
            self.open_step(label.to_owned(), Opened::ByField);
        }
        self.apply(self.project.clone(), change)
    }

    /// Ends the step that live edits are making.
    pub fn seal(&mut self) {
        self.trial = None;
        if !self.in_gesture() {
            self.close_step();
        }
    }

    pub fn begin_gesture(&mut self, label: impl Into<String>) {
        self.open_step(label.into(), Opened::ByGesture);
    }

    /// Shows the project as it was when the gesture began, with `change` applied. Outside a gesture
    /// it does nothing, so a drag that was cancelled stays cancelled.
    pub fn update_gesture(&mut self, change: impl FnOnce(&mut Project)) {
        if let Some((start, Opened::ByGesture)) = &self.open {
            self.apply(start.project.clone(), change);
        }
    }

    pub fn end_gesture(&mut self) {
        self.close_step();
    }

    /// Takes back the gesture or the live edits that have not become a step yet.
    pub fn cancel_gesture(&mut self) {
        if let Some((start, _)) = self.open.take() {
            self.show(start.project);
        }
    }

    pub fn in_gesture(&self) -> bool {
        matches!(self.open, Some((_, Opened::ByGesture)))
    }

    /// What [`Self::undo`] would take back.
    pub fn undo_label(&self) -> Option<&str> {
        self.open_change().or(self.undo.back()).map(|step| step.label.as_str())
    }

    /// What [`Self::redo`] would do again.
    pub fn redo_label(&self) -> Option<&str> {
        self.redo.last().filter(|_| self.open_change().is_none()).map(|step| step.label.as_str())
    }

    /// Returns whether there was a step to take back.
    pub fn undo(&mut self) -> bool {
        self.close_step();
        let Some(step) = self.undo.pop_back() else { return false };
        self.redo.push(Step { label: step.label, project: self.project.clone() });
        self.show(step.project);
        true
    }

    /// Returns whether there was a step to do again.
    pub fn redo(&mut self) -> bool {
        self.close_step();
        let Some(step) = self.redo.pop() else { return false };
        self.undo.push_back(Step { label: step.label, project: self.project.clone() });
        self.show(step.project);
        true
    }

    /// Changes every snapshot alike, without making a step: for what is not an edit, such as
    /// asset paths that follow the file to another folder.
    pub fn rewrite_history(&mut self, mut change: impl FnMut(&mut Project)) {
        self.close_step();
        let steps = self.undo.iter_mut().chain(&mut self.redo).map(|step| &mut step.project);
        for snapshot in steps.chain([&mut self.project, &mut self.saved]) {
            change(Arc::make_mut(snapshot));
        }
        self.revision += 1;
    }

    fn open_change(&self) -> Option<&Step> {
        self.open.as_ref().map(|(step, _)| step).filter(|step| !Arc::ptr_eq(&step.project, &self.project))
    }

    fn open_step(&mut self, label: String, by: Opened) {
        self.close_step();
        self.open = Some((Step { label, project: self.project.clone() }, by));
    }

    fn close_step(&mut self) {
        let Some((step, _)) = self.open.take().filter(|(step, _)| !same(&step.project, &self.project)) else { return };
        if self.undo.len() == MAX_STEPS {
            self.undo.pop_front();
        }
        self.undo.push_back(step);
        self.redo.clear();
    }

    fn apply<R>(&mut self, mut project: Arc<Project>, change: impl FnOnce(&mut Project) -> R) -> R {
        let result = change(Arc::make_mut(&mut project));
        match &self.open {
            Some((Step { label, .. }, _)) if self.is_trying => {
                self.trial = (!same(&project, &self.project)).then(|| Step { label: label.clone(), project });
            }
            _ => self.show(project),
        }
        result
    }

    fn show(&mut self, project: Arc<Project>) {
        if !same(&project, &self.project) {
            self.dirty = !same(&project, &self.saved);
            (self.project, self.trial) = (project, None);
            self.revision += 1;
        }
    }
}

/// Equality that does not look inside the chunks and props which both projects share.
fn same(a: &Project, b: &Project) -> bool {
    fn shared_or_equal<V: PartialEq>(a: &Arc<V>, b: &Arc<V>) -> bool {
        Arc::ptr_eq(a, b) || a == b
    }
    let without_prefabs = |project: &Project| {
        let mut rest = project.clone();
        (rest.chunks, rest.props) = Default::default();
        rest
    };
    std::ptr::eq(a, b)
        || a.chunks.matches(&b.chunks, shared_or_equal)
            && a.props.matches(&b.props, shared_or_equal)
            && without_prefabs(a) == without_prefabs(b)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn document() -> Document {
        Document::new(Project::default(), None)
    }

    #[test]
    fn an_edit_that_changes_nothing_makes_no_step_and_keeps_redo() {
        let mut document = document();
        document.edit("Name", |project| project.name = "a".into());
        document.undo();
        let revision = document.revision();
        document.edit("Nothing", |project| project.name.clear());
        assert_eq!((document.undo_label(), document.redo_label()), (None, Some("Name")));
        assert_eq!(document.revision(), revision);
    }

    #[test]
    fn a_gesture_starts_from_its_snapshot_each_time_and_makes_one_step() {
        let mut document = document();
        document.begin_gesture("Drag");
        for metres in [1.0, 2.0, 3.0] {
            document.update_gesture(|project| project.run.spawn_distance += metres);
            document.seal();
        }
        document.end_gesture();
        assert_eq!(document.project().run.spawn_distance, 103.0);
        assert!(document.undo() && !document.undo());
        assert_eq!(**document.project(), Project::default());
    }

    #[test]
    fn a_cancelled_gesture_leaves_nothing_and_ignores_later_updates() {
        let mut document = document();
        document.begin_gesture("Drag");
        document.update_gesture(|project| project.name = "a".into());
        document.cancel_gesture();
        document.update_gesture(|project| project.name = "b".into());
        document.end_gesture();
        assert_eq!(**document.project(), Project::default());
        assert!(!document.is_dirty() && !document.undo());
    }

    #[test]
    fn live_edits_make_one_step_until_sealed() {
        let mut document = document();
        for word in ["ab", "cd"] {
            word.chars().for_each(|letter| document.edit_live("Type", |project| project.name.push(letter)));
            document.seal();
        }
        document.undo();
        assert_eq!(document.project().name, "ab");
    }

    #[test]
    fn a_tried_edit_is_unsaved_work_but_no_step_until_it_is_kept() {
        let mut document = document();
        document.set_trying(true);
        document.edit("Name", |project| project.name = "a".into());
        document.set_trying(false);
        assert_eq!((document.unsaved().unwrap().name.as_str(), document.revision()), ("a", 0));
        document.keep_trial();
        assert_eq!((document.project().name.as_str(), document.undo_label()), ("a", Some("Name")));
    }

    #[test]
    fn an_edit_during_a_save_stays_unsaved() {
        let mut document = document();
        document.edit("Name", |project| project.name = "a".into());
        let written = document.project().clone();
        document.edit("Name", |project| project.name = "b".into());
        document.mark_saved("a.ron".into(), written);
        assert!(document.is_dirty() && document.undo() && !document.is_dirty());
    }

    #[test]
    fn returning_to_the_saved_state_clears_the_unsaved_mark() {
        let mut document = document();
        document.edit("Name", |project| project.name = "a".into());
        document.mark_saved("a.ron".into(), document.project().clone());
        document.undo();
        assert!(document.is_dirty());
        document.redo();
        assert!(!document.is_dirty());
    }
}
