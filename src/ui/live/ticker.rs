//! Turns elapsed time into whole ticks, with nothing lost to rounding.

use std::time::Duration;

use crate::engine::TICKS_PER_SECOND;

/// One tick, in the units of [`Ticker::owed`].
const TICK: u64 = 1_000_000_000;

#[derive(Default)]
pub(crate) struct Ticker {
    /// In nanoseconds × ticks a second, in which a tick is a whole number.
    owed: u64,
}

impl Ticker {
    pub fn ticks_in(&mut self, elapsed: Duration) -> u32 {
        self.owed += elapsed.as_nanos() as u64 * u64::from(TICKS_PER_SECOND);
        let ticks = self.owed / TICK;
        self.owed %= TICK;
        ticks as u32
    }

    pub fn until_next(&self) -> Duration {
        Duration::from_nanos((TICK - self.owed).div_ceil(TICKS_PER_SECOND.into()))
    }
}
