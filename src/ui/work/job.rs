//! The two ends of a piece of long work: the screen's job, and the worker's reply.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Sender, TryRecvError};
use std::sync::{Arc, Weak};

/// Whatever does long work for a front end: threads, or a browser's workers.
pub(crate) trait Runner {
    /// Has a request answered by [`steps_to_answer`](super::steps_to_answer). A request is bytes,
    /// because a browser's worker shares no memory with its page.
    fn send(&self, request: Vec<u8>, reply: Reply);

    /// How many requests are worth sending at once.
    fn workers(&self) -> usize {
        1
    }
}

/// The worker's end of a [`Job`].
pub(crate) struct Reply<T = Vec<u8>> {
    steps: Weak<AtomicU64>,
    sender: Sender<T>,
}

impl<T> Reply<T> {
    /// Counts steps that have been done, and returns whether the result is still wanted.
    pub fn add_steps(&self, count: u64) -> bool {
        self.steps.upgrade().map(|steps| steps.fetch_add(count, Ordering::Relaxed)).is_some()
    }

    pub fn send(&self, result: T) {
        // A job that has been dropped has no use for the result.
        let _ = self.sender.send(result);
    }

    /// Does one step of the work, and returns whether there is more to do.
    pub fn work(&self, step: &mut impl FnMut() -> Option<T>) -> bool {
        self.add_steps(1) && step().map(|result| self.send(result)).is_none()
    }
}

/// A screen's handle on some work. Dropping it stops the work.
pub(crate) struct Job<T> {
    steps: Arc<AtomicU64>,
    poll: Box<dyn FnMut() -> Option<T>>,
}

impl<T: 'static> Job<T> {
    pub fn with_reply() -> (Self, Reply<T>) {
        let (steps, (sender, result)) = (Arc::<AtomicU64>::default(), mpsc::channel());
        let poll = move || match result.try_recv() {
            Ok(result) => Some(result),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => panic!("some work ended with no result"),
        };
        let reply = Reply { steps: Arc::downgrade(&steps), sender };
        (Self { steps, poll: Box::new(poll) }, reply)
    }

    pub fn done(result: T) -> Self {
        let mut result = Some(result);
        Self { steps: Arc::default(), poll: Box::new(move || result.take()) }
    }

    /// `finish` must be quick, since it runs wherever the job is polled.
    pub fn map<U>(self, finish: impl Fn(T) -> U + 'static) -> Job<U> {
        let Self { steps, mut poll } = self;
        Job { steps, poll: Box::new(move || poll().map(&finish)) }
    }

    pub fn steps(&self) -> u64 {
        self.steps.load(Ordering::Relaxed)
    }

    /// Returns the result if it is ready. After that, the job must not be polled again.
    pub fn result(&mut self) -> Option<T> {
        (self.poll)()
    }

    /// Returns the result if it is ready, and then empties the slot.
    pub fn finish(slot: &mut Option<Self>) -> Option<T> {
        let result = slot.as_mut()?.result()?;
        *slot = None;
        Some(result)
    }
}
