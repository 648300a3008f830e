//! The prover for a runner without physics, which follows every runner that any inputs keep alive.

mod postures;
mod scout;
mod search;
mod trace;

use serde::{Deserialize, Serialize};

use self::postures::Postures;
use self::search::Search;
use super::{Closed, Hazard, Motion, Player, Route, Standard};

/// The search, with as many words for a move's ticks as the runner needs.
#[derive(Debug, Serialize, Deserialize)]
pub(super) enum LaneProver {
    Narrow(Search<1>),
    Medium(Search<4>),
    Wide(Search<32>),
}

macro_rules! with_search {
    ($prover:expr, $search:ident => $body:expr) => {
        match $prover {
            LaneProver::Narrow($search) => $body,
            LaneProver::Medium($search) => $body,
            LaneProver::Wide($search) => $body,
        }
    };
}

impl Clone for LaneProver {
    fn clone(&self) -> Self {
        match self {
            Self::Narrow(search) => Self::Narrow(search.clone()),
            Self::Medium(search) => Self::Medium(search.clone()),
            Self::Wide(search) => Self::Wide(search.clone()),
        }
    }

    fn clone_from(&mut self, source: &Self) {
        match (self, source) {
            (Self::Narrow(search), Self::Narrow(source)) => search.clone_from(source),
            (Self::Medium(search), Self::Medium(source)) => search.clone_from(source),
            (Self::Wide(search), Self::Wide(source)) => search.clone_from(source),
            (prover, source) => *prover = source.clone(),
        }
    }
}

impl LaneProver {
    pub fn new(motion: &Motion, standard: Standard) -> Self {
        let (ages, count) = (motion.move_ticks.max(motion.reaction_ticks + 1), motion.runner().lanes);
        let mut prover = if ages <= Postures::<1>::AGES {
            Self::Narrow(Search::new(standard, count))
        } else if ages <= Postures::<4>::AGES {
            Self::Medium(Search::new(standard, count))
        } else {
            Self::Wide(Search::new(standard, count))
        };
        with_search!(&mut prover, search => search.place(0, 1 << motion.start_lane()));
        prover
    }

    pub fn reserve(&mut self, motion: &Motion, hazards: usize) {
        with_search!(self, search => search.reserve(motion, hazards));
    }

    pub fn fits(&self, motion: &Motion) -> bool {
        motion.mechanics().is_none() && with_search!(self, search => search.fits(motion))
    }

    pub fn closed(&self) -> Option<Closed> {
        with_search!(self, search => search.closed)
    }

    pub fn tick(&self) -> u64 {
        with_search!(self, search => search.tick)
    }

    #[inline]
    pub fn add(&mut self, motion: &Motion, hazard: Hazard) {
        with_search!(self, search => search.add(motion, hazard));
    }

    pub fn advance_to(&mut self, motion: &Motion, distance: f64) -> Result<(), Closed> {
        with_search!(self, search => search.run(motion, certain(motion, search.standard, distance), &mut ()))
    }

    pub fn scout(&mut self, motion: &Motion, distance: f64) -> bool {
        with_search!(self, search => search.scout(motion, certain(motion, search.standard, distance)))
    }

    pub fn finish(&mut self, motion: &Motion) -> Result<(), Closed> {
        with_search!(self, search => search.run(motion, motion.tick_at(search.horizon) + 1, &mut ()))
    }

    pub fn can_coast(&self, motion: &Motion) -> bool {
        with_search!(self, search => search.can_coast(motion))
    }

    pub fn restart(&mut self, tick: u64) {
        with_search!(self, search => search.place(tick, u32::MAX));
    }

    pub fn place(&mut self, player: &Player) {
        with_search!(self, search => search.place_player(player));
    }

    pub fn into_route(self, motion: &Motion, end: u64) -> Option<Route> {
        with_search!(self, search => trace::trace(motion, search, end))
    }
}

/// The first tick in which a hazard that starts at that distance can matter.
fn certain(motion: &Motion, standard: Standard, distance: f64) -> u64 {
    motion.tick_at(if standard == Standard::Fair { motion.margin_around(distance).0 } else { distance })
}
