//! Every change to a project, by subject, as plain functions that need no window.

pub mod art;
pub mod chunks;
pub mod lanes;
pub mod levels;
pub mod merge;
pub mod props;
pub mod references;
pub mod registry;
pub mod relink;
pub mod runner;
pub mod terrain;
pub mod themes;
pub mod tiles;
pub mod weights;
