//! Routes: the inputs that get one runner through.

use super::{Action, Hazard, Motion, Player};

/// A runner and the inputs that keep it alive.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// The runner before the first input.
    pub start: Player,
    /// Each input with its tick, in order.
    pub inputs: Vec<(u64, Action)>,
    /// The first tick that the route says nothing about.
    pub end: u64,
    /// With physics, what it runs on and past.
    pub(super) hazards: Vec<Hazard>,
}

impl Route {
    /// Plays it: the runner at each tick, once that tick's inputs are given.
    pub fn replay<'a>(&'a self, motion: &'a Motion) -> impl Iterator<Item = Player> + 'a {
        let (mut player, mut inputs) = (self.start, self.inputs.iter().peekable());
        let (mut upcoming, mut near) = (self.hazards.iter().peekable(), Vec::new());
        (self.start.tick..self.end).map(move |tick| {
            while let Some(&(_, action)) = inputs.next_if(|(at, _)| *at == tick) {
                player.act(motion, action);
            }
            let (now, ahead) = (player, motion.tick_distance(tick + 4));
            near.extend(std::iter::from_fn(|| upcoming.next_if(|hazard| hazard.reach(motion).start <= ahead)));
            near.retain(|hazard: &Hazard| hazard.reach(motion).end >= now.distance(motion));
            _ = player.advance(motion, near.iter().map(|&hazard| ((), hazard)));
            now
        })
    }
}
