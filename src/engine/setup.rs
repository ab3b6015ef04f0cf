//! Everything that is fixed before a game's first tick.

use std::sync::Arc;

use super::{Action, HEIGHT, Piece, Row, VISIBLE};
use crate::word::words;

pub(crate) const MAX_LEVEL: u32 = 20;

/// A frozen rule set. It displays as its id, such as `classic-1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// `classic-1`: four actions, one speed, no lock delay.
    Classic,
    /// `modern-1`: kicks, bags, hold, lock delay and spins.
    Modern,
}

words!(Rules {
    Classic => "classic-1", Modern => "modern-1", Classic => "classic", Modern => "modern",
});

impl Rules {
    /// The short word, which means this id for good.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Modern => "modern",
        }
    }

    pub(crate) fn allows(self, action: Action) -> bool {
        self == Self::Modern
            || matches!(action, Action::Left | Action::Right | Action::Down | Action::Ccw)
    }

    pub(crate) fn board_rows(self) -> usize {
        match self {
            Self::Classic => VISIBLE,
            Self::Modern => HEIGHT,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Endless,
    Marathon,
    Sprint,
    Ultra,
}

words!(Mode { Endless => "endless", Marathon => "marathon", Sprint => "sprint", Ultra => "ultra" });

impl Mode {
    pub fn line_goal(self) -> Option<u32> {
        match self {
            Self::Marathon => Some(150),
            Self::Sprint => Some(40),
            Self::Endless | Self::Ultra => None,
        }
    }
}

/// Readers check the limits noted here before they build one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Setup {
    pub rules: Rules,
    /// Endless in classic.
    pub mode: Mode,
    /// 1 to [`MAX_LEVEL`]; 1 in classic.
    pub level: u32,
    pub seed: u64,
    /// Dealt before the seed's pieces.
    pub pieces: Arc<[Piece]>,
    /// Top first and bottom-aligned; none is full, and the first is not empty.
    pub board: Vec<Row>,
}

impl Setup {
    pub fn new(rules: Rules, seed: u64) -> Self {
        Self { rules, mode: Mode::Endless, level: 1, seed, pieces: Arc::new([]), board: Vec::new() }
    }

    /// What players call this kind of game: `classic`, or the modern mode.
    pub fn title(&self) -> &'static str {
        match self.rules {
            Rules::Classic => self.rules.name(),
            Rules::Modern => crate::word::Word::word(self.mode),
        }
    }
}
