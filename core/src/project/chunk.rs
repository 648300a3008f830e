//! A chunk and what it holds besides parts: anchors, spawn points, gaps and a footprint.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::field::{defaults, has_angles, is_default, optional_whole};
use super::{GroupId, Kind, Part, PropId, Properties, Runner, Socket, Table, Tag, VariantId};
use crate::math::{Pose, tidy_vector};
use crate::path::CentreLine;

defaults! {
    certain: f64 = 1.0;
    unscaled: f64 = 1.0;
    steady: (f64, f64) = (1.0, 1.0);
}

/// The variants of a pick-one group, with their weights.
pub type Variants = Table<VariantId, f64>;

/// A prefab. Its length is that of the centre line from its entry to an exit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Chunk {
    /// Where the runner comes in.
    #[serde(default, skip_serializing_if = "is_default")]
    pub entry: Anchor,
    /// Where the runner leaves. Two or more make a fork; with none the chunk can only be nested.
    #[serde(default, skip_serializing_if = "is_default")]
    pub exits: Vec<Anchor>,
    /// What is drawn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub parts: Vec<Part>,
    /// Where props may appear.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spawn_points: Vec<SpawnPoint>,
    /// Groups of spawn points, of each of which exactly one variant appears.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pick_one: Table<GroupId, Variants>,
    /// Where the floor is missing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gaps: Vec<Gap>,
    /// Whether the proof skips it, since it is passed in a way that the proof does not know.
    #[serde(default, skip_serializing_if = "is_default")]
    pub trusted: bool,
    /// Whether its centre line is those of its nested chunks, which join anchor to anchor from its entry to its
    /// exit. Their gaps then count.
    #[serde(default, skip_serializing_if = "is_default")]
    pub follows_parts: bool,
    /// The room that other chunks must keep out of. Empty: derived from the solid parts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub footprint: Vec<Volume>,
    /// The designer's own values, for the game.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: Properties,
    /// Words to find it by in the library.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tags: Vec<Tag>,
    /// The designer's remarks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: String,
}

impl Chunk {
    /// The path from the entry to that exit, in the chunk's space, by its anchors alone. An assembly's is
    /// [`Registry::centre_line`](crate::registry::Registry::centre_line).
    pub fn centre_line(&self, exit: usize) -> Option<CentreLine> {
        self.exits.get(exit).map(|exit| CentreLine::new(self.entry.pose(), exit.pose()))
    }

    /// How far along a path it reaches as a pattern: to its farthest spawn point, or the end of a gap.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn pattern_length(&self) -> f64 {
        let points = self.spawn_points.iter().map(|point| point.at.z + point.jitter.at.z);
        points.chain(self.gaps.iter().map(|gap| gap.to)).fold(0.0, f64::max)
    }
}

/// A place where chunks join. Its angles give the direction of travel, at an entry and an exit alike.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Anchor {
    /// The position in the chunk.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub at: DVec3,
    /// Positive turns left.
    #[serde(default, skip_serializing_if = "is_default")]
    pub yaw: f64,
    /// Positive climbs.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pitch: f64,
    /// Positive lifts the left side.
    #[serde(default, skip_serializing_if = "is_default")]
    pub roll: f64,
    /// Anchors join when their sockets are equal.
    #[serde(default, skip_serializing_if = "is_default")]
    pub socket: Socket,
    /// The designer's remarks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: String,
}

has_angles!(Anchor);

impl Anchor {
    /// An anchor with the default socket at that pose.
    pub fn new(chunk_from_anchor: Pose) -> Self {
        let mut anchor = Self::default();
        anchor.set_pose(chunk_from_anchor);
        anchor
    }

    /// Where the anchor is in its chunk.
    pub fn pose(&self) -> Pose {
        Pose::new(self.at, self.rotation())
    }

    /// Moves and turns the anchor, rounding to numbers that read well.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn set_pose(&mut self, chunk_from_anchor: Pose) {
        self.at = tidy_vector(chunk_from_anchor.position);
        self.set_rotation(chunk_from_anchor.rotation);
    }
}

