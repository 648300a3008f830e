//! Why there is no grid.

use std::fmt;

use glam::UVec2;

use crate::problem::Code;

/// Why tiles could not be read, compiled or solved. Displayed, it gives the cause and the way out.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileError {
    /// Its kind.
    pub failure: Failure,
    /// The column and row where it shows, if there is one.
    pub cell: Option<UVec2>,
    /// The cause and the way out.
    pub message: String,
}

/// The kind of a [`TileError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Failure {
    /// The set or its file has a fault, which `check` reports under this code.
    Invalid(Code),
    /// It is proved that there is no solution, at any seed.
    Impossible,
    /// The effort ran out. There may be a solution, and another seed may find it.
    GaveUp,
    /// No small pattern repeats, so there is nothing to build an endless world on.
    NoPattern,
}

impl TileError {
    pub(super) fn new(failure: Failure, cell: Option<UVec2>, message: impl Into<String>) -> Self {
        Self { failure, cell, message: message.into() }
    }

    pub(super) fn invalid(code: Code, message: impl Into<String>) -> Self {
        Self::new(Failure::Invalid(code), None, message)
    }
}

impl fmt::Display for TileError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = match self.failure {
            Failure::Invalid(_) => "",
            Failure::Impossible => "impossible: ",
            Failure::GaveUp => "gave up: ",
            Failure::NoPattern => "no endless world: ",
        };
        write!(formatter, "{verdict}{}", self.message)
    }
}

impl std::error::Error for TileError {}
