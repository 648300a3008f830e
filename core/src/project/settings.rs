//! The settings that a project has once.

use serde::{Deserialize, Serialize};

use super::field::{defaults, is_default, whole};
use super::{Color, Framing, Physics};

defaults! {
    spawn_distance: f64 = 100.0;
    despawn_distance: f64 = 30.0;
    initial_chunks: u32 = 5;
    first_chunk_safe: bool = true;
    max_branches: u32 = 8;
    origin_shift: f64 = 1000.0;

    lanes: u32 = 3;
    lane_width: f64 = 1.5;
    side_speed: f64 = 14.0;
    start_speed: f64 = 10.0;
    max_speed: f64 = 30.0;
    acceleration: f64 = 0.2;
    height: f64 = 1.7;
    slide_height: f64 = 0.8;
    jump_height: f64 = 1.2;
    jump_length: (f64, f64) = (6.0, 12.0);
    slide_length: (f64, f64) = (7.0, 14.0);
    reaction: f64 = 0.25;
    margin: f64 = 0.03;

    view_distance: f64 = 80.0;
    sky: Color = Color::rgb(0x3f, 0x8f, 0xe0);
    horizon: Color = Color::rgb(0xcf, 0xe6, 0xf5);
    sun_yaw: f64 = 130.0;
    sun_pitch: f64 = 48.0;
}

/// The window of live chunks, and how a run starts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RunSettings {
    /// A chunk spawns once its start is less than this far ahead of the player.
    #[serde(default = "spawn_distance::get", skip_serializing_if = "spawn_distance::is")]
    pub spawn_distance: f64,
    /// A chunk despawns once its end is more than this far behind the player.
    #[serde(default = "despawn_distance::get", skip_serializing_if = "despawn_distance::is")]
    pub despawn_distance: f64,
    /// The fewest chunks that a run starts with.
    #[serde(default = "initial_chunks::get", skip_serializing_if = "initial_chunks::is", deserialize_with = "whole")]
    pub initial_chunks: u32,
    /// Whether the first chunk is drawn among the safe entries.
    #[serde(default = "first_chunk_safe::get", skip_serializing_if = "first_chunk_safe::is")]
    pub first_chunk_safe: bool,
    /// The worst that the generator may produce.
    #[serde(default, skip_serializing_if = "is_default")]
    pub guarantee: Guarantee,
    /// The most branches open at once. At that number forks are barred.
    #[serde(default = "max_branches::get", skip_serializing_if = "max_branches::is", deserialize_with = "whole")]
    pub max_branches: u32,
    /// The origin moves to the start of a chunk that the player enters farther from it than this.
    #[serde(default = "origin_shift::get", skip_serializing_if = "origin_shift::is")]
    pub origin_shift: f64,
    /// Whether a collectible is left out where its box overlaps that of a still obstacle or enemy.
    #[serde(default, skip_serializing_if = "is_default")]
    pub clear_collectibles: bool,
    /// The lowest and the highest Y at which an exit is placed. None: any.
    #[serde(default, skip_serializing_if = "is_default")]
    pub heights: Option<(f64, f64)>,
    /// The designer's remarks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: String,
}

impl Default for RunSettings {
    fn default() -> Self {
        Self {
            spawn_distance: spawn_distance::get(),
            despawn_distance: despawn_distance::get(),
            initial_chunks: initial_chunks::get(),
            first_chunk_safe: first_chunk_safe::get(),
            guarantee: Guarantee::Off,
            max_branches: max_branches::get(),
            origin_shift: origin_shift::get(),
            clear_collectibles: false,
            heights: None,
            notes: String::new(),
        }
    }
}

/// What the generator promises about every stretch that it produces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Guarantee {
    /// Nothing.
    #[default]
    Off,
    /// Some route passes.
    Possible,
    /// Some route passes with a human's reaction time and margin.
    Fair,
}

/// How the player moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Runner {
    /// How many lanes there are.
    #[serde(default = "lanes::get", skip_serializing_if = "lanes::is", deserialize_with = "whole")]
    pub lanes: u32,
    /// From one lane's centre to the next.
    #[serde(default = "lane_width::get", skip_serializing_if = "lane_width::is")]
    pub lane_width: f64,
    /// The speed of a lane change.
    #[serde(default = "side_speed::get", skip_serializing_if = "side_speed::is")]
    pub side_speed: f64,
    /// The speed at distance 0.
    #[serde(default = "start_speed::get", skip_serializing_if = "start_speed::is")]
    pub start_speed: f64,
    /// The top speed.
    #[serde(default = "max_speed::get", skip_serializing_if = "max_speed::is")]
    pub max_speed: f64,
    /// The speed gained each second.
    #[serde(default = "acceleration::get", skip_serializing_if = "acceleration::is")]
    pub acceleration: f64,
    /// Its height when upright.
    #[serde(default = "height::get", skip_serializing_if = "height::is")]
    pub height: f64,
    /// Its height in a slide.
    #[serde(default = "slide_height::get", skip_serializing_if = "slide_height::is")]
    pub slide_height: f64,
    /// How high its feet get in a jump.
    #[serde(default = "jump_height::get", skip_serializing_if = "jump_height::is")]
    pub jump_height: f64,
    /// The length of a jump at the start speed and at the top speed.
    #[serde(default = "jump_length::get", skip_serializing_if = "jump_length::is")]
    pub jump_length: (f64, f64),
    /// The length of a slide at the start speed and at the top speed.
    #[serde(default = "slide_length::get", skip_serializing_if = "slide_length::is")]
    pub slide_length: (f64, f64),
    /// The least time between two inputs of a fair route.
    #[serde(default = "reaction::get", skip_serializing_if = "reaction::is")]
    pub reaction: f64,
    /// The seconds of travel by which a fair route clears each end of every obstacle and gap. With
    /// physics, the seconds by which all its inputs may come early, or late.
    #[serde(default = "margin::get", skip_serializing_if = "margin::is")]
    pub margin: f64,
    /// Its body and further moves. None: it is an upright line in a lane, on a flat floor.
    #[serde(default, skip_serializing_if = "is_default")]
    pub physics: Option<Physics>,
    /// The designer's remarks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: String,
}

