//! Playing a run or a level: the preview, its playback and the play-test.

mod fork;
mod ghost;
mod lanes;
mod levels;
mod playback;
mod playtest;
mod preview;
mod proof;
mod sequence;
mod spec;
mod trace;

pub use fork::exits_towards;
pub use ghost::Ghost;
pub use lanes::{LaneMark, lane_marks};
pub use levels::{LevelPreview, Playhead};
pub use playback::{Pace, Playback, RunnerPose};
pub use playtest::{Control, PlayTest};
pub use preview::Preview;
pub use proof::Proof;
pub use sequence::{LevelSequence, bad_join};
pub use spec::{RunPlace, RunSpec};
pub use trace::{Point, Trace};
