//! What a league lock does to the chain, the combo and the score.

use crate::faults::LeagueBug::*;
use crate::faults::LeagueNumber;
use crate::reference::Model;
use crate::reference::scoring::{Kind, LastLock, Spin};

impl Model {
    /// Scores a lock once its rows have gone, of which `garbage_rows` had an `X`. Returns its attacks.
    pub(in crate::reference) fn score_league_lock(
        &mut self,
        kind: Kind,
        garbage_rows: i64,
    ) -> Vec<i64> {
        let clears = kind.1 > 0;
        let all_clear = clears && self.is_board_empty();
        let chain_before = self.league.chain;
        self.league.chain = self.chain_after(kind, all_clear);
        self.league.follows_a_clear = clears;
        let back_to_back = self.league.chain
            >= self.league_number(LeagueNumber::BackToBackChain, 2)
            && (clears || self.has_league_bug(LockWithNoRowsIsBackToBack))
            && (kind.is_hard() || !self.has_league_bug(BackToBackNeedsAHardClear));
        let combo = if clears { self.memory.combo } else { 0 };
        self.last_lock = LastLock { kind, combo, back_to_back, all_clear };
        self.score += self.league_points();
        if !clears {
            if !self.has_league_bug(LockWithNoRowsKeepsTheCombo) {
                self.memory.combo = 0;
            }
            return Vec::new();
        }
        self.memory.combo += 1;
        self.league.clears += 1;
        let broken_chain = if self.league.chain == 0 { chain_before } else { 0 };
        self.make_attacks(broken_chain, garbage_rows)
    }

    fn chain_after(&self, kind: Kind, all_clear: bool) -> i64 {
        let chain = self.league.chain;
        let is_wrong = self.has_league_bug(ChainIsWrongAfter(kind));
        match (kind.is_hard(), all_clear) {
            _ if self.has_league_bug(ChainStandsStillAfter(kind)) => chain,
            _ if kind.1 == 0 && !is_wrong => chain,
            (false, false) if kind.1 > 0 && is_wrong => chain + 1,
            _ if is_wrong => 0,
            (false, true) if self.has_league_bug(AllClearBreaksTheChain) => 0,
            (false, true) if self.has_league_bug(AllClearOnlyKeepsTheChain) => chain,
            (true, true) if self.has_league_bug(HardAllClearAddsTwo) => chain + 2,
            (true, _) | (_, true) => chain + 1,
            (false, false) => 0,
        }
    }

    fn league_points(&self) -> i64 {
        let LastLock { kind, combo, back_to_back, all_clear } = self.last_lock;
        let rows = kind.1.min(4);
        let by_rows = match kind.0 {
            Spin::Plain => [0, 100, 300, 500, 800],
            Spin::Mini | Spin::OtherPiece => [100, 200, 400, 800, 1600],
            Spin::Full => [400, 800, 1200, 1600, 1600],
        };
        let mut base = self.league_number(LeagueNumber::Points(kind), by_rows[rows]);
        let mut combo = self.league_number(LeagueNumber::ComboPoints, 50) * combo;
        let mut bonus = match all_clear {
            false => 0,
            true if self.has_league_bug(AllClearScoresAsInModern) => {
                [0, 800, 1200, 1800, 2000][rows]
            }
            true => self.league_number(LeagueNumber::AllClearPoints, 3500),
        };
        if all_clear && self.has_league_bug(AllClearReplacesThePoints) {
            base = 0;
        }
        if back_to_back {
            base = base * 3 / 2;
            if self.has_league_bug(BackToBackMultipliesTheComboPoints) {
                combo = combo * 3 / 2;
            } else if self.has_league_bug(BackToBackMultipliesTheAllClearPoints) {
                bonus = bonus * 3 / 2;
            }
        }
        match () {
            _ if self.has_league_bug(LevelMultipliesNothing) => base + combo + bonus,
            _ if self.has_league_bug(LevelSparesTheAllClearPoints) => {
                self.level * (base + combo) + bonus
            }
            _ => self.level * (base + combo + bonus),
        }
    }
}
