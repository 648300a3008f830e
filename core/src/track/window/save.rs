//! Saves a run in the middle, and resumes it.

use std::borrow::Cow;
use std::sync::Arc;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::{Event, Track};
use crate::random::digest;
use crate::registry::{Distance, Registry};
use crate::track::Pools;
use crate::track::fill::Filler;
use crate::track::planner::Planner;

/// A save's first line is this word, the version, the registry's hash and the hash of the rest.
const MARK: &str = "chunkwright-run";
const VERSION: u64 = 1;

/// Why a saved run cannot be resumed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ResumeError {
    /// The bytes are not what [`Track::save`] returned.
    #[error("the saved run is damaged, or is no saved run. Start a new one.")]
    Damaged,
    /// A later Chunkwright saved it.
    #[error("the run was saved by a later version of Chunkwright. Update the game.")]
    NewerVersion,
    /// The registry has changed in a way that changes runs.
    #[error("the run was saved with another registry. Load that one, or start a new run.")]
    OtherRegistry,
}

#[derive(Serialize, Deserialize)]
struct State<'a> {
    planner: Cow<'a, Planner>,
    pools: Cow<'a, Pools>,
    is_running: bool,
    distance: Distance,
    origin: DVec3,
    entering: u64,
    first_handle: u64,
}

impl Track {
    /// The whole state of the run, as text. Its size depends on the window and on the levels in
    /// play, not on the distance.
    pub fn save(&self) -> Vec<u8> {
        let &Self { is_running, distance, origin, entering, first_handle, .. } = self;
        let (planner, pools) = (Cow::Borrowed(&self.planner), Cow::Borrowed(&self.pools));
        let state = State { planner, pools, is_running, distance, origin, entering, first_handle };
        let state = serde_json::to_string(&state).expect("JSON can hold every run");
        let (registry, checksum) = (self.registry.save_hash(), digest(0, state.bytes()));
        format!("{MARK} {VERSION} {registry} {checksum}\n{state}\n").into_bytes()
    }

    /// The run that was saved, which goes on exactly as it would have, with the same handles and
    /// slots. Each chunk that is alive is reported as [`Event::Spawned`].
    ///
    /// The registry's looks may have changed meanwhile, but nothing that decides a run.
    pub fn resume(registry: Arc<Registry>, saved: &[u8], on_event: impl FnMut(Event<'_>)) -> Result<Self, ResumeError> {
        let text = crate::file::decode(saved);
        let (header, state) = text.trim().split_once('\n').ok_or(ResumeError::Damaged)?;
        let mut words = header.strip_prefix(MARK).ok_or(ResumeError::Damaged)?.split_whitespace();
        let mut number = || words.next().and_then(|word| word.parse::<u64>().ok()).ok_or(ResumeError::Damaged);
        if number()? > VERSION {
            return Err(ResumeError::NewerVersion);
        }
        let (saved_with, checksum) = (number()?, number()?);
        if checksum != digest(0, state.bytes()) {
            return Err(ResumeError::Damaged);
        }
        if saved_with != registry.save_hash() {
            return Err(ResumeError::OtherRegistry);
        }
        let State { planner, pools, is_running, distance, origin, entering, first_handle } =
            serde_json::from_str(state).map_err(|_| ResumeError::Damaged)?;
        let (mut planner, pools, filler) = (planner.into_owned(), pools.into_owned(), Filler::default());
        planner.reserve(&registry, pools.instances());
        let track = Self { registry, planner, pools, filler, is_running, distance, origin, entering, first_handle };
        track.chunks().map(Event::Spawned).for_each(on_event);
        Ok(track)
    }
}
