//! `chunkwright sweep`.

use std::ops::Range;
use std::path::PathBuf;

use chunkwright_core::analysis::{Sweep as Tally, Verdict};
use chunkwright_core::limits;
use chunkwright_core::project::{Guarantee, Kind};
use chunkwright_core::registry::Registry;
use chunkwright_core::track::{TrackError, Walk};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use serde::Serialize;

use super::output::{Failure, Output};
use super::run::Chain;
use super::source::{Source, metres};
use crate::words::counted;

const MOST_THREADS: u64 = 1024;

/// Judge many seeds, or a level, as fair, tight or impossible. The status is 1 if any is impossible or undecided
#[derive(clap::Args)]
pub struct Sweep {
    /// A project file, an export or the name of a preset
    project: PathBuf,
    /// The seeds from A up to, but not including, B
    #[arg(long, value_name = "A..B", value_parser = seeds, required_unless_present = "level")]
    seeds: Option<Range<u64>>,
    /// Judge each chunk that starts before this many metres
    #[arg(long, value_name = "M", value_parser = metres, required_unless_present = "level")]
    distance: Option<f64>,
    /// Judge this level, playlist or text file from its head start, in place of the endless run. Several play end to
    /// end, and with --distance they go on for so many metres
    #[arg(long, value_name = "NAME_OR_FILE")]
    level: Vec<String>,
    /// How many threads to use; the results are the same [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_THREADS))]
    threads: Option<u64>,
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
        let (chain, distance) =
            (Chain::new(registry.project(), &self.level)?, self.distance.unwrap_or(limits::DISTANCE));
        let program =
            chain.played(registry.project(), None, self.distance.is_some())?.with_head_start(chain.head_start());
        if distance > limits::DISTANCE {
            return Err(Failure::fault(TrackError::TooFar));
        }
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
        let seeds = self.seeds.clone().unwrap_or(0..1);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0) as usize).build();
        let pool =
            pool.map_err(|error| Failure::Fault(format!("the threads cannot start: {error}. Lower --threads.")))?;
        // The bar draws itself only where standard error is a terminal.
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} seeds, {eta} left");
        let bar = ProgressBar::new(seeds.end - seeds.start).with_style(style.map_err(Failure::fault)?);
        let add = |mut tally: Tally, seed: u64| {
            tally.add_walk(walk(seed).with_only(&[Kind::Obstacle, Kind::Enemy]), distance, |_| true);
            bar.inc(1);
            tally
        };
        let tally =
            pool.install(|| seeds.into_par_iter().fold(Tally::default, add).reduce(Tally::default, Tally::merge));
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

fn as_map<S: serde::Serializer>(picks: &[(&str, u64)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(picks.iter().copied())
}

fn seeds(text: &str) -> Result<Range<u64>, String> {
    let ends = text.split_once("..").and_then(|(from, to)| Some((from.trim().parse().ok()?, to.trim().parse().ok()?)));
    match ends {
        Some((from, to)) if from <= to => Ok(from..to),
        Some(_) => Err("the first seed comes after the last; give the lower one first".into()),
        None => Err("give two whole numbers from 0 up, such as 0..1000".into()),
    }
}
