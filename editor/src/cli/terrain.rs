//! `chunkwright terrain`.

use std::path::PathBuf;

use chunkwright_core::project::Terrain;
use chunkwright_core::stream::Coord;
use chunkwright_core::terrain::{Ground, TerrainChunk};
use clap::builder::{PathBufValueParser, TypedValueParser};
use glam::{DQuat, DVec3, Vec3};
use serde::Serialize;

use super::force::Force;
use super::output::{Failure, Output};
use super::source::Source;
use crate::export;
use crate::export::terrain_maps::{TerrainMap, map_grid};
use crate::models::has_extension;

/// Describe one terrain chunk, or write a map of the ground around it
#[derive(clap::Args)]
pub struct Describe {
    /// A project file, an export or the name of a preset
    project: PathBuf,
    /// Which chunk, such as --chunk=-1,0
    #[arg(long, value_name = "X,Z", default_value = "0,0", value_parser = coord, allow_hyphen_values = true)]
    chunk: Coord,
    /// Write the biome map (.png), or the tile map (.csv, or .tmx for Tiled)
    #[arg(long, value_name = "FILE", value_parser = map_file(&[TerrainMap::Biomes, TerrainMap::Csv, TerrainMap::Tiled]))]
    out: Option<(TerrainMap, PathBuf)>,
    /// Write the weights of the biomes and of cliffs, four to a picture (.png)
    #[arg(long, value_name = "FILE", value_parser = map_file(&[TerrainMap::Splat]))]
    splat: Option<(TerrainMap, PathBuf)>,
    /// Write a 16-bit heightmap (.png, or .raw with the low byte first)
    #[arg(long, value_name = "FILE", value_parser = map_file(&[TerrainMap::Heights, TerrainMap::Raw]))]
    heightmap: Option<(TerrainMap, PathBuf)>,
    /// How many chunks a map takes on each side [default: the terrain's radius]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(0..=1000))]
    reach: Option<u32>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    force: Force,
}

#[derive(Serialize)]
struct Listing<'a> {
    /// Widened, so that they compare exactly with `min` and `max` in any reader.
    heights: Vec<Vec<f64>>,
    normals: Vec<&'a [Vec3]>,
    biomes: Vec<Vec<&'a str>>,
    tiles: Vec<Vec<u32>>,
    min: DVec3,
    max: DVec3,
    props: Vec<Placed<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    chunks: Vec<serde_json::Value>,
}

#[derive(Serialize)]
struct Placed<'a> {
    prop: &'a str,
    at: DVec3,
    rotation: DQuat,
    scale: f64,
}

impl Describe {
    pub fn run(self, output: &mut Output) -> Result<(), Failure> {
        let source = Source::open(&self.project, output)?;
        let ground = Ground::of(&source.registry).ok_or_else(|| Failure::fault(export::Error::NoTerrain))?;
        let maps = || self.out.iter().chain(&self.heightmap).chain(&self.splat);
        let guard = maps().next().map(|_| self.force.guard(&source, &self.project)).unwrap_or_default();
        maps().try_for_each(|(_, path)| guard.admit(path).map(drop)).map_err(Failure::fault)?;
        for (map, path) in maps() {
            let grid = map_grid(&ground, self.chunk, self.reach.unwrap_or(ground.terrain().radius), 1);
            output.note(map.write(&ground, grid, &guard, path).map_err(Failure::fault)?);
        }
        let chunk = ground.chunk(self.chunk);
        if self.json {
            output.json(&listing(ground.terrain(), &chunk))
        } else {
            print(ground.terrain(), &chunk, output)
        }
    }
}

/// Parses the name of a file that is one of those kinds of map, by its extension.
fn map_file(kinds: &'static [TerrainMap]) -> impl TypedValueParser<Value = (TerrainMap, PathBuf)> {
    PathBufValueParser::new().try_map(move |path| {
        match kinds.iter().find(|kind| has_extension(&path, &[kind.extension()])) {
            Some(&kind) => Ok((kind, path)),
            None => Err(format!(
                "end the name in .{}",
                kinds.iter().map(|kind| kind.extension()).collect::<Vec<_>>().join(" or .")
            )),
        }
    })
}

pub(super) fn coord(text: &str) -> Result<Coord, String> {
    let parsed =
        text.split_once(',').and_then(|(x, z)| Some(Coord::new(x.trim().parse().ok()?, z.trim().parse().ok()?)));
    parsed.ok_or_else(|| format!("give two whole numbers within ±{}, such as 3,-2", i32::MAX))
}

fn listing<'a>(terrain: &'a Terrain, chunk: &'a TerrainChunk) -> Listing<'a> {
    let side = terrain.resolution as usize + 1;
    let biomes = || chunk.biomes.chunks(side).map(|row| row.iter().map(|&biome| &terrain.biomes[usize::from(biome)]));
    let props = chunk.props.iter().map(|prop| Placed {
        prop: prop.prop.as_str(),
        at: chunk.origin + prop.chunk_from_prop.position,
        rotation: prop.chunk_from_prop.rotation,
        scale: prop.scale,
    });
    let standing = |own: &chunkwright_core::terrain::Standing| {
        let pose = own.chunk_from_prefab;
        serde_json::json!({"chunk": own.chunk, "at": chunk.origin + pose.position, "rotation": pose.rotation, "scale": own.scale})
    };
    Listing {
        heights: chunk.mesh.positions.chunks(side).map(|row| row.iter().map(|at| at.y.into()).collect()).collect(),
        normals: chunk.mesh.normals.chunks(side).collect(),
        biomes: biomes().map(|row| row.map(|biome| biome.name.as_str()).collect()).collect(),
        tiles: biomes().map(|row| row.map(|biome| biome.tile).collect()).collect(),
        min: chunk.bounds.min,
        max: chunk.bounds.max,
        props: props.collect(),
        chunks: chunk.prefabs.iter().map(standing).collect(),
    }
}

fn print(terrain: &Terrain, chunk: &TerrainChunk, output: &mut Output) -> Result<(), Failure> {
    let (Coord { x, z }, min, max, cells) = (chunk.coord, chunk.bounds.min, chunk.bounds.max, terrain.resolution);
    output.line(format_args!("Chunk {x},{z}: {cells} × {cells} cells, scattered props: {}", chunk.props.len()))?;
    for (axis, name) in ["x", "y", "z"].into_iter().enumerate() {
        output.line(format_args!("  {name} from {:.3} m to {:.3} m", min[axis], max[axis]))?;
    }
    for (position, biome) in (0..).zip(&terrain.biomes) {
        let count = chunk.biomes.iter().filter(|&&own| own == position).count();
        if count > 0 {
            output.line(format_args!("  {:5.1} % {}", 100.0 * count as f64 / chunk.biomes.len() as f64, biome.name))?;
        }
    }
    Ok(())
}
