//! Work that is done away from the thread that draws.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread::JoinHandle;

pub(crate) struct Job<T> {
    thread: Option<JoinHandle<T>>,
    gauge: Arc<Gauge>,
}

/// How the work tells of its progress, and learns that nobody is waiting any more.
#[derive(Default)]
pub(crate) struct Gauge {
    done: AtomicU64,
    is_abandoned: AtomicBool,
}

impl Gauge {
    /// Says whether it is worth going on.
    pub fn advance(&self, amount: u64) -> bool {
        self.done.fetch_add(amount, Ordering::Relaxed);
        !self.is_abandoned.load(Ordering::Relaxed)
    }

    pub fn done(&self) -> u64 {
        self.done.load(Ordering::Relaxed)
    }
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce(&Gauge) -> T + Send + 'static) -> Self {
        let gauge = Arc::<Gauge>::default();
        let theirs = Arc::clone(&gauge);
        Self { thread: Some(std::thread::spawn(move || work(&theirs))), gauge }
    }

    pub fn percent_of(&self, total: u64) -> u64 {
        (100 * self.gauge.done() / total.max(1)).min(99)
    }

    /// The result, once, if it is ready.
    pub fn take(&mut self) -> Option<T> {
        if self.thread.as_ref()?.is_finished() { self.wait() } else { None }
    }

    /// `None` if the result has been taken.
    pub fn wait(&mut self) -> Option<T> {
        Some(self.thread.take()?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.gauge.is_abandoned.store(true, Ordering::Relaxed);
    }
}
