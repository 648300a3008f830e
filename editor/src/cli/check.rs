//! `chunkwright check`.

use std::path::PathBuf;
use std::sync::Arc;

use chunkwright_core::check::{Checker, Problem};
use serde::Serialize;

use super::output::{Failure, Output};
use super::source::described;
use crate::storage;

/// List a project's problems. The status is 1 if any is an error
#[derive(clap::Args)]
pub struct Check {
    /// A project file, an export or the name of a preset
    project: PathBuf,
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
            Ok(opened) => Checker::default().check(&Arc::new(opened.project), &opened.assets).problems,
            Err(problem) => vec![problem],
        };
        let printed = if self.json { print_json(&problems, output) } else { print_text(&problems, output) };
        if problems.iter().any(Problem::is_error) { Err(Failure::Reported) } else { printed }
    }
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
    let counted = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    match problems.len() {
        0 => output.line("No problems."),
        all => output.line(format_args!("{}, {}.", counted(errors, "error"), counted(all - errors, "warning"))),
    }
}
