//! What the Chunks workspace does to a project, as plain functions that need no window.

pub mod arrange;
pub mod assemblies;
pub mod clip;
pub mod coins;
pub mod create;
pub mod elements;
pub mod flip;
pub mod gaps;
pub mod grips;
pub mod groups;
mod paths;
pub mod patterns;
pub mod picks;
mod prefab;
pub mod route_coins;
pub mod snap;
pub mod spawns;

pub use paths::Paths;
pub use prefab::Prefab;

#[cfg(test)]
mod tests;
