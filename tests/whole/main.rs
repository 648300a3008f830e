//! Tests of the whole program. They are one binary, because linking is slow.

pub mod support;

mod app;
mod architecture;
mod art;
mod authoring;
mod bake;
mod chunks;
mod command_line;
mod fairness;
mod file_menu;
mod formats;
mod games;
mod install;
mod levels;
mod limits;
mod models;
mod narrow;
mod overwriting;
mod physics;
mod presets;
mod recovery;
mod registry_workspace;
mod run_workspace;
mod saving;
mod schema;
mod scripts;
mod start_page;
mod sweep;
mod terrain;
mod tiles;
mod tooltips;
mod typing;
mod undo;
mod verdicts;
mod watching;
mod window;
