//! The terrain's numbers, limits and references.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::files::{RELINK, unusable};
use super::{Assets, Code, Item, Problem};
use crate::limits;
use crate::problem::nearest_name;
use crate::project::{Biome, Brush, Project, Stroke, Terrain};

const SHARE: RangeInclusive<f64> = 0.0..=1.0;
const FREQUENCY: RangeInclusive<f64> = 1e-9..=1e3;
const SIZE: RangeInclusive<f64> = 0.01..=limits::COORDINATE;
const LENGTH: RangeInclusive<f64> = 0.0..=limits::COORDINATE;
const HEIGHT: RangeInclusive<f64> = -limits::COORDINATE..=limits::COORDINATE;

/// All that is wrong with the terrain. Without `assets`, its texture is taken on trust.
pub(crate) fn problems(project: &Project, assets: Option<&dyn Assets>) -> Vec<Problem> {
    let terrain = &project.terrain;
    let mut found = Findings::default();
    found.noise(terrain);
    found.look(terrain);
    found.count("the number of biomes", terrain.biomes.len(), 0..=limits::TERRAIN_LIST);
    if terrain.biomes.is_empty() {
        let problem = Problem::new(Code::BadNumber, Item::Terrain, "there are no biomes. Add at least one.");
        found.0.push(problem.with_fix("Add the standard biomes", |project| project.terrain.biomes = Biome::standard()));
    }
    terrain.biomes.iter().take(limits::TERRAIN_LIST).for_each(|biome| found.biome(project, biome));
    if found.0.is_empty() {
        found.region(terrain);
    }
    found.0.extend(problems_of_edits(&terrain.edits));
    found.0.extend(assets.and_then(|assets| missing_texture(terrain, assets)));
    found.0
}

fn missing_texture(terrain: &Terrain, assets: &dyn Assets) -> Option<Problem> {
    let mut images = terrain.surface.images().filter(|_| terrain.enabled);
    let message = images.find_map(|path| Some(unusable("texture", path, &assets.texture(path).err()?, RELINK)))?;
    Some(Problem::new(Code::MissingTexture, Item::Terrain, message))
}

/// What is wrong with the first faulty stroke, or with their number.
pub(crate) fn problems_of_edits(edits: &[Arc<Stroke>]) -> Vec<Problem> {
    let mut found = Findings::default();
    let dabs = edits.iter().map(|stroke| stroke.at.len().max(1)).sum();
    found.count("the number of dabs in `edits`", dabs, 0..=limits::TERRAIN_DABS);
    for (index, stroke) in edits.iter().enumerate() {
        if !found.0.is_empty() {
            break;
        }
        let adds_metres = matches!(stroke.brush, Brush::Raise | Brush::Lower);
        found.number(format_args!("the `radius` of edit {index}"), stroke.radius, SIZE);
        found.number(
            format_args!("the `strength` of edit {index}"),
            stroke.strength,
            if adds_metres { LENGTH } else { SHARE },
        );
        if let Brush::Flatten(level) = stroke.brush {
            found.number(format_args!("the height of edit {index}"), level, HEIGHT);
        }
        let reach = -limits::DISTANCE..=limits::DISTANCE;
        if let Some(stray) = stroke.at.iter().flat_map(|at| at.to_array()).find(|value| !reach.contains(value)) {
            found.number(format_args!("a coordinate of edit {index}"), stray, reach);
        }
    }
    found.0
}

#[derive(Default)]
struct Findings(Vec<Problem>);

impl Findings {
    fn noise(&mut self, terrain: &Terrain) {
        self.number("`chunk_size`", terrain.chunk_size, SIZE);
        self.count("`resolution`", terrain.resolution as usize, 1..=limits::TERRAIN_RESOLUTION as usize);
        self.count("`radius`", terrain.radius as usize, 0..=limits::STREAM_RADIUS as usize);
        self.number("`amplitude`", terrain.amplitude, LENGTH);
        self.number("`floor`", terrain.floor, HEIGHT);
        self.number("`lacunarity`", terrain.lacunarity, 0.01..=100.0);
        self.number("`persistence`", terrain.persistence, 0.0..=100.0);
        self.number("`lowlands`", terrain.lowlands, SHARE);
        self.octaves("", terrain.frequency, terrain.octaves);
        self.octaves(" of `moisture`", terrain.moisture.frequency, terrain.moisture.octaves);
        self.count("the number of layers", terrain.layers.len(), 0..=limits::TERRAIN_LIST);
        for (index, layer) in terrain.layers.iter().enumerate().take(limits::TERRAIN_LIST) {
            self.octaves(&format!(" of layer {index}"), layer.frequency, layer.octaves);
            self.number(format_args!("`weight` of layer {index}"), layer.weight, -1e6..=1e6);
        }
    }

