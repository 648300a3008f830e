//! `chunkwright tune`.

use std::path::PathBuf;
use std::sync::Arc;

use chunkwright_core::project::{EntryId, Project};
use chunkwright_core::track::TrackError;
use serde_json::json;

use super::batch::{Player, Threads, with_progress};
use super::output::{Failure, Output};
use super::source::{Source, metres};
use crate::analysis::difficulty::{Proposal, Target, WeightChange, tune};
use crate::export::{Guard, OtherProjects};
use crate::storage::{self, Imports};
use crate::words::{band_name, distance_text, percent_text};

/// Find the band weights with which given shares of players survive to given distances. The status is 1 if there are none
#[derive(clap::Args)]
pub struct Tune {
    /// A project file or the name of a preset
    project: PathBuf,
    /// Metres and the share that is to get there, such as 500:0.8,1500:0.3
    #[arg(long, value_name = "M:SHARE,…", value_parser = target)]
    target: Target,
    #[command(flatten)]
    player: Player,
    /// Leave this entry's weights as they are, as if it were locked in the project
    #[arg(long, value_name = "ENTRY")]
    lock: Vec<String>,
    /// Where to write the project with its new bands. It may be the project itself
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    threads: Threads,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Tune {
    pub fn run(self, output: &mut Output) -> Result<(), Failure> {
        let mut opened = Source::read(&self.project, output)?;
        let original = opened.project.clone();
        for name in &self.lock {
            let unknown =
                || Failure::Fault(format!("--lock {name}: the registry has no such entry. Check its spelling."));
            opened.project.registry.get_mut(&EntryId::from(name.as_str())).ok_or_else(unknown)?.locked = true;
        }
        let Source { registry, assets } = Source::check(opened, output)?;
        let skill = self.player.skill(&original)?;
        if original.registry.is_empty() {
            return Err(TrackError::EmptyRegistry.into());
        } else if let Some(fault) = self.target.fault(&registry) {
            return Err(Failure::Fault(fault));
        }
        Guard::new(&original, &assets, None, OtherProjects::Replace).admit(&self.out).map_err(Failure::fault)?;
        let search = || {
            with_progress("Tuning", |progress| {
                tune(Arc::clone(&registry), self.target.clone(), skill, progress, &|| false)
            })
        };
        let proposal = self.threads.run(search)?.expect("nothing cancels it");
        let mut tuned: Project = original;
        tuned.bands = proposal.bands().to_vec();
        output.warn(storage::save_as(&tuned, &assets, &self.out, Imports::Link).map_err(Failure::fault)?.warnings);
        let shortfalls = proposal.shortfalls();
        match self.json {
            true => output.json(&json!({"reached": Vec::from_iter(proposal.reached()), "shortfalls": shortfalls}))?,
            false => print(&proposal, output)?,
        }
        match shortfalls.is_empty() {
            true => Ok(()),
            false => Err(Failure::Fault(format!(
                "the target is out of reach; {} has the nearest weights.\n{}",
                self.out.display(),
                shortfalls.join("\n")
            ))),
        }
    }
}

fn print(proposal: &Proposal, output: &mut Output) -> Result<(), Failure> {
    for ((metres, reached), (_, wanted)) in proposal.reached().zip(&proposal.target.0) {
        output.line(format_args!(
            "{} reach {}, for a target of {}.",
            percent_text(reached),
            distance_text(metres),
            percent_text(*wanted)
        ))?;
    }
    let changes = proposal.changes();
    if changes.is_empty() {
        output.line("No weight was changed.")?;
    }
    for of_band in changes.chunk_by(|one, next| one.band == next.band) {
        let new = if proposal.is_new(of_band[0].band) { " (new)" } else { "" };
        output.line(format_args!("\n{}{new}", band_name(&proposal.bands()[of_band[0].band])))?;
        of_band.iter().try_for_each(|WeightChange { entry, before, after, .. }| {
            output.line(format_args!("{before:>10} to {after:<10} {entry}"))
        })?;
    }
    Ok(())
}

fn target(text: &str) -> Result<Target, String> {
    let point = |point: &str| {
        let (distance, share) = point.split_once(':')?;
        let (distance, share) = (metres(distance).ok()?, share.trim().parse::<f64>().ok()?);
        (distance >= 1.0 && (0.0..=1.0).contains(&share)).then_some((distance, share))
    };
    let wrong =
        |point: &str| format!("“{point}” is no point: give metres from 1 up and a share from 0 to 1, such as 500:0.8");
    let mut points =
        text.split(',').map(|text| point(text).ok_or_else(|| wrong(text))).collect::<Result<Vec<_>, _>>()?;
    points.sort_by(|one, other| one.0.total_cmp(&other.0));
    Ok(Target(points))
}
