//! The slow, obviously right prover: it plays every input at every tick, and keeps who survives.

use std::collections::HashSet;

use chunkwright_core::motion::{Hazard, Input, Motion, Player, Standard, TICKS_PER_SECOND};

/// The hazards as that standard sees them, and the ticks that it asks for between two inputs.
pub fn demands(motion: &Motion, standard: Standard, hazards: &[Hazard]) -> (Vec<Hazard>, u64) {
    match standard {
        Standard::Possible => (hazards.to_vec(), 0),
        Standard::Fair => {
            let pause = (0..).find(|&ticks| ticks as f64 / TICKS_PER_SECOND >= motion.runner().reaction - 1e-11);
            (hazards.iter().map(|hazard| hazard.with_margin(motion)).collect(), pause.unwrap_or_default())
        }
    }
}

/// The tick in which the last runner dies, or `None` if one gets past every hazard.
pub fn last_death(motion: &Motion, standard: Standard, hazards: &[Hazard]) -> Option<u64> {
    let (hazards, pause) = demands(motion, standard, hazards);
    let end = hazards.iter().map(|hazard| hazard.to).fold(0.0, f64::max);
    // Each runner with the ticks that it must still wait before an input.
    let mut alive = HashSet::from([(Player::new(motion), 0_u64)]);
    for tick in (0..).take_while(|&tick| motion.tick_distance(tick) <= end) {
        let mut unexplored: Vec<_> = alive.iter().copied().collect();
        while let Some((player, wait)) = unexplored.pop() {
            for input in Input::ALL {
                let mut next = player;
                if wait == 0 && next.press(motion, input) && alive.insert((next, pause)) {
                    unexplored.push((next, pause));
                }
            }
        }
        let (here, next) = (motion.tick_distance(tick), motion.tick_distance(tick + 1));
        let near: Vec<_> = hazards.iter().filter(|hazard| hazard.from <= next && hazard.to >= here).collect();
        let survivors = alive.iter().filter(|(player, _)| !near.iter().any(|hazard| player.hits(motion, hazard)));
        alive = survivors
            .map(|&(mut player, wait)| {
                player.step(motion);
                (player, wait.saturating_sub(1))
            })
            .collect();
        if alive.is_empty() {
            return Some(tick);
        }
    }
    None
}
