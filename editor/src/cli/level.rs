//! `chunkwright level`.

use std::path::PathBuf;

use chunkwright_core::levels;
use chunkwright_core::project::{LevelId, Project};

use super::force::Force;
use super::output::{Failure, Output};
use super::source::Source;
use crate::edit::levels::text;
use crate::export;

/// Write a level as five lines of codes
#[derive(clap::Args)]
pub struct Text {
    /// A project file, an export or the name of a preset
    project: PathBuf,
    /// The name of the level
    name: String,
    /// Write it to this file, not to standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

impl Text {
    pub fn run(self, output: &mut Output) -> Result<(), Failure> {
        let source = Source::open(&self.project, output)?;
        let (project, name) = (source.registry.project(), self.name.as_str());
        let unknown = || Failure::Fault(format!("there is no level “{name}”. {}", known_levels(project)));
        let level = project.levels.get(name).ok_or_else(unknown)?;
        let Some(out) = self.out else {
            output.warn(text::losses(level));
            return levels::to_text(level).lines().try_for_each(|line| output.line(line));
        };
        output.warn(
            export::level::write(&self.force.guard(&source, &self.project), level, export::level::Lead::Code, &out)
                .map_err(Failure::fault)?,
        );
        output.line(out.display())
    }
}

/// A sentence that lists the project's levels.
pub(super) fn known_levels(project: &Project) -> String {
    let names: Vec<&str> = project.levels.keys().map(LevelId::as_str).take(20).collect();
    match names.len() {
        0 => "The project has no levels.".to_owned(),
        count => {
            format!("Its levels are {}{}.", names.join(", "), if count < project.levels.len() { ", …" } else { "" })
        }
    }
}
