//! `chunkwright run`.

mod explanation;
mod listing;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use chunkwright_core::registry::Registry;
use chunkwright_core::track::{Track, TrackError, Walk};

use self::listing::Listing;
use super::output::{Failure, Output};
use super::source::{Source, metres};

/// List the chunks of a run
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("what").required(true))]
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
        if registry.project().registry.is_empty() {
            return Err(TrackError::EmptyRegistry.into());
        }
        let walk = Walk::new(registry.clone(), self.seed).with_choices(&self.choices);
        let mut walk = walk.with_difficulty_override(self.difficulty);
        if let Some(index) = self.explain {
            return explanation::print(walk, index, self.json, output);
        }
        let mut listing = Listing::new(&registry, self.json, output);
        if let Some(at) = self.at {
            return self.list_window(&registry, at, &mut listing);
        }
        while let Some(chunk) = walk.next_before(self.distance.unwrap_or_default())? {
            listing.add(chunk, chunk.exit().unwrap_or_default())?;
        }
        Ok(())
    }

    fn list_window(&self, registry: &Arc<Registry>, at: f64, listing: &mut Listing<'_>) -> Result<(), Failure> {
        let mut track = Track::new(registry.clone(), self.seed);
        track.set_choices(&self.choices);
        track.set_difficulty_override(self.difficulty);
        track.start(|_| {})?;
        track.advance_to(at, |_| {})?;
        let exits: HashMap<_, _> = track.way().map(|(chunk, exit)| (chunk.handle(), exit)).collect();
        track.chunks().try_for_each(|chunk| listing.add(chunk, exits.get(&chunk.handle()).copied().unwrap_or_default()))
    }
}