    fn octaves(&mut self, owner: &str, frequency: f64, octaves: u32) {
        self.number(format_args!("`frequency`{owner}"), frequency, FREQUENCY);
        self.count(format_args!("`octaves`{owner}"), octaves as usize, 1..=limits::TERRAIN_OCTAVES as usize);
    }

    fn look(&mut self, terrain: &Terrain) {
        self.number("`surface.blend`", terrain.surface.blend, 0.0..=0.25);
        self.number("`surface.cliff_slope`", terrain.surface.cliff_slope, 0.0..=90.0);
        self.number("`surface.texture_size`", terrain.surface.texture_size, SIZE);
        self.number("`water.level`", terrain.water.level, SHARE);
        self.number("`under_run.margin`", terrain.under_run.margin, LENGTH);
        self.number("`under_run.bank`", terrain.under_run.bank, 1.0..=89.0);
    }

    fn biome(&mut self, project: &Project, biome: &Biome) {
        let name = &biome.name;
        self.range(format_args!("`height` of the biome {name:?}"), biome.height, SHARE);
        self.range(format_args!("`moisture` of the biome {name:?}"), biome.moisture, SHARE);
        self.count(
            format_args!("`tile` of the biome {name:?}"),
            biome.tile as usize,
            0..=limits::TERRAIN_TILE as usize,
        );
        self.count(format_args!("the number of props on {name:?}"), biome.scatter.len(), 0..=limits::TERRAIN_LIST);
        for rule in biome.scatter.iter().take(limits::TERRAIN_LIST) {
            let prop = rule.prop.as_str();
            self.number(format_args!("`density` of {prop:?} on {name:?}"), rule.density, 0.0..=1e6);
            self.range(format_args!("`slope` of {prop:?} on {name:?}"), rule.slope, 0.0..=90.0);
            self.range(format_args!("`scale` of {prop:?} on {name:?}"), rule.scale, 0.001..=1e3);
            if !project.props.contains(prop) {
                let way_out = nearest_name(prop, project.props.keys().map(|known| known.as_str())).map_or_else(
                    || "Add it, or stop scattering it.".to_owned(),
                    |near| format!("Did you mean {near:?}?"),
                );
                let message = format!("the biome {name:?} scatters {prop:?}, but there is no such prop. {way_out}");
                let gone = rule.prop.clone();
                self.0.push(Problem::new(Code::UnknownReference, Item::Terrain, message).with_fix(
                    "Stop scattering it",
                    move |project| {
                        project
                            .terrain
                            .biomes
                            .iter_mut()
                            .for_each(|biome| biome.scatter.retain(|rule| rule.prop != gone))
                    },
                ));
            }
        }
    }

    /// What the streamed region holds in all.
    fn region(&mut self, terrain: &Terrain) {
        let chunks = terrain.shape.blocks_within(terrain.radius);
        let vertices = chunks * u64::from(terrain.resolution + 1).pow(2);
        if vertices > limits::TERRAIN_VERTICES {
            self.over_limit(format!(
                "the streamed region has {vertices} vertices, over the limit of {}. Lower `radius` or `resolution`.",
                limits::TERRAIN_VERTICES
            ));
        }
        let densities = terrain.biomes.iter().map(|biome| biome.scatter.iter().map(|rule| rule.density).sum());
        let props = densities.fold(0.0, f64::max) * chunks as f64 * terrain.chunk_size * terrain.chunk_size / 1e4;
        if props > limits::TERRAIN_PROPS as f64 {
            self.over_limit(format!(
                "the streamed region could hold {props:.0} scattered props, over the limit of {}. \
                 Lower `density`, `radius` or `chunk_size`.",
                limits::TERRAIN_PROPS
            ));
        }
    }

    fn number(&mut self, what: impl std::fmt::Display, value: f64, range: RangeInclusive<f64>) {
        if !range.contains(&value) {
            let (least, most) = range.into_inner();
            self.bad_number(format!("{what} is {value:?}. Make it a number from {least} to {most}."));
        }
    }

    fn range(&mut self, what: impl std::fmt::Display, (from, to): (f64, f64), range: RangeInclusive<f64>) {
        if !(range.contains(&from) && range.contains(&to) && from <= to) {
            let (least, most) = range.into_inner();
            self.bad_number(format!(
                "{what} is ({from:?}, {to:?}). Give two numbers from {least} to {most}, the lower first."
            ));
        }
    }

    fn count(&mut self, what: impl std::fmt::Display, value: usize, range: RangeInclusive<usize>) {
        if value < *range.start() {
            self.bad_number(format!("{what} is {value}. Make it at least {}.", range.start()));
        } else if value > *range.end() {
            self.over_limit(format!("{what} is {value}, over the limit of {}. Lower it.", range.end()));
        }
    }

    fn bad_number(&mut self, message: String) {
        self.0.push(Problem::new(Code::BadNumber, Item::Terrain, message));
    }

    fn over_limit(&mut self, message: String) {
        self.0.push(Problem::new(Code::OverLimit, Item::Terrain, message));
    }
}
