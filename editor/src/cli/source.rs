//! What the commands that generate share: a checked project, and numbers that make sense.

use std::path::Path;
use std::sync::Arc;

use chunkwright_core::check::{Checker, Problem};
use chunkwright_core::registry::Registry;

use super::output::{Failure, Output};
use crate::models::AssetStore;
use crate::storage::{self, Opened};

/// A project without errors.
pub struct Source {
    pub registry: Arc<Registry>,
    pub assets: AssetStore,
}

impl Source {
    /// Opens a file or a preset and prints its problems. An error among them refuses it.
    pub fn open(project: &Path, output: &Output) -> Result<Self, Failure> {
        Self::check(Self::read(project, output)?, output)
    }

    /// The first half of [`open`](Self::open), for a command whose flags change the project.
    pub fn read(project: &Path, output: &Output) -> Result<Opened, Failure> {
        storage::open(project).map_err(|problem| {
            output.note(described(&problem));
            Failure::Reported
        })
    }

    pub fn check(Opened { project, assets, .. }: Opened, output: &Output) -> Result<Self, Failure> {
        let report = Checker::default().check(&Arc::new(project), &assets);
        report.problems.iter().for_each(|problem| output.note(described(problem)));
        Ok(Self { registry: report.registry.ok_or(Failure::Reported)?, assets })
    }
}

/// Such as `error[dead-end]: chunks.bridge: …`.
pub fn described(problem: &Problem) -> String {
    format!("{}[{}]: {problem}", problem.severity, problem.code)
}

/// Parses a distance in metres.
pub fn metres(text: &str) -> Result<f64, String> {
    let parsed = text.trim().parse::<f64>().ok().filter(|metres| *metres >= 0.0 && metres.is_finite());
    parsed.ok_or_else(|| "give a number of metres from 0 up, such as 500".to_owned())
}
