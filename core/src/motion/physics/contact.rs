//! When, within a tick, a body is over or under each hazard, whatever its height.

use super::near::{Block, Near, Shape};
use super::{Mechanics, Side, TOUCH, while_between};

/// A time in which the body overlaps a block as seen from above, or has no floor under any part of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Contact {
    /// The block or one of the gaps, as a position in the tick's list.
    pub near: usize,
    /// Shares of the tick.
    pub from: f64,
    pub to: f64,
}

impl Contact {
    /// Adds those of a runner that moves sideways like that.
    #[inline]
    pub fn find(mechanics: &Mechanics, near: &[Near], side: Side, out: &mut Vec<Self>) {
        let mut floor = Floor::Whole;
        for (position, Near { during, shape, .. }) in near.iter().enumerate() {
            match shape {
                Shape::Block(block) => {
                    let Some((from, to)) = while_over(mechanics, block, side) else { continue };
                    let (from, to) = (from.max(during.0), to.min(during.1));
                    out.extend((from < to).then_some(Self { near: position, from, to }));
                }
                _ if matches!(floor, Floor::Missing(_)) => {}
                &Shape::Gap { lanes, from, to, stride } => {
                    let crossed = lanes_under(mechanics, side.left, side.left_at(mechanics, 1.0));
                    if crossed & !lanes == 0 && from <= -mechanics.half_depth && to >= stride + mechanics.half_depth {
                        floor = Floor::Missing(position);
                    } else if crossed & lanes != 0 {
                        floor = Floor::Broken;
                    }
                }
            }
        }
        match floor {
            Floor::Whole => {}
            Floor::Missing(near) => out.push(Self { near, from: 0.0, to: 1.0 }),
            Floor::Broken => find_holes(mechanics, near, side, out),
        }
    }
}

/// What is under the body throughout a tick.
enum Floor {
    Whole,
    /// Some gap is under some of it for some of the time.
    Broken,
    /// The gap at that position is.
    Missing(usize),
}

#[inline]
fn while_over(mechanics: &Mechanics, block: &Block, side: Side) -> Option<(f64, f64)> {
    let resting = || while_between(side.target, -block.drift, block.right, block.left);
    if side.left == side.target {
        return resting();
    }
    let speed = mechanics.side_step.copysign(side.target - side.left);
    let arrival = (side.target - side.left) / speed;
    let moving = while_between(side.left, speed - block.drift, block.right, block.left).filter(|it| it.0 < arrival);
    if arrival >= 1.0 {
        return moving;
    }
    match (moving, resting().filter(|it| it.1 > arrival)) {
        (Some((from, _)), Some((_, to))) => Some((from, to)),
        (Some((from, to)), None) => Some((from, to.min(arrival))),
        (None, resting) => resting.map(|(from, to)| (from.max(arrival), to)),
    }
}

/// A bit for each lane whose strip is under the body while its centre is between those two.
#[inline]
fn lanes_under(mechanics: &Mechanics, one: f64, other: f64) -> u32 {
    let half = mechanics.half_width - TOUCH;
    let (first, last) = (mechanics.lane_at(one.max(other) + half), mechanics.lane_at(one.min(other) - half));
    u32::MAX >> (31 - last) & u32::MAX << first
}

/// Cuts the tick wherever an edge of the body passes one of a gap, and looks at each part.
fn find_holes(mechanics: &Mechanics, near: &[Near], side: Side, out: &mut Vec<Contact>) {
    let gaps = || {
        near.iter().enumerate().filter_map(|(position, near)| match near.shape {
            Shape::Gap { lanes, from, to, stride } => Some((position, lanes, from, to, stride)),
            Shape::Block(_) => None,
        })
    };
    let half = mechanics.half_depth;
    let along = gaps().flat_map(|(_, _, from, to, stride)| [(from + half) / stride, (to - half) / stride]);
    let speed = mechanics.side_step.copysign(side.target - side.left);
    let borders =
        (1..if side.left == side.target { 0 } else { mechanics.lanes }).map(|lane| mechanics.strips(lane, lane).1);
    let across =
        borders.flat_map(|border| [-1.0, 1.0].map(|sign| (border + sign * mechanics.half_width - side.left) / speed));
    let cuts = along.chain(across);

    // The gap under the middle of the body, if the gaps of that lane lie under its whole depth.
    let gap_in = |lane: u32, share: f64| {
        let (mut covered, mut found) = (-half, None);
        while covered < half - TOUCH {
            let is_next = |&(_, lanes, from, to, stride): &(usize, u32, f64, f64, f64)| {
                lanes >> lane & 1 != 0 && from - stride * share <= covered + TOUCH && to - stride * share > covered
            };
            let (position, _, _, to, stride) = gaps().find(is_next)?;
            (covered, found) = (to - stride * share, Some(position));
        }
        found
    };
    let mut from = 0.0;
    while from < 1.0 {
        let to = cuts.clone().filter(|&cut| cut > from).fold(1.0, f64::min);
        let share = (from + to) / 2.0;
        let left = side.left_at(mechanics, share);
        let under = lanes_under(mechanics, left, left);
        let mut lanes = (0..mechanics.lanes).filter(|lane| under >> lane & 1 != 0);
        let hole = lanes.try_fold(0, |_, lane| gap_in(lane, share)).filter(|_| to - from > TOUCH);
        out.extend(hole.map(|near| Contact { near, from, to }));
        from = to;
    }
}
