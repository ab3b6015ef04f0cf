//! Work that is done away from the thread that draws.

use std::thread::JoinHandle;

pub(crate) struct Job<T>(Option<JoinHandle<T>>);

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(Some(std::thread::spawn(work)))
    }

    /// The result, once, if it is ready.
    pub fn take(&mut self) -> Option<T> {
        if self.0.as_ref()?.is_finished() { self.wait() } else { None }
    }

    /// `None` if the result has been taken.
    pub fn wait(&mut self) -> Option<T> {
        Some(self.0.take()?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}
