//! Steps a runner with physics through hazards that are tabled by tick, and skips the ticks in which nothing can happen.

use std::collections::VecDeque;

use super::near::{Table, Timed};
use super::{Contact, Mechanics};
use crate::motion::{Hazard, Hit, Motion, Player};
use crate::project::Movement;

pub(in crate::motion) struct Coaster {
    hazards: VecDeque<Timed>,
    table: Table,
    /// For each lane, the first and last ticks of the times in which something may be in it.
    busy: Vec<Vec<(u64, u64)>>,
    contacts: Vec<Contact>,
}

impl Coaster {
    pub fn new(motion: &Motion, mechanics: &Mechanics, hazards: &[Hazard], first_tick: u64) -> Self {
        let hazards: VecDeque<Timed> = hazards.iter().map(|&hazard| Timed::new(motion, hazard)).collect();
        let mut busy = vec![Vec::<(u64, u64)>::new(); mechanics.lanes as usize];
        for &Timed { first, last, hazard } in &hazards {
            let swings = hazard.mover.is_some_and(|mover| matches!(mover.movement, Movement::Swing { .. }));
            for (_, times) in
                (0..).zip(&mut busy).filter(|(lane, _)| swings || mechanics.steers_freely || hazard.covers(*lane))
            {
                match times.last_mut() {
                    Some((_, end)) if first <= *end => *end = last.max(*end),
                    _ => times.push((first, last)),
                }
            }
        }
        let mut table = Table::default();
        table.restart(first_tick);
        Self { hazards, table, busy, contacts: Vec::new() }
    }

    pub fn coast(&mut self, motion: &Motion, player: &mut Player, until: u64) -> Result<(), Hit> {
        let Some((mut avatar, mechanics)) = player.avatar.zip(motion.mechanics()) else { return Ok(()) };
        let (mut tick, mut busy_until, mut outcome) = (player.tick, 0, Ok(()));
        while tick < until {
            if tick >= busy_until && avatar.is_at_rest() {
                let times = &self.busy[avatar.lane(mechanics) as usize];
                let (first, last) =
                    *times.get(times.partition_point(|&(_, last)| last < tick)).unwrap_or(&(until, until));
                (tick, busy_until) = (first.clamp(tick, until), last + 1);
                continue;
            }
            self.table.extend(motion, mechanics, &self.hazards, tick);
            if let Err(hazard) = avatar.step_among(motion, mechanics, tick, self.table.at(tick), &mut self.contacts) {
                outcome = Err(Hit { tick, hazard });
                break;
            }
            tick += 1;
        }
        *player = Player::of_avatar(mechanics, tick, avatar);
        outcome
    }
}
