//! What the prover, trial runs and the tile solver say of a project, for the window and the command line alike.

mod changes;
mod findings;
mod flaw;
mod frequencies;
mod levels;
mod pairs;
mod seeds;
pub mod tables;
mod trail;

pub use changes::{Parting, parting, shares};
pub use findings::Findings;
pub use flaw::{Flaw, cause_item, cause_name, judge_walk};
pub use frequencies::{Frequencies, Tally};
pub use levels::head_start;
pub use pairs::{Matrix, Pairs, SEEDS_SEARCHED, find_pair, span_name};
pub use seeds::{COLUMNS, Measure, Scope, SeedMap, Sweeper, judge_seed};
pub use trail::Trail;

/// Long work asks this now and then. Once it is true, the work returns early with a result that is of no use.
pub type IsCancelled<'a> = &'a (dyn Fn() -> bool + Sync);
