//! The attacks that a league clear makes, and how they cancel pending lines.

use crate::faults::LeagueBug::*;
use crate::faults::LeagueNumber;
use crate::reference::scoring::{LastLock, Spin};
use crate::reference::{Mode, Model};

/// From each of these combos on, a clear is worth at least so many quarters of a line.
const COMBO_FLOORS: [(i64, i64); 5] = [(2, 4), (6, 8), (16, 12), (43, 16), (118, 20)];

impl Model {
    /// Adds the latest lock's attacks to the total, and returns them in order.
    pub(super) fn make_attacks(&mut self, broken_chain: i64, garbage_rows: i64) -> Vec<i64> {
        let surge = self.surge(broken_chain);
        let mut clear = vec![self.grow_clear(), self.garbage_bonus(garbage_rows)];
        if !self.has_league_bug(GarbageBonusIsItsOwnAttack) {
            clear = vec![clear.iter().sum()];
        }
        let quarters = self.league_number(LeagueNumber::AllClearQuarters, 20);
        let all_clear = match self.last_lock.all_clear {
            false => vec![],
            true if self.has_league_bug(AllClearDoesNotGrow) => vec![quarters / 4],
            true => vec![self.grow(quarters)],
        };
        if (!surge.is_empty() && self.has_league_bug(SurgeReplacesTheClear))
            || (!all_clear.is_empty() && self.has_league_bug(AllClearReplacesTheClear))
        {
            clear.clear();
        }
        if self.has_league_bug(SurgeIsNotInTheTotal) {
            self.attack -= surge.iter().sum::<i64>();
        }
        let mut attacks = match () {
            _ if self.has_league_bug(SurgeComesLast) => [clear, all_clear, surge].concat(),
            _ if self.has_league_bug(AllClearComesFirst) => [all_clear, surge, clear].concat(),
            _ => [surge, clear, all_clear].concat(),
        };
        if self.has_league_bug(AttacksOfALockAreJoined) {
            attacks = vec![attacks.iter().sum()];
        } else if self.has_league_bug(LevelMultipliesTheAttack) {
            attacks = attacks.iter().map(|lines| lines * self.level).collect();
        }
        attacks.retain(|&lines| lines > 0);
        self.attack += attacks.iter().sum::<i64>();
        attacks
    }

    /// Turns quarters of a line into lines, which swell after three minutes.
    fn grow(&self, quarters: i64) -> i64 {
        let counts_ticks = match self.mode {
            Mode::Versus => !self.has_league_bug(TicksDoNotCountInVersus),
            _ => self.has_league_bug(TicksCountInPractice),
        };
        let time = self.league.elapsed + if counts_ticks { self.tick } else { 0 };
        let mut overtime = time - self.league_number(LeagueNumber::GrowthStart, 10800);
        if !self.has_league_bug(AttacksShrinkBeforeThreeMinutes) {
            overtime = overtime.max(0);
        }
        let rounding = if self.has_league_bug(GrowthRoundsToNearest) { 15000 } else { 0 };
        let base = self.league_number(LeagueNumber::GrowthBase, 7500);
        (quarters * (base + overtime) + rounding)
            / self.league_number(LeagueNumber::GrowthDivisor, 30000)
    }

    fn surge(&self, broken_chain: i64) -> Vec<i64> {
        if broken_chain < self.league_number(LeagueNumber::SurgeChain, 5) {
            return Vec::new();
        }
        let mut each = self.league_number(LeagueNumber::SurgeQuarters, 4);
        if self.has_league_bug(ComboMultipliesTheSurge) {
            each += self.last_lock.combo;
        }
        let lines = match self.has_league_bug(SurgeDoesNotGrow) {
            true => broken_chain - 1,
            false => self.grow(each * (broken_chain - 1)),
        };
        let third = (lines + self.league_number(LeagueNumber::SurgeRounding, 1)) / 3;
        match () {
            _ if self.has_league_bug(SurgeIsOneAttack) => vec![lines],
            _ if self.has_league_bug(SurgeSendsTheRestFirst) => {
                vec![lines - 2 * third, third, third]
            }
            _ => vec![third, third, lines - 2 * third],
        }
    }

