//! Simulated players: how far people with a timing error get, where they die, and the weights that change that.
//!
//! A [`SeedTrack`] is one seed's obstacles, which a player [attempts](SeedTrack::attempts). A [`Survival`] counts
//! the attempts of many seeds, and a [`Tuning`] moves band weights towards a wanted curve.

// A player follows `plan`s. These come from a `search` through the `choices` that each obstacle leaves or, where that
// finds no way, from the prover (`proved`). All use the `view`, and `window` measures how exactly an input must be timed.
mod attempt;
mod choices;
mod plan;
mod proved;
mod search;
mod seed_track;
mod survival;
mod tuning;
mod view;
mod window;

pub use attempt::{Attempt, Press};
pub use seed_track::{Death, LONGEST, SeedTrack, Site};
pub use survival::{Count, Place, Survival};
pub use tuning::{Draws, Tuning};
pub use window::Keystroke;
