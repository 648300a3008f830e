//! What spawn points spawn.

use std::fmt;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::field::{defaults, is_default};
use super::{Color, DifficultyRange, Movement, Part, Properties, Top};
use crate::math::Bounds;

defaults! {
    cube: DVec3 = DVec3::ONE;
    weight: f64 = 1.0;
}

/// The role of a prop in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Kind {
    /// Ends the run when hit.
    Obstacle,
    /// Is picked up.
    Collectible,
    /// Ends the run when hit, and is counted apart from obstacles.
    Enemy,
    /// Is only seen.
    Scenery,
}

impl Kind {
    /// Every kind.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) const ALL: [Self; 4] = [Self::Obstacle, Self::Collectible, Self::Enemy, Self::Scenery];

    /// Whether hitting it ends the run.
    pub fn is_hazard(self) -> bool {
        matches!(self, Self::Obstacle | Self::Enemy)
    }

    /// The colour of a prop that has no parts.
    pub fn color(self) -> Color {
        match self {
            Self::Obstacle => Color::rgb(0xf2, 0x79, 0x4a),
            Self::Collectible => Color::rgb(0xf0, 0xcf, 0x45),
            Self::Enemy => Color::rgb(0xc0, 0x7c, 0xf0),
            Self::Scenery => Color::rgb(0x4f, 0xc9, 0x9a),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, formatter)
    }
}

/// An obstacle, collectible, enemy or piece of scenery.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Prop {
    /// Its role.
    pub kind: Kind,
    /// Its hit box: across, up and along the path.
    #[serde(default = "cube::get", skip_serializing_if = "cube::is")]
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub size: DVec3,
    /// How far the bottom of the hit box is above the spawn point.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lift: f64,
    /// What an obstacle's or enemy's hit box is to a runner with physics.
    #[serde(default, skip_serializing_if = "is_default")]
    pub top: Top,
    /// How it moves. None: it stands still.
    #[serde(default, skip_serializing_if = "is_default")]
    pub motion: Option<Movement>,
    /// Its share of the draws at a point that several props could fill.
    #[serde(default = "weight::get", skip_serializing_if = "weight::is")]
    pub weight: f64,
    /// Whether only the points, swaps and drops that name it spawn it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub named_only: bool,
    /// The difficulties at which it appears.
    #[serde(default, skip_serializing_if = "is_default")]
    pub difficulty: DifficultyRange,
    /// What is drawn, around the spawn point. With none, the hit box is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub parts: Vec<Part>,
    /// The designer's own values, for the game.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: Properties,
    /// The designer's remarks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: String,
}

impl Prop {
    /// A one-metre cube of that kind.
    pub fn new(kind: Kind) -> Self {
        Self {
            kind,
            size: cube::get(),
            lift: 0.0,
            top: Top::Deadly,
            motion: None,
            weight: weight::get(),
            named_only: false,
            difficulty: DifficultyRange::default(),
            parts: Vec::new(),
            properties: Properties::default(),
            notes: String::new(),
        }
    }

    /// Whether the runner can stand on it, or be thrown by it.
    pub fn is_support(&self) -> bool {
        self.kind.is_hazard() && self.top != Top::Deadly
    }

    /// Whether a spawn point of that kind draws it if it names no props.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn is_drawn_by_any(&self, kind: Kind) -> bool {
        self.kind == kind && !self.named_only
    }

    /// Whether it is an obstacle or enemy that does not move.
    pub(crate) fn is_still_hazard(&self) -> bool {
        self.kind.is_hazard() && self.motion.is_none()
    }

    /// The hit box, in the space of the spawn point.
    pub fn hit_box(&self) -> Bounds {
        Bounds::centred(DVec3::Y * (self.lift + self.size.y / 2.0), self.size)
    }

    /// The hit box at a spawn point with that scale.
    pub fn scaled_hit_box(&self, scale: f64) -> Bounds {
        let Bounds { min, max } = self.hit_box();
        Bounds { min: min * scale, max: max * scale }
    }
}
