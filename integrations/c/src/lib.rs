//! What the engines' packages share: a game that says which objects to show, and the C functions over it.
//!
//! The header is the promise. The Rust side serves the Godot add-on, and may change in any release.

mod abi;
mod export;
mod game;
mod runner;
mod scene;
mod types;
mod world;

use chunkwright_core::analysis::ReproError;
use chunkwright_core::track::{Refusal, ResumeError, TrackError};
pub use export::{Export, Part};
pub use game::Game;
pub use types::*;
pub use world::{Block, Surface, World};

/// Why a call failed, with the way out.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    BadInput(String),
    #[error(transparent)]
    Track(#[from] TrackError),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Resume(#[from] ResumeError),
    #[error(transparent)]
    Repro(#[from] ReproError),
}

impl Error {
    fn bad(message: impl ToString) -> Self {
        Self::BadInput(message.to_string())
    }
}

pub type Result<T> = std::result::Result<T, Error>;
