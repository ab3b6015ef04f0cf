//! Where `league-1` differs from `modern-1`.

mod attacks;
mod pieces;
mod scoring;

use super::{Model, Setup};
use crate::faults::{Fault, LeagueBug, LeagueBug::*, LeagueNumber};

/// What only a league game remembers. It is all zero under the other rules.
#[derive(Clone, Copy, Default)]
pub struct League {
    pub chain: i64,
    elapsed: i64,
    /// The number of the last lock that may cancel double.
    last_opening_lock: i64,
    /// Whether the latest lock cleared rows, so that a blocked piece is lifted.
    follows_a_clear: bool,
    /// Only the fault that counts the opening in clears reads this.
    clears: i64,
}

impl Model {
    pub(super) fn start_league(&mut self, setup: &Setup) {
        let unless = |bug: LeagueBug, word: Option<i64>| word.filter(|_| !self.has_league_bug(bug));
        let combo = unless(ComboWordIsIgnored, setup.combo).unwrap_or(0);
        let last_opening_lock = match unless(OpeningWordIsIgnored, setup.opening) {
            Some(locks) if self.has_league_bug(OpeningWordCountsLocksMade) => 14 - locks,
            Some(locks) => locks,
            None => self.league_number(LeagueNumber::OpeningLocks, 14),
        };
        self.league = League {
            chain: unless(ChainWordIsIgnored, setup.chain).unwrap_or(0),
            elapsed: unless(ElapsedWordIsIgnored, setup.elapsed).unwrap_or(0),
            last_opening_lock,
            follows_a_clear: combo > 0 && !self.has_league_bug(ComboWordLiftsNoPiece),
            clears: 0,
        };
        self.memory.combo = combo;
        if self.has_league_bug(ElapsedWordMovesTheClock) {
            self.tick = std::mem::take(&mut self.league.elapsed);
        }
    }

    pub(super) fn has_league_bug(&self, bug: LeagueBug) -> bool {
        self.fault == Some(Fault::LeagueBug(bug))
    }

    /// The value that the league rules give a number, unless that number is the fault.
    pub(super) fn league_number(&self, number: LeagueNumber, value: i64) -> i64 {
        match self.fault {
            Some(Fault::LeagueOff(wrong, by)) if wrong == number => value + by,
            _ => value,
        }
    }
}
