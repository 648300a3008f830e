//! The parameters from which every terrain chunk is rebuilt.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::field::{defaults, is_default, whole};
use super::{AssetPath, Biome, Color, Covering, Heightmap, Landmark, PaintStroke, Stroke};
use crate::limits::STREAM_RADIUS;

defaults! {
    yes: bool = true;
    seed: u64 = 42;
    chunk_size: f64 = 64.0;
    resolution: u32 = 64;
    amplitude: f64 = 20.0;
    frequency: f64 = 0.01;
    octaves: u32 = 6;
    lacunarity: f64 = 2.0;
    persistence: f64 = 0.5;
    radius: u32 = 3;
    biomes: Vec<Biome> = Biome::standard();

    weight: f64 = 1.0;
    layer_octaves: u32 = 3;
    moisture_frequency: f64 = 0.004;

    texture_size: f64 = 8.0;
    blend: f64 = 0.02;
    cliff_slope: f64 = 40.0;
    water_level: f64 = 0.25;
    water_color: Color = Color([0x2f, 0x9b, 0xd6, 0xa8]);

    margin: f64 = 2.0;
    bank: f64 = 30.0;
}

/// Endless ground. Its heights are the main noise plus the layers, and then the edits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Terrain {
    /// Whether the project has terrain at all.
    #[serde(skip_serializing_if = "is_default")]
    pub enabled: bool,
    /// Chooses the world. It is apart from the seed of a run.
    #[serde(skip_serializing_if = "seed::is")]
    pub seed: u64,
    /// The side of a chunk.
    #[serde(skip_serializing_if = "chunk_size::is")]
    pub chunk_size: f64,
    /// The cells along a chunk's side.
    #[serde(skip_serializing_if = "resolution::is", deserialize_with = "whole")]
    pub resolution: u32,
    /// From the lowest ground to the highest, before edits.
    #[serde(skip_serializing_if = "amplitude::is")]
    pub amplitude: f64,
    /// The Y of the lowest ground.
    #[serde(skip_serializing_if = "is_default")]
    pub floor: f64,
    /// The character of the main noise.
    #[serde(skip_serializing_if = "is_default")]
    pub kind: NoiseKind,
    /// The main noise's cells to a metre, in its first octave.
    #[serde(skip_serializing_if = "frequency::is")]
    pub frequency: f64,
    /// How many ever finer copies make the main noise.
    #[serde(skip_serializing_if = "octaves::is", deserialize_with = "whole")]
    pub octaves: u32,
    /// The factor from one octave's frequency to the next, in every noise.
    #[serde(skip_serializing_if = "lacunarity::is")]
    pub lacunarity: f64,
    /// The factor from one octave's weight to the next, in every noise.
    #[serde(skip_serializing_if = "persistence::is")]
    pub persistence: f64,
    /// From 0 to 1: how far the low ground is widened and the peaks sharpened.
    #[serde(skip_serializing_if = "is_default")]
    pub lowlands: f64,
    /// How many chunks are kept on each side of the one in the middle.
    #[serde(skip_serializing_if = "radius::is", deserialize_with = "whole")]
    pub radius: u32,
    /// The outline of the chunks that are kept.
    #[serde(skip_serializing_if = "is_default")]
    pub shape: RegionShape,
    /// How far coarser ground reaches beyond the chunks that are kept.
    #[serde(skip_serializing_if = "is_default")]
    pub horizon: f64,
    /// A picture that replaces the noise in a rectangle.
    #[serde(skip_serializing_if = "is_default")]
    pub heightmap: Option<Heightmap>,
    /// Noises added to the main one, whose weight is 1.
    #[serde(skip_serializing_if = "is_default")]
    pub layers: Vec<NoiseLayer>,
    /// The second field by which biomes are chosen.
    #[serde(skip_serializing_if = "is_default")]
    pub moisture: Moisture,
    /// A place has the first of these that fits it, or else the nearest.
    #[serde(skip_serializing_if = "biomes::is")]
    pub biomes: Vec<Biome>,
    /// How the ground is drawn.
    #[serde(skip_serializing_if = "is_default")]
    pub surface: Surface,
    /// The sea.
    #[serde(skip_serializing_if = "is_default")]
    pub water: Water,
    /// How the ground makes way for a run.
    #[serde(skip_serializing_if = "is_default")]
    pub under_run: UnderRun,
    /// The designer's remarks.
    #[serde(skip_serializing_if = "is_default")]
    pub notes: String,
    /// What was sculpted, oldest first.
    #[serde(skip_serializing_if = "is_default")]
    pub edits: Vec<Arc<Stroke>>,
    /// What was painted, oldest first.
    #[serde(skip_serializing_if = "is_default")]
    pub paint: Vec<Arc<PaintStroke>>,
    /// What was placed by hand.
    #[serde(skip_serializing_if = "is_default")]
    pub landmarks: Vec<Landmark>,
}

