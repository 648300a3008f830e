//! Sculpting, as it is saved.

use glam::DVec2;
use serde::{Deserialize, Serialize};

/// A brush pressed on the terrain at one point after another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Stroke {
    /// What it does.
    pub brush: Brush,
    /// How far each dab reaches. Its effect fades to nothing there.
    pub radius: f64,
    /// A dab's effect at its middle: metres for raising and lowering, else a share from 0 to 1.
    pub strength: f64,
    /// The middle of each dab, as (x, z).
    #[cfg_attr(feature = "schema", schemars(with = "Vec<[f64; 2]>"))]
    pub at: Vec<DVec2>,
}

impl Stroke {
    /// A stroke of one dab, such as a crater.
    pub fn new(brush: Brush, at: DVec2, radius: f64, strength: f64) -> Self {
        Self { brush, radius, strength, at: vec![at] }
    }
}

/// What a stroke does to the ground.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Brush {
    /// Piles it up.
    Raise,
    /// Digs it away.
    Lower,
    /// Evens out what is smaller than the brush.
    Smooth,
    /// Draws it towards that Y.
    Flatten(f64),
}

/// A brush that paints one kind of ground over the others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PaintStroke {
    /// What it paints.
    pub paint: Paint,
    /// How far each dab reaches. Its effect fades to nothing there.
    pub radius: f64,
    /// How much a dab covers at its middle, from 0 to 1.
    pub strength: f64,
    /// The middle of each dab, as (x, z).
    #[cfg_attr(feature = "schema", schemars(with = "Vec<[f64; 2]>"))]
    pub at: Vec<DVec2>,
}

impl PaintStroke {
    /// A stroke of one dab.
    pub fn new(paint: Paint, at: DVec2, radius: f64, strength: f64) -> Self {
        Self { paint, radius, strength, at: vec![at] }
    }
}

/// What a stroke paints.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Paint {
    /// The first biome of that name, with its look and its props.
    Biome(String),
    /// The look of cliffs.
    Cliff,
    /// What height, moisture and slope give: it wipes paint off.
    Natural,
}
