//! What the editor keeps about a project from one start to the next, outside its file.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::analysis::difficulty::Target;
use crate::theme::EntryColors;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Remembered {
    pub entry_colors: EntryColors,
    /// By the path of a chunk or prop, what is locked in it. Each is named by its position and its label, so a file
    /// that has changed since locks nothing else.
    pub locks: BTreeMap<String, BTreeSet<String>>,
    /// The files that the designer has chosen to leave outside the project's folder.
    pub left_outside: BTreeSet<String>,
    /// The simulated player whose deaths are shown.
    pub player: String,
    /// The survival curve that the designer has drawn.
    pub target: Target,
}

impl Remembered {
    pub fn leave_outside(&mut self, files: &[PathBuf]) {
        self.left_outside.extend(files.iter().map(|file| file.display().to_string()));
    }

    pub fn has_left_outside(&self, files: &[PathBuf]) -> bool {
        files.iter().all(|file| self.left_outside.contains(&file.display().to_string()))
    }
}
