//! Keeps the runners of a flood few, without losing a route that has room to spare.
//!
//! Runners of one *class* differ only in height, so they stay the same distance apart until one
//! meets something. A runner between two that are close adds nothing: where it passes with room to
//! spare, so do they. No error adds up, as it would if near runners were merged.

use super::body::Footing;
use super::sets::{Set, Sets};
use super::team::{Bodies, World};
use super::{Body, TICK};
use crate::project::Air;
use crate::random::keyed;

/// A rough flood fills in all heights between runners of one class that are this close.
const FILLED: f64 = 0.5;
/// So many stacks of a class are compared with each other.
const COMPARED: usize = 48;

/// Runners with the same bodies, and any of some hands.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stack {
    pub bodies: Bodies,
    /// In a rough flood, they are also at every height up to this much above.
    pub span: f64,
    pub hands: Set,
}

#[derive(Clone, Copy)]
struct Sorted {
    class: u64,
    up: f64,
    span: f64,
    hands: Set,
    /// A position among the stacks.
    stack: u32,
    /// The same for stacks with the same bodies.
    twin: u32,
}

pub(super) struct Thinner {
    /// Upward speeds are sorted into bins of this width, which fall as a runner does. So two
    /// runners in one bin stay in one, and their difference does not grow.
    bin: f64,
    /// The speed lost in a tick of falling.
    fall: f64,
    sorted: Vec<Sorted>,
    below: Vec<Set>,
}

impl Thinner {
    pub fn new(world: &World<'_>, clock: u64) -> Self {
        let fall = world.motion.take_off(clock).1 * TICK;
        let bin = match world.mechanics.air {
            Air::Thrust(thrust) => (fall + thrust * TICK) / 4.0,
            Air::Flap => fall / 2.0,
            _ => fall / 8.0,
        };
        Self { bin, fall, sorted: Vec::new(), below: Vec::new() }
    }

    /// Keeps the highest and the lowest runner of each class within each `metres` of height. Each
    /// one kept is exact. `kept_as` gets the position in `out` of each stack, if it is there.
    pub fn thin(&mut self, at: Layer<'_, '_>, metres: f64, out: &mut Vec<Stack>, kept_as: &mut Vec<Option<u32>>) {
        let Layer { stacks, sets, .. } = self.sort(at, |_| Some(metres));
        kept_as.clear();
        kept_as.resize(stacks.len(), None);
        let is_same =
            |one: &Sorted, other: &Sorted| stacks[one.stack as usize].bodies == stacks[other.stack as usize].bodies;
        for class in self.sorted.chunk_by_mut(|one, other| one.class == other.class) {
            let mut seen = Set::EMPTY;
            self.below.clear();
            for twins in class.chunk_by_mut(is_same) {
                twins[0].hands = twins.iter().fold(Set::EMPTY, |hands, twin| sets.either(hands, twin.hands));
                self.below.push(seen);
                seen = sets.either(seen, twins[0].hands);
            }
            let mut above = Set::EMPTY;
            for (twins, &below) in class.chunk_by(is_same).rev().zip(self.below.iter().rev()) {
                let between = sets.both(below, above);
                let hands = sets.without(twins[0].hands, between);
                above = sets.either(above, hands);
                if hands != Set::EMPTY {
                    twins.iter().for_each(|twin| kept_as[twin.stack as usize] = Some(out.len() as u32));
                    out.push(Stack { hands, ..stacks[twins[0].stack as usize] });
                }
            }
        }
    }

    /// Joins runners in the air into stacks that span their heights, and so adds some that no input gives.
    pub fn fill(&mut self, at: Layer<'_, '_>, out: &mut Vec<Stack>) {
        let (count, close) = (at.world.demands.bodies, at.world.mechanics.tolerance() / 3.0);
        let is_in_air = move |stack: &Stack| !stack.bodies[..count].iter().any(Body::is_grounded);
        let Layer { stacks, sets, .. } = self.sort(at, |stack| (!is_in_air(stack)).then_some(close));
        for class in self.sorted.chunk_by_mut(|one, other| one.class == other.class) {
            let is_spanned = is_in_air(&stacks[class[0].stack as usize]);
            if class.len() > 1 {
                absorb(class, |kept, next| {
                    let is_same = !is_spanned || next.up - kept.up < 1e-3 && (next.span - kept.span).abs() < 1e-3;
                    kept.hands = if is_same { sets.either(kept.hands, next.hands) } else { kept.hands };
                    is_same
                });
                class.sort_by_key(|sorted| sorted.hands);
                absorb(class, |kept, next| {
                    let joins = kept.hands == next.hands && next.up <= kept.up + kept.span + FILLED;
                    kept.span = if joins { kept.span.max(next.up + next.span - kept.up) } else { kept.span };
                    joins
                });
                drop_covered(class, sets);
            }
            let kept = class.iter().filter(|sorted| sorted.hands != Set::EMPTY);
            out.extend(kept.map(|&Sorted { stack, span, hands, .. }| Stack { span, hands, ..stacks[stack as usize] }));
        }
    }

