//! The prover: every state that some inputs reach alive, carried along the track.

use serde::{Deserialize, Serialize};

use super::postures::Postures;
use super::search::Search;
use super::{Hazard, Motion, Route, route};

/// What is asked of a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[doc(hidden)]
pub enum Standard {
    /// Inputs are the runner's `reaction` apart, and hazards are longer by its `margin`.
    Fair,
    /// It hits nothing.
    Possible,
}

impl Standard {
    pub(super) fn reaction_ticks(self, motion: &Motion) -> u64 {
        if self == Self::Fair { motion.reaction_ticks } else { 0 }
    }
}

/// The place where the last route died.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Closed {
    /// How far it got.
    pub distance: f64,
    /// Where the first of the hazards that stopped it ends.
    pub reopens: f64,
}

/// All routes that are still alive at some distance, and the hazards that lie ahead of them.
///
/// Feed it hazards and advance it. Its size does not grow with distance, and neither advancing nor
/// `clone_from` allocates once it is warm. Always pass it the [`Motion`] that it was made with.
///
/// ```
/// use chunkwright_core::motion::{Form, Frontier, Hazard, Motion, Standard};
///
/// let motion = Motion::new(&Default::default())?;
/// let wall = |lanes, from| Hazard::new(lanes, from, from + 1.0, Form::Block { bottom: 0.0, top: 3.0 });
/// let mut frontier = Frontier::new(&motion, Standard::Fair);
/// frontier.add(&motion, wall(0b011, 20.0));
/// assert!(frontier.advance_to(&motion, 30.0).is_ok());
/// frontier.add(&motion, wall(0b111, 40.0));
/// assert!(frontier.finish(&motion).is_err());
/// # Ok::<(), chunkwright_core::check::Problem>(())
/// ```
#[derive(Debug, Serialize, Deserialize)]
#[doc(hidden)]
pub struct Frontier(Width);

/// The search, with as many words for a move's ticks as the runner needs.
#[derive(Clone, Debug, Serialize, Deserialize)]
enum Width {
    Narrow(Search<1>),
    Medium(Search<4>),
    Wide(Search<32>),
}

macro_rules! with_search {
    ($width:expr, $search:ident => $body:expr) => {
        match $width {
            Width::Narrow($search) => $body,
            Width::Medium($search) => $body,
            Width::Wide($search) => $body,
        }
    };
}

impl Clone for Frontier {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        match (&mut self.0, &source.0) {
            (Width::Narrow(search), Width::Narrow(source)) => search.clone_from(source),
            (Width::Medium(search), Width::Medium(source)) => search.clone_from(source),
            (Width::Wide(search), Width::Wide(source)) => search.clone_from(source),
            (width, source) => *width = source.clone(),
        }
    }
}

impl Frontier {
    /// The start of a run: one runner, in the middle lane.
    pub fn new(motion: &Motion, standard: Standard) -> Self {
        let (ages, count) = (motion.move_ticks.max(motion.reaction_ticks + 1), motion.runner().lanes);
        let mut width = if ages <= Postures::<1>::AGES {
            Width::Narrow(Search::new(standard, count))
        } else if ages <= Postures::<4>::AGES {
            Width::Medium(Search::new(standard, count))
        } else {
            Width::Wide(Search::new(standard, count))
        };
        with_search!(&mut width, search => search.place(0, 1 << motion.start_lane()));
        Self(width)
    }

    /// Takes the memory for that many hazards at once, and for every lane change.
    pub(crate) fn reserve(&mut self, motion: &Motion, hazards: usize) {
        with_search!(&mut self.0, search => search.reserve(motion, hazards));
    }

    /// Whether a frontier that was read from a file can be used with that motion.
    pub fn fits(&self, motion: &Motion) -> bool {
        with_search!(&self.0, search => search.fits(motion))
    }

    /// Where the last route died, if it has.
    pub fn closed(&self) -> Option<Closed> {
        with_search!(&self.0, search => search.closed)
    }

    /// How far the routes have been followed.
    pub fn distance(&self, motion: &Motion) -> f64 {
        motion.tick_distance(with_search!(&self.0, search => search.tick))
    }

    /// Adds a hazard, in metres of the run and without any margin. The order does not matter.
    pub fn add(&mut self, motion: &Motion, hazard: Hazard) {
        with_search!(&mut self.0, search => search.add(motion, hazard));
    }

    /// Follows the routes as far as is certain, given that no hazard added later starts before
    /// `distance`. Hazards that reach farther are kept, and margins are allowed for.
    pub fn advance_to(&mut self, motion: &Motion, distance: f64) -> Result<(), Closed> {
        with_search!(&mut self.0, search => {
            let earliest = if search.standard == Standard::Fair { motion.margin_around(distance).0 } else { distance };
            search.run(motion, motion.tick_at(earliest), &mut ())
        })
    }

    /// Follows the routes past every hazard added so far. Add no more afterwards.
    pub fn finish(&mut self, motion: &Motion) -> Result<(), Closed> {
        with_search!(&mut self.0, search => search.run(motion, motion.tick_at(search.horizon) + 1, &mut ()))
    }

    /// Whether some route passes every hazard added so far. `scratch` is any frontier, and is
    /// overwritten; this one can go on taking hazards.
    pub fn survives(&self, motion: &Motion, scratch: &mut Self) -> bool {
        with_search!(&self.0, search => search.can_coast(motion)) || {
            scratch.clone_from(self);
            scratch.finish(motion).is_ok()
        }
    }

    /// Starts again with an upright runner in every lane, at the last tick that is not past
    /// `distance`. Hazards that the routes have not yet passed are kept.
    pub fn restart_at(&mut self, motion: &Motion, distance: f64) {
        with_search!(&mut self.0, search => search.place(motion.tick_at(distance), u32::MAX));
    }

    /// A route from here to `distance`, or to where the last route dies if that comes first.
    ///
    /// `None` where the frontier is closed, or closes at once.
    pub fn route(&self, motion: &Motion, distance: f64) -> Option<Route> {
        let end = motion.tick_at(distance) + 1;
        with_search!(&self.0, search => route::trace(motion, search.clone(), end))
    }
}
