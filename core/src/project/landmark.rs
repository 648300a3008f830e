//! Chunks and props that are placed on the terrain by hand.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::field::{defaults, has_angles, is_default};
use super::{ChunkId, PropId};

defaults! {
    scale: f64 = 1.0;
    clearance: f64 = 4.0;
}

/// What a landmark is.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Subject {
    /// That chunk's parts.
    Chunk(ChunkId),
    /// That prop.
    Prop(PropId),
}

impl Subject {
    /// The name of the chunk or prop.
    pub fn name(&self) -> &str {
        match self {
            Self::Chunk(id) => id.as_str(),
            Self::Prop(id) => id.as_str(),
        }
    }
}

/// A chunk or a prop that stands on the ground, however that is shaped.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Landmark {
    /// What it is.
    pub subject: Subject,
    /// Where it stands, as (x, z).
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub at: DVec2,
    /// How far above the ground.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lift: f64,
    /// Positive turns left.
    #[serde(default, skip_serializing_if = "is_default")]
    pub yaw: f64,
    /// Positive climbs.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pitch: f64,
    /// Positive lifts the left side.
    #[serde(default, skip_serializing_if = "is_default")]
    pub roll: f64,
    /// The factor on its size.
    #[serde(default = "scale::get", skip_serializing_if = "scale::is")]
    pub scale: f64,
    /// Nothing is scattered nearer than this.
    #[serde(default = "clearance::get", skip_serializing_if = "clearance::is")]
    pub clearance: f64,
}

has_angles!(Landmark);

impl Landmark {
    /// It upright, at its own size.
    pub fn new(subject: Subject, at: DVec2) -> Self {
        Self {
            subject,
            at,
            lift: 0.0,
            yaw: 0.0,
            pitch: 0.0,
            roll: 0.0,
            scale: scale::get(),
            clearance: clearance::get(),
        }
    }
}
