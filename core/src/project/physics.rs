//! The runner that has a body, and what props can be to it.

use std::f64::consts::TAU;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::field::{defaults, is_default, whole};

defaults! {
    width: f64 = 0.6;
    depth: f64 = 0.4;
    steer_in_air: bool = true;
    ceiling: f64 = 20.0;
    step: f64 = 0.3;
}

/// Gives the runner a body that falls, and more ways to move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Physics {
    /// The body's size across the path.
    #[serde(default = "width::get", skip_serializing_if = "width::is")]
    pub width: f64,
    /// The body's size along the path.
    #[serde(default = "depth::get", skip_serializing_if = "depth::is")]
    pub depth: f64,
    /// How it moves sideways.
    #[serde(default, skip_serializing_if = "is_default")]
    pub steering: Steering,
    /// If false, it steers only on the ground, and cannot jump while it changes lanes.
    #[serde(default = "steer_in_air::get", skip_serializing_if = "steer_in_air::is")]
    pub steer_in_air: bool,
    /// Whether a jump or another slide can cut a slide short.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cancel: bool,
    /// How high a jump goes whose key is let go at once. None: every jump has the full height.
    #[serde(default, skip_serializing_if = "is_default")]
    pub min_jump_height: Option<f64>,
    /// What the jump key does off the ground.
    #[serde(default, skip_serializing_if = "is_default")]
    pub air: Air,
    /// The downward speed that the slide key gives in the air. 0: it does nothing there.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fast_fall: f64,
    /// The limit on the speed of falling, and of rising under thrust.
    #[serde(default, skip_serializing_if = "is_default")]
    pub max_air_speed: Option<f64>,
    /// The height above the path at which the head stops, unharmed.
    #[serde(default = "ceiling::get", skip_serializing_if = "ceiling::is")]
    pub ceiling: f64,
    /// How far below a solid top the feet may be, and still be lifted onto it.
    #[serde(default = "step::get", skip_serializing_if = "step::is")]
    pub step: f64,
    /// Distances, each with the speed there. With any, they stand in for the runner's own speeds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub speeds: Vec<(f64, f64)>,
}

impl Default for Physics {
    fn default() -> Self {
        Self {
            width: width::get(),
            depth: depth::get(),
            steering: Steering::Lanes,
            steer_in_air: steer_in_air::get(),
            cancel: false,
            min_jump_height: None,
            air: Air::Nothing,
            fast_fall: 0.0,
            max_air_speed: None,
            ceiling: ceiling::get(),
            step: step::get(),
            speeds: Vec::new(),
        }
    }
}

/// How a runner with physics moves sideways.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Steering {
    /// A press takes it to the next lane.
    #[default]
    Lanes,
    /// It moves while a key is held, between the centres of the outer lanes.
    Free,
}

/// What the jump key does off the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Air {
    /// Nothing.
    #[default]
    Nothing,
    /// It jumps again, so many times before the next landing.
    Jumps(#[serde(deserialize_with = "whole")] u32),
    /// It jumps again, any number of times.
    Flap,
    /// There is no jump: while the key is held, the runner gains so many m/s upward each second.
    Thrust(f64),
}

impl Air {
    /// Whether the runner can stay off the ground for ever.
    pub fn is_flight(self) -> bool {
        matches!(self, Self::Flap | Self::Thrust(_))
    }
}

/// What a prop's hit box is to a runner with physics.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Top {
    /// Touching it anywhere ends the run.
    #[default]
    Deadly,
    /// The runner can stand on it.
    Solid,
    /// A solid wedge, which rises from the box's near end to its far end.
    Ramp,
    /// Solid, and throws the runner up at so many m/s.
    Bounce(f64),
}

/// How a prop moves. Its clock reads 0 as the runner passes its spawn point.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Movement {
    /// Along the path.
    Drive {
        /// Below 0, it comes at the runner.
        speed: f64,
        /// How far before and beyond its point it stops.
        travel: f64,
    },
    /// To and fro, as a sine wave.
    Swing {
        /// How far it gets to the left.
        #[serde(default, skip_serializing_if = "is_default")]
        left: f64,
        /// How far it gets up.
        #[serde(default, skip_serializing_if = "is_default")]
        up: f64,
        /// The seconds of one swing there and back.
        period: f64,
    },
    /// It comes and goes.
    Blink {
        /// The seconds from one coming to the next.
        period: f64,
        /// The share of that time, from 0 to 1, for which it is there.
        on: f64,
    },
}

impl Movement {
    /// Whether it repeats, so that a spawn point's phase counts.
    pub fn has_phase(self) -> bool {
        !matches!(self, Self::Drive { .. })
    }

    /// How far the prop is to the left of, above and beyond its point, so many seconds after the
    /// runner passed that. `None` while it has blinked away.
    pub fn offset(self, seconds: f64, phase: f64) -> Option<DVec3> {
        match self {
            Self::Drive { speed, travel } => Some(DVec3::Z * (speed * seconds).max(-travel).min(travel)),
            Self::Swing { left, up, period } => {
                Some(DVec3::new(left, up, 0.0) * libm::sin(TAU * (seconds / period + phase)))
            }
            Self::Blink { period, on } => {
                let cycles = seconds / period + phase;
                (cycles - cycles.floor() < on).then_some(DVec3::ZERO)
            }
        }
    }
}