/// A place where a prop may appear. Its angles are relative to the path beside it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SpawnPoint {
    /// The kind of prop that it spawns.
    pub kind: Kind,
    /// The position in the chunk or, with `on_path` or `lane`, metres to the left of, above and along the
    /// centre line or the lane's centre.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub at: DVec3,
    /// Whether `at` is measured along the centre line to the first exit, and so bends with it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub on_path: bool,
    /// The lane, from 0 on the left, on whose centre it stands. It then follows the path, as with `on_path`.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "optional_whole")]
    pub lane: Option<u32>,
    /// Positive turns left.
    #[serde(default, skip_serializing_if = "is_default")]
    pub yaw: f64,
    /// Positive climbs.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pitch: f64,
    /// Positive lifts the left side.
    #[serde(default, skip_serializing_if = "is_default")]
    pub roll: f64,
    /// Scales the prop and its hit box.
    #[serde(default = "unscaled::get", skip_serializing_if = "unscaled::is")]
    pub scale: f64,
    /// How it varies from one placing to the next.
    #[serde(default, skip_serializing_if = "is_default")]
    pub jitter: Jitter,
    /// The props to draw among. Empty: all of its kind.
    #[serde(default, skip_serializing_if = "is_default")]
    pub props: Vec<PropId>,
    /// Whether it is filled every time, outside the entry's counts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub always: bool,
    /// The chance, from 0 to 1, that the point exists at all in one placed chunk.
    #[serde(default = "certain::get", skip_serializing_if = "certain::is")]
    pub chance: f64,
    /// How far through its period, from 0 to 1, a prop that swings or blinks is as the runner passes.
    /// None: the seed draws it, and in a level it is 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub phase: Option<f64>,
    /// The pick-one variant that it belongs to. It is then filled exactly when that is picked.
    #[serde(default, skip_serializing_if = "is_default")]
    pub variant: Option<(GroupId, VariantId)>,
    /// The designer's own values, for the game.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: Properties,
    /// The designer's remarks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: String,
}

has_angles!(SpawnPoint);

impl SpawnPoint {
    /// An ordinary point for any prop of that kind.
    pub fn new(kind: Kind, at: DVec3) -> Self {
        Self {
            kind,
            at,
            on_path: false,
            lane: None,
            yaw: 0.0,
            pitch: 0.0,
            roll: 0.0,
            scale: unscaled::get(),
            jitter: Jitter::default(),
            props: Vec::new(),
            always: false,
            chance: certain::get(),
            phase: None,
            variant: None,
            properties: Properties::default(),
            notes: String::new(),
        }
    }

    /// Whether `at` is measured along the path, as it is with `on_path` or a `lane`.
    pub fn follows_path(&self) -> bool {
        self.on_path || self.lane.is_some()
    }

    /// Its `at`, measured from the centre line if it is measured from a lane's centre.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn off_centre(&self, runner: &Runner) -> DVec3 {
        self.lane.map_or(self.at, |lane| self.at + DVec3::X * runner.lane_offset(lane))
    }
}

/// How much a spawn point varies. Each value is drawn evenly, for each placing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Jitter {
    /// The most that it moves either way, along each axis of the point's `at`.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub at: DVec3,
    /// The most that it turns either way.
    #[serde(default, skip_serializing_if = "is_default")]
    pub yaw: f64,
    /// The least and the most factor on its scale.
    #[serde(default = "steady::get", skip_serializing_if = "steady::is")]
    pub scale: (f64, f64),
}

impl Default for Jitter {
    fn default() -> Self {
        Self { at: DVec3::ZERO, yaw: 0.0, scale: steady::get() }
    }
}

impl Jitter {
    /// Whether it changes nothing.
    pub fn is_none(&self) -> bool {
        *self == Self::default()
    }
}

/// A stretch without floor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Gap {
    /// Where it starts, in metres along the centre line.
    pub from: f64,
    /// Where it ends.
    pub to: f64,
    /// The lanes without floor, from 0 on the left. Empty: all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lanes: Vec<u32>,
    /// The designer's remarks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: String,
}

impl Gap {
    /// A gap across all lanes.
    pub fn new(from: f64, to: f64) -> Self {
        Self { from, to, lanes: Vec::new(), notes: String::new() }
    }

    /// The same gap with left and right swapped, among so many lanes.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn mirrored(&self, lanes: u32) -> Self {
        let lanes = self.lanes.iter().rev().map(|lane| lanes.saturating_sub(1).saturating_sub(*lane)).collect();
        Self { lanes, ..self.clone() }
    }
}

/// One convex piece of a footprint: an outline seen from above, between two heights.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Volume {
    /// Corners as (x, z) in the chunk. The volume is the convex shape around them.
    #[cfg_attr(feature = "schema", schemars(with = "Vec<[f64; 2]>"))]
    pub outline: Vec<DVec2>,
    /// The lowest Y.
    pub bottom: f64,
    /// The highest Y.
    pub top: f64,
}

impl Volume {
    /// The convex volume around `outline`, from `bottom` to `top`.
    pub fn new(outline: Vec<DVec2>, bottom: f64, top: f64) -> Self {
        Self { outline, bottom, top }
    }

    /// The corners of the convex shape around the outline, in order.
    pub fn corners(&self) -> Vec<DVec2> {
        crate::hull::convex_hull(self.outline.clone())
    }
}
