//! The terrain's numbers, limits and references.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::files::{RELINK, unusable};
use super::{Assets, Code, Item, Problem};
use crate::limits;
use crate::problem::nearest_name;
use crate::project::{Biome, Brush, HeightSamples, Landmark, Paint, Project, Stroke, Subject, Terrain};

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
    found.paint(terrain);
    found.count("the number of landmarks", terrain.landmarks.len(), 0..=limits::TERRAIN_LANDMARKS);
    terrain
        .landmarks
        .iter()
        .enumerate()
        .take(limits::TERRAIN_LANDMARKS)
        .for_each(|(index, landmark)| found.landmark(project, index, landmark));
    found.0.extend(assets.and_then(|assets| missing_texture(terrain, assets)));
    found.0
}

/// The pixels of the terrain's heightmap: those that it holds, as in an export, or else its file's.
pub(crate) fn height_samples(terrain: &Terrain, assets: &dyn Assets) -> Result<Option<HeightSamples>, Problem> {
    let Some(map) = &terrain.heightmap else { return Ok(None) };
    map.samples.clone().map_or_else(|| assets.heightmap(&map.path), Ok).map(Some).map_err(|cause| {
        let problem = Problem::new(
            Code::Unreadable,
            Item::Terrain,
            unusable("heightmap", &map.path, &cause, "Restore the file, or choose another."),
        );
        problem.with_fix("Remove the heightmap", |project| project.terrain.heightmap = None)
    })
}

fn missing_texture(terrain: &Terrain, assets: &dyn Assets) -> Option<Problem> {
    let mut images = terrain.images().filter(|_| terrain.enabled);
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
        self.number("`horizon`", terrain.horizon, 0.0..=limits::TERRAIN_HORIZON);
        if let Some(map) = &terrain.heightmap {
            map.size.to_array().into_iter().for_each(|side| self.number("a side of `heightmap.size`", side, SIZE));
            self.place("`heightmap.at`", map.at);
        }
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
        terrain.under_run.follow.inspect(|&follow| self.number("`under_run.follow`", follow, SIZE));
        terrain
            .coverings()
            .for_each(|covering| self.number("`texture_size` of a covering", covering.texture_size, SIZE));
        for material in terrain.coverings().map(|covering| &covering.material) {
            for (name, share) in
                [("metallic", material.metallic), ("roughness", material.roughness), ("glass", material.glass)]
            {
                share.inspect(|&share| self.number(format_args!("`{name}` of a covering"), share, SHARE));
            }
        }
    }

    fn paint(&mut self, terrain: &Terrain) {
        let (known, dabs) = (self.0.len(), terrain.paint.iter().map(|stroke| stroke.at.len().max(1)).sum());
        self.count("the number of dabs in `paint`", dabs, 0..=limits::TERRAIN_DABS);
        for (index, stroke) in terrain.paint.iter().enumerate() {
            if self.0.len() > known {
                break;
            }
            self.number(format_args!("the `radius` of paint stroke {index}"), stroke.radius, SIZE);
            self.number(format_args!("the `strength` of paint stroke {index}"), stroke.strength, SHARE);
            stroke.at.iter().for_each(|&at| self.place(format_args!("paint stroke {index}"), at));
            self.0.truncate(known + 1);
            if let Paint::Biome(name) = &stroke.paint
                && terrain.biomes.iter().all(|biome| biome.name != *name)
            {
                let (message, gone) = (
                    format!(
                        "paint stroke {index} paints {name:?}, but there is no such biome. Add it, or wipe its paint off."
                    ),
                    stroke.paint.clone(),
                );
                self.0.push(
                    Problem::new(Code::UnknownReference, Item::Terrain, message)
                        .with_fix("Wipe its paint off", move |project| {
                            project.terrain.paint.retain(|stroke| stroke.paint != gone)
                        }),
                );
            }
        }
    }

    fn landmark(&mut self, project: &Project, index: usize, landmark: &Landmark) {
        let name = landmark.subject.name();
        self.place(format_args!("landmark {index}, {name:?},"), landmark.at);
        let Landmark { lift, yaw, pitch, roll, scale, clearance, .. } = *landmark;
        for (field, value, range) in [
            ("lift", lift, HEIGHT),
            ("yaw", yaw, HEIGHT),
            ("pitch", pitch, HEIGHT),
            ("roll", roll, HEIGHT),
            ("scale", scale, 0.001..=limits::SCALE),
            ("clearance", clearance, LENGTH),
        ] {
            self.number(format_args!("`{field}` of landmark {index}, {name:?},"), value, range);
        }
        let (exists, noun) = match &landmark.subject {
            Subject::Chunk(id) => (project.chunks.contains(id), "chunk"),
            Subject::Prop(id) => (project.props.contains(id), "prop"),
        };
        if !exists {
            let (message, gone) = (
                format!("landmark {index} is {name:?}, but there is no such {noun}. Add it, or remove the landmark."),
                landmark.subject.clone(),
            );
            self.0.push(
                Problem::new(Code::UnknownReference, Item::Terrain, message)
                    .with_fix("Remove it from the terrain", move |project| {
                        project.terrain.landmarks.retain(|landmark| landmark.subject != gone)
                    }),
            );
        }
    }

    fn place(&mut self, what: impl std::fmt::Display, at: glam::DVec2) {
        at.to_array().into_iter().for_each(|value| {
            self.number(format_args!("a coordinate of {what}"), value, -limits::DISTANCE..=limits::DISTANCE)
        });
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
            self.number(format_args!("`spacing` of {prop:?} on {name:?}"), rule.spacing, 0.0..=limits::SCATTER_SPACING);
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
