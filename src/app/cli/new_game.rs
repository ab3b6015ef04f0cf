//! The options that say which game to start.

use clap::{Args, value_parser};

use super::values::word;
use crate::engine::{MAX_GARBAGE, MAX_LEVEL, MAX_SPRINT_LINES, Mode, Rules, Setup};
use crate::error::Error;
use crate::home::problem::{Problem, Result};

#[derive(Args)]
pub(crate) struct NewGame {
    /// The mode; the league rules have only practice and versus
    #[arg(long, value_name = "M", value_parser = word::<Mode>(), ignore_case = true)]
    mode: Option<Mode>,
    /// The lines of a sprint; it implies --mode sprint [default: 40]
    #[arg(long, value_name = "N", conflicts_with = "garbage", value_parser = value_parser!(u32).range(1..=i64::from(MAX_SPRINT_LINES)))]
    lines: Option<u32>,
    /// The rows to dig; it implies --mode dig [default: 18]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_GARBAGE)))]
    garbage: Option<u32>,
    /// The modern starting level; only level 1 ranks [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_LEVEL)))]
    level: Option<u32>,
}

impl NewGame {
    /// The mode that was given or implied.
    pub fn mode(&self) -> Option<Mode> {
        self.mode.or(self.garbage.map(|_| Mode::Dig)).or(self.lines.map(|_| Mode::Sprint))
    }

    pub fn is_given(&self) -> bool {
        self.mode().is_some() || self.level.is_some()
    }

    /// Rules that lack `default_mode` start in their own default.
    pub fn setup(&self, rules: Rules, default_mode: Mode) -> Result<Setup> {
        let modes = rules.properties().modes;
        if modes.is_empty() && default_mode == Mode::Versus {
            return Err(Problem::new(
                "classic has no matches; use --rules modern or --rules league",
            ));
        }
        if modes.is_empty() {
            let why = "--mode, --lines, --garbage and --level are for modern games, not classic";
            return if self.is_given() { Err(Problem::new(why)) } else { Ok(Setup::new(rules)) };
        }
        let default_mode = if modes.contains(&default_mode) { default_mode } else { modes[0] };
        let refused = |error: Error| Problem::new(error.message);
        let mut setup =
            Setup::new(rules).with_mode(self.mode().unwrap_or(default_mode)).map_err(refused)?;
        if let Some(lines) = self.lines {
            setup = setup
                .with_lines(lines)
                .map_err(|_| Problem::new("--lines is only for --mode sprint"))?;
        }
        if let Some(rows) = self.garbage {
            setup = setup
                .with_garbage(rows)
                .map_err(|_| Problem::new("--garbage is only for --mode dig"))?;
        }
        setup.with_level(self.level.unwrap_or(1)).map_err(refused)
    }
}
