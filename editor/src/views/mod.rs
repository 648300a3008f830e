//! What several workspaces show.

pub mod assets;
pub mod bake;
pub mod batch;
pub mod fairness;
pub mod form;
pub mod game;
pub mod gizmo;
pub mod material;
pub mod picker;
pub mod properties;
pub mod run_settings;
pub mod runner;
pub mod tracer;
pub mod track;
pub mod weights;
