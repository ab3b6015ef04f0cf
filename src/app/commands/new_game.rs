//! A setup from the options that several commands share.

use crate::engine::{Mode, Rules, Setup};
use crate::error::Error;
use crate::home::problem::{Problem, Result};

pub(super) fn setup(
    rules: Rules,
    mode: Option<Mode>,
    garbage: Option<u32>,
    level: Option<u32>,
) -> Result<Setup> {
    if (mode.is_some() || level.is_some()) && !rules.properties().has_modes {
        return Err(Problem::new(
            "--mode, --garbage and --level are for modern games, not classic",
        ));
    }
    let mut setup = Setup::new(rules);
    let refused = |error: Error| Problem::new(error.message);
    if let Some(mode) = mode {
        setup = setup.with_mode(mode).map_err(refused)?;
    }
    if let Some(rows) = garbage {
        setup = setup
            .with_garbage(rows)
            .map_err(|_| Problem::new("--garbage is only for --mode dig"))?;
    }
    if let Some(level) = level {
        setup = setup.with_level(level).map_err(refused)?;
    }
    Ok(setup)
}
