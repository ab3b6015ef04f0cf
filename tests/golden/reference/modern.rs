//! How a piece moves in `modern-1` and `league-1`, from its spawn to its lock.

use super::kicks::{Kick, Turn};
use super::memory::{Event, Memory};
use super::{Falling, Mode, Model, Move, Setup};
use crate::faults::Bug::*;
use crate::faults::{Fault, LeagueBug, LeagueNumber, Number};

pub const GRAVITY: [i64; 20] = [
    1093, 1378, 1769, 2311, 3076, 4169, 5759, 8107, 11635, 17027, 25416, 38709, 60169, 95484,
    154743, 256187, 433425, 749597, 1325717, 2398490,
];

impl Model {
    pub(super) fn start_modern(&mut self, setup: &Setup) {
        if setup.mode == Mode::Dig {
            self.start_dig(setup.seed, setup.garbage);
        } else if setup.mode == Mode::Versus {
            self.start_versus(setup.seed);
        }
        self.held = if self.has(StartingHoldIsIgnored) { None } else { setup.held };
        let starts_closed = setup.held.is_some() && self.has(StartingHoldIsClosed);
        self.memory.back_to_back = self.has(FirstHardClearIsBackToBack);
        self.memory.may_hold = !self.has(FirstPieceCannotBeHeld) && !starts_closed;
        if self.is_league() {
            self.start_league(setup);
        }
        let first = self.deal.take();
        self.spawn(first, false);
    }

    pub(super) fn spawn(&mut self, kind: u8, by_hold: bool) {
        if self.is_league() {
            return self.spawn_in_league(kind, by_hold);
        }
        let x = self.number(Number::SpawnColumn(kind as char), if kind == b'O' { 4 } else { 3 });
        let y = self.number(Number::SpawnRow, -2);
        let old = self.piece;
        self.piece = Falling { kind, facing: 0, x: x as i32, y: y as i32 };
        if by_hold && self.has(HoldKeepsTheFacing) {
            self.piece.facing = old.facing;
        }
        if by_hold && self.has(HoldKeepsTheColumn) {
            self.piece.x = old.x;
        }
        let is_let_off =
            if by_hold { self.has(BlockedHoldPlaysOn) } else { self.has(BlockedSpawnPlaysOn) }
                || (self.has(BlockedSpawnTriesARowLower) && !self.rests());
        let is_too_strict = self.has(SpawnThatRestsEnds) && self.rests();
        if (!self.fits(self.piece) && !is_let_off) || is_too_strict {
            self.status = "over";
            return;
        }
        let row_before = self.lowest_row();
        let stays_up = if by_hold { self.has(HeldPieceStaysUp) } else { self.has(SpawnStaysUp) };
        if !self.rests() && !stays_up {
            self.piece.y += 1;
            if self.has(SpawnRowScores) {
                self.score += 1;
            }
        }
        let depth = match () {
            _ if self.has(DepthStartsAboveTheSpawnsRow) => row_before,
            _ if self.has(DepthStartsAtZero) => 0,
            _ => self.depth_now(),
        };
        let Memory { combo, back_to_back, may_hold, .. } = self.memory;
        self.memory = Memory { depth, combo, back_to_back, may_hold, ..Memory::default() };
    }

    pub(super) fn apply_modern(&mut self, action: Move) {
        let before = self.memory;
        match action {
            Move::Left => self.shift(-1, Event::Left),
            Move::Right => self.shift(1, Event::Right),
            Move::Cw => self.turn(action, Event::Cw),
            Move::Ccw => self.turn(action, Event::Ccw),
            Move::Flip => self.turn(action, Event::Flip),
            Move::Down => self.down(),
            Move::Hold => self.hold(),
            Move::Drop => {
                self.drop();
                self.lock();
                self.note(Event::LockByDrop, before);
            }
        }
        if self.has(GravityActsAfterEachAction) && self.is_playing() {
            for _ in 0..self.gravity() / 65536 {
                if !self.rests() {
                    self.descend();
                }
            }
        }
    }

    fn shift(&mut self, dx: i32, event: Event) {
        let before = self.memory;
        if !self.fits(self.piece.moved(dx, 0)) {
            return self.note(Event::BlockedShift, before);
        }
        let rested = self.rests();
        self.piece.x += dx;
        self.memory.last_turn = None;
        self.delay_lock(rested);
        self.note(event, before);
    }

