//! What the `--level` flags stand for.

use std::path::Path;
use std::sync::Arc;

use chunkwright_core::project::{Ending, Level, Project};
use chunkwright_core::track::{Program, TrackError};

use crate::cli::level::known_levels;
use crate::cli::output::Failure;
use crate::edit::levels::text;

/// Levels to play end to end.
#[derive(Default)]
pub struct Chain {
    /// Each level's name, or its file as it was given.
    pub names: Vec<String>,
    levels: Vec<Arc<Level>>,
    /// Whether the last flag is a playlist that goes on into the endless run.
    is_endless: bool,
    /// Whether there is a flag at all.
    is_wanted: bool,
}

impl Chain {
    /// Each of `wanted` is a level or, failing that, a playlist or a file.
    pub fn new(project: &Project, wanted: &[String]) -> Result<Self, Failure> {
        let mut chain = Self { is_wanted: !wanted.is_empty(), ..Self::default() };
        for name in wanted.iter().map(String::as_str) {
            chain.is_endless = false;
            if let Some(level) = project.levels.get(name) {
                chain.push(name, level.clone());
            } else if let Some(playlist) = project.playlists.get(name) {
                let listed = playlist.levels.iter().filter_map(|id| Some((id, project.levels.get(id)?)));
                listed.for_each(|(id, level)| chain.push(id.as_str(), level.clone()));
                chain.is_endless = playlist.then == Ending::Endless;
            } else if Path::new(name).exists() {
                chain.push(name, text::read(Path::new(name), &project.palette).map_err(Failure::Fault)?.into());
            } else {
                let known = known_levels(project);
                return Err(Failure::Fault(format!(
                    "“{name}” is no file, and no level or playlist of the project. {known}"
                )));
            }
        }
        Ok(chain)
    }

    fn push(&mut self, name: &str, level: Arc<Level>) {
        self.names.push(name.to_owned());
        self.levels.push(level);
    }

    pub fn head_start(&self) -> f64 {
        crate::analysis::head_start(&self.levels)
    }

    /// The levels, which go on where they are to fill a distance; or, with none, the endless run.
    pub fn played(&self, project: &Project, from_column: Option<usize>, goes_on: bool) -> Result<Program, Failure> {
        match (self.is_wanted, goes_on) {
            (false, _) if project.registry.is_empty() => Err(TrackError::EmptyRegistry.into()),
            (false, _) => Ok(Program::default()),
            (true, true) => Ok(self.program(from_column)?.then(self.sequel())),
            (true, false) => self.program(from_column),
        }
    }

    /// One pass from a column, which counts through all the levels.
    fn program(&self, from_column: Option<usize>) -> Result<Program, Failure> {
        let program = Program::levels(self.levels.iter().cloned());
        match from_column {
            Some(column) if column >= program.columns() => Err(Failure::Fault(format!(
                "--from-column {column} is past the end of {}: there are {} columns, counted from 0. Give a lower one.",
                self.names.join(" + "),
                program.columns()
            ))),
            _ => Ok(program.starting_at(from_column.unwrap_or_default())),
        }
    }

    /// What follows that pass when a distance is to be filled.
    fn sequel(&self) -> Ending {
        if self.is_endless { Ending::Endless } else { Ending::Loop }
    }
}
