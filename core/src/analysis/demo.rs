//! The proved route, for a game to play by itself.

use super::{Judgement, Obstacle};
use crate::motion::{Action, Player};
use crate::track::{TrackError, Walk};

/// The farthest that a demo goes, in metres.
const LONGEST: f64 = 100_000.0;

/// The runner on the proof's own route through a run, tick by tick.
#[derive(Clone, Debug)]
pub struct Demo {
    players: Vec<Player>,
    inputs: Vec<(u64, Action)>,
}

impl Demo {
    /// Proves the next so many metres of a walk, up to 100 km. That takes some milliseconds for each kilometre.
    pub fn new(mut walk: Walk, metres: f64) -> Result<Self, TrackError> {
        let (registry, start, mut obstacles) = (walk.registry().clone(), walk.next_start(), Vec::new());
        while let Some(chunk) = walk.next_before(start + metres.min(LONGEST))? {
            obstacles.extend(Obstacle::all_of(chunk, chunk.exit().unwrap_or_default()));
        }
        let mut demo = Self { players: Vec::new(), inputs: Vec::new() };
        for route in Judgement::new(registry.motion(), obstacles, start..walk.next_start()).routes() {
            demo.players.extend(route.replay(registry.motion()));
            demo.inputs.extend(route.inputs);
        }
        Ok(demo)
    }

    /// The runner once the inputs of that tick are given. `None` where no route is proved: beyond the end, in a trusted
    /// chunk, and at a place that none passes.
    pub fn player(&self, tick: u64) -> Option<Player> {
        self.players.binary_search_by_key(&tick, Player::tick).ok().map(|position| self.players[position])
    }

    /// Each input with its tick, in order.
    pub fn inputs(&self) -> &[(u64, Action)] {
        &self.inputs
    }
}
