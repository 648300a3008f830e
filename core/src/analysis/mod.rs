//! The way from a game back to the editor: a [`ReproCode`] names a spot in a run. And a [`Demo`] is the proved route through one.

// For the editor, a `Judgement` says all about one run, a `Sweep` counts seeds by verdict in constant
// memory, and a `Span` tries two entries back to back.

mod blame;
mod demo;
mod judgement;
mod meeting;
mod obstacle;
mod pairs;
mod repro;
mod script_code;
mod sweep;

use std::fmt;

use crate::motion::Closed;

#[cfg_attr(feature = "editor", visibility::make(pub))]
pub(crate) use blame::{Change, Cure};
pub use demo::Demo;
#[cfg_attr(feature = "editor", visibility::make(pub))]
pub(crate) use judgement::{Judgement, Stretch};
#[cfg_attr(feature = "editor", visibility::make(pub))]
pub(crate) use obstacle::{Cause, Obstacle};
#[cfg_attr(feature = "editor", visibility::make(pub))]
pub(crate) use pairs::{PairVerdicts, Span};
pub use repro::{ReproCode, ReproError};
#[cfg_attr(feature = "editor", visibility::make(pub))]
pub(crate) use sweep::{Mends, SeedVerdict, Sweep, run_up};

/// A runner gets this many seconds, in every lane, to prepare for a stretch that is judged apart from its run.
const RUN_UP: f64 = 3.0;

/// How a stretch of a run can be passed. Worse verdicts are greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "editor", visibility::make(pub))]
pub(crate) enum Verdict {
    /// With the runner's reaction time and margin.
    #[default]
    Fair,
    /// Only with quicker or more exact inputs.
    Tight,
    /// Nobody knows: the search gave up. That happens only with physics.
    Undecided,
    /// Not at all.
    Impossible,
}

impl Verdict {
    /// From best to worst.
    pub const ALL: [Self; 4] = [Self::Fair, Self::Tight, Self::Undecided, Self::Impossible];

    /// This, where the routes of some standard have certainly died there.
    fn unless_undecided(self, closed: Closed) -> Self {
        if closed.is_undecided { Self::Undecided } else { self }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Fair => "fair",
            Self::Tight => "tight",
            Self::Undecided => "undecided",
            Self::Impossible => "impossible",
        })
    }
}
