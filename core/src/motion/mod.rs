//! How the runner moves and what it hits: one model, shared by playing and proving.
//!
//! Everything here is in the space of the path: lanes, metres along the centre line and metres
//! above it. Inputs fall on a grid of [`TICKS_PER_SECOND`]; collision between ticks is continuous.
//!
//! A [`Player`] is one runner among the [`Hazard`]s of a track. A game that moves it like this has
//! the very runner that the editor's proof is about:
//!
//! ```
//! use chunkwright_core::motion::{Input, Player};
//! use chunkwright_core::registry::Registry;
//! use chunkwright_core::track::Track;
//!
//! let registry = Registry::from_bytes(br#"(
//!     version: 1,
//!     chunks: {"road": (exits: [(at: (0, 0, 20))], gaps: [(from: 10, to: 14, lanes: [1, 2])])},
//!     registry: {"road": (chunk: "road", safe: true)},
//! )"#)?;
//! let (motion, mut track) = (registry.motion(), Track::new(registry.clone(), 0));
//! let mut player = Player::new(motion);
//! track.start(|_| {})?;
//! player.press(motion, Input::Left);
//! for _tick in 0..600 {
//!     let crash = track.way().flat_map(|(chunk, exit)| chunk.hazards(exit)).find(|(_, it)| player.hits(motion, it));
//!     assert!(crash.is_none(), "the left lane is clear");
//!     player.step(motion);
//!     track.advance_to(player.distance(motion), |_| {})?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// A `Corridor` turns hit boxes and gaps into hazards, and a `Frontier` is every runner that any inputs
// could have kept alive.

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
