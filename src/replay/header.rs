//! What a file says of a game besides its moves.

use crate::engine::Setup;
use crate::word::words;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub setup: Setup,
    pub origin: Origin,
}

/// How a game came to be played, which decides whether it ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Fresh,
    Seeded,
    Scripted,
    Raced,
    /// A fresh game that was left and picked up again.
    Continued,
    TakenOver,
}

words!(Origin {
    Fresh => "fresh", Seeded => "seeded", Scripted => "scripted",
    Raced => "raced", Continued => "continued", TakenOver => "taken-over",
});

impl Header {
    pub fn new(setup: Setup, origin: Origin) -> Self {
        Self { setup, origin }
    }

    /// Whether the player could not have chosen the pieces or the board, or tried any of it before.
    pub fn is_fresh(&self) -> bool {
        matches!(self.origin, Origin::Fresh | Origin::Continued) && self.setup.is_plain()
    }
}