    /// The lines of the clear itself, with back-to-back and the combo.
    fn grow_clear(&self) -> i64 {
        let LastLock { kind, combo, back_to_back, .. } = self.last_lock;
        let by_rows = match kind.0 {
            Spin::Plain => [0, 0, 1, 2, 4],
            Spin::Mini | Spin::OtherPiece => [0, 0, 1, 2, 10],
            Spin::Full => [0, 2, 4, 6, 10],
        };
        let attack = self.league_number(LeagueNumber::Attack(kind), by_rows[kind.1.min(4)]);
        let extra = i64::from(back_to_back) * self.league_number(LeagueNumber::BackToBackAttack, 1);
        let weight = self.league_number(LeagueNumber::ComboBase, 4) + combo;
        let quarters = match self.has_league_bug(ComboSparesTheBackToBackLine) {
            true => attack * weight + extra * 4,
            false => (attack + extra) * weight,
        };
        let mut floor = 0;
        for (step, (start, least)) in COMBO_FLOORS.into_iter().enumerate() {
            if combo >= self.league_number(LeagueNumber::ComboFloorStart(step), start) {
                floor = self.league_number(LeagueNumber::ComboFloor(step), least);
            }
        }
        match () {
            _ if self.has_league_bug(ComboFloorIsAdded) => self.grow(quarters + floor),
            _ if self.has_league_bug(ComboFloorDoesNotGrow) => self.grow(quarters).max(floor / 4),
            _ => self.grow(quarters.max(floor)),
        }
    }

    fn garbage_bonus(&self, garbage_rows: i64) -> i64 {
        let LastLock { kind, all_clear, .. } = self.last_lock;
        let is_hard = match () {
            _ if self.has_league_bug(GarbageBonusForAnyClear) => true,
            _ if self.has_league_bug(GarbageBonusForAPlainAllClear) && all_clear => true,
            _ if self.has_league_bug(GarbageBonusOnlyForQuads) => kind.1 == 4,
            _ => kind.is_hard(),
        };
        let has_garbage = match () {
            _ if self.has_league_bug(GarbageBonusNeedsNoGarbage) => true,
            _ if self.has_league_bug(GarbageBonusForGarbageThatStays) => {
                garbage_rows + self.garbage_rows() > 0
            }
            _ if self.has_league_bug(GarbageBonusNeedsEveryRow) => garbage_rows == kind.1 as i64,
            _ => garbage_rows > 0,
        };
        match () {
            _ if !is_hard || !has_garbage => 0,
            _ if self.has_league_bug(GarbageBonusForEachRow) => garbage_rows,
            _ if self.has_league_bug(GarbageBonusGrows) => self.grow(4),
            _ => self.league_number(LeagueNumber::GarbageBonus, 1),
        }
    }

    /// Has each attack of the latest lock in turn cancel pending lines, and sends what is left of it.
    pub(in crate::reference) fn cancel_in_league(&mut self, attacks: &[i64]) {
        let mut is_doubled = self.cancels_double(attacks);
        for (n, &lines) in attacks.iter().enumerate() {
            if !self.has_league_bug(OpeningIsJudgedOnceALock) {
                is_doubled = self.cancels_double(&attacks[n..]);
            }
            let factor =
                if is_doubled { self.league_number(LeagueNumber::OpeningFactor, 2) } else { 1 };
            let sendable =
                if self.has_league_bug(OpeningSendsDouble) { factor * lines } else { lines };
            let pending = self.versus.as_ref().unwrap().pending();
            self.cancel(factor * lines);
            self.send((sendable - pending).max(0));
        }
    }

    /// Whether the first of the lock's remaining attacks cancels twice its lines.
    fn cancels_double(&self, remaining: &[i64]) -> bool {
        let versus = self.versus.as_ref().unwrap();
        let locks = match () {
            _ if self.has_league_bug(OpeningNeverEnds) => 0,
            _ if self.has_league_bug(OpeningCountsOnlyClears) => self.league.clears,
            _ => self.pieces,
        };
        let needed = match () {
            _ if self.has_league_bug(OpeningIgnoresWhatWasSent) => 0,
            _ if self.has_league_bug(OpeningNeedsMoreThanWasSent) => versus.sent + 1,
            _ if self.has_league_bug(OpeningCountsCancelledLinesAsSent) => {
                self.attack - remaining.iter().sum::<i64>()
            }
            _ => versus.sent,
        };
        locks <= self.league.last_opening_lock && versus.pending() >= needed
    }
}
