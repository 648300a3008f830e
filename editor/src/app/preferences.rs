//! What the editor remembers from one start to the next.

use std::path::PathBuf;

use egui::Theme;
use serde::{Deserialize, Serialize};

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

    pub fn theme(&self) -> Theme {
        Theme::from_dark_mode(!self.is_light)
    }
}
