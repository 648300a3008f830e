//! Endless ground, rebuilt from a few parameters: chunks, biomes, queries and sculpting.
//!
//! Every height is a function of its vertex alone. So chunks agree on their borders bit for bit,
//! in whatever order they are built, and a query needs no chunk to be loaded.
//!
//! ```
//! use std::sync::Arc;
//! use chunkwright_core::glam::DVec2;
//! use chunkwright_core::project::{Brush, Stroke};
//! use chunkwright_core::registry::Registry;
//! use chunkwright_core::stream::{Event, Stream, Workers};
//! use chunkwright_core::terrain::Ground;
//!
//! let registry = Registry::from_bytes(b"(version: 1, terrain: (enabled: true))")?;
//! let ground = Ground::of(&registry).expect("the export has terrain");
//! let mut stream = Stream::new(Arc::new(ground), Workers::threads(2));
//! let player = DVec2::new(10.0, 250.0);
//!
//! // Each frame:
//! stream.follow(player, 4, |event| match event {
//!     Event::Loaded(_coord, _chunk) => { /* draw `chunk.mesh` at `chunk.origin` */ }
//!     Event::Unloaded(_coord, _chunk) => { /* and take it away again */ }
//!     _ => {}
//! });
//! let feet = stream.source().height_at(player);
//!
//! // A crater. Only the chunks that it touches are built again.
//! stream.set_ground(stream.source().sculpted(Stroke::new(Brush::Lower, player, 6.0, 3.0))?);
//! assert!(stream.source().height_at(player) < feet - 2.9);
//! # Ok::<(), chunkwright_core::check::Problem>(())
//! ```

mod biomes;
mod changes;
mod chunk;
mod clearing;
mod coats;
mod ground;
mod horizon;
mod query;
mod scatter;
mod splat;

pub use biomes::Patch;
pub use chunk::TerrainChunk;
pub use clearing::Clearing;
pub use coats::{Coat, Layer};
pub use ground::Ground;
pub use horizon::Horizon;
pub use query::Hit;
pub use scatter::{Scattered, Standing};

pub use crate::relief::{Field, Grid};
