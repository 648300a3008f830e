//! A quick way to show that some route lives, which spares the search most of its ticks.
//!
//! It follows one runner for each lane from one row of hazards to the next, with a few plain moves. Each is a runner
//! that the search would keep alive too, so a yes is certain. Where none gets on, it says nothing.

use std::collections::VecDeque;

use crate::motion::{Hazard, Motion, Move, Standard};

const NEVER: u64 = u64::MAX;
/// The parts of a move that it tries to have behind it at the middle of a row. The first lands the soonest.
const SHARES: [f64; 3] = [0.7, 0.55, 0.4];
/// Metres that it keeps clear of a hazard, so that rounding cannot make the search disagree.
const SLACK: f64 = 1e-3;

#[derive(Clone, Copy, Debug)]
struct Lane {
    /// The first tick at which a runner is upright in it, and may give any input.
    free: u64,
    /// The first at which that runner may change lanes, which it can in the middle of a move.
    rested: u64,
    /// The first tick after its last hazard.
    clear: u64,
}

#[derive(Debug, Default)]
pub(super) struct Scout {
    /// Empty until it sets out.
    lanes: Vec<Lane>,
    /// How many of the hazards ahead of the search it has passed, and the first tick after those.
    passed: usize,
    front: u64,
}

/// Where the runners have got.
pub(super) enum News {
    Lost,
    Alive,
    /// At that tick one is upright in every lane, long before the next hazard, so that nothing earlier matters.
    Rested(u64),
}

impl Scout {
    pub fn copy_from(&mut self, source: &Self) {
        self.lanes.clone_from(&source.lanes);
        (self.passed, self.front) = (source.passed, source.front);
    }

    pub fn reserve(&mut self, lanes: usize) {
        self.lanes.reserve(lanes);
    }

    pub fn is_out(&self) -> bool {
        !self.lanes.is_empty()
    }

    pub fn recall(&mut self) {
        self.lanes.clear();
    }

    /// Starts at that tick, in each lane that has an upright runner.
    pub fn set_out(&mut self, tick: u64, upright: impl Iterator<Item = bool>) {
        self.lanes.clear();
        let frees = upright.map(|is_there| if is_there { tick } else { NEVER });
        self.lanes.extend(frees.map(|free| Lane { free, rested: free, clear: tick }));
        (self.passed, self.front) = (0, tick);
    }

    pub fn passed(&self) -> usize {
        self.passed
    }

    /// Goes on through the hazards, to which none before the tick `certain` will be added.
    pub fn go(&mut self, motion: &Motion, standard: Standard, hazards: &VecDeque<Hazard>, certain: u64) -> News {
        let reaction = standard.reaction_ticks(motion);
        loop {
            let first = hazards.get(self.passed).map_or(NEVER, |hazard| motion.tick_at(hazard.from));
            if first < self.front {
                return News::Lost;
            }
            let quiet = first.min(certain);
            self.spread(motion, reaction, quiet);
            let rest = rest_before(motion, reaction, quiet, self.front);
            if rest > self.front && self.lanes.iter().all(|lane| lane.free <= rest) {
                return News::Rested(rest);
            }
            let mut row = hazards.range(self.passed..);
            let Some(&Hazard { from, mut to, .. }) = row.next() else {
                return if self.lanes.iter().any(|lane| lane.free != NEVER) { News::Alive } else { News::Lost };
            };
            let (start, mut last) = (self.passed, motion.tick_at(to) + 1);
            self.passed += 1;
            for hazard in row {
                if hazard.from >= motion.tick_distance(last + 1) {
                    break;
                } else if hazard.to > to {
                    (to, last) = (hazard.to, motion.tick_at(hazard.to) + 1);
                }
                self.passed += 1;
            }
            self.cross(motion, reaction, hazards.range(start..self.passed), (from, to), last);
        }
    }

    /// Changes lanes wherever that is done before the tick `quiet`.
    fn spread(&mut self, motion: &Motion, reaction: u64, quiet: u64) {
        let (lanes, busy) = (&mut self.lanes[..], reaction.max(motion.change_ticks));
        let pairs = (1..lanes.len()).map(|left| (left - 1, left));
        for (from, to) in pairs.clone().chain(pairs.rev().map(|(right, left)| (left, right))) {
            let start = lanes[from].rested.max(lanes[to].clear);
            let rested = start.saturating_add(busy);
            let free = rested.max(lanes[from].free);
            if start.saturating_add(motion.change_ticks) <= quiet && free < lanes[to].free {
                (lanes[to].free, lanes[to].rested) = (free, rested);
            }
        }
    }