impl Default for Terrain {
    fn default() -> Self {
        Self {
            enabled: false,
            seed: seed::get(),
            chunk_size: chunk_size::get(),
            resolution: resolution::get(),
            amplitude: amplitude::get(),
            floor: 0.0,
            kind: NoiseKind::Plain,
            frequency: frequency::get(),
            octaves: octaves::get(),
            lacunarity: lacunarity::get(),
            persistence: persistence::get(),
            lowlands: 0.0,
            radius: radius::get(),
            shape: RegionShape::Square,
            layers: Vec::new(),
            moisture: Moisture::default(),
            biomes: biomes::get(),
            surface: Surface::default(),
            water: Water::default(),
            under_run: UnderRun::default(),
            notes: String::new(),
            edits: Vec::new(),
            horizon: 0.0,
            heightmap: None,
            paint: Vec::new(),
            landmarks: Vec::new(),
        }
    }
}

impl Terrain {
    /// From one vertex to the next.
    pub fn cell_size(&self) -> f64 {
        self.chunk_size / f64::from(self.resolution)
    }

    /// Whether the designer wants it under the run, [cleared](crate::terrain::Clearing) along the track.
    pub fn lies_under_run(&self) -> bool {
        self.enabled && self.under_run.enabled
    }

    /// Those of its biomes, and that of its cliffs.
    pub fn coverings(&self) -> impl Iterator<Item = &Covering> {
        self.biomes.iter().flat_map(|biome| &biome.covering).chain(&self.surface.cliff_covering)
    }

    /// The textures and maps that it is drawn with.
    pub(crate) fn images(&self) -> impl Iterator<Item = &AssetPath> {
        let coverings = self.coverings().map(|covering| (&covering.texture, &covering.material));
        coverings
            .chain([(&self.surface.texture, &self.surface.material)])
            .flat_map(|(texture, material)| texture.iter().chain(material.maps()))
    }

    pub(super) fn asset_paths_mut(&mut self) -> impl Iterator<Item = &mut AssetPath> {
        let Surface { texture, material, cliff_covering, .. } = &mut self.surface;
        let coverings = self.biomes.iter_mut().flat_map(|biome| &mut biome.covering).chain(cliff_covering);
        let looks =
            coverings.map(|covering| (&mut covering.texture, &mut covering.material)).chain([(texture, material)]);
        looks
            .flat_map(|(texture, material)| texture.iter_mut().chain(material.maps_mut()))
            .chain(self.heightmap.iter_mut().map(|map| &mut map.path))
    }

    /// It, with those as its heightmap's samples.
    pub(crate) fn with_samples(&self, samples: Option<super::HeightSamples>) -> Self {
        Self { heightmap: self.heightmap.clone().map(|map| Heightmap { samples, ..map }), ..self.clone() }
    }

    /// The Y of the sea, if there is one.
    pub fn water_height(&self) -> Option<f64> {
        self.water.enabled.then_some(self.floor + self.water.level * self.amplitude)
    }

    /// A height as a share of the amplitude, from 0 to 1.
    #[inline]
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn share_of(&self, height: f64) -> f64 {
        if self.amplitude > 0.0 { ((height - self.floor) / self.amplitude).clamp(0.0, 1.0) } else { 0.0 }
    }
}

/// The outline of a streamed region.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum RegionShape {
    /// All that are within the radius along both axes.
    #[default]
    Square,
    /// All whose middles are within the radius in a straight line.
    Circle,
}

impl RegionShape {
    /// Whether a region includes the block that is `x` and `z` blocks from its middle.
    pub(crate) fn includes(self, radius: u32, x: u32, z: u32) -> bool {
        let square = |blocks: u32| u128::from(blocks).pow(2);
        x.max(z) <= radius && (self == Self::Square || square(x) + square(z) <= square(radius))
    }

    /// How many blocks a region has. The radius counts up to [`STREAM_RADIUS`].
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn blocks_within(self, radius: u32) -> u64 {
        let radius = radius.min(STREAM_RADIUS);
        let quarter = (0..=radius).flat_map(|x| (1..=radius).filter(move |&z| self.includes(radius, x, z)));
        1 + 4 * quarter.count() as u64
    }
}

impl fmt::Display for RegionShape {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, formatter)
    }
}

/// The character of a noise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum NoiseKind {
    /// Rolling hills.
    #[default]
    Plain,
    /// Sharp crests.
    Ridged,
    /// Round mounds with creases between them.
    Billow,
    /// Bowls around scattered points.
    Cellular,
}

impl NoiseKind {
    /// Every kind.
    pub const ALL: [Self; 4] = [Self::Plain, Self::Ridged, Self::Billow, Self::Cellular];
}

