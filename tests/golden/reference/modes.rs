//! A modern or league lock from start to end, with each mode's level and goal.

use super::memory::Event;
use super::scoring::{Kind, Spin};
use super::{Mode, Model};
use crate::faults::Bug::*;
use crate::faults::{LeagueBug, Number};

impl Model {
    pub(super) fn lock(&mut self) {
        let (before, level_before, attack_before) = (self.memory, self.level, self.attack);
        let mut spin = self.spin();
        let is_above = match () {
            _ if self.has(OneCellAboveTheFieldEnds) => self.highest_row() < 0,
            _ => self.lowest_row() < self.number(Number::LockOutRow, 0) as i32,
        };
        self.join_stack(if self.has(CellsAboveTheFieldAreLost) { 0 } else { -20 });
        let garbage_before = self.garbage_rows();
        let rows = self.clear_rows();
        let dug = self.count_dug(garbage_before, rows);
        if self.has(FillComesBeforeTheScore) && !self.is_all_dug() && (rows > 0 || !is_above) {
            self.refill(rows, dug);
        }
        if self.has(CornersAreCountedAfterTheClear) {
            spin = self.spin();
        } else if spin == Spin::Mini && rows == 2 && self.has(MiniDoubleIsFull) {
            spin = Spin::Full;
        }
        let kind = Kind(spin, rows);
        self.level = self.level_now(rows);
        let is_finished = self.has_met_line_goal() || self.is_all_dug();
        let locks_out = is_above
            && (!self.is_league() || self.has_league_bug(LeagueBug::LockAboveTheFieldEnds))
            && (rows == 0 || self.has(AClearAboveTheFieldEnds))
            && !(spin != Spin::Plain && self.has(ASpinAboveTheFieldPlaysOn))
            && !(self.mode == Mode::Practice && self.has(PracticeCannotLockOut));
        let is_unscored = (is_finished && self.has(FinishingLockScoresNothing))
            || (locks_out && self.has(LosingLockScoresNothing));
        let mut attacks = Vec::new();
        if self.is_league() {
            attacks = self.score_league_lock(kind, dug);
        } else if !is_unscored {
            let level = match () {
                _ if self.has(NewLevelMultipliesItsOwnLock) => self.level,
                _ if self.has(StartLevelMultiplies) => self.start_level,
                _ => level_before,
            };
            self.score_lock(kind, level);
            attacks.push(self.attack - attack_before);
        }
        self.memory.may_hold = true;

        if is_finished && self.has(FinishedGameStillSpawns) {
            self.spawn_next();
        }
        if is_finished && self.is_playing() {
            self.status = "finished";
        } else if locks_out {
            self.status = "over";
            if self.has(LosingLockRefills) {
                self.refill(rows, dug);
            } else if self.has(LosingLockRaisesLines) {
                self.raise();
            }
        } else if self.has(LinesRiseAfterTheSpawn) && self.mode == Mode::Versus {
            self.spawn_next();
            self.cancel_or_raise_garbage(rows, &attacks);
        } else if self.is_playing() {
            self.refill(rows, dug);
            self.cancel_or_raise_garbage(rows, &attacks);
            self.spawn_next();
        }
        self.note(Event::Lock(kind), before);
        if rows > 0 && self.is_board_empty() {
            self.note(Event::AllClear, before);
        }
        if self.level != level_before {
            self.note(Event::NewLevel, before);
        }
    }

    fn spawn_next(&mut self) {
        let next = self.deal.take();
        self.spawn(next, false);
    }

    fn level_now(&self, rows: usize) -> i64 {
        let rises = matches!(self.mode, Mode::Endless | Mode::Marathon);
        if rises == self.has(LevelRuleIsWrongIn(self.mode)) {
            return self.level;
        }
        let gained = self.lines / self.number(Number::LinesALevel, 10);
        let level = match () {
            _ if self.has(LevelWaitsForTheStartLevelsLines) => self.start_level.max(1 + gained),
            _ if self.has(LevelRisesOnlyOnAnExactTen) => {
                self.level + i64::from(rows > 0 && self.lines % 10 == 0)
            }
            _ => self.start_level + gained,
        };
        let most =
            if self.mode == Mode::Marathon && self.has(MarathonStopsAtLevel15) { 15 } else { 20 };
        level.min(self.number(Number::HighestLevel(self.mode), most))
    }

    fn has_met_line_goal(&self) -> bool {
        let goal = match self.mode {
            mode if self.has(AlsoEndsAt40Lines(mode)) => 40,
            mode if self.has(AlsoEndsAt150Lines(mode)) => 150,
            Mode::Marathon => self.number(Number::LineGoal(self.mode), 150),
            Mode::Sprint => self.number(Number::LineGoal(self.mode), 40),
            _ => return false,
        };
        if self.has(LineGoalMustBeExact(self.mode)) {
            self.lines == goal
        } else {
            self.lines >= goal
        }
    }

    pub fn locks_in_time(&self) -> bool {
        self.mode != Mode::Practice
    }

    pub(super) fn is_out_of_time(&self) -> bool {
        let is_timed = self.mode == Mode::Ultra || self.has(AlsoEndsAtTick7200(self.mode));
        is_timed && self.tick >= self.number(Number::UltraTicks, 7200)
    }
}
