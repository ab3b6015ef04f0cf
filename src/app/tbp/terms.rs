//! How another program's bot is to be treated.

use std::time::Duration;

use super::traffic_log::TrafficLog;
use crate::engine::Rules;

/// A bot that takes longer than this to answer `suggest` has overrun its thinking time. The margin
/// covers the pipes, and the wait for a core on a busy machine.
pub(crate) const OVERRUN_MARGIN: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub(crate) struct Terms {
    pub rules: Rules,
    /// How long the bot gets before it is asked for each move.
    pub thinking: Duration,
    pub timeout: Duration,
    /// Named pieces need not come in bags.
    pub has_bags: bool,
    /// Whether a first choice that cannot be played ends the game.
    pub is_strict: bool,
    /// Whether an overrun of the thinking time ends the game.
    pub forbids_overruns: bool,
    /// Whether the bot's standard error, and the position that it fails in, are left unprinted.
    pub is_quiet: bool,
    pub log: TrafficLog,
}

impl Terms {
    pub fn new(thinking: Duration, timeout: Duration) -> Self {
        Self {
            rules: Rules::Modern,
            thinking,
            timeout,
            has_bags: true,
            is_strict: false,
            forbids_overruns: false,
            is_quiet: false,
            log: TrafficLog::default(),
        }
    }
}
