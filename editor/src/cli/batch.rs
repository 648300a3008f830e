//! What the commands that go through many seeds share: their flags, their threads and their progress bar.

use std::ops::Range;
use std::sync::Arc;

use chunkwright_core::limits::{DISTANCE, PLAYER_SECONDS};
use chunkwright_core::project::{Project, Skill};
use chunkwright_core::registry::Registry;
use chunkwright_core::track::{Program, TrackError};
use indicatif::{ProgressBar, ProgressStyle};

use super::output::Failure;
use super::run::Chain;
use super::source::metres;

const MOST_THREADS: u64 = 1024;
/// The steps of a bar that shows a share.
const STEPS: u64 = 1_000;

// Doc comments on these would become the commands' descriptions.
#[derive(clap::Args)]
pub struct Tracks {
    /// The seeds from A up to, but not including, B
    #[arg(long, value_name = "A..B", value_parser = seeds, required_unless_present = "level")]
    seeds: Option<Range<u64>>,
    /// How many metres of each
    #[arg(long, value_name = "M", value_parser = metres, required_unless_present = "level")]
    pub distance: Option<f64>,
    /// Take this level, playlist or text file from its head start, in place of the endless run. Several play end to
    /// end, and with --distance they go on for so many metres
    #[arg(long, value_name = "NAME_OR_FILE")]
    level: Vec<String>,
}

impl Tracks {
    pub fn seeds(&self) -> Range<u64> {
        self.seeds.clone().unwrap_or(0..1)
    }

    /// The levels, and what is played from their head start.
    pub fn program(&self, registry: &Arc<Registry>) -> Result<(Chain, Program), Failure> {
        let chain = Chain::new(registry.project(), &self.level)?;
        let program =
            chain.played(registry.project(), None, self.distance.is_some())?.with_head_start(chain.head_start());
        if self.distance.is_some_and(|distance| distance > DISTANCE) {
            return Err(Failure::fault(TrackError::TooFar));
        }
        Ok((chain, program))
    }

    /// It draws itself only where standard error is a terminal.
    pub fn bar(&self) -> ProgressBar {
        bar("{wide_bar} {pos}/{len} seeds, {eta} left", self.seeds().end - self.seeds().start)
    }
}

#[derive(clap::Args)]
pub struct Threads {
    /// How many threads to use; the results are the same [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_THREADS))]
    threads: Option<u64>,
}

impl Threads {
    pub fn run<R: Send>(&self, work: impl FnOnce() -> R + Send) -> Result<R, Failure> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0) as usize).build();
        Ok(pool
            .map_err(|error| Failure::Fault(format!("the threads cannot start: {error}. Lower --threads.")))?
            .install(work))
    }
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct Player {
    /// A player whose inputs are off by this standard deviation in seconds, and who has no other weakness
    #[arg(long, value_name = "S", value_parser = timing, allow_negative_numbers = true)]
    timing: Option<f64>,
    /// One of the project's players, or novice, casual or expert
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
}

impl Player {
    pub fn skill(&self, project: &Project) -> Result<Skill, Failure> {
        self.player
            .as_deref()
            .map_or(Ok(Skill::with_timing(self.timing.unwrap_or_default())), |name| named_skill(project, name))
    }
}

pub fn named_skill(project: &Project, name: &str) -> Result<Skill, Failure> {
    project.skills().find(|(own, _)| *own == name).map(|(_, skill)| skill).ok_or_else(|| {
        let known = Vec::from_iter(project.skills().map(|(name, _)| name)).join(", ");
        Failure::Fault(format!("there is no player “{name}”. The players are {known}."))
    })
}

/// Shows a bar on a terminal while `work` runs, which reports the share that it has done.
pub fn with_progress<R>(caption: &str, work: impl FnOnce(&(dyn Fn(f64) + Sync)) -> R) -> R {
    let bar = bar("{msg} {wide_bar} {percent} %", STEPS).with_message(caption.to_owned());
    let result = work(&|share| bar.set_position((share * STEPS as f64) as u64));
    bar.finish_and_clear();
    result
}

fn bar(template: &'static str, length: u64) -> ProgressBar {
    ProgressBar::new(length).with_style(ProgressStyle::with_template(template).expect("the template is sound"))
}

/// A JSON object whose keys keep their order.
pub fn as_map<S: serde::Serializer>(counts: &[(impl serde::Serialize, u64)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(counts.iter().map(|(name, count)| (name, count)))
}

fn seeds(text: &str) -> Result<Range<u64>, String> {
    let ends = text.split_once("..").and_then(|(from, to)| Some((from.trim().parse().ok()?, to.trim().parse().ok()?)));
    match ends {
        Some((from, to)) if from <= to => Ok(from..to),
        Some(_) => Err("the first seed comes after the last; give the lower one first".into()),
        None => Err("give two whole numbers from 0 up, such as 0..1000".into()),
    }
}

fn timing(text: &str) -> Result<f64, String> {
    let parsed = text.trim().parse().ok().filter(|seconds| (0.0..=PLAYER_SECONDS).contains(seconds));
    parsed.ok_or_else(|| format!("give a number of seconds from 0 to {PLAYER_SECONDS}, such as 0.05"))
}