    fn turn(&mut self, way: Move, event: Event) {
        let before = self.memory;
        let turn =
            Turn { rules: self.rules, kind: self.piece.kind as char, from: self.piece.facing, way };
        if turn.kind == 'O' && !self.has_league_bug(LeagueBug::OTurnsInPlace) {
            return self.note(Event::TurnOfAnO, before);
        }
        let Some((test, (right, up), turned)) = self.first_test_that_fits(turn) else {
            let event = if way == Move::Flip { Event::BlockedFlip } else { Event::BlockedTurn };
            return self.note(event, before);
        };
        let (rested, row_before) = (self.rests(), self.lowest_row());
        self.piece = turned;
        self.memory.last_turn = Some(test);
        self.memory.last_kick = Some((turn, (right, up)));
        if self.has(UpwardKicksCountRows) {
            self.memory.upward_kicks += i64::from(up.max(0));
        } else if self.has(AnyRiseIsAnUpwardKick) {
            self.memory.upward_kicks += i64::from(up > 0 || self.lowest_row() < row_before);
        } else if up > 0 {
            self.memory.upward_kicks += 1;
        }
        self.delay_lock(rested);
        if self.reach_depth() {
            if self.has(TurnToANewDepthSpendsAReset) && before.timer > 0 {
                self.memory.resets = 1;
            }
            self.note(Event::TurnToANewDepth, before);
        }
        self.note(event, before);
        match (right, up) {
            (0, 0) => {}
            (_, 0) => self.note(Event::KickSideways, before),
            (_, ..0) => self.note(Event::KickDown, before),
            _ if way == Move::Flip => self.note(Event::FlipUp, before),
            _ => self.note(Event::KickUp, before),
        }
    }

    /// The test's number from 1, the test, and where it puts the piece.
    fn first_test_that_fits(&self, turn: Turn) -> Option<(usize, Kick, Falling)> {
        let way = turn.way;
        let mut tests = self.tests_of(turn).to_vec();
        match self.fault {
            Some(Fault::KickOrder(at, a, b)) if at == turn => tests.swap(a - 1, b - 1),
            Some(Fault::KickMissing(at, test)) if at == turn => tests[test - 1] = (99, 0),
            _ if way == Move::Flip && self.has(FlipAlsoKicksDown) => tests.push((0, -1)),
            _ => {}
        }
        let is_exempt = self.has(UpwardLimitSpares(way))
            || (way == Move::Flip && self.has_league_bug(LeagueBug::HalfTurnsIgnoreTheUpwardLimit))
            || (self.mode == Mode::Practice && self.has(PracticeHasNoUpwardLimit));
        let limit = self.number(Number::MostUpwardKicks, 15);
        let limit = self.league_number(LeagueNumber::MostUpwardKicks, limit);
        let is_spent = self.memory.upward_kicks >= limit && !is_exempt;
        let mut test = 0;
        for (right, up) in tests {
            test += 1;
            let gives_up = self.has(SpentKicksBarEveryTurn)
                || (up > 0 && self.has(SpentUpwardTestEndsTheTurn));
            if is_spent && gives_up {
                return None;
            } else if is_spent && up > 0 {
                test -= usize::from(self.has(SkippedTestsAreNotNumbered));
                continue;
            } else if is_spent && up < 0 && self.has(SpentKicksBarDownwardTests) {
                continue;
            }
            let turned = turn.tried(self.piece, (right, up));
            if self.fits(turned) {
                return Some((test, (right, up), turned));
            }
        }
        None
    }

    fn delay_lock(&mut self, rested: bool) {
        let is_running = self.memory.timer > 0 || (self.has(MoveAtTimerZeroSpendsAReset) && rested);
        let is_overlooked = (self.has(ResetNeedsRestBefore) && !rested)
            || (self.has(ResetNeedsRestAfter) && !self.rests());
        if is_running && !is_overlooked && self.memory.resets < self.number(Number::MostResets, 15)
        {
            self.memory.timer = 0;
            self.memory.resets += 1;
        }
    }

    fn depth_now(&self) -> i32 {
        match () {
            _ if self.has(DepthIsOfTheBox) => self.piece.y,
            _ if self.has(DepthIsOfTheHighestCell) => self.highest_row(),
            _ => self.lowest_row(),
        }
    }

    /// Says whether the piece is deeper than it has been.
    fn reach_depth(&mut self) -> bool {
        let depth = self.depth_now();
        let is_deeper =
            depth > self.memory.depth || (depth == self.memory.depth && self.has(EqualDepthRenews));
        if is_deeper {
            self.memory = Memory { depth, timer: 0, resets: 0, ..self.memory };
        }
        is_deeper
    }

