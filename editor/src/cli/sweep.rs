//! `chunkwright sweep`.

use std::path::PathBuf;

use chunkwright_core::analysis::{Sweep as Tally, Verdict};
use chunkwright_core::limits;
use chunkwright_core::project::{Guarantee, Kind};
use chunkwright_core::registry::Registry;
use chunkwright_core::track::Walk;

use rayon::prelude::*;
use serde::Serialize;

use super::batch::{Threads, Tracks, as_map};
use super::output::{Failure, Output};
use super::source::Source;
use crate::words::counted;

/// Judge many seeds, or a level, as fair, tight or impossible. The status is 1 if any is impossible or undecided
#[derive(clap::Args)]
pub struct Sweep {
    /// A project file, an export or the name of a preset
    project: PathBuf,
    #[command(flatten)]
    tracks: Tracks,
    #[command(flatten)]
    threads: Threads,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Summary<'a> {
    seeds: u64,
    fair: u64,
    tight: u64,
    impossible: u64,
    undecided: u64,
    trusted: u64,
    #[serde(serialize_with = "as_map")]
    picks: Vec<(&'a str, u64)>,
    mended: u64,
    worst: Vec<Worst>,
}

#[derive(Serialize)]
struct Worst {
    seed: u64,
    verdict: String,
    distance: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

impl Sweep {
    pub fn run(self, output: &mut Output) -> Result<(), Failure> {
        let registry = Source::open(&self.project, output)?.registry;
        let ((chain, program), distance) =
            (self.tracks.program(&registry)?, self.tracks.distance.unwrap_or(limits::DISTANCE));
        let walk = |seed| Walk::new(registry.clone(), seed).with_program(program.clone());
        let tally = self.judge(walk, chain.head_start() + distance)?;
        for error in tally.worst.iter().filter_map(|seed| seed.error.as_ref()) {
            output.note(format_args!("error: the track ends, which counts as impossible: {error}"));
        }
        let summary = Summary::new(&registry, &tally);
        let printed = if self.json { output.json(&summary) } else { summary.print(&registry, output) };
        if summary.impossible + summary.undecided > 0 { Err(Failure::Reported) } else { printed }
    }

    fn judge(&self, walk: impl Fn(u64) -> Walk + Sync, distance: f64) -> Result<Tally, Failure> {
        let (seeds, bar) = (self.tracks.seeds(), self.tracks.bar());
        let add = |mut tally: Tally, seed: u64| {
            tally.add_walk(walk(seed).with_only(&[Kind::Obstacle, Kind::Enemy]), distance, |_| true);
            bar.inc(1);
            tally
        };
        let tally = self
            .threads
            .run(|| seeds.into_par_iter().fold(Tally::default, add).reduce(Tally::default, Tally::merge))?;
        bar.finish_and_clear();
        Ok(tally)
    }
}

impl<'a> Summary<'a> {
    fn new(registry: &'a Registry, tally: &Tally) -> Self {
        let counts = tally.picks.iter().copied().chain(std::iter::repeat(0));
        let worst = tally.worst.iter().map(|seed| Worst {
            seed: seed.seed,
            verdict: seed.verdict.to_string(),
            distance: chunkwright_core::math::tidy(seed.distance),
            error: seed.error.as_ref().map(ToString::to_string),
        });
        let [fair, tight, undecided, impossible] = Verdict::ALL.map(|verdict| tally.count(verdict));
        let picks = registry.project().registry.keys().map(|id| id.as_str()).zip(counts).collect();
        Self {
            seeds: tally.seeds(),
            fair,
            tight,
            impossible,
            undecided,
            trusted: tally.trusted,
            picks,
            mended: tally.mends.mended,
            worst: worst.collect(),
        }
    }

    fn print(&self, registry: &Registry, output: &mut Output) -> Result<(), Failure> {
        let Self { seeds, fair, tight, impossible, undecided, trusted, mended, .. } = self;
        let seeds = counted(*seeds as usize, "seed");
        let rest = if *undecided > 0 { format!(", {undecided} undecided") } else { String::new() };
        output.line(format_args!("{seeds}: {fair} fair, {tight} tight, {impossible} impossible{rest}."))?;
        if *trusted > 0 {
            output.line(format_args!("The proof skipped {}.", counted(*trusted as usize, "trusted chunk")))?;
        }
        let chunks: u64 = self.picks.iter().map(|(_, count)| count).sum();
        if chunks > 0 && registry.project().run.guarantee != Guarantee::Off {
            output.line(format_args!("The guarantee stepped in at {mended} of {chunks} chunks."))?;
        }
        if chunks > 0 {
            output.line("\nPicks")?;
        }
        for (entry, count) in self.picks.iter().filter(|_| chunks > 0) {
            output.line(format_args!("{count:>12} {:>6.1} %  {entry}", 100.0 * *count as f64 / chunks as f64))?;
        }
        if !self.worst.is_empty() {
            output.line("\nWorst seeds")?;
        }
        self.worst.iter().try_for_each(|Worst { seed, verdict, distance, .. }| {
            output.line(format_args!("{seed:>12}  {verdict} at {distance:.1} m"))
        })
    }
}
