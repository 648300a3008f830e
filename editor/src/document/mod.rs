//! The open project and its history. Nothing else changes a project.

mod history;

pub use history::Document;
