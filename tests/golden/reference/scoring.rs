//! What a modern lock is, and what it scores.

use super::Model;
use crate::faults::Bug::*;
use crate::faults::Number;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Spin {
    Plain,
    Mini,
    Full,
    /// A league spin of a piece other than T, which scores as a mini.
    OtherPiece,
}

/// A kind of lock: its spin, and the rows that it clears.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Kind(pub Spin, pub usize);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LastLock {
    pub kind: Kind,
    pub combo: i64,
    pub back_to_back: bool,
    pub all_clear: bool,
}

impl Default for LastLock {
    fn default() -> Self {
        Self { kind: Kind(Spin::Plain, 0), combo: 0, back_to_back: false, all_clear: false }
    }
}

impl Kind {
    /// The kinds of lock in modern.
    pub fn all() -> Vec<Self> {
        Self::up_to(&[(Spin::Plain, 4), (Spin::Mini, 2), (Spin::Full, 3)])
    }

    pub fn all_in_league() -> Vec<Self> {
        Self::up_to(&[(Spin::Plain, 4), (Spin::Mini, 3), (Spin::Full, 3), (Spin::OtherPiece, 4)])
    }

    fn up_to(most_rows: &[(Spin, usize)]) -> Vec<Self> {
        most_rows
            .iter()
            .flat_map(|&(spin, most)| (0..=most).map(move |rows| Self(spin, rows)))
            .collect()
    }

    /// Such as `t-spin-double`.
    pub fn name(self) -> String {
        let rows = ["none", "single", "double", "triple", "quad"][self.1.min(4)];
        match self {
            Self(Spin::Plain, _) => rows.to_owned(),
            Self(Spin::Mini, 0) => "mini-t-spin".to_owned(),
            Self(Spin::Mini, _) => format!("mini-t-spin-{rows}"),
            Self(Spin::Full, 0) => "t-spin".to_owned(),
            Self(Spin::Full, _) => format!("t-spin-{rows}"),
            Self(Spin::OtherPiece, 0) => "spin".to_owned(),
            Self(Spin::OtherPiece, _) => format!("spin-{rows}"),
        }
    }

    pub fn is_hard(self) -> bool {
        self.1 == 4 || (self.0 != Spin::Plain && self.1 > 0)
    }

    pub fn scores(self) -> bool {
        self.points() > 0
    }

    fn points(self) -> i64 {
        let by_rows = match self.0 {
            Spin::Plain => [0, 100, 300, 500, 800],
            Spin::Mini | Spin::OtherPiece => [100, 200, 400, 0, 0],
            Spin::Full => [400, 800, 1200, 1600, 0],
        };
        by_rows[self.1.min(4)]
    }
}

impl Model {
    pub fn spin(&self) -> Spin {
        if self.is_league() {
            return self.league_spin();
        }
        let (kind, facing) = (self.piece.kind, self.piece.facing);
        let can_spin = kind == b'T' || self.has(AlsoSpins(kind as char));
        let (true, Some(test)) = (can_spin, self.memory.last_turn) else { return Spin::Plain };
        let [top_left, top_right, bottom_left, bottom_right] =
            [(0, 0), (2, 0), (0, 2), (2, 2)].map(|(x, y)| self.is_corner_blocked(x, y));
        let pointed =
            if self.has(FrontCornersAreWrongFor(facing)) { (facing + 1) % 4 } else { facing };
        let front = match pointed {
            0 => [top_left, top_right],
            1 => [top_right, bottom_right],
            2 => [bottom_left, bottom_right],
            _ => [top_left, bottom_left],
        };
        let corners = [top_left, top_right, bottom_left, bottom_right];
        let blocked = corners.into_iter().filter(|&is_blocked| is_blocked).count() as i64;
        let is_fifth = (test == 5 && !self.has(FifthTestIsLikeTheOthers(facing)))
            || self.has(TestMakesASpinFull(test));
        let is_enough = blocked >= self.number(Number::Corners, 3)
            || (is_fifth && self.has(FifthTestNeedsNoCorners));
        if !is_enough || (blocked == 4 && self.has(FourCornersAreNoSpin)) {
            Spin::Plain
        } else if is_fifth || (front == [true, true] && !self.has(FrontCornersDoNotCount)) {
            Spin::Full
        } else if test == 1 && self.has(MiniNeedsAKick) {
            Spin::Plain
        } else {
            Spin::Mini
        }
    }

    fn is_corner_blocked(&self, dx: i32, dy: i32) -> bool {
        let (x, y) = (self.piece.x + dx, self.piece.y + dy);
        let is_overlooked = (x < 0 && self.has(LeftWallIsNoCorner))
            || (x > 9 && self.has(RightWallIsNoCorner))
            || (y > 19 && self.has(FloorIsNoCorner))
            || (y < 0 && self.has(HiddenCellIsNoCorner));
        (self.is_blocked((x, y)) && !is_overlooked) || (y < 0 && self.has(SkyIsACorner))
    }

