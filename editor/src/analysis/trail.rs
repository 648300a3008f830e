//! A judgement's routes, played out tick by tick.

use std::ops::Range;

use chunkwright_core::analysis::Judgement;
use chunkwright_core::motion::{Motion, Player};

/// The runner at each tick that some route covers, in order.
pub struct Trail(Vec<Player>);

impl Trail {
    pub fn new(motion: &Motion, judgement: &Judgement) -> Self {
        let mut players = Vec::new();
        judgement.routes().for_each(|route| players.extend(route.replay(motion)));
        Self(players)
    }

    /// The runner in the tick that holds a distance.
    pub fn at(&self, motion: &Motion, distance: f64) -> Option<Player> {
        self.0.binary_search_by_key(&motion.tick_at(distance), Player::tick).ok().map(|index| self.0[index])
    }

    /// The runners of the ticks before one's.
    pub fn before(&self, player: &Player) -> &[Player] {
        &self.0[..self.0.partition_point(|other| other.tick() < player.tick())]
    }

    /// The unbroken parts within a range of distances.
    pub fn legs(&self, motion: &Motion, range: Range<f64>) -> impl Iterator<Item = &[Player]> {
        let [from, to] = [range.start, range.end].map(|distance| {
            let tick = motion.tick_at(distance);
            self.0.partition_point(|player| player.tick() < tick)
        });
        self.0[from..to.max(from)].chunk_by(|player, next| player.tick() + 1 == next.tick())
    }
}
