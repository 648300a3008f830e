//! `chunkwright check`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use chunkwright_core::check::{Checker, Problem};
use serde::Serialize;

use super::output::{Failure, Output};
use super::source::{Source, described};
use crate::analysis::Findings;
use crate::storage::{self, Opened};
use crate::words::counted;

/// List a project's problems. The status is 1 if any is an error
#[derive(clap::Args)]
pub struct Check {
    /// A project file, an export or the name of a preset
    project: PathBuf,
    /// Let any warning make the status 1
    #[arg(long)]
    deny_warnings: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Listing<'a> {
    problems: Vec<Line<'a>>,
}

#[derive(Serialize)]
struct Line<'a> {
    severity: String,
    code: String,
    item: String,
    message: &'a str,
}

impl Check {
    pub fn run(self, output: &mut Output) -> Result<(), Failure> {
        let problems = match storage::open(&self.project) {
            Ok(Opened { project, assets, .. }) => {
                let project = Arc::new(project);
                let report = Checker::default().check(&project, &assets);
                [report.problems, Findings::now(&project, report.registry.as_ref()).problems].concat()
            }
            Err(problem) => vec![problem],
        };
        let printed = if self.json { print_json(&problems, output) } else { print_text(&problems, output) };
        if problems.iter().any(|problem| problem.is_error() || self.deny_warnings) {
            Err(Failure::Reported)
        } else {
            printed
        }
    }
}

/// [`Source::open`] for an export, which prints all that `check` lists, and what only a game can run into.
pub fn open_for_export(project: &Path, deny_warnings: bool, output: &Output) -> Result<Source, Failure> {
    let Opened { project, assets, .. } = Source::read(project, output)?;
    let report = Checker::default().check(&Arc::new(project), &assets);
    let found = report.registry.as_ref().map(|it| Findings::now(it.project(), Some(it))).unwrap_or_default();
    let problems = [report.problems, found.problems, found.on_export].concat();
    problems.iter().for_each(|problem| output.note(described(problem)));
    let registry = report.registry.ok_or(Failure::Reported)?;
    if deny_warnings && !problems.is_empty() {
        let warnings = counted(problems.len(), "warning");
        return Err(Failure::Fault(format!("nothing was written, because of {warnings} and --deny-warnings.")));
    }
    Ok(Source { registry, assets })
}

fn print_json(problems: &[Problem], output: &mut Output) -> Result<(), Failure> {
    let lines = problems.iter().map(|problem| Line {
        severity: problem.severity.to_string(),
        code: problem.code.to_string(),
        item: problem.item.to_string(),
        message: &problem.message,
    });
    output.json(&Listing { problems: lines.collect() })
}

fn print_text(problems: &[Problem], output: &mut Output) -> Result<(), Failure> {
    problems.iter().try_for_each(|problem| output.line(described(problem)))?;
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    match problems.len() {
        0 => output.line("No problems."),
        all => output.line(format_args!("{}, {}.", counted(errors, "error"), counted(all - errors, "warning"))),
    }
}
