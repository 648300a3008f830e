//! The endless track: a window of chunks that slides along with the player.
//!
//! A [`Track`] is what a game runs. A [`Walk`] lists the same chunks without a window.

mod bearing;
mod bounds;
mod branches;
mod chunk;
mod drops;
pub(crate) mod endurance;
mod error;
mod escape;
mod explain;
mod fill;
mod filling;
mod guarantee;
mod pacing;
mod pick;
mod planner;
mod pools;
mod program;
mod sample;
mod saved;
pub(crate) mod script;
mod sew;
mod shot;
mod space;
pub(crate) mod trial;
mod turn;
mod walk;
mod window;

pub use bearing::Bearing;
pub use bounds::PoolBounds;
#[cfg_attr(feature = "editor", visibility::make(pub))]
pub(crate) use chunk::Mending;
pub use chunk::{Handle, LiveChunk, Source, Spawn};
pub use error::{Place, TrackError};
pub(crate) use escape::Clash;
#[cfg_attr(feature = "editor", visibility::make(pub))]
pub(crate) use explain::{Bar, Candidate, Explanation, Reason};
pub use pools::{PoolCounts, Pools};
pub use program::{Column, Program};
#[cfg_attr(feature = "editor", visibility::make(pub))]
pub(crate) use sample::{Sample, Sampler};
pub use saved::ResumeError;
#[cfg_attr(feature = "editor", visibility::make(pub))]
pub(crate) use saved::with_header as save_with_header;
#[cfg_attr(feature = "editor", visibility::make(pub))]
pub(crate) use script::Script;
pub use shot::Shot;
pub use walk::Walk;
pub use window::{Event, Refusal, Track};
