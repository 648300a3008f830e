//! The terrain's seed, layers, biomes and strokes.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use chunkwright_core::limits::TERRAIN_DABS;
use chunkwright_core::math::tidy;
use chunkwright_core::project::{
    AssetPath, Biome, Color, Heightmap, NoiseLayer, Paint, PaintStroke, Project, Stroke, Terrain,
};

/// When terrain is added under a run, the run's start lies at this share of the heights: on the grass.
const RUN_LEVEL: f64 = 0.35;
/// Thresholds move in steps of this share, and stay that far apart.
const STEP: f64 = 0.005;
const SAND: [u8; 3] = [0xe6, 0xc8, 0x7a];

pub fn enable(project: &mut Project) {
    let terrain = &mut project.terrain;
    if *terrain == Terrain::default() && !project.registry.is_empty() {
        (terrain.floor, terrain.under_run.fill) = (-RUN_LEVEL * terrain.amplitude, true);
    }
    terrain.enabled = true;
}

/// Draws a seed that is short enough to read out.
pub fn reseed(project: &mut Project) {
    project.terrain.seed = RandomState::new().hash_one(project.terrain.seed) % 1_000_000;
}

/// Adds a finer and fainter noise.
pub fn add_layer(terrain: &mut Terrain) {
    let mut layer = NoiseLayer::default();
    (layer.frequency, layer.weight) = (terrain.frequency * 4.0, 0.3);
    terrain.layers.push(layer);
}

/// Takes that picture's heights: where the last one lay, or else over the streamed region at the origin.
pub fn set_heightmap(terrain: &mut Terrain, path: AssetPath) {
    let side = glam::DVec2::splat(f64::from(2 * terrain.radius + 1) * terrain.chunk_size);
    let (at, size) = terrain.heightmap.as_ref().map_or((-side / 2.0, side), |map| (map.at, map.size));
    terrain.heightmap.insert(Heightmap::new(path, size)).at = at;
}

/// Adds as many of the stroke's dabs as there is room for. Returns whether that is all of them.
pub fn add_stroke(terrain: &mut Terrain, stroke: &Stroke) -> bool {
    let room = TERRAIN_DABS.saturating_sub(terrain.edits.iter().map(|edit| edit.at.len()).sum());
    let mut added = stroke.clone();
    added.at.truncate(room);
    terrain.edits.extend((room > 0).then(|| Arc::new(added)));
    stroke.at.len() <= room
}

/// Likewise for paint.
pub fn add_paint(terrain: &mut Terrain, paint: &Paint, stroke: &Stroke) -> bool {
    let room = TERRAIN_DABS.saturating_sub(terrain.paint.iter().map(|stroke| stroke.at.len()).sum());
    let mut added = PaintStroke::new(paint.clone(), glam::DVec2::ZERO, stroke.radius, stroke.strength);
    added.at = stroke.at.iter().copied().take(room).collect();
    terrain.paint.extend((room > 0).then(|| Arc::new(added)));
    stroke.at.len() <= room
}

/// Stores edited biomes. The paint of one that was renamed follows it, and that of one that is gone goes too.
pub fn set_biomes(terrain: &mut Terrain, biomes: Vec<Biome>) {
    let has = |biomes: &[Biome], name: &str| biomes.iter().any(|biome| biome.name == name);
    let old = std::mem::replace(&mut terrain.biomes, biomes);
    terrain.paint.retain_mut(|stroke| {
        let Paint::Biome(name) = &stroke.paint else { return true };
        let Some(position) = old.iter().position(|biome| biome.name == *name).filter(|_| !has(&terrain.biomes, name))
        else {
            return true;
        };
        let renamed =
            terrain.biomes.get(position).filter(|new| old.len() == terrain.biomes.len() && !has(&old, &new.name));
        renamed.map(|new| Arc::make_mut(stroke).paint = Paint::Biome(new.name.clone())).is_some()
    });
}

/// Puts a paler biome before that one, on the drier half of its ground.
pub fn split_biome(biomes: &mut Vec<Biome>, at: usize) {
    let wet = &biomes[at];
    let is_free = |name: &String| biomes.iter().all(|biome| biome.name != *name);
    let name = (2..).map(|number| format!("{} {number}", wet.name)).find(is_free).unwrap_or_default();
    let tile = (0..).find(|&tile| biomes.iter().all(|biome| biome.tile != tile)).unwrap_or_default();
    let [red, green, blue] = [0, 1, 2].map(|channel| wet.color.0[channel].midpoint(SAND[channel]));
    let mut dry = Biome::new(name, Color::rgb(red, green, blue), tile);
    (dry.height, dry.moisture) = (wet.height, (wet.moisture.0, wet.moisture.0.midpoint(wet.moisture.1)));
    biomes.insert(at, dry);
}

/// The heights at which some biome starts or ends, from the lowest up.
pub fn thresholds(terrain: &Terrain) -> Vec<f64> {
    let ends = terrain.biomes.iter().flat_map(|biome| [biome.height.0, biome.height.1]);
    let mut shares: Vec<f64> = ends.filter(|&share| share > 0.0 && share < 1.0).collect();
    shares.sort_by(f64::total_cmp);
    shares.dedup();
    shares
}

/// Moves every range that ends there, and the water if that is its shore, but never past a neighbour.
pub fn move_threshold(terrain: &mut Terrain, from: f64, to: f64) {
    let all = thresholds(terrain);
    let lowest = all.iter().copied().rfind(|&other| other < from).unwrap_or(0.0) + STEP;
    let highest = all.iter().copied().find(|&other| other > from).unwrap_or(1.0) - STEP;
    if lowest <= highest {
        let to = tidy(((to / STEP).round() * STEP).clamp(lowest, highest));
        let ends = terrain.biomes.iter_mut().flat_map(|biome| [&mut biome.height.0, &mut biome.height.1]);
        ends.chain([&mut terrain.water.level]).filter(|end| **end == from).for_each(|end| *end = to);
    }
}
