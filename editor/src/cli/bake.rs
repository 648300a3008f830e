//! `chunkwright bake`.

use std::path::PathBuf;
use std::sync::Arc;

use chunkwright_core::limits::{DISTANCE, STREAM_RADIUS};
use chunkwright_core::registry::Registry;
use chunkwright_core::stream::Coord;
use chunkwright_core::track::Walk;
use clap::builder::{PathBufValueParser, TypedValueParser};

use super::force::Force;
use super::output::{Failure, Output};
use super::run::Chain;
use super::source::{Source, metres};
use super::terrain::coord;
use super::tiles::GridChoice;
use crate::export::bake::{Baker, SceneKind, terrain_under_run};
use crate::models::has_extension;

/// Write a run, a level, a tile grid or a patch of terrain as one glTF scene
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("what").args(["distance", "level", "tiles", "terrain"]).multiple(true).required(true))]
#[command(group = clap::ArgGroup::new("track").multiple(true).conflicts_with_all(["tiles", "terrain", "chunk", "GridChoice"]))]
pub struct Bake {
    /// A project file, an export or the name of a preset
    project: PathBuf,
    /// Where to write it
    #[arg(long, value_name = "FILE.glb", value_parser = glb_file())]
    out: PathBuf,
    /// The seed of the run or the tile grid [default: 0, or the grid's own]
    #[arg(long, value_name = "N", conflicts_with = "terrain")]
    seed: Option<u64>,
    /// Bake each chunk that starts before M metres, on the branches taken
    #[arg(long, value_name = "M", value_parser = metres, allow_negative_numbers = true, group = "track")]
    distance: Option<f64>,
    /// The exits to take at the first forks, such as 0,1. The seed decides the rest
    #[arg(long, value_name = "EXITS", value_delimiter = ',', value_parser = |text: &str| text.trim().parse::<usize>(), group = "track")]
    choices: Vec<usize>,
    /// Use this difficulty, clamped to 0-10, in place of the bands'
    #[arg(long, value_name = "D", allow_negative_numbers = true, group = "track")]
    difficulty: Option<f64>,
    /// Leave out the terrain under the run or the levels
    #[arg(long, group = "track", conflicts_with = "reach")]
    no_terrain: bool,
    /// Bake this level, playlist or text file. Several go end to end, and with --distance they loop
    #[arg(long, value_name = "NAME_OR_FILE", group = "track")]
    level: Vec<String>,
    /// Start the levels at this column, counted from 0
    #[arg(long, value_name = "N", requires = "level", group = "track")]
    from_column: Option<usize>,
    /// Bake a patch of terrain
    #[arg(long, conflicts_with = "GridChoice")]
    terrain: bool,
    /// The terrain chunk in the middle of the patch, such as --chunk=-1,0 [default: 0,0]
    #[arg(long, value_name = "X,Z", value_parser = coord, allow_hyphen_values = true)]
    chunk: Option<Coord>,
    /// How many terrain chunks lie on each side of that one, or of the run [default: the terrain's radius]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(0..=i64::from(STREAM_RADIUS)))]
    reach: Option<u32>,
    /// Bake a tile grid
    #[arg(long, conflicts_with_all = ["terrain", "chunk", "reach"])]
    tiles: bool,
    #[command(flatten)]
    grid: GridChoice,
    #[command(flatten)]
    force: Force,
}

impl Bake {
    pub fn run(self, output: &mut Output) -> Result<(), Failure> {
        let mut opened = Source::read(&self.project, output)?;
        let set = self.tiles.then(|| self.grid.chosen_set(&mut opened.project, self.seed).cloned()).transpose()?;
        let source = Source::check(opened, output)?;
        let (guard, Source { registry, assets, .. }) = (self.force.guard(&source, &self.project), &source);
        let kind = match set {
            Some(set) => SceneKind::Tiles(Arc::new(set)),
            None if self.terrain => SceneKind::Terrain {
                centre: self.chunk.unwrap_or_default(),
                reach: self.reach.unwrap_or(registry.project().terrain.radius),
            },
            None => self.track(registry)?,
        };
        let baker = Baker { registry, assets, is_cancelled: &|| false };
        output.warn(baker.bake(kind, &guard, &self.out).map_err(Failure::fault)?);
        output.line(self.out.display())
    }

    fn track(&self, registry: &Arc<Registry>) -> Result<SceneKind, Failure> {
        let chain = Chain::new(registry.project(), &self.level)?;
        let program = chain.played(registry.project(), self.from_column, self.distance.is_some())?;
        let walk = Walk::new(registry.clone(), self.seed.unwrap_or_default()).with_program(program);
        let radius = terrain_under_run(registry).filter(|_| !self.no_terrain);
        Ok(SceneKind::Run {
            walk: Box::new(walk.with_choices(&self.choices).with_difficulty_override(self.difficulty)),
            distance: self.distance.unwrap_or(DISTANCE),
            terrain_reach: radius.map(|radius| self.reach.unwrap_or(radius)),
        })
    }
}

fn glb_file() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new()
        .try_map(|path: PathBuf| if has_extension(&path, &["glb"]) { Ok(path) } else { Err("end the name in .glb") })
}
