//! A run as text.

use std::collections::BTreeSet;

use chunkwright_core::track::ResumeError;
use serde::{Deserialize, Serialize};

use super::session::Session;
use super::{Course, Run};
use crate::props::Spot;

const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
pub struct Saved {
    version: u64,
    pub course: Course,
    pub seed: Option<u64>,
    pub origin: [f64; 3],
    pub collected: BTreeSet<Spot>,
    pub exits: Vec<usize>,
    /// What `Track::save` gave. Empty where the course has no track.
    pub track: String,
    #[serde(skip)]
    pub allows_patch: bool,
}

impl Saved {
    pub fn of(run: &Run, session: &Session) -> Self {
        let stretch = session.stretch.as_ref();
        let track = stretch.map(|stretch| stretch.track.save()).unwrap_or_default();
        Self {
            version: VERSION,
            course: run.course.clone(),
            seed: run.seed,
            origin: session.origin.to_array(),
            collected: session.props.collected.clone(),
            exits: stretch.map(|stretch| stretch.exits.clone()).unwrap_or_default(),
            track: String::from_utf8_lossy(&track).into_owned(),
            allows_patch: false,
        }
    }

    pub fn write(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("JSON can hold every run")
    }

    pub fn read(bytes: &[u8]) -> Result<Self, ResumeError> {
        #[derive(Deserialize)]
        struct Header {
            version: u64,
        }
        if serde_json::from_slice(bytes).is_ok_and(|header: Header| header.version > VERSION) {
            return Err(ResumeError::NewerVersion);
        }
        serde_json::from_slice(bytes).map_err(|_| ResumeError::Damaged)
    }
}
