//! Materials, animation, the character and the camera. None of it changes a run.

use serde::{Deserialize, Serialize};

use super::field::is_default;
use super::{AssetPath, Color, Part};

/// How a surface meets the light, in glTF's terms. What is left out stays as a model has it, and is otherwise matt.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Material {
    /// From 0, for paint, to 1.
    #[serde(skip_serializing_if = "is_default")]
    pub metallic: Option<f64>,
    /// From 0, for a mirror, to 1.
    #[serde(skip_serializing_if = "is_default")]
    pub roughness: Option<f64>,
    /// The share of light that passes through, from 0 to 1.
    #[serde(skip_serializing_if = "is_default")]
    pub glass: Option<f64>,
    /// The light that it gives off.
    #[serde(skip_serializing_if = "is_default")]
    pub glow: Option<Color>,
    /// Bumps, as normals in tangent space with green pointing up.
    #[serde(skip_serializing_if = "is_default")]
    pub normal_map: Option<AssetPath>,
    /// Its green multiplies `roughness`, and its blue `metallic`. With it, those are 1 unless given.
    #[serde(skip_serializing_if = "is_default")]
    pub metal_map: Option<AssetPath>,
    /// Its red is the share of the sky's light that arrives.
    #[serde(skip_serializing_if = "is_default")]
    pub occlusion_map: Option<AssetPath>,
    /// It multiplies `glow`, which is then white unless given.
    #[serde(skip_serializing_if = "is_default")]
    pub glow_map: Option<AssetPath>,
    /// Whether the texture and these maps show square pixels from near by.
    #[serde(skip_serializing_if = "is_default")]
    pub crisp: bool,
}

impl Material {
    /// The images that it uses.
    pub fn maps(&self) -> impl Iterator<Item = &AssetPath> {
        [&self.normal_map, &self.metal_map, &self.occlusion_map, &self.glow_map].into_iter().flatten()
    }

    pub(super) fn maps_mut(&mut self) -> impl Iterator<Item = &mut AssetPath> {
        [&mut self.normal_map, &mut self.metal_map, &mut self.occlusion_map, &mut self.glow_map].into_iter().flatten()
    }

    /// What replaces a surface's own `metallic` and `roughness`.
    pub fn metallic_roughness(&self) -> [Option<f64>; 2] {
        [self.metallic, self.roughness].map(|given| given.or(self.metal_map.as_ref().map(|_| 1.0)))
    }

    /// What replaces a surface's own glow.
    pub fn emission(&self) -> Option<Color> {
        self.glow.or(self.glow_map.as_ref().map(|_| Color::WHITE))
    }

    /// It, with what it leaves out taken from the material of a part that nests it.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn within(&self, outer: &Self) -> Self {
        let map = |own: &Option<AssetPath>, outer: &Option<AssetPath>| own.as_ref().or(outer.as_ref()).cloned();
        Self {
            metallic: self.metallic.or(outer.metallic),
            roughness: self.roughness.or(outer.roughness),
            glass: self.glass.or(outer.glass),
            glow: self.glow.or(outer.glow),
            normal_map: map(&self.normal_map, &outer.normal_map),
            metal_map: map(&self.metal_map, &outer.metal_map),
            occlusion_map: map(&self.occlusion_map, &outer.occlusion_map),
            glow_map: map(&self.glow_map, &outer.glow_map),
            crisp: self.crisp || outer.crisp,
        }
    }
}

/// Which of a model's clips plays, over and over.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Animation {
    /// The first in its file, if it has any.
    #[default]
    First,
    /// None: it stays at rest.
    Still,
    /// The one of that name. Where there is none, it stays at rest.
    Clip(String),
}

impl Animation {
    /// Its position among a model's clips, given their names.
    pub fn position<'a>(&self, mut names: impl Iterator<Item = &'a str>) -> Option<usize> {
        match self {
            Self::First => names.next().map(|_| 0),
            Self::Still => None,
            Self::Clip(wanted) => names.position(|name| name == wanted),
        }
    }
}

/// What is drawn as the runner.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Character {
    /// A model or a sprite, which is stood on the runner's feet and scaled to its height. Its animation is the run.
    pub part: Part,
    /// The clip of a jump. None: the run goes on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub jump: Option<String>,
    /// The clip of a slide. None: it is squashed to the runner's height in a slide.
    #[serde(default, skip_serializing_if = "is_default")]
    pub slide: Option<String>,
}

impl Character {
    /// One without a clip for a jump or a slide.
    pub fn new(part: Part) -> Self {
        Self { part, jump: None, slide: None }
    }
}

/// Where the game's camera is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Framing {
    /// Above the path.
    pub height: f64,
    /// Behind the runner, or beside the path.
    pub distance: f64,
    /// From the bottom of the picture to its top. A flat camera shows what this covers at `distance`.
    pub field_of_view: f64,
}

impl Framing {
    /// In metres, metres and degrees.
    pub fn new(height: f64, distance: f64, field_of_view: f64) -> Self {
        Self { height, distance, field_of_view }
    }
}
