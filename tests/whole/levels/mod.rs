//! Hand-sewn levels: on the command line, in the editor, and in the preset.

mod command;
mod workspace;
