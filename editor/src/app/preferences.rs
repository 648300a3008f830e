//! What the editor remembers from one start to the next. eframe adds the window, the panels and the scale.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use egui::Theme;
use serde::{Deserialize, Serialize};

use crate::workbench::{Keymap, Remembered, WorkspaceId};

const MAX_RECENT: usize = 10;
const SCALES: [f32; 9] = [0.7, 0.8, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0];

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub is_light: bool,
    pub shows_problems: bool,
    pub keys: Keymap,
    /// The latest first.
    pub recent_files: Vec<PathBuf>,
    /// Where each recent file was last worked on.
    workspaces: BTreeMap<PathBuf, WorkspaceId>,
    projects: BTreeMap<PathBuf, Remembered>,
}

impl Preferences {
    pub fn load(storage: Option<&dyn eframe::Storage>) -> Self {
        storage.and_then(|storage| eframe::get_value(storage, eframe::APP_KEY)).unwrap_or_default()
    }

    pub fn store(&self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, eframe::APP_KEY, self);
    }

    /// Writes a change at once, since a killed editor would lose it. `stored` is what was written last.
    pub fn store_if_changed(&self, storage: &mut dyn eframe::Storage, stored: &mut Self) {
        if self != stored {
            self.store(storage);
            storage.flush();
            stored.clone_from(self);
        }
    }

    pub fn remember(&mut self, file: &Path) {
        // RON cannot hold such a path, and would store none of the preferences.
        if file.to_str().is_none() {
            return;
        }
        self.recent_files.retain(|recent| recent != file);
        self.recent_files.insert(0, file.to_owned());
        self.recent_files.truncate(MAX_RECENT);
        self.workspaces.retain(|file, _| self.recent_files.contains(file));
        self.projects.retain(|file, _| self.recent_files.contains(file));
    }

    pub fn forget(&mut self, file: &Path) {
        self.recent_files.retain(|recent| recent != file);
        self.workspaces.remove(file);
        self.projects.remove(file);
    }

    pub fn leave_in(&mut self, file: &Path, workspace: WorkspaceId, remembered: &Remembered) {
        if self.recent_files.iter().any(|recent| recent == file) {
            self.workspaces.insert(file.to_owned(), workspace);
            self.projects.insert(file.to_owned(), remembered.clone());
        }
    }

    pub fn remembered_of(&self, file: &Path) -> Remembered {
        self.projects.get(file).cloned().unwrap_or_default()
    }

    pub fn workspace_of(&self, file: &Path) -> Option<WorkspaceId> {
        self.workspaces.get(file).copied()
    }

    pub fn theme(&self) -> Theme {
        Theme::from_dark_mode(!self.is_light)
    }
}

/// Makes the interface that many steps larger.
pub fn rescale(ctx: &egui::Context, steps: isize) {
    let now = SCALES.partition_point(|scale| *scale < ctx.zoom_factor());
    ctx.set_zoom_factor(SCALES[now.saturating_add_signed(steps).min(SCALES.len() - 1)]);
}