    pub(super) fn is_board_empty(&self) -> bool {
        let rows = match () {
            _ if self.has(AllClearOverlooksHiddenRows) => &self.board[20..],
            _ if self.has(AllClearLooksOnlyAtTheFloor) => &self.board[39..],
            _ => &self.board[..],
        };
        let is_empty =
            |&cell: &u8| cell == b'.' || (cell == b'X' && self.has(AllClearOverlooksFiller));
        rows.as_flattened().iter().all(is_empty)
    }

    fn attack_of(&self, LastLock { kind, combo, back_to_back, all_clear }: LastLock) -> i64 {
        let by_rows = match kind.0 {
            Spin::Plain => [0, 0, 1, 2, 4],
            Spin::Mini | Spin::OtherPiece => [0, 0, 1, 0, 0],
            Spin::Full => [0, 2, 4, 6, 0],
        };
        let mut attack = self.number(Number::Attack(kind), by_rows[kind.1.min(4)]);
        if back_to_back {
            attack += self.number(Number::BackToBackAttack, 1);
        }
        if kind.1 > 0 && !(combo > 11 && self.has(ComboAttackEndsAfter11)) {
            let combo = combo.clamp(0, 11) as usize;
            attack += self
                .number(Number::ComboAttack(combo), [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5][combo]);
        }
        if all_clear {
            let kept = if self.has(AllClearAddsToTheAttack) { attack } else { 0 };
            attack = kept + self.number(Number::AllClearAttack, 10);
        }
        if self.has(LevelMultipliesAttack) { attack * self.level } else { attack }
    }

    /// Called once the rows have gone.
    pub(super) fn score_lock(&mut self, kind: Kind, level: i64) {
        let rows = kind.1;
        let is_hard = kind.is_hard();
        let mut back_to_back = is_hard && self.memory.back_to_back;
        if self.has(BackToBackBonusIsWrongFor(kind)) {
            back_to_back = !is_hard && self.memory.back_to_back;
        }
        let mut base = self.number(Number::Points(kind), kind.points());

        let mut all_clear = 0;
        if rows > 0 && self.is_board_empty() {
            let follows_hard = self.memory.back_to_back && self.has(AnyAllClearAfterAHardOneIs3200);
            let is_big_enough = rows == 4 || self.has(AnyBackToBackAllClearIs3200);
            all_clear = if (is_big_enough && back_to_back) || follows_hard {
                self.number(Number::BackToBackAllClearPoints, 3200)
            } else {
                self.number(Number::AllClearPoints(rows), [0, 800, 1200, 1800, 2000][rows.min(4)])
            };
            if self.has(AllClearReplacesTheBase) {
                base = 0;
            }
        }

        let mut combo = 0;
        if rows > 0 || (kind.0 != Spin::Plain && self.has(SpinWithNoRowsGetsTheCombo)) {
            combo = self.number(Number::ComboPoints, 50) * self.memory.combo;
        }
        if self.has(ComboBonusIsMissingFor(kind)) || (all_clear > 0 && self.has(AllClearHasNoCombo))
        {
            combo = 0;
        } else if self.has(ComboCountsItsFirstLock) && rows > 0 {
            combo += 50;
        } else if self.has(ComboStopsAt20) {
            combo = combo.min(50 * 20);
        }

        if back_to_back && !(all_clear > 0 && self.has(AllClearLosesTheBackToBackBonus)) {
            base = base * 3 / 2;
            if self.has(BackToBackMultipliesTheCombo) {
                combo = combo * 3 / 2;
            } else if self.has(BackToBackMultipliesTheAllClear) {
                all_clear = all_clear * 3 / 2;
            }
        }
        self.score += match () {
            _ if self.has(LevelSparesTheCombo) => level * (base + all_clear) + combo,
            _ if self.has(LevelSparesTheAllClear) => level * (base + combo) + all_clear,
            _ if self.has(LevelSparesTheBackToBackBonus) && back_to_back => {
                level * (base + all_clear + combo) - (level - 1) * base / 3
            }
            _ if self.has(LevelSpares(kind)) || self.has(LevelSparesMode(self.mode)) => {
                base + all_clear + combo
            }
            _ => level * (base + all_clear + combo),
        };

        let combo =
            if rows > 0 || self.has(LockWithNoRowsShowsTheCombo) { self.memory.combo } else { 0 };
        if kind.scores() || !self.has(PlainLockLeavesTheLastClear) {
            self.last_lock = LastLock { kind, combo, back_to_back, all_clear: all_clear > 0 };
            self.attack += self.attack_of(self.last_lock);
        }
        if rows == 0 {
            self.memory.combo = 0;
        } else {
            self.memory.combo += if self.has(ComboCountsRows) { rows as i64 } else { 1 };
            self.memory.back_to_back =
                is_hard && !(back_to_back && self.has(BackToBackEndsTheChain));
        }
    }
}
