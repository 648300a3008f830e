//! What the editor remembers from one start to the next.

use std::path::{Path, PathBuf};

use egui::Theme;
use serde::{Deserialize, Serialize};

const MAX_RECENT: usize = 10;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub is_light: bool,
    pub shows_problems: bool,
    /// The latest first.
    pub recent_files: Vec<PathBuf>,
}

impl Preferences {
    pub fn load(storage: Option<&dyn eframe::Storage>) -> Self {
        storage.and_then(|storage| eframe::get_value(storage, eframe::APP_KEY)).unwrap_or_default()
    }

    pub fn store(&self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, eframe::APP_KEY, self);
    }

    pub fn remember(&mut self, file: &Path) {
        self.recent_files.retain(|recent| recent != file);
        self.recent_files.insert(0, file.to_owned());
        self.recent_files.truncate(MAX_RECENT);
    }

    pub fn theme(&self) -> Theme {
        Theme::from_dark_mode(!self.is_light)
    }
}
