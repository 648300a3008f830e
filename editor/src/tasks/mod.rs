//! Work off the UI thread, and values that are worked out again when what they depend on changes.
//!
//! Whoever starts work hands over a [`Waker`](std::task::Waker), which is woken when there is something new to see.

mod checking;
mod derived;
mod files;
mod job;
mod memo;
mod same;

pub use checking::Checking;
pub use derived::{Derived, GRACE};
pub use files::FileTasks;
pub use job::{Job, Phase, Progress, take_panics};
pub use memo::Memo;
pub use same::Same;
