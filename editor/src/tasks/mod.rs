//! Work off the UI thread, and values that are worked out again when what they depend on changes.

mod checking;
mod derived;
mod job;
mod memo;

pub use checking::Checking;
pub use derived::{Derived, GRACE};
pub use job::{Job, Progress};
pub use memo::Memo;