    /// Takes each runner past a row that lies between those distances and ends before the tick `last`.
    fn cross<'a>(
        &mut self,
        motion: &Motion,
        reaction: u64,
        row: impl Iterator<Item = &'a Hazard> + Clone,
        (from, to): (f64, f64),
        last: u64,
    ) {
        let (first, speed) = (motion.tick_at(from), motion.speed_at(from));
        for (number, lane) in (0..).zip(&mut self.lanes) {
            let own = row.clone().filter(|hazard| hazard.covers(number));
            if own.clone().next().is_none() {
                continue;
            }
            let passes =
                |arc| own.clone().all(|hazard| !hazard.hits(motion, arc, (hazard.from - SLACK, hazard.to + SLACK)));
            let after = |(share, kind): (f64, Move)| {
                let tick = motion.tick_at((from + to) / 2.0 - share * motion.move_length(kind, speed)).max(lane.free);
                let arc = motion.arc(kind, tick);
                let rested = (tick + reaction).max(last);
                (tick < first && passes(Some(arc))).then(|| ((motion.tick_at(arc.to) + 1).max(rested), rested))
            };
            let is_over = own.clone().all(|hazard| !hazard.form.hits_grounded(motion.runner().slide_height));
            let kind = if is_over { Move::Slide } else { Move::Jump };
            let (free, rested) = match lane.free {
                late if late > first => (NEVER, NEVER),
                _ if passes(None) => (last, last),
                _ => SHARES.into_iter().find_map(|share| after((share, kind))).unwrap_or((NEVER, NEVER)),
            };
            *lane = Lane { free, rested, clear: last };
        }
        self.front = last;
    }
}

/// The last tick before which no input can still matter at the tick `quiet`, or 0 if that is plainly not after `front`.
fn rest_before(motion: &Motion, reaction: u64, quiet: u64, front: u64) -> u64 {
    if quiet <= front + reaction + 1 {
        return 0;
    }
    // Where moves end in order, no earlier one is longer than one that begins at `quiet`.
    let start = |kind: Move| match motion.ends_in_order(kind) {
        true => {
            let here = motion.tick_distance(quiet);
            motion.tick_at(here - (motion.arc(kind, quiet).to - here)).saturating_sub(1)
        }
        false => quiet.saturating_sub(motion.move_ticks + 1),
    };
    start(Move::Jump).min(start(Move::Slide)).min(quiet - reaction - 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::motion::{Form, Frontier};
    use crate::project::Runner;
    use crate::random::{Random, Stream};

    #[test]
    fn a_frontier_that_scouts_closes_where_one_that_does_not_closes() {
        let (mut stretches, mut spared, mut closed) = (0, 0, 0);
        for seed in 0..1_500 {
            let random = &mut Random::new(seed, Stream::Picks, &[]);
            let runner = Runner {
                lanes: 1 + random.below(4) as u32,
                side_speed: random.between((5.0, 40.0)),
                acceleration: random.between((0.0, 3.0)),
                jump_length: (random.between((2.0, 12.0)), random.between((2.0, 14.0))),
                slide_length: (random.between((2.0, 12.0)), random.between((2.0, 14.0))),
                reaction: random.between((-0.1, 0.4)).max(0.0),
                margin: random.between((-0.02, 0.08)).max(0.0),
                ..Runner::default()
            };
            let (motion, standard) =
                (Motion::new(&runner).unwrap(), [Standard::Fair, Standard::Possible][seed as usize % 2]);
            let [mut plain, mut scouting, mut scratch] = [(); 3].map(|()| Frontier::new(&motion, standard));
            let length = random.between((6.0, 30.0));
            for start in (1..60).map(|stretch| f64::from(stretch) * length) {
                for _ in 0..random.below(5).saturating_sub(1) {
                    let (bottom, from) = (random.between((-2.0, 2.2)).max(0.0), start + random.between((0.0, length)));
                    let block = Form::Block { bottom, top: bottom + random.between((0.1, 1.3)) };
                    let form = if random.below(4) == 0 { Form::Gap } else { block };
                    let hazard = Hazard::new(random.below(16) as u32, from, from + random.between((0.1, 3.0)), form);
                    [&mut plain, &mut scouting].into_iter().for_each(|frontier| frontier.add(&motion, hazard));
                }
                let lives = plain.advance_to(&motion, start + length).is_ok() && plain.survives(&motion, &mut scratch);
                assert_eq!(scouting.lives_on(&motion, start + length, &mut scratch), lives, "seed {seed} at {start} m");
                (stretches, spared) =
                    (stretches + 1, spared + u32::from(scouting.distance(&motion) < plain.distance(&motion)));
                if !lives {
                    closed += 1;
                    break;
                }
            }
            assert_eq!(scouting.finish(&motion), plain.finish(&motion), "seed {seed}");
        }
        assert!(spared > stretches / 4 && closed > 300, "{spared} of {stretches} were spared, and {closed} closed");
    }
}
