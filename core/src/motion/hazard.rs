//! What ends a run, and the one test of whether a runner hits it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::model::Arc;
use super::{Motion, Move, TOUCH};
use crate::project::{Movement, Top};

/// A stretch of some lanes that holds a box or lacks a floor.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hazard {
    /// Bit n is set where it covers the centre of lane n or, with physics, is in the way of a body there.
    pub lanes: u32,
    /// Where it starts along the path.
    pub from: f64,
    /// Where it ends.
    pub to: f64,
    /// What is there.
    pub form: Form,
    /// With physics, how far a block's right and left sides are to the left of the path. `None`: it
    /// fills its lanes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub across: Option<(f64, f64)>,
    /// With physics, what a block is to the runner.
    #[serde(default, skip_serializing_if = "is_deadly")]
    pub top: Top,
    /// The metres that a ramp's top rises with each metre along. The block's top is its highest point.
    #[serde(default, skip_serializing_if = "is_level")]
    pub slope: f64,
    /// How it moves from the place that the other fields give.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mover: Option<Mover>,
}

fn is_deadly(top: &Top) -> bool {
    *top == Top::Deadly
}

fn is_level(slope: &f64) -> bool {
    *slope == 0.0
}

/// The motion of one placed prop, which depends on the runner's distance alone.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mover {
    /// How it moves.
    pub movement: Movement,
    /// How far through its period it is, from 0 to 1, as the runner passes.
    pub phase: f64,
    /// The distance of its spawn point.
    pub at: f64,
}

impl Mover {
    /// For a hazard of the game's own.
    pub fn new(movement: Movement, phase: f64, at: f64) -> Self {
        Self { movement, phase, at }
    }

    /// How far it is to the left of, above and beyond its point while the runner is at that distance.
    /// `None` while it has blinked away.
    pub fn offset(&self, motion: &Motion, distance: f64) -> Option<glam::DVec3> {
        self.movement.offset(motion.time_at(distance) - motion.time_at(self.at), self.phase)
    }
}

/// What a hazard consists of.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Form {
    /// Something solid between two heights above the path.
    Block {
        /// Its underside.
        bottom: f64,
        /// Its top.
        top: f64,
    },
    /// No floor.
    Gap,
    /// A chunk that the proof skips. It hits nothing, and no chunk reports it to a game.
    Trusted,
}

impl Hazard {
    /// A hazard of the game's own, from and to those metres of the run.
    pub fn new(lanes: u32, from: f64, to: f64, form: Form) -> Self {
        Self { lanes, from, to, form, across: None, top: Top::Deadly, slope: 0.0, mover: None }
    }

    /// The same hazard so much farther along: from a chunk's metres to a run's.
    #[inline]
    pub fn shifted(self, metres: f64) -> Self {
        let mover = self.mover.map(|mover| Mover { at: mover.at + metres, ..mover });
        Self { from: self.from + metres, to: self.to + metres, mover, ..self }
    }

    /// It with that phase, which is asked for only if it moves.
    #[inline]
    pub(crate) fn with_phase(self, phase: impl FnOnce() -> f64) -> Self {
        Self { mover: self.mover.map(|mover| Mover { phase: phase(), ..mover }), ..self }
    }

    /// It, standing still where it is while the runner is at that distance. `None` while it has
    /// blinked away.
    pub fn posed(self, motion: &Motion, distance: f64) -> Option<Self> {
        let Some(mover) = self.mover else { return Some(self) };
        let offset = mover.offset(motion, distance)?;
        let form = match self.form {
            Form::Block { bottom, top } => Form::Block { bottom: bottom + offset.y, top: top + offset.y },
            other => other,
        };
        let across = self.across.map(|(right, left)| (right + offset.x, left + offset.x));
        Some(Self { form, across, mover: None, ..self }.shifted(offset.z))
    }

    /// The runner can touch it only at these distances.
    #[inline]
    pub fn reach(&self, motion: &Motion) -> Range<f64> {
        let half = motion.mechanics().map_or(0.0, |mechanics| mechanics.half_depth);
        let (from, to) = (self.from - half, self.to + half);
        match self.mover {
            // It is beyond its point until the runner is, and before it from then on.
            Some(Mover { movement: Movement::Drive { speed, .. }, at, .. }) if speed <= 0.0 => from.min(at)..to.max(at),
            Some(Mover { movement: Movement::Drive { speed, travel }, at, .. }) => {
                let gain = motion.speed_range().0 - speed;
                let lead = |metres: f64| if gain > 0.0 { travel.min(metres.max(0.0) * speed / gain) } else { travel };
                from - lead(at - from)..to + lead(to - at)
            }
            _ => from..to,
        }
    }

    /// Whether it is in that lane.
    #[inline]
    pub fn covers(&self, lane: u32) -> bool {
        self.lanes >> lane & 1 != 0
    }

    /// The same hazard, longer at each end by the runner's margin.
    pub fn with_margin(self, motion: &Motion) -> Self {
        Self { from: motion.margin_around(self.from).0, to: motion.margin_around(self.to).1, ..self }
    }

    /// The part of it between two distances, unless that is no more than a touch.
    #[inline]
    pub(super) fn within(&self, from: f64, to: f64) -> Option<(f64, f64)> {
        (self.from + TOUCH < to && self.to - TOUCH > from).then(|| (self.from.max(from), self.to.min(to)))
    }

    /// Whether it hits a runner anywhere between two distances, neither before the move's start.
    #[inline]
    pub(super) fn hits(&self, motion: &Motion, arc: Option<Arc>, (from, to): (f64, f64)) -> bool {
        let runner = motion.runner();
        let Some(arc) = arc.filter(|arc| arc.to > from + TOUCH) else { return self.form.hits_grounded(runner.height) };
        if to > arc.to + TOUCH && self.form.hits_grounded(runner.height) {
            return true;
        }
        match (arc.kind, self.form) {
            (Move::Slide, _) => self.form.hits_grounded(runner.slide_height),
            // Taking off needs a floor, even straight after a landing.
            (Move::Jump, Form::Gap) => runner.jump_height <= 0.0 || from <= arc.from && self.from + TOUCH < from,
            (Move::Jump, Form::Trusted) => false,
            (Move::Jump, Form::Block { bottom, top }) => {
                let per_metre = 1.0 / (arc.to - arc.from);
                let (early, late) = ((from - arc.from) * per_metre, (to - arc.from) * per_metre);
                let lowest = motion.jump_height_at(early).min(motion.jump_height_at(late));
                let highest = motion.jump_height_at(0.5_f64.max(early).min(late));
                lowest + TOUCH < top && highest + runner.height > bottom + TOUCH
            }
        }
    }
}

impl Form {
    /// Whether it hits a runner of that height whose feet are on the ground.
    #[inline]
    pub(super) fn hits_grounded(self, height: f64) -> bool {
        match self {
            Self::Block { bottom, top } => top > TOUCH && bottom + TOUCH < height,
            Self::Gap => true,
            Self::Trusted => false,
        }
    }
}
