//! Tests of the whole program. They are one binary, because linking is slow.

pub mod support;

mod app;
mod chunks;
mod file_menu;
mod models;
mod registry_workspace;
mod run_workspace;
mod undo;
mod window;
mod fairness;
mod models;
mod sweep;
