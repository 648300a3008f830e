//! The thread that keeps a window's recovery file up to date.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::task::Waker;
use std::time::{Duration, Instant};

use super::Error;
use super::recovery::{RecoveryFolder, Unsaved};

/// How long after an edit it is written, together with those that followed.
const DELAY: Duration = Duration::from_secs(2);
/// How long a write that failed waits for its next try.
const RETRY: Duration = Duration::from_secs(10);
/// How long a panic or the end of the program waits for the disk.
const PATIENCE: Duration = Duration::from_secs(20);

/// Dropping it writes what is due, and leaves the recovery file for the next start.
pub struct Autosave {
    orders: Sender<Order>,
    failures: Receiver<Error>,
    last: Option<Unsaved>,
}

enum Order {
    Keep(Unsaved),
    Forget,
    /// Write now, and answer whether all is on disk.
    Flush(Sender<bool>),
    /// The sender is dropped once the lock is.
    Stop(Sender<bool>),
}

impl Autosave {
    /// Keeps work in that data folder, also when any thread panics. `waker` is woken when there is
    /// something for [`Self::take_failure`].
    pub fn start(data: PathBuf, waker: Waker) -> Self {
        let ((orders, inbox), (outbox, failures)) = (mpsc::channel(), mpsc::channel());
        std::thread::spawn(move || {
            serve(&data, &inbox, |error| {
                outbox.send(error).ok();
                waker.wake_by_ref();
            });
        });
        let (on_panic, report) = (orders.clone(), std::panic::take_hook());
        std::panic::set_hook(Box::new(move |panic| {
            ask(&on_panic, Order::Flush);
            report(panic);
        }));
        Self { orders, failures, last: None }
    }

    /// Says what is unsaved now. It costs nothing while that stays the same.
    pub fn update(&mut self, work: Option<Unsaved>) {
        let is_same = match (&self.last, &work) {
            (Some(last), Some(work)) => Arc::ptr_eq(&last.project, &work.project) && last.file == work.file,
            (last, work) => last.is_none() && work.is_none(),
        };
        if !is_same {
            self.orders.send(work.clone().map_or(Order::Forget, Order::Keep)).ok();
            self.last = work;
        }
    }

    /// A call, for any thread, that writes without delay and returns whether the work is on disk.
    pub fn flusher(&self) -> impl Fn() -> bool + Send + use<> {
        let orders = self.orders.clone();
        move || ask(&orders, Order::Flush)
    }

    /// Why work is not being kept. Of failures in a row, only the first is told.
    pub fn take_failure(&self) -> Option<Error> {
        self.failures.try_recv().ok()
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        ask(&self.orders, Order::Flush);
        ask(&self.orders, Order::Stop);
    }
}

fn ask(orders: &Sender<Order>, order: fn(Sender<bool>) -> Order) -> bool {
    let (reply, answer) = mpsc::channel();
    orders.send(order(reply)).is_ok() && answer.recv_timeout(PATIENCE) == Ok(true)
}

fn serve(data: &Path, orders: &Receiver<Order>, report: impl Fn(Error)) {
    let mut slot: Option<RecoveryFolder> = None;
    let mut due: Option<(Unsaved, Instant)> = None;
    let mut is_failing = false;
    loop {
        let wait = due.as_ref().map_or(Duration::MAX, |(_, time)| time.saturating_duration_since(Instant::now()));
        let mut reply = None;
        match orders.recv_timeout(wait) {
            Ok(Order::Keep(work)) => due = Some((work, due.map_or_else(|| Instant::now() + DELAY, |(_, time)| time))),
            Ok(Order::Forget) => {
                due = None;
                slot.take().into_iter().for_each(RecoveryFolder::remove);
            }
            Ok(Order::Flush(sender)) => reply = Some(sender),
            Ok(Order::Stop(_sender)) => return drop(slot),
            Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => {}
        }
        if let Some((work, _)) = due.take_if(|(_, time)| reply.is_some() || *time <= Instant::now()) {
            let failure = RecoveryFolder::write(&mut slot, data, &work).err();
            let was_failing = std::mem::replace(&mut is_failing, failure.is_some());
            due = is_failing.then(|| (work, Instant::now() + RETRY));
            failure.filter(|_| !was_failing).into_iter().for_each(&report);
        }
        if let Some(reply) = reply {
            reply.send(due.is_none()).ok();
        }
    }
}
