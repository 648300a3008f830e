//! How the runner moves and what it hits: one model, shared by playing and proving.
//!
//! Everything here is in the space of the path: lanes, metres along the centre line and metres
//! above it. Inputs fall on a grid of [`TICKS_PER_SECOND`]; collision between ticks is continuous.
//!
//! A [`Corridor`] turns hit boxes and gaps into [`Hazard`]s. A [`Player`] is one runner among them,
//! and a [`Frontier`] is every runner that any inputs could have kept alive.

mod corridor;
mod frontier;
mod hazard;
mod model;
mod player;
mod postures;
mod route;
mod search;

pub use corridor::Corridor;
pub use frontier::{Closed, Frontier, Standard};
pub use hazard::{Form, Hazard};
pub use model::{Motion, Move, TICKS_PER_SECOND};
pub use player::{Input, Player};
pub use route::Route;

/// An overlap of less than this many metres is a touch, and no hit.
const TOUCH: f64 = 1e-6;
