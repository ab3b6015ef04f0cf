//! How another thread ends the loop's wait.

use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

#[derive(Clone, Default)]
pub(super) struct Bell(Arc<(Mutex<bool>, Condvar)>);

impl Bell {
    pub fn ring(&self) {
        let (has_rung, waiters) = &*self.0;
        *has_rung.lock().unwrap_or_else(PoisonError::into_inner) = true;
        waiters.notify_one();
    }

    /// Returns at once if it has rung since the last wait.
    pub fn wait(&self, timeout: Duration) {
        let (has_rung, waiters) = &*self.0;
        let guard = has_rung.lock().unwrap_or_else(PoisonError::into_inner);
        let waited = waiters.wait_timeout_while(guard, timeout, |has_rung| !*has_rung);
        *waited.unwrap_or_else(PoisonError::into_inner).0 = false;
    }
}
