//! What several workspaces show.

pub mod assets;
pub mod bake;
pub mod fairness;
