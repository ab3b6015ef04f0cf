//! Long work, done in steps by whatever the front end has for it: a thread, or a browser's worker.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, TryRecvError};

/// Each call does a few milliseconds of work, and says whether there is more to do.
pub(crate) type Work = Box<dyn FnMut() -> bool + Send>;

/// Takes work, and sees to it that it is called until it is done.
pub(crate) type Runner = Box<dyn Fn(Work)>;

/// A screen's handle on some work. Dropping it stops the work.
pub(super) struct Job<T> {
    steps: Arc<AtomicU64>,
    /// It gives the result if that is ready.
    poll: Box<dyn Fn() -> Option<T>>,
}

impl<T: 'static> Job<T> {
    /// `step` is called until it gives the result.
    pub fn start(runner: &Runner, mut step: impl FnMut() -> Option<T> + Send + 'static) -> Self
    where
        T: Send,
    {
        let (steps, (sender, result)) = (Arc::<AtomicU64>::default(), mpsc::channel());
        let counter = Arc::downgrade(&steps);
        runner(Box::new(move || {
            let Some(steps) = counter.upgrade() else { return false };
            steps.fetch_add(1, Ordering::Relaxed);
            step().map(|result| sender.send(result)).is_none()
        }));
        let poll = move || match result.try_recv() {
            Ok(result) => Some(result),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => panic!("some work ended with no result"),
        };
        Self { steps, poll: Box::new(poll) }
    }

    /// `finish` must be quick, since it runs wherever the job is polled.
    pub fn map<U>(self, finish: impl Fn(T) -> U + 'static) -> Job<U> {
        let Self { steps, poll } = self;
        Job { steps, poll: Box::new(move || poll().map(&finish)) }
    }

    pub fn percent_of(&self, total_steps: u64) -> u64 {
        (100 * self.steps.load(Ordering::Relaxed) / total_steps.max(1)).min(99)
    }

    /// The result if it is ready. After that, the job must not be asked again.
    pub fn result(&self) -> Option<T> {
        (self.poll)()
    }

    /// Returns the result if it is ready, and then empties the slot.
    pub fn finish(slot: &mut Option<Self>) -> Option<T> {
        let result = slot.as_ref()?.result()?;
        *slot = None;
        Some(result)
    }
}
