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
//!     let crash = player.advance(motion, track.way().flat_map(|(chunk, exit)| chunk.hazards(exit)));
//!     assert!(crash.is_ok(), "the left lane is clear");
//!     track.advance_to(player.distance(motion), |_| {})?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The same loop serves a runner with [`Physics`](crate::project::Physics). Tell that one also when a key
//! comes up, with [`Player::release`].

// A `Corridor` turns hit boxes and gaps into hazards, and a `Frontier` proves that some inputs pass them.

mod boxes;
mod clock;
mod corridor;
mod course;
mod frontier;
mod hazard;
mod keys;
mod lanes;
mod model;
mod physics;
mod player;
mod route;
mod settings;
mod speeds;

pub use clock::Clock;
#[cfg_attr(feature = "editor", visibility::make(pub))]
pub(crate) use corridor::Corridor;
pub(crate) use course::{Course, Hit};
#[cfg_attr(feature = "editor", visibility::make(pub))]
pub(crate) use frontier::{Closed, Effort, Frontier, Standard};
pub use hazard::{Form, Hazard, Mover};
pub use keys::Keys;
pub use model::{Motion, Move, TICKS_PER_SECOND};
pub use player::{Action, Input, Player};
#[cfg_attr(feature = "editor", visibility::make(pub))]
pub(crate) use route::Route;

/// An overlap of less than this many metres is a touch, and no hit.
const TOUCH: f64 = 1e-6;
