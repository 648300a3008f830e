//! A fixed row of hazards, through which a runner is taken many ticks at a time, with the result of [`Player::advance`].

use std::cell::Cell;
use std::ops::Range;

use super::physics::Coaster;
use super::{Hazard, Motion, Player};

/// Where a runner is stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hit {
    /// The tick that it does not get through.
    pub tick: u64,
    /// The hazard's position in the course.
    pub hazard: usize,
}

pub(crate) struct Course<'a> {
    pub motion: &'a Motion,
    hazards: Vec<Hazard>,
    /// For each hazard, the farthest that it or one before it reaches.
    farthest: Vec<f64>,
    /// For each hazard, the tick in which the runner comes to where it starts.
    first_ticks: Vec<u64>,
    coaster: Option<Coaster>,
    /// Where the last search in `farthest` ended, which is mostly where the next does.
    cursor: Cell<usize>,
}

impl<'a> Course<'a> {
    /// The hazards are in order of where their [reach](Hazard::reach) starts. No runner comes before `first_tick`.
    pub fn new(motion: &'a Motion, hazards: Vec<Hazard>, first_tick: u64) -> Self {
        let farthest = hazards.iter().scan(f64::MIN, |farthest, hazard| {
            *farthest = hazard.reach(motion).end.max(*farthest);
            Some(*farthest)
        });
        let coaster = motion.mechanics().map(|mechanics| Coaster::new(motion, mechanics, &hazards, first_tick));
        let first_ticks = hazards.iter().map(|hazard| motion.tick_at(hazard.from)).collect();
        Self { motion, first_ticks, farthest: farthest.collect(), hazards, coaster, cursor: Cell::new(0) }
    }

    pub fn hazards(&self) -> &[Hazard] {
        &self.hazards
    }

    /// The positions of the hazards that a runner can meet in those ticks, and of a few more.
    pub fn near(&self, ticks: Range<u64>) -> Range<usize> {
        let [from, to] = [ticks.start, ticks.end + 1].map(|tick| self.motion.tick_distance(tick));
        let first = self.first_reaching(from);
        first..first + self.hazards[first..].partition_point(|hazard| hazard.reach(self.motion).start <= to)
    }

    #[inline]
    fn first_reaching(&self, distance: f64) -> usize {
        let (farthest, mut first) = (&self.farthest, self.cursor.get());
        while first > 0 && farthest[first - 1] >= distance {
            first -= 1;
        }
        while farthest.get(first).is_some_and(|&farthest| farthest < distance) {
            first += 1;
        }
        self.cursor.set(first);
        first
    }

    /// Takes a runner to the tick `until` without any input, or to the one in which it is stopped.
    pub fn coast(&mut self, player: &mut Player, until: u64) -> Result<(), Hit> {
        if until <= player.tick {
            return Ok(());
        } else if let Some(coaster) = &mut self.coaster {
            return coaster.coast(self.motion, player, until);
        }
        let hit = self.first_hit(player, until);
        player.skip_to(self.motion, hit.map_or(until, |hit| hit.tick));
        hit.map_or(Ok(()), Err)
    }

    /// Takes a runner to a tick that it is known to reach.
    #[inline]
    pub fn pass(&mut self, player: &mut Player, tick: u64) {
        match &mut self.coaster {
            Some(coaster) => _ = coaster.coast(self.motion, player, tick),
            None => player.skip_to(self.motion, tick.max(player.tick)),
        }
    }

    /// The runner at such a tick.
    #[inline]
    pub fn later(&mut self, mut player: Player, tick: u64) -> Player {
        self.pass(&mut player, tick);
        player
    }

    /// Roughly what [`coast`](Self::coast) says, for less: the tick may be early, and of two hazards at one place it may
    /// name either. The runner is left in no useful state, unless it has physics.
    #[inline]
    pub fn probe(&mut self, player: &mut Player, until: u64) -> Option<Hit> {
        if self.coaster.is_some() {
            return self.coast(player, until).err();
        }
        let (hazard, _) = self.struck(player, self.motion.tick_distance(until)).next()?;
        Some(Hit { tick: self.first_ticks[hazard].max(player.tick), hazard })
    }

    /// Without physics, each hazard that a runner hits before a distance, and how far it stays in that one's lanes.
    #[inline]
    fn struck(&self, player: &Player, end: f64) -> impl Iterator<Item = (usize, f64)> {
        let (motion, lane, here) = (self.motion, player.lane, player.distance(self.motion));
        let arc = player.moving.map(|(kind, since)| motion.arc(kind, since));
        let leaving = player.leaving.map(|(lane, since)| (lane, end.min(motion.change_end(since))));
        let first = self.first_reaching(here);
        (first..).zip(&self.hazards[first..]).take_while(move |(_, hazard)| hazard.from < end).filter_map(
            move |(position, hazard)| {
                let to = if hazard.covers(lane) { end } else { leaving.filter(|&(lane, _)| hazard.covers(lane))?.1 };
                hazard.hits(motion, arc, hazard.within(here, to)?).then_some((position, to))
            },
        )
    }

    fn first_hit(&self, player: &Player, mut until: u64) -> Option<Hit> {
        let (motion, mut hit) = (self.motion, None);
        for (position, to) in self.struck(player, motion.tick_distance(until)) {
            let (hazard, arc) = (&self.hazards[position], player.moving.map(|(kind, since)| motion.arc(kind, since)));
            let hits = |&tick: &u64| {
                let stretch = hazard.within(motion.tick_distance(tick), to.min(motion.tick_distance(tick + 1)));
                stretch.is_some_and(|stretch| hazard.hits(motion, arc, stretch))
            };
            if let Some(tick) = (self.first_ticks[position].max(player.tick)..until).find(hits) {
                (until, hit) = (tick, Some(Hit { tick, hazard: position }));
            }
            if self.first_ticks.get(position + 1).is_none_or(|&next| next >= until) {
                break;
            }
        }
        hit
    }
}
