//! The generator that runs a Chunkwright registry in a game. It is the one that the editor shows.
//!
//! It has no graphics, clock, file system or global state. Load an export into a
//! [`Registry`](registry::Registry), tell a [`Track`](track::Track) how far the player has come, and
//! mirror its [events](track::Event) in your scene:
//!
//! ```
//! use std::collections::HashMap;
//!
//! use chunkwright_core::glam::DVec3;
//! use chunkwright_core::registry::Registry;
//! use chunkwright_core::track::{Event, Handle, Track};
//!
//! // In a game: `include_bytes!("game.ron")`, or bytes from the engine's asset loader.
//! let export = br#"(
//!     version: 1,
//!     props: {"coin": (kind: Collectible)},
//!     chunks: {"road": (exits: [(at: (0, 0, 20))], spawn_points: [(kind: Collectible, at: (0, 1, 9))])},
//!     registry: {"road": (chunk: "road", safe: true)},
//! )"#;
//! let registry = Registry::from_bytes(export)?;
//!
//! // This stands for the engine: the objects of each chunk, by name and position.
//! let mut scene: HashMap<Handle, Vec<(&str, DVec3)>> = HashMap::new();
//! let mut mirror = |event: Event<'_>| match event {
//!     Event::Spawned(chunk) => {
//!         let pose = chunk.scene_from_chunk();
//!         let mut objects = vec![(registry.chunk_id(chunk.chunk()).as_str(), pose.position)];
//!         for spawn in chunk.spawns() {
//!             objects.push((registry.prop_id(spawn.prop).as_str(), (pose * spawn.chunk_from_prop).position));
//!         }
//!         scene.insert(chunk.handle(), objects);
//!     }
//!     Event::Despawned(chunk) => _ = scene.remove(&chunk.handle()),
//!     Event::OriginShifted { by, .. } => scene.values_mut().flatten().for_each(|(_, position)| *position -= by),
//!     _ => {}
//! };
//!
//! let mut track = Track::new(registry.clone(), 42);
//! track.start(&mut mirror)?;
//! for _frame in 0..6_000 {
//!     let (speed, seconds) = (registry.motion().speed_at(track.distance()), 1.0 / 60.0);
//!     track.advance_to(track.distance() + speed * seconds, &mut mirror)?;
//!     let player = track.pose_at(track.distance()).position - track.origin();
//!     assert!(player.length() < 1_100.0);
//! }
//! assert_eq!(scene.len(), track.chunks().len());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | See |
//! |---|---|
//! | run the endless track, with forks and pools | [`track`] |
//! | play hand-sewn levels | [`levels`] |
//! | stream terrain | [`terrain`], [`stream`] |
//! | fill grids with tiles | [`tiles`] |
//! | move and collide as the proof does | [`motion`] |
//! | draw chunks and props | [`Registry::chunk_parts`](registry::Registry::chunk_parts), [`mesh`] |
//! | read the designer's own values | [`Properties`](project::Properties) |
//! | save a run and resume it | [`Track::save`](track::Track::save) |
//! | report a spot to the designer | [`ReproCode`](analysis::ReproCode) |
//!
//! # Compatibility
//!
//! What these pages show keeps working in every later release, and a seed keeps its run. What the
//! `editor` and `schema` features add serves the editor alone, and may change in any release.

#![warn(missing_docs, unnameable_types)]
#![cfg_attr(not(feature = "editor"), allow(dead_code, unused_imports, reason = "the editor uses them"))]
#![deny(unsafe_code)]

pub mod analysis;
pub mod check;
#[cfg(feature = "editor")]
pub mod file;
#[cfg(not(feature = "editor"))]
mod file;
#[cfg(feature = "editor")]
pub mod hull;
#[cfg(not(feature = "editor"))]
mod hull;
pub mod levels;
pub mod limits;
pub mod math;
pub mod mesh;
pub mod motion;
#[cfg(feature = "obj")]
pub mod obj;
pub mod path;
#[cfg(feature = "editor")]
pub mod players;
mod problem;
pub mod project;
mod random;
pub mod registry;
mod relief;
pub mod stream;
pub mod terrain;
pub mod tiles;
pub mod track;

pub use glam;
