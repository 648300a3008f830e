//! `chunkwright simulate`.

use std::path::PathBuf;
use std::sync::Arc;

use chunkwright_core::math::tidy;
use chunkwright_core::players::{Place, SeedTrack, Survival};
use rayon::prelude::*;
use serde::Serialize;

use super::batch::{Player, Threads, Tracks, as_map};
use super::output::{Failure, Output};
use super::source::Source;
use crate::analysis::difficulty::{ASSUMPTIONS, MOST_RUNS, Measured, Simulation, place_name};
use crate::tasks::Same;
use crate::words::{counted, distance_text, percent_text};

/// See how far a simulated player gets, and where it dies
#[derive(clap::Args)]
pub struct Simulate {
    /// A project file, an export or the name of a preset
    project: PathBuf,
    #[command(flatten)]
    tracks: Tracks,
    #[command(flatten)]
    player: Player,
    /// How many runs on each seed
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=MOST_RUNS))]
    runs: u64,
    #[command(flatten)]
    threads: Threads,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Summary {
    runs: u64,
    survival: Vec<(u64, f64)>,
    median: Option<f64>,
    median_seconds: Option<f64>,
    coins: u64,
    #[serde(serialize_with = "as_map")]
    deaths: Vec<(String, u64)>,
    #[serde(serialize_with = "as_map")]
    meetings: Vec<(String, u64)>,
}

impl Simulate {
    pub fn run(self, output: &mut Output) -> Result<(), Failure> {
        let registry = Source::open(&self.project, output)?.registry;
        let ((chain, program), skill) = (self.tracks.program(&registry)?, self.player.skill(registry.project())?);
        let (longest, wanted) = (SeedTrack::longest(&registry, chain.head_start()), self.tracks.distance);
        let plain = Simulation::new(registry.clone(), skill, wanted.unwrap_or(longest), self.runs);
        let simulation = Simulation { program: Some(Same(Arc::new(program))), counts_coins: true, ..plain };
        if wanted.map_or_else(|| simulation.track(0).length >= longest, |metres| metres > longest) {
            let limit = distance_text(longest);
            return Err(Failure::Fault(format!(
                "players are simulated for at most {limit} of this run. Give a shorter --distance."
            )));
        }
        let (seeds, bar) = (self.tracks.seeds().into_par_iter(), self.tracks.bar());
        let mut survival =
            self.threads.run(|| simulation.run(seeds, &Survival::default(), || bar.inc(1), &|| false))?;
        bar.finish_and_clear();
        survival.length = wanted.unwrap_or(survival.length);
        if let Some((seed, error)) = &survival.error {
            output.warn([format!("the track of seed {seed} ends, which nobody survives: {error}")]);
        }
        let measured = Measured { simulation, survival, is_complete: true };
        let summary = Summary::new(&measured, &chain.names);
        if self.json { output.json(&summary) } else { summary.print(output) }
    }
}

impl Summary {
    fn new(measured: &Measured, levels: &[String]) -> Self {
        let survival = &measured.survival;
        let places = survival.places.iter().filter(|(place, _)| matches!(place, Place::Entry(_) | Place::Column(..)));
        let (mut deaths, mut meetings) = (indexmap::IndexMap::new(), indexmap::IndexMap::new());
        for (name, count) in places.map(|(&place, count)| (place_name(measured.registry(), levels, place), count)) {
            *meetings.entry(name.clone()).or_default() += count.meetings;
            *deaths.entry(name).or_default() += count.deaths;
        }
        Self {
            runs: survival.runs,
            survival: (0..=tidy(survival.length) as u64)
                .step_by(100)
                .map(|metres| (metres, survival.share(metres as f64)))
                .collect(),
            median: survival.median(),
            median_seconds: measured.median().map(|(_, seconds)| tidy(seconds)),
            coins: survival.coins,
            deaths: deaths.into_iter().filter(|(_, count)| *count > 0).collect(),
            meetings: meetings.into_iter().collect(),
        }
    }

    fn print(mut self, output: &mut Output) -> Result<(), Failure> {
        let median = match self.median.zip(self.median_seconds) {
            Some((metres, seconds)) => format!("the median ends at {}, after {seconds:.0} s", distance_text(metres)),
            None => "more than half survive".to_owned(),
        };
        let coins = self.coins as f64 / self.runs.max(1) as f64;
        output.line(format_args!(
            "{}: {median}, with {coins:.0} coins on average.\n{ASSUMPTIONS}\n\nAlive",
            counted(self.runs as usize, "run")
        ))?;
        for &(metres, share) in self.survival.iter().step_by(self.survival.len().saturating_sub(1).div_ceil(20).max(1))
        {
            output.line(format_args!("{:>12}  {}", distance_text(metres as f64), percent_text(share)))?;
        }
        if !self.deaths.is_empty() {
            output.line("\nDeaths, and their share of the meetings")?;
        }
        self.deaths.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        self.deaths.iter().take(30).try_for_each(|(name, count)| {
            let meetings = self.meetings.iter().find(|(own, _)| own == name).map_or(1, |(_, meetings)| *meetings);
            output.line(format_args!("{count:>12} {:>8}  {name}", percent_text(*count as f64 / meetings as f64)))
        })
    }
}
