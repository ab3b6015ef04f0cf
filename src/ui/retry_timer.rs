//! When to try again to save what could not be saved.

use std::time::Duration;

const PERIOD: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(crate) struct RetryTimer {
    since_last_retry: Duration,
}

impl RetryTimer {
    /// Counts the time, and says whether to try now. A save can stall, so none is retried in the middle of play.
    pub fn advance(&mut self, elapsed: Duration, is_live: bool) -> bool {
        self.since_last_retry += elapsed;
        let is_due = self.since_last_retry >= PERIOD && !is_live;
        if is_due {
            self.since_last_retry = Duration::ZERO;
        }
        is_due
    }
}
