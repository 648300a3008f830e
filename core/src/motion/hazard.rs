//! What ends a run, and the one test of whether a runner hits it.

use serde::{Deserialize, Serialize};

use super::model::Arc;
use super::{Motion, Move, TOUCH};

/// A stretch of some lanes that holds a box or lacks a floor.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hazard {
    /// Bit n is set where it covers the centre of lane n.
    pub lanes: u32,
    /// Where it starts along the path.
    pub from: f64,
    /// Where it ends.
    pub to: f64,
    /// What is there.
    pub form: Form,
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
}

impl Hazard {
    /// A hazard of the game's own, from and to those metres of the run.
    pub fn new(lanes: u32, from: f64, to: f64, form: Form) -> Self {
        Self { lanes, from, to, form }
    }

    /// The same hazard so much farther along: from a chunk's metres to a run's.
    #[inline]
    #[doc(hidden)]
    pub fn shifted(self, metres: f64) -> Self {
        Self { from: self.from + metres, to: self.to + metres, ..self }
    }

    /// Whether it is in that lane.
    #[inline]
    pub fn covers(&self, lane: u32) -> bool {
        self.lanes >> lane & 1 != 0
    }

    /// The same hazard, longer at each end by the runner's margin.
    #[doc(hidden)]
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
        }
    }
}
