//! `chunkwright run`.

mod explanation;
mod levels;
mod listing;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use chunkwright_core::limits::DISTANCE;
use chunkwright_core::registry::Registry;
use chunkwright_core::track::{Program, Track, TrackError, Walk};

pub(super) use self::levels::Chain;
use self::listing::Listing;
use super::output::{Failure, Output};
use super::source::{Source, metres};

/// List the chunks of a run
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("what"))]
#[command(group = clap::ArgGroup::new("any").args(["distance", "at", "explain", "level"]).multiple(true).required(true))]
pub struct Run {
    /// A project file, an export or the name of a preset
    project: PathBuf,
    /// The seed, from 0 to 18446744073709551615
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// List each chunk that starts before M metres, on the branches taken
    #[arg(long, value_name = "M", value_parser = metres, allow_negative_numbers = true, group = "what")]
    distance: Option<f64>,
    /// List the chunks that are alive once the player has walked to M metres
    #[arg(long, value_name = "M", value_parser = metres, allow_negative_numbers = true, group = "what")]
    at: Option<f64>,
    /// Say why the chunk with this index was picked, and why the others were not
    #[arg(long, value_name = "INDEX", group = "what")]
    explain: Option<u64>,
    /// Play this level, playlist or text file in place of the endless run. Several play end to end, and with
    /// --distance they loop
    #[arg(long, value_name = "NAME_OR_FILE", conflicts_with = "explain")]
    level: Vec<String>,
    /// Start the levels at this column, counted from 0
    #[arg(long, value_name = "N", requires = "level")]
    from_column: Option<usize>,
    /// Start the levels at their head start, as the editor judges them. --distance and --at count from there
    #[arg(long, requires = "level")]
    head_start: bool,
    /// The exits to take at the first forks, such as 0,1. The seed decides the rest
    #[arg(long, value_name = "EXITS", value_delimiter = ',', value_parser = |text: &str| text.trim().parse::<usize>())]
    choices: Vec<usize>,
    /// Use this difficulty, clamped to 0-10, in place of the bands'
    #[arg(long, value_name = "D", allow_negative_numbers = true)]
    difficulty: Option<f64>,
    /// Print a line of JSON for each chunk
    #[arg(long)]
    json: bool,
}

impl From<TrackError> for Failure {
    fn from(error: TrackError) -> Self {
        Self::fault(error)
    }
}

impl Run {
    pub fn run(self, output: &mut Output) -> Result<(), Failure> {
        let registry = Source::open(&self.project, output)?.registry;
        let chain = Chain::new(registry.project(), &self.level)?;
        let program = chain.played(registry.project(), self.from_column, self.distance.is_some())?;
        let program = if self.head_start { program.at_head_start() } else { program };
        let start = program.start(&registry);
        let walk = Walk::new(registry.clone(), self.seed).with_program(program.clone()).with_choices(&self.choices);
        let mut walk = walk.with_difficulty_override(self.difficulty);
        if let Some(index) = self.explain {
            return explanation::print(walk, index, self.json, output);
        }
        let mut listing = Listing::new(&registry, &chain.names, self.json, output);
        if let Some(at) = self.at {
            return self.list_window(&registry, program, start + at, &mut listing);
        }
        while let Some(chunk) = walk.next_before(self.distance.map_or(DISTANCE, |distance| start + distance))? {
            listing.add(chunk, chunk.exit().unwrap_or_default())?;
        }
        Ok(())
    }

    fn list_window(
        &self,
        registry: &Arc<Registry>,
        program: Program,
        at: f64,
        listing: &mut Listing<'_>,
    ) -> Result<(), Failure> {
        let mut track = Track::new(registry.clone(), self.seed);
        track.load(program, |_| {});
        track.set_choices(&self.choices);
        track.set_difficulty_override(self.difficulty);
        track.start(|_| {})?;
        track.advance_to(at, |_| {})?;
        let exits: HashMap<_, _> = track.way().map(|(chunk, exit)| (chunk.handle(), exit)).collect();
        track.chunks().try_for_each(|chunk| listing.add(chunk, exits.get(&chunk.handle()).copied().unwrap_or_default()))
    }
}
