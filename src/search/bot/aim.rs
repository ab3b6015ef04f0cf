//! What the bot plays for.

use serde::{Deserialize, Serialize};

use crate::engine::Mode;
use crate::word::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Aim {
    /// Its values are in lines sent.
    Attack,
    /// Its values count pieces.
    Dig,
    /// Its values count keys, and a spare piece counts as several.
    Sprint,
    /// Its values are in lines sent, less the danger of topping out.
    Versus,
}

words!(Aim { Attack => "attack", Dig => "dig", Sprint => "sprint", Versus => "versus" });

impl Aim {
    pub fn of(mode: Mode) -> Self {
        match mode {
            Mode::Dig => Self::Dig,
            Mode::Sprint => Self::Sprint,
            Mode::Versus => Self::Versus,
            Mode::Endless | Mode::Marathon | Mode::Ultra | Mode::Practice => Self::Attack,
        }
    }
}
