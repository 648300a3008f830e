//! What the prover, trial runs and the tile solver say of a project, for the window and the command line alike.

mod changes;
pub mod difficulty;
mod findings;
mod flaw;
mod frequencies;
mod leaps;
mod levels;
mod pairs;
mod patterns;
mod rates;
mod reasons;
mod seeds;
mod trail;
mod windows;

pub use changes::{Parting, parting, shares};
pub use findings::Findings;
pub use flaw::{Flaw, cause_item, cause_name, judge_walk};
pub use frequencies::{Frequencies, Tally};
pub use leaps::{Leap, THRUST_SECONDS, Way, steady_motions};
pub use levels::head_start;
pub use pairs::{Matrix, Pairs, SEEDS_SEARCHED, find_pair, span_name};
pub use patterns::{Laying, PatternVerdict};
pub use rates::{RATE_COLUMNS, Rates};
pub use reasons::{cure_words, miss_words};
pub use seeds::{COLUMNS, Measure, Scope, SeedMap, Sweeper, judge_seed};
pub use trail::Trail;
pub use windows::{Passage, Window};

/// Long work asks this now and then. Once it is true, the work returns early with a result that is of no use.
pub type IsCancelled<'a> = &'a (dyn Fn() -> bool + Sync);
