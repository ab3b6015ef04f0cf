//! What a league game remembers besides its board and its pieces, so that a setup can start in the
//! middle of a match.

use crate::word::words;

/// A figure that a league game can start with. It displays as its script word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Carried {
    Chain,
    /// This is how many clearing locks have just been made.
    Combo,
    /// These ticks count only towards the growth of attack.
    Elapsed,
    /// This is how many locks are left that may cancel double.
    Opening,
}

words!(Carried { Chain => "chain", Combo => "combo", Elapsed => "elapsed", Opening => "opening" });

impl Carried {
    /// The order is part of the recording format.
    pub const ALL: [Self; 4] = [Self::Chain, Self::Combo, Self::Elapsed, Self::Opening];

    /// Returns the figure at the start of a whole game.
    pub fn usual(self) -> u32 {
        if self == Self::Opening { super::room::RoomOptions::LEAGUE.opening } else { 0 }
    }

    pub fn most(self) -> u32 {
        match self {
            Self::Chain | Self::Combo => 10_000,
            Self::Elapsed => 10_000_000,
            Self::Opening => self.usual(),
        }
    }
}
