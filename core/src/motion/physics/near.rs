//! The hazards that are beside a runner during one tick, with the movers posed.

use std::collections::VecDeque;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::{Mechanics, TICK, TOUCH, while_between};
use crate::motion::{Form, Hazard, Motion, Mover};
use crate::project::{Movement, Top};

/// A hazard during one tick. Times are shares of the tick, and rates are per tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Near {
    /// Which hazard it is, as the caller counts them.
    pub number: usize,
    /// When the body is level with it along the path.
    pub during: (f64, f64),
    pub shape: Shape,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Shape {
    Block(Block),
    /// Its ends are measured from the runner's centre, which goes `stride` metres in this tick.
    Gap {
        lanes: u32,
        from: f64,
        to: f64,
        stride: f64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Block {
    /// The runner's centre is over it between these.
    pub right: f64,
    pub left: f64,
    /// How fast both move to the left.
    pub drift: f64,
    pub bottom: f64,
    pub top: f64,
    /// How fast a deadly block rises, or the highest point of a ramp under the body.
    pub climb: f64,
    /// The top is never higher.
    pub peak: f64,
    pub kind: Top,
}

impl Block {
    /// The highest point of its top that is level with the body.
    #[inline]
    pub fn top_at(&self, share: f64) -> f64 {
        (self.top + self.climb * share).min(self.peak)
    }
}

impl Near {
    /// Adds a hazard as it is while the runner goes from one distance, at that tick, to the next.
    #[inline]
    pub fn add(mechanics: &Mechanics, hazard: &Hazard, number: usize, tick: Stride<'_>, out: &mut Vec<Self>) {
        let Some((offset, shift, present)) = hazard.mover.map_or(Some(STILL), |mover| posed(mover, tick)) else {
            return;
        };
        let (from, to) = (hazard.from + offset.z - tick.from, hazard.to + offset.z - tick.from);
        let (stride, half) = (tick.to - tick.from - shift.z, mechanics.half_depth);
        let Some((begins, ends)) = while_between(0.0, stride, from - half, to + half) else { return };
        let during = (begins.max(present.0), ends.min(present.1));
        if during.0 >= during.1 {
            return;
        }
        let (bottom, top) = match hazard.form {
            Form::Block { bottom, top } => (bottom + offset.y, top + offset.y),
            Form::Gap => {
                return out.push(Self { number, during, shape: Shape::Gap { lanes: hazard.lanes, from, to, stride } });
            }
            Form::Trusted => return,
        };
        let (kind, drift) = (hazard.top, shift.x);
        let mut block = Block { right: 0.0, left: 0.0, drift, bottom, top, climb: shift.y, peak: f64::INFINITY, kind };
        if hazard.slope != 0.0 {
            let above_body = if hazard.slope > 0.0 { half - to } else { -half - from };
            (block.top, block.climb, block.peak) = (top + hazard.slope * above_body, hazard.slope * stride, top);
        }
        let mut add_between = |(right, left): (f64, f64)| {
            (block.right, block.left) =
                (right + offset.x - mechanics.half_width, left + offset.x + mechanics.half_width);
            out.push(Self { number, during, shape: Shape::Block(block) });
        };
        match hazard.across {
            Some(across) => add_between(across),
            None => (0..mechanics.lanes)
                .filter(|&lane| hazard.covers(lane))
                .for_each(|lane| add_between(mechanics.strips(lane, lane))),
        }
    }
}

/// A mover's offset at a tick, the change of that until the next, and when in between it is there.
type Posed = (DVec3, DVec3, (f64, f64));

const STILL: Posed = (DVec3::ZERO, DVec3::ZERO, (0.0, 1.0));

fn posed(Mover { movement, phase, at }: Mover, tick: Stride<'_>) -> Option<Posed> {
    let seconds = tick.tick as f64 * TICK - tick.motion.time_at(at);
    let Movement::Blink { period, on } = movement else {
        let (now, then) = (movement.offset(seconds, phase)?, movement.offset(seconds + TICK, phase)?);
        return Some((now, then - now, (0.0, 1.0)));
    };
    let (cycles, per_tick) = (seconds / period + phase, TICK / period);
    let cycle = cycles - cycles.floor();
    let (goes, returns) = ((on - cycle) / per_tick, (1.0 - cycle) / per_tick);
    let present = (if goes > TOUCH { 0.0 } else { returns }, if returns < 1.0 - TOUCH { 1.0 } else { goes });
    (on > 0.0).then_some((DVec3::ZERO, DVec3::ZERO, present))
}

/// A tick, and the runner's distances at its start and its end.
#[derive(Clone, Copy)]
pub(super) struct Stride<'a> {
    motion: &'a Motion,
    tick: u64,
    from: f64,
    to: f64,
}

impl<'a> Stride<'a> {
    pub fn at(motion: &'a Motion, tick: u64) -> Self {
        Self { motion, tick, from: motion.tick_distance(tick), to: motion.tick_distance(tick + 1) }
    }
}

/// A hazard, with the ticks in which a runner can meet it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Timed {
    pub first: u64,
    pub last: u64,
    pub hazard: Hazard,
}

impl Timed {
    pub fn new(motion: &Motion, hazard: Hazard) -> Self {
        let reach = hazard.reach(motion);
        Self { first: motion.tick_at(reach.start).saturating_sub(1), last: motion.tick_at(reach.end), hazard }
    }
}

/// What is near at each tick from some tick on. It grows as far as it is asked.
#[derive(Debug, Default)]
pub(super) struct Table {
    first: u64,
    /// Where each tick's part of `near` starts, and where the last ends.
    starts: Vec<usize>,
    near: Vec<Near>,
    /// Positions in the list of hazards: of those that have begun, and of the first that has not.
    active: Vec<usize>,
    upcoming: usize,
}

impl Table {
    pub fn restart(&mut self, first: u64) {
        (self.first, self.upcoming) = (first, 0);
        self.starts.clear();
        self.starts.push(0);
        self.near.clear();
        self.active.clear();
    }

    /// Makes sure of all ticks up to `last`, and returns the work that this took. The hazards are in
    /// order of their first ticks, and the same since the restart.
    #[inline]
    pub fn extend(&mut self, motion: &Motion, mechanics: &Mechanics, hazards: &VecDeque<Timed>, last: u64) -> usize {
        let mut work = 0;
        for tick in self.first + self.starts.len() as u64 - 1..=last {
            while let Some(next) = hazards.get(self.upcoming).filter(|next| next.first <= tick) {
                self.active.extend((next.last >= tick).then_some(self.upcoming));
                self.upcoming += 1;
            }
            if !self.active.is_empty() {
                let stride = Stride::at(motion, tick);
                work += self.active.len();
                self.active.retain(|&number| {
                    Near::add(mechanics, &hazards[number].hazard, number, stride, &mut self.near);
                    hazards[number].last > tick
                });
            }
            self.starts.push(self.near.len());
        }
        work
    }

    #[inline]
    pub fn at(&self, tick: u64) -> &[Near] {
        let row = (tick - self.first) as usize;
        &self.near[self.starts[row]..self.starts[row + 1]]
    }
}