impl fmt::Display for NoiseKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, formatter)
    }
}

/// A noise that is added to the main one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct NoiseLayer {
    /// What people call it.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    /// Its character.
    #[serde(skip_serializing_if = "is_default")]
    pub kind: NoiseKind,
    /// Its cells to a metre, in the first octave.
    pub frequency: f64,
    /// Its strength beside the main noise. A negative one turns it upside down.
    #[serde(skip_serializing_if = "weight::is")]
    pub weight: f64,
    /// How many ever finer copies make it.
    #[serde(skip_serializing_if = "layer_octaves::is", deserialize_with = "whole")]
    pub octaves: u32,
}

impl Default for NoiseLayer {
    fn default() -> Self {
        Self {
            name: String::new(),
            kind: NoiseKind::Plain,
            frequency: frequency::get(),
            weight: weight::get(),
            octaves: layer_octaves::get(),
        }
    }
}

/// A field from 0, dry, to 1, wet, that owes nothing to the heights.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Moisture {
    /// Its cells to a metre, in the first octave.
    #[serde(skip_serializing_if = "moisture_frequency::is")]
    pub frequency: f64,
    /// How many ever finer copies make it.
    #[serde(skip_serializing_if = "layer_octaves::is", deserialize_with = "whole")]
    pub octaves: u32,
}

impl Default for Moisture {
    fn default() -> Self {
        Self { frequency: moisture_frequency::get(), octaves: layer_octaves::get() }
    }
}

/// How the ground is drawn. The biome colours, `color` and the texture multiply.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Surface {
    /// Whether the vertices take their biomes' colours.
    #[serde(skip_serializing_if = "yes::is")]
    pub biome_colors: bool,
    /// How far, in shares of height and moisture, a biome's colour runs into the next.
    #[serde(skip_serializing_if = "blend::is")]
    pub blend: f64,
    /// The colour that replaces the biome's on steep ground.
    #[serde(skip_serializing_if = "is_default")]
    pub cliff: Option<Color>,
    /// The material of steep ground.
    #[serde(skip_serializing_if = "is_default")]
    pub cliff_covering: Option<Covering>,
    /// The slope at which ground is half cliff.
    #[serde(skip_serializing_if = "cliff_slope::is")]
    pub cliff_slope: f64,
    /// The base colour.
    #[serde(skip_serializing_if = "is_default")]
    pub color: Color,
    /// An image that covers the ground.
    #[serde(skip_serializing_if = "is_default")]
    pub texture: Option<AssetPath>,
    /// The metres that one repeat of the texture covers.
    #[serde(skip_serializing_if = "texture_size::is")]
    pub texture_size: f64,
    /// Metal, glow and further maps.
    #[serde(skip_serializing_if = "is_default")]
    pub material: super::Material,
    /// Whether light and shadow shade it.
    #[serde(skip_serializing_if = "yes::is")]
    pub lit: bool,
}

impl Default for Surface {
    fn default() -> Self {
        Self {
            biome_colors: yes::get(),
            blend: blend::get(),
            cliff: None,
            cliff_covering: None,
            cliff_slope: cliff_slope::get(),
            color: Color::WHITE,
            texture: None,
            texture_size: texture_size::get(),
            material: super::Material::default(),
            lit: yes::get(),
        }
    }
}

/// A level sheet of water over the low ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Water {
    /// Whether there is any.
    #[serde(skip_serializing_if = "yes::is")]
    pub enabled: bool,
    /// Its height, as a share of the amplitude.
    #[serde(skip_serializing_if = "water_level::is")]
    pub level: f64,
    /// Its colour and opacity.
    #[serde(skip_serializing_if = "water_color::is")]
    pub color: Color,
}

impl Default for Water {
    fn default() -> Self {
        Self { enabled: yes::get(), level: water_level::get(), color: water_color::get() }
    }
}

/// How the ground is cut and filled around the live chunks of a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct UnderRun {
    /// Whether the terrain lies under the run.
    #[serde(skip_serializing_if = "yes::is")]
    pub enabled: bool,
    /// The level strip beside a chunk's footprint.
    #[serde(skip_serializing_if = "margin::is")]
    pub margin: f64,
    /// The slope at which the ground rises again beyond it.
    #[serde(skip_serializing_if = "bank::is")]
    pub bank: f64,
    /// Whether lower ground is raised to just under the chunks too. Banks are then bare of props.
    #[serde(skip_serializing_if = "is_default")]
    pub fill: bool,
    /// The track prefers chunks that end near the ground: each so many metres farther off makes one e times rarer.
    #[serde(skip_serializing_if = "is_default")]
    pub follow: Option<f64>,
}

impl Default for UnderRun {
    fn default() -> Self {
        Self { enabled: yes::get(), margin: margin::get(), bank: bank::get(), fill: false, follow: None }
    }
}
