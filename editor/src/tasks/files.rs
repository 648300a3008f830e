//! The queue in which files are read and written: off the UI thread, one task at a time, and in the order of asking.

use std::collections::VecDeque;
use std::task::Waker;
use std::time::Duration;

use super::Job;

/// What happens next to the queue's owner, on its own thread.
pub type Action<Owner> = Box<dyn FnOnce(&mut Owner) + Send>;

/// Unlike other background work, a file task is never cancelled. Dropping the queue waits for it.
pub struct FileTasks<Owner> {
    under_way: Option<FileTask<Owner>>,
    /// Each may start a task.
    waiting: VecDeque<Action<Owner>>,
}

struct FileTask<Owner> {
    caption: String,
    job: Job<Action<Owner>>,
}

impl<Owner: 'static> FileTasks<Owner> {
    /// What the task under way is doing.
    pub fn caption(&self) -> Option<&str> {
        self.under_way.as_ref().map(|task| task.caption.as_str())
    }

    pub fn is_empty(&self) -> bool {
        self.under_way.is_none() && self.waiting.is_empty()
    }

    pub fn push(&mut self, action: impl FnOnce(&mut Owner) + Send + 'static) {
        self.waiting.push_back(Box::new(action));
    }

    pub fn waiting(&self) -> usize {
        self.waiting.len()
    }

    /// The action whose turn it is.
    pub fn take_next(&mut self) -> Option<Action<Owner>> {
        self.waiting.pop_front_if(|_| self.under_way.is_none())
    }

    /// Only an action whose turn it is may start a task.
    pub fn start(&mut self, waker: &Waker, caption: String, work: impl FnOnce() -> Action<Owner> + Send + 'static) {
        debug_assert!(self.under_way.is_none(), "{caption} began out of turn");
        self.under_way.insert(FileTask { caption, job: Job::default() }).job.start(waker, |_| work());
    }

    /// Once the task has ended, within that time: what it returned or, if it panicked, its caption.
    pub fn finish(&mut self, patience: Duration) -> Option<Result<Action<Owner>, String>> {
        let sequel = self.under_way.as_mut()?.job.wait(patience);
        let ended = self.under_way.take_if(|task| sequel.is_some() || !task.job.is_running())?;
        Some(sequel.ok_or(ended.caption))
    }
}

impl<Owner> Default for FileTasks<Owner> {
    fn default() -> Self {
        Self { under_way: None, waiting: VecDeque::new() }
    }
}

impl<Owner> Drop for FileTasks<Owner> {
    fn drop(&mut self) {
        self.under_way.iter_mut().for_each(|task| drop(task.job.wait(Duration::MAX)));
    }
}
