//! Terrain, on the command line and in the editor.

mod command;
mod maps;
mod workspace;
