//! Playing a run or a level: the preview, its playback and the play-test.

mod preview;

pub use preview::{Preview, RunSpec};