impl Runner {
    /// How far a lane's centre is to the left of the centre line. Lane 0 is the leftmost.
    pub fn lane_offset(&self, lane: u32) -> f64 {
        (f64::from(self.lanes.saturating_sub(1)) / 2.0 - f64::from(lane)) * self.lane_width
    }

    /// The lane whose centre is nearest to a place so far to the left of the path.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn nearest_lane(&self, left: f64) -> u32 {
        (((self.lane_offset(0) - left) / self.lane_width).round() as u32).min(self.lanes.saturating_sub(1))
    }

    /// The width of all lanes together.
    pub fn track_width(&self) -> f64 {
        f64::from(self.lanes) * self.lane_width
    }
}

impl Default for Runner {
    fn default() -> Self {
        Self {
            lanes: lanes::get(),
            lane_width: lane_width::get(),
            side_speed: side_speed::get(),
            start_speed: start_speed::get(),
            max_speed: max_speed::get(),
            acceleration: acceleration::get(),
            height: height::get(),
            slide_height: slide_height::get(),
            jump_height: jump_height::get(),
            jump_length: jump_length::get(),
            slide_length: slide_length::get(),
            reaction: reaction::get(),
            margin: margin::get(),
            physics: None,
            notes: String::new(),
        }
    }
}

/// Sky, sun and fog. None of it changes a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Look {
    /// The distance at which the fog hides everything.
    #[serde(default = "view_distance::get", skip_serializing_if = "view_distance::is")]
    pub view_distance: f64,
    /// The colour overhead.
    #[serde(default = "sky::get", skip_serializing_if = "sky::is")]
    pub sky: Color,
    /// The colour at the horizon, and of the fog.
    #[serde(default = "horizon::get", skip_serializing_if = "horizon::is")]
    pub horizon: Color,
    /// The colour of an endless plain below the track. None: there is none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ground: Option<Color>,
    /// The Y of that plain.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ground_height: f64,
    /// The direction towards the sun.
    #[serde(default = "sun_yaw::get", skip_serializing_if = "sun_yaw::is")]
    pub sun_yaw: f64,
    /// The sun's angle above the horizon.
    #[serde(default = "sun_pitch::get", skip_serializing_if = "sun_pitch::is")]
    pub sun_pitch: f64,
    /// Where the player sees the run from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub camera: GameCamera,
    /// Where that camera is. None: where it suits the runner and its lanes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub framing: Option<Framing>,
}

/// A camera that travels with the runner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum GameCamera {
    /// Behind the runner.
    #[default]
    Chase,
    /// On its right, so that it runs from left to right.
    Side,
    /// The same without perspective or fog, for a 2D game.
    Flat,
}

impl Look {
    /// The look at that share of the way to another. What cannot blend stays this one's.
    pub(crate) fn blended(&self, other: &Self, share: f64) -> Self {
        let mix = |own: f64, theirs: f64| own + (theirs - own) * share;
        let turn = (other.sun_yaw - self.sun_yaw + 180.0).rem_euclid(360.0) - 180.0;
        let both_grounds = self.ground.zip(other.ground);
        Self {
            view_distance: mix(self.view_distance, other.view_distance),
            sky: self.sky.mixed(other.sky, share),
            horizon: self.horizon.mixed(other.horizon, share),
            ground: both_grounds.map(|(own, theirs)| own.mixed(theirs, share)).or(self.ground),
            ground_height: both_grounds.map_or(self.ground_height, |_| mix(self.ground_height, other.ground_height)),
            sun_yaw: self.sun_yaw + turn * share,
            sun_pitch: mix(self.sun_pitch, other.sun_pitch),
            camera: self.camera,
            framing: self.framing,
        }
    }
}

impl Default for Look {
    fn default() -> Self {
        Self {
            view_distance: view_distance::get(),
            sky: sky::get(),
            horizon: horizon::get(),
            ground: None,
            ground_height: 0.0,
            sun_yaw: sun_yaw::get(),
            sun_pitch: sun_pitch::get(),
            camera: GameCamera::Chase,
            framing: None,
        }
    }
}

/// A seed worth keeping.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PinnedSeed {
    /// The seed.
    pub seed: u64,
    /// What people call it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// The designer's remarks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: String,
}

impl PinnedSeed {
    /// Pins that seed under that name.
    pub fn new(seed: u64, name: String) -> Self {
        Self { seed, name, notes: String::new() }
    }
}
