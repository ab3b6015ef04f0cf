//! How another program's bot is to be treated.

use std::time::Duration;

use super::traffic_log::TrafficLog;

#[derive(Clone)]
pub(crate) struct Terms {
    /// How long it gets before it is asked for each move.
    pub thinking: Duration,
    pub timeout: Duration,
    /// Named pieces need not come in bags.
    pub has_bags: bool,
    /// Whether a first choice that cannot be played ends the game.
    pub is_strict: bool,
    /// Whether its standard error, and the position that it fails in, are left unprinted.
    pub is_quiet: bool,
    pub log: TrafficLog,
}

impl Terms {
    pub fn new(thinking: Duration, timeout: Duration) -> Self {
        Self {
            thinking,
            timeout,
            has_bags: true,
            is_strict: false,
            is_quiet: false,
            log: TrafficLog::default(),
        }
    }
}
