//! Edits of levels and of their palette. None turns a level that plays into one that does not.

pub mod columns;
pub mod palette;
#[cfg(test)]
mod tests;
pub mod text;
