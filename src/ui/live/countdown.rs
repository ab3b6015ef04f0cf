//! The count of three before play.

use std::time::Duration;

const BEATS: u32 = 3;

pub(super) struct Countdown {
    beat: Duration,
    left: Duration,
}

impl Countdown {
    pub fn new(length: Duration) -> Self {
        let beat = length / BEATS;
        Self { beat, left: beat * BEATS }
    }

    /// Returns 3, 2 or 1, and 0 when the count is done.
    pub fn number(&self) -> u32 {
        (0..BEATS).filter(|&beats| self.left > self.beat * beats).count() as u32
    }

    pub fn until_next(&self) -> Duration {
        self.left - self.beat * self.number().saturating_sub(1)
    }

    /// Returns the new number, if it has changed.
    pub fn advance(&mut self, elapsed: Duration) -> Option<u32> {
        let before = self.number();
        self.left = self.left.saturating_sub(elapsed);
        Some(self.number()).filter(|&number| number != before)
    }
}
