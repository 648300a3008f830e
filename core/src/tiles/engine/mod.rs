//! The solver's machinery. It knows variants only by number, and cells only by index.

mod adjacency;
mod connect;
mod fill;
mod lattice;
mod proof;
mod queues;
mod walk;
mod wave;

pub(super) use adjacency::{Adjacency, contains, insert, members};
pub(super) use connect::{Connector, apart};
pub(super) use fill::{Fill, Halt};
pub(super) use lattice::{Area, Cell, Lattice};
pub(super) use walk::{NONE, WalkableGroups, open_sides, regions};
pub(super) use wave::Wave;
