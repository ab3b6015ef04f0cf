//! Another program's bot, as a player to play on from the coach's verdicts.

use std::time::Duration;

use super::people::Side;
use crate::app::tbp::{Guest, Terms};
use crate::versus::VersusBot;

const THINKING: Duration = Duration::from_millis(1);
const TIMEOUT: Duration = Duration::from_secs(10);

pub(super) fn start(command: &str, side: &Side) -> Result<Box<dyn VersusBot>, String> {
    let rules = side.replay.setup().rules();
    let terms = Terms { rules, has_bags: false, is_quiet: true, ..Terms::new(THINKING, TIMEOUT) };
    Ok(Box::new(Guest::start(command, terms).map_err(|problem| problem.to_string())?))
}
