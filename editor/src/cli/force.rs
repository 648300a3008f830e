//! The flag of every command that writes a file for others.

use std::path::Path;

use super::source::Source;
use crate::export::{Guard, OtherProjects};

// A doc comment would become the command's description.
#[derive(clap::Args)]
pub struct Force {
    /// Replace the file even if it is another project. This project and the files that it uses are never replaced
    #[arg(long)]
    force: bool,
}

impl Force {
    /// `given` is the argument that `source` was opened from.
    pub fn guard(&self, source: &Source, given: &Path) -> Guard {
        let others = if self.force { OtherProjects::Replace } else { OtherProjects::Keep };
        Guard::new(source.registry.project(), &source.assets, Some(given), others)
    }
}
