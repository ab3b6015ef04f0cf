//! Long work, done in steps by whatever the front end has for it: threads, or a browser's workers.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Sender, TryRecvError};
use std::sync::{Arc, Weak};

/// Each call does a few milliseconds of work, and says whether there is more to do.
pub(crate) type Work = Box<dyn FnMut() -> bool + Send>;

pub(crate) trait Runner {
    /// Sees to it that the work is called until it is done.
    fn run(&self, work: Work);

    /// Has a question answered. It is bytes, so that it can go to a worker that shares no memory with us.
    fn ask(&self, question: Vec<u8>, reply: Reply) {
        self.run(reply.when_done(super::question::steps_to_answer(question)));
    }

    /// How many questions are worth asking at once.
    fn workers(&self) -> usize {
        1
    }
}

/// The worker's end of a [`Job`].
pub(crate) struct Reply<T = Vec<u8>> {
    steps: Weak<AtomicU64>,
    sender: Sender<T>,
}

impl<T: Send + 'static> Reply<T> {
    /// Counts steps that have been done, and says whether the result is still wanted.
    pub fn add_steps(&self, count: u64) -> bool {
        self.steps.upgrade().map(|steps| steps.fetch_add(count, Ordering::Relaxed)).is_some()
    }

    pub fn send(&self, result: T) {
        // A job that has been dropped has no use for it.
        let _ = self.sender.send(result);
    }

    fn when_done(self, mut step: impl FnMut() -> Option<T> + Send + 'static) -> Work {
        Box::new(move || self.add_steps(1) && step().map(|result| self.send(result)).is_none())
    }
}

/// A screen's handle on some work. Dropping it stops the work.
pub(super) struct Job<T> {
    steps: Arc<AtomicU64>,
    /// It gives the result if that is ready.
    poll: Box<dyn FnMut() -> Option<T>>,
}

impl<T: Send + 'static> Job<T> {
    /// `step` is called until it gives the result. In a browser that is done between frames, so a
    /// search should be a [question](super::question) instead.
    pub fn start(runner: &dyn Runner, step: impl FnMut() -> Option<T> + Send + 'static) -> Self {
        let (job, reply) = Self::with_a_reply();
        runner.run(reply.when_done(step));
        job
    }

    pub fn with_a_reply() -> (Self, Reply<T>) {
        let (steps, (sender, result)) = (Arc::<AtomicU64>::default(), mpsc::channel());
        let poll = move || match result.try_recv() {
            Ok(result) => Some(result),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => panic!("some work ended with no result"),
        };
        let reply = Reply { steps: Arc::downgrade(&steps), sender };
        (Self { steps, poll: Box::new(poll) }, reply)
    }
}

impl<T: 'static> Job<T> {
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

    /// The result if it is ready. After that, the job must not be asked again.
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
