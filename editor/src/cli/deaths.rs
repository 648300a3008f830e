//! `chunkwright deaths`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use chunkwright_core::project::Skill;
use serde::Serialize;

use super::batch::{Threads, named_skill, with_progress};
use super::output::{Failure, Output};
use super::source::Source;
use crate::analysis::difficulty::{DeathLog, fit_timing};
use crate::words::percent_text;

/// Count the repro codes in a game's log by the entry at their place
#[derive(clap::Args)]
pub struct Deaths {
    /// A project file, an export or the name of a preset
    project: PathBuf,
    /// Any text with the codes in it: plain lines, CSV or JSON
    file: PathBuf,
    /// Also find the timing with which a simulated player dies like that
    #[arg(long)]
    fit: bool,
    /// Give that player the reaction and the lapses of this one [default: none]
    #[arg(long, value_name = "NAME", requires = "fit")]
    player: Option<String>,
    #[command(flatten)]
    threads: Threads,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Summary<'a> {
    codes: u64,
    other_registry: u64,
    damaged: u64,
    deaths: &'a BTreeMap<String, u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    timing: Option<f64>,
}

impl Deaths {
    pub fn run(self, output: &mut Output) -> Result<(), Failure> {
        let registry = &Source::open(&self.project, output)?.registry;
        let skill =
            self.player.as_deref().map_or(Ok(Skill::default()), |name| named_skill(registry.project(), name))?;
        let read = || with_progress("Reading", |progress| DeathLog::of_file(registry, &self.file, progress, &|| false));
        let log = self.threads.run(read)?.map_err(Failure::Fault)?;
        let fit = || with_progress("Fitting", |progress| fit_timing(registry, &log, skill, progress, &|| false));
        let timing = if self.fit { Some(self.threads.run(fit)?.map_err(Failure::Fault)?.timing) } else { None };
        let DeathLog { codes, other_registry, damaged, ref deaths, .. } = log;
        output.warn(
            (codes == 0)
                .then(|| format!("{} has no repro code. One looks like cw1-42-612-0-9f3a1c2e.", self.file.display())),
        );
        if self.json {
            return output.json(&Summary { codes, other_registry, damaged, deaths, timing });
        }
        output.line(log.words())?;
        let mut rows = Vec::from_iter(deaths);
        rows.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
        for (name, &count) in rows {
            output.line(format_args!(
                "{count:>12} {:>8}  {name}",
                percent_text(count as f64 / (codes - other_registry) as f64)
            ))?;
        }
        timing.into_iter().try_for_each(|timing| output.line(format_args!("A timing of {timing} s fits them.")))
    }
}