    fn descend(&mut self) -> bool {
        self.piece.y += 1;
        self.memory.last_turn = None;
        self.reach_depth()
    }

    fn down(&mut self) {
        let before = self.memory;
        if self.rests() {
            if self.has(BlockedDownScores) {
                self.score += 1;
            } else if self.has(BlockedDownLocks) {
                self.lock();
            }
            return self.note(Event::BlockedDown, before);
        }
        let event = if self.descend() { Event::DownToANewDepth } else { Event::DownToAnOldDepth };
        let level = if self.has(LevelMultipliesDown) { self.level } else { 1 };
        self.score += level * self.number(Number::DownPoints, 1);
        self.note(event, before);
    }

    fn drop(&mut self) {
        let (last_turn, mut rows) = (self.memory.last_turn, 0);
        while !self.rests() {
            self.descend();
            rows += 1;
        }
        if self.has(DropKeepsTheLastTurn) || (rows == 1 && self.has(DropOfOneRowKeepsTheLastTurn)) {
            self.memory.last_turn = last_turn;
        } else if self.has(DropOfNoRowsIsAMovement) {
            self.memory.last_turn = None;
        }
        let level = if self.has(LevelMultipliesDrop) { self.level } else { 1 };
        self.score += level * rows * self.number(Number::DropPoints, 2);
    }

    fn hold(&mut self) {
        let before = self.memory;
        if !self.memory.may_hold || (self.has(RestingPieceCannotBeHeld) && self.rests()) {
            return self.note(Event::RefusedHold, before);
        }
        self.memory.may_hold = false;
        if self.held == Some(self.piece.kind) && self.has(HoldOfTheSameKindStaysPut) {
            return;
        }
        let (kind, event) = match self.held.replace(self.piece.kind) {
            Some(kind) => (kind, Event::SwappingHold),
            None => (self.deal.take(), Event::FirstHold),
        };
        if event == Event::SwappingHold && self.has(SwappingHoldBurnsAPiece) {
            self.deal.take();
        }
        if self.has(HoldRefillsGarbage) {
            self.fill_to(9);
        } else if self.has(HoldRaisesLines) {
            self.raise();
        }
        self.spawn(kind, true);
        self.note(event, before);
    }

    fn gravity(&self) -> i64 {
        let level =
            if self.has(GravityStaysAtTheStartLevel) { self.start_level } else { self.level };
        let level = level.clamp(1, 20) as usize;
        self.number(Number::Gravity(level), GRAVITY[level - 1])
    }

    pub(super) fn tick_modern(&mut self) {
        let acts_anyway =
            if self.rests() { self.has(PracticeLocksAtRest) } else { self.has(PracticeHasGravity) };
        let is_idle = self.mode == Mode::Practice && !acts_anyway;
        let is_skipped = self.is_out_of_time() && self.has(UltraSkipsItsLastTick);
        if !is_idle && !is_skipped {
            self.fall_and_rest();
        }
        if self.is_out_of_time() && (self.is_playing() || self.has(UltraLostOnItsLastTickFinishes))
        {
            self.status = "finished";
        }
    }

    fn fall_and_rest(&mut self) {
        let rested = self.rests();
        self.memory.fraction += self.gravity();
        while self.memory.fraction >= 65536 && !self.rests() {
            let before = self.memory;
            let event =
                if self.descend() { Event::FallToANewDepth } else { Event::FallToAnOldDepth };
            self.memory.fraction -= 65536;
            self.note(event, before);
            if self.has(GravityScores) {
                self.score += 1;
            } else if self.has(GravityIsOneRowATickAtMost) {
                break;
            }
        }
        let before = self.memory;
        if !self.rests() {
            if self.has(TimerRunsOnInTheAir) && self.memory.timer > 0 {
                self.memory.timer += 1;
            }
            return self.note(Event::TickInTheAir, before);
        }
        self.memory.fraction = 0;
        if rested || !self.has(LandingTickIsNotAtRest) {
            self.memory.timer += 1;
        }
        self.note(Event::TickAtRest, before);
        let is_spent = self.has(LastResetLocksAtOnce) && self.memory.resets >= 15;
        if self.memory.timer >= self.number(Number::LockDelay, 30) || is_spent {
            let before = self.memory;
            self.lock();
            self.note(Event::LockByTimer, before);
        }
    }
}
