//! A save as text: a header, and a line of JSON.

use super::{Run, VERSION, v1};
use crate::random::digest;
use crate::registry::Registry;

/// The header is this word, the version, the registry's hash and the hash of the JSON.
const MARK: &str = "chunkwright-run";

/// Why a saved run cannot be resumed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ResumeError {
    /// The bytes are not what [`Track::save`](crate::track::Track::save) returned.
    #[error("the saved run is damaged, or is no saved run. Start a new one.")]
    Damaged,
    /// A later Chunkwright saved it.
    #[error("the run was saved by a later version of Chunkwright. Update the game.")]
    NewerVersion,
    /// The registry has changed in a way that changes runs.
    #[error("the run was saved with another registry. Load that one, or start a new run.")]
    OtherRegistry,
}

pub(in crate::track) fn write(registry: &Registry, run: &Run) -> Vec<u8> {
    with_header(registry, VERSION, &serde_json::to_string(run).expect("JSON can hold every run"))
}

/// Makes a save of any line of text. Tests use it to get damage past the checksum.
pub fn with_header(registry: &Registry, version: u64, json: &str) -> Vec<u8> {
    format!("{MARK} {version} {} {}\n{json}\n", registry.save_hash(), digest(0, json.bytes())).into_bytes()
}

/// Reads a save of any version so far, which must be of the registry if one is given.
pub(in crate::track) fn read(registry: Option<&Registry>, text: &str) -> Result<Run, ResumeError> {
    let (header, json) = text.trim().split_once('\n').ok_or(ResumeError::Damaged)?;
    let mut words = header.strip_prefix(MARK).ok_or(ResumeError::Damaged)?.split_whitespace();
    let mut number = || words.next().and_then(|word| word.parse::<u64>().ok()).ok_or(ResumeError::Damaged);
    let version = number()?;
    if version > VERSION {
        return Err(ResumeError::NewerVersion);
    }
    let (saved_with, checksum) = (number()?, number()?);
    if checksum != digest(0, json.bytes()) {
        return Err(ResumeError::Damaged);
    }
    if registry.is_some_and(|registry| saved_with != registry.save_hash()) {
        return Err(ResumeError::OtherRegistry);
    }
    let run = match version {
        1 => serde_json::from_str(json).ok().and_then(v1::Run::upgrade),
        VERSION => serde_json::from_str(json).ok(),
        _ => None,
    };
    run.ok_or(ResumeError::Damaged)
}