    /// Sorts the stacks by class, and then by height. `cell` gives the metres of height in one class.
    fn sort<'a, 'w>(&mut self, at: Layer<'a, 'w>, cell: impl Fn(&Stack) -> Option<f64>) -> Layer<'a, 'w> {
        let (mechanics, per_bin) = (at.world.mechanics, 1.0 / self.bin);
        let fallen = (at.clock as f64 * self.fall * per_bin).fract();
        let (per_tolerance, per_fall) = (1.0 / mechanics.tolerance(), TICK / self.fall);
        let whole = |number: f64| (number + 32_768.5) as u64 & 0xffff;
        self.sorted.clear();
        for (position, stack) in (0..).zip(at.stacks) {
            let up = stack.bodies[0].up;
            let (mut class, mut twin) = (cell(stack).map_or(u64::MAX, |metres| (up / metres + 0.37) as u64), 0_u64);
            for body in &stack.bodies[..at.world.demands.bodies] {
                let footing = if body.cut_speed(mechanics).is_some() { Footing::Jump } else { Footing::Air };
                let pace = match body.footing {
                    Footing::Ground => body.slide.ceil() as u64,
                    _ => whole(body.rise * per_bin + fallen) | (footing as u64) << 16,
                };
                let (apart, weight) =
                    (whole((body.up - up) * per_tolerance), (body.gravity * per_fall * 16.0 + 0.5) as u64);
                let flags = u64::from(body.air_jumps) << 1 | u64::from(body.is_thrusting);
                class = keyed(class, pace ^ apart << 18 ^ flags << 34 ^ weight << 43);
                twin = twin.rotate_left(21)
                    ^ body.up.to_bits()
                    ^ body.rise.to_bits().rotate_left(7)
                    ^ body.slide.to_bits();
            }
            let twin = (twin ^ twin >> 32) as u32;
            self.sorted.push(Sorted { class, up, span: stack.span, hands: stack.hands, stack: position, twin });
        }
        self.sorted.sort_unstable_by_key(|it| (it.class, it.up.to_bits(), it.span.to_bits(), it.twin, it.stack));
        at
    }
}

/// The runners that have survived a tick.
pub(super) struct Layer<'a, 'w> {
    pub world: &'a World<'w>,
    pub clock: u64,
    pub stacks: &'a [Stack],
    pub sets: &'a mut Sets,
}

/// Offers each stack to the last one kept, and empties those that it takes in.
fn absorb(class: &mut [Sorted], mut takes: impl FnMut(&mut Sorted, Sorted) -> bool) {
    let mut kept = 0;
    for position in 1..class.len() {
        let next = class[position];
        if takes(&mut class[kept], next) {
            class[position].hands = Set::EMPTY;
        } else {
            kept = position;
        }
    }
}

/// Takes from each stack the hands that a taller one has at all its heights.
fn drop_covered(class: &mut [Sorted], sets: &mut Sets) {
    let first = class.partition_point(|sorted| sorted.hands == Set::EMPTY);
    let class = &mut class[first..];
    class.sort_by(|one, other| other.span.total_cmp(&one.span));
    for position in 1..class.len() {
        let Sorted { up, span, mut hands, .. } = class[position];
        for taller in class[..position.min(COMPARED)].iter().take_while(|taller| taller.span > 0.0) {
            if hands != Set::EMPTY && taller.up <= up + 1e-3 && taller.up + taller.span >= up + span - 1e-3 {
                hands = sets.without(hands, taller.hands);
            }
        }
        class[position].hands = hands;
    }
}
