//! All that a game did to a run, from which the same run can be made again.

use serde::{Deserialize, Serialize};

use crate::limits::{SCRIPT_CUES, SCRIPT_FORKS};
use crate::project::{Ending, EntryId, LevelId};

/// What a run depends on beside its registry, its seed and its choices. The default is a plain endless run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Script {
    /// What the run starts with.
    pub(crate) start: Listing,
    /// Each with the number of steps that the planner had taken before it.
    pub(crate) cues: Vec<(u64, Cue)>,
}

/// A call of the game's that changes what is placed. Saved runs hold these names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Cue {
    Override(Option<f64>),
    Request(EntryId),
    Change(Change, Listing),
}

/// When another program takes over.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Change {
    Switch,
    Queue,
    Join,
}

/// A program, with its levels by name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Listing {
    pub levels: Vec<LevelId>,
    pub ending: Ending,
    pub first_column: usize,
    /// In metres. `None`: as the first level says.
    pub head_start: Option<f64>,
}

impl Default for Listing {
    fn default() -> Self {
        Self { levels: Vec::new(), ending: Ending::Endless, first_column: 0, head_start: Some(0.0) }
    }
}

impl Script {
    /// The levels that it plays, in the order of their mention.
    pub(crate) fn levels(&self) -> impl Iterator<Item = &LevelId> {
        let later = self.cues.iter().filter_map(|(_, cue)| if let Cue::Change(_, it) = cue { Some(it) } else { None });
        std::iter::once(&self.start).chain(later).flat_map(|listing| &listing.levels)
    }
}

/// The cues and the choices of a run so far.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Log {
    pub cues: Vec<(u64, Cue)>,
    /// The exit at each of the first forks, as a character from `0` on, to keep saves short.
    exits: String,
    /// The number of forks up to the last at which the seed would have taken another exit.
    steered: usize,
    /// False once something has happened that it cannot hold.
    is_whole: bool,
}

impl Log {
    /// Takes all the memory that forks need.
    pub fn reserve(&mut self) {
        self.exits.reserve(SCRIPT_FORKS.saturating_sub(self.exits.len()));
    }

    pub fn restart(&mut self) {
        self.cues.clear();
        self.exits.clear();

        (self.steered, self.is_whole) = (0, true);
    }

    /// `None` stands for a cue that has no name.
    pub fn note(&mut self, step: u64, cue: Option<Cue>) {
        if matches!((self.cues.last(), &cue), (Some((at, Cue::Override(_))), Some(Cue::Override(_))) if *at == step) {
            self.cues.pop();
        }
        self.is_whole &= cue.is_some() && self.cues.len() < SCRIPT_CUES;
        self.cues.extend(cue.filter(|_| self.is_whole).map(|cue| (step, cue)));
    }

    pub fn note_fork(&mut self, exit: usize, is_seeds: bool) {
        if self.exits.len() < SCRIPT_FORKS {
            self.exits.push(char::from(b'0' + exit as u8));
            self.steered = if is_seeds { self.steered } else { self.exits.len() };
        } else {
            self.is_whole &= is_seeds;
        }
    }

    pub fn choices(&self) -> Vec<usize> {
        self.exits.bytes().take(self.steered).map(|digit| digit.wrapping_sub(b'0').into()).collect()
    }

    pub fn is_whole(&self) -> bool {
        self.is_whole
    }
}
