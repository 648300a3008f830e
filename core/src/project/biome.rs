//! The kinds of ground, and what grows on them.

use serde::{Deserialize, Serialize};

use super::field::{defaults, is_default, whole};
use super::{AssetPath, Color, Material, PropId};

defaults! {
    any: (f64, f64) = (0.0, 1.0);
    density: f64 = 20.0;
    texture_size: f64 = 8.0;
    slope: (f64, f64) = (0.0, 30.0);
    scale: (f64, f64) = (0.8, 1.2);
}

/// A kind of ground. Each range includes its start, and its end only where that is 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Biome {
    /// What people, and `chunkwright terrain`, call it.
    pub name: String,
    /// The heights that it covers, as shares of the amplitude.
    #[serde(default = "any::get", skip_serializing_if = "any::is")]
    pub height: (f64, f64),
    /// The moisture that it needs.
    #[serde(default = "any::get", skip_serializing_if = "any::is")]
    pub moisture: (f64, f64),
    /// Its colour on the ground and on maps.
    #[serde(default, skip_serializing_if = "is_default")]
    pub color: Color,
    /// What it is drawn with, in place of its colour and the surface.
    #[serde(default, skip_serializing_if = "is_default")]
    pub covering: Option<Covering>,
    /// Its number in a tile map.
    #[serde(default, deserialize_with = "whole")]
    pub tile: u32,
    /// The props that stand on it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub scatter: Vec<Scatter>,
}

impl Biome {
    /// A bare biome that fits everywhere.
    pub fn new(name: impl Into<String>, color: Color, tile: u32) -> Self {
        Self {
            name: name.into(),
            height: any::get(),
            moisture: any::get(),
            color,
            covering: None,
            tile,
            scatter: Vec::new(),
        }
    }

    /// The seven of a new terrain, from the sea bed to the snow.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn standard() -> Vec<Self> {
        let table = [
            ("DeepWater", (0.0, 0.15), Color::rgb(0x1b, 0x4a, 0x86)),
            ("ShallowWater", (0.15, 0.25), Color::rgb(0x45, 0xb1, 0xc9)),
            ("Sand", (0.25, 0.30), Color::rgb(0xe8, 0xd7, 0xa2)),
            ("Grass", (0.30, 0.55), Color::rgb(0x7c, 0xb5, 0x4f)),
            ("Forest", (0.55, 0.70), Color::rgb(0x3a, 0x7a, 0x42)),
            ("Mountain", (0.70, 0.85), Color::rgb(0x85, 0x7f, 0x78)),
            ("Snow", (0.85, 1.0), Color::rgb(0xf5, 0xf8, 0xfb)),
        ];
        (0..).zip(table).map(|(tile, (name, height, color))| Self { height, ..Self::new(name, color, tile) }).collect()
    }

    /// Whether moisture has a say in where it lies.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn needs_moisture(&self) -> bool {
        self.moisture.0 > 0.0 || self.moisture.1 < 1.0
    }
}

/// The material of one kind of ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Covering {
    /// It multiplies the texture.
    #[serde(skip_serializing_if = "is_default")]
    pub color: Color,
    /// An image that repeats.
    #[serde(skip_serializing_if = "is_default")]
    pub texture: Option<AssetPath>,
    /// The metres that one repeat covers.
    #[serde(skip_serializing_if = "texture_size::is")]
    pub texture_size: f64,
    /// Metal, glow and further maps.
    #[serde(skip_serializing_if = "is_default")]
    pub material: Material,
}

impl Default for Covering {
    fn default() -> Self {
        Self { color: Color::WHITE, texture: None, texture_size: texture_size::get(), material: Material::default() }
    }
}

/// One prop, strewn over a biome.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Scatter {
    /// The prop.
    pub prop: PropId,
    /// How many stand on a hectare, 100 m by 100 m, of ground that suits them.
    #[serde(default = "density::get", skip_serializing_if = "density::is")]
    pub density: f64,
    /// The gentlest and steepest ground that suits them.
    #[serde(default = "slope::get", skip_serializing_if = "slope::is")]
    pub slope: (f64, f64),
    /// The smallest and largest factor on the prop's size.
    #[serde(default = "scale::get", skip_serializing_if = "scale::is")]
    pub scale: (f64, f64),
    /// None stands nearer than this to another scattered prop.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spacing: f64,
}

impl Scatter {
    /// A thin scatter of that prop over gentle ground.
    pub fn new(prop: PropId) -> Self {
        Self { prop, density: density::get(), slope: slope::get(), scale: scale::get(), spacing: 0.0 }
    }
}
