//! Fills grids and endless worlds with tiles, by Wave Function Collapse with local repair.
//!
//! ```
//! use chunkwright_core::glam::UVec2;
//! use chunkwright_core::project::TileGrid;
//! use chunkwright_core::tiles::{Rules, read_xml, solve};
//!
//! let set = read_xml(br#"<set>
//!     <tiles><tile name="black"/><tile name="white"/></tiles>
//!     <neighbors><neighbor left="black" right="white"/></neighbors>
//! </set>"#)?;
//! let rules = Rules::new(&set)?;
//! let grid = solve(&rules, &TileGrid::new(UVec2::new(8, 8), 7))?;
//! let blacks = grid.cells().filter(|&(_, variant)| rules.variants()[variant].tile.as_str() == "black");
//! assert_eq!(blacks.count(), 32);
//! # Ok::<(), chunkwright_core::tiles::TileError>(())
//! ```

mod demands;
mod engine;
mod error;
pub(crate) mod faults;
mod grid;
mod layout;
mod limits;
mod maze;
mod placeable;
mod revision;
mod rules;
mod solver;
mod spawns;
mod world;
mod xml;

pub use error::{Failure, TileError};
pub use grid::Grid;
pub use layout::{Extent, Layout};
#[cfg_attr(feature = "editor", visibility::make(pub))]
pub(crate) use maze::Walks;
pub use rules::{Rules, Variant};
pub use solver::solve;
#[cfg_attr(feature = "editor", visibility::make(pub))]
pub(crate) use solver::{Knowledge, Solver, Stage};
pub use spawns::TileSpawn;
pub use world::World;
#[cfg_attr(feature = "editor", visibility::make(pub))]
pub(crate) use xml::is_xml;
pub use xml::read_xml;
