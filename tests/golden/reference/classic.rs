//! `classic-1`.

use super::scoring::{Kind, Spin};
use super::{Cell, Falling, Model, Move};
use crate::faults::Bug::*;
use crate::faults::Number;

pub fn cells(piece: Falling) -> [Cell; 4] {
    let mut cells = match piece.kind {
        b'I' => [(0, 0), (1, 0), (-1, 0), (-2, 0)],
        b'J' => [(0, 0), (1, 0), (-1, 0), (-1, -1)],
        b'L' => [(0, 0), (1, 0), (-1, 0), (1, -1)],
        b'O' => [(0, 0), (1, 0), (0, 1), (1, 1)],
        b'S' => [(0, 0), (-1, 0), (0, -1), (1, -1)],
        b'T' => [(0, 0), (1, 0), (-1, 0), (0, -1)],
        _ => [(0, 0), (1, 0), (0, -1), (-1, -1)],
    };
    for _ in 0..piece.facing {
        cells = cells.map(|(x, y)| (y, -x));
    }
    cells.map(|(x, y)| (piece.x + x, piece.y + y))
}

impl Model {
    pub(super) fn spawn_classic(&mut self) {
        let kind = self.deal.take();
        let x = self.number(Number::ClassicSpawnColumn(kind as char), 4) as i32;
        let y = self.number(Number::ClassicSpawnRow(kind as char), 0) as i32;
        self.piece = Falling { kind, facing: 0, x, y };
        if self.has(ClassicGravityCountsFromTheSpawn) {
            self.gravity_start = self.tick;
        }
        let is_blocked = !self.fits(self.piece) && !self.has(ClassicBlockedSpawnPlaysOn);
        let must_not_rest = (kind == b'O' && !self.has(ClassicRestingOPlaysOn))
            || self.has(ClassicAnyRestingSpawnEnds);
        if is_blocked || (must_not_rest && self.fits(self.piece) && self.rests()) {
            self.status = "over";
        }
    }

    pub(super) fn apply_classic(&mut self, action: Move) {
        match action {
            Move::Left => self.shift_classic(-1),
            Move::Right => self.shift_classic(1),
            Move::Down => self.down_classic(),
            Move::Ccw => self.turn_classic(),
            _ => {}
        }
    }

    fn shift_classic(&mut self, dx: i32) {
        let moved = self.piece.moved(dx, 0);
        let is_free = |(x, y): Cell| {
            let is_ignored = (y == 0 && self.has(ClassicShiftIgnoresRow0))
                || (y == 19 && self.has(ClassicShiftIgnoresRow19));
            !self.is_blocked((x, y)) || (is_ignored && (0..10).contains(&x))
        };
        let is_stuck = self.has(ClassicRestingPieceCannotShift) && self.rests();
        if cells(moved).into_iter().all(is_free) && !is_stuck {
            self.piece = moved;
        }
    }

    fn down_classic(&mut self) {
        if !self.rests() {
            self.piece.y += 1;
            self.score += self.number(Number::ClassicDownPoints, 1);
            if self.has(ClassicDownRestartsGravity) {
                self.gravity_start = self.tick;
            }
        } else if self.has(ClassicBlockedDownScores) {
            self.score += 1;
        } else if self.has(ClassicBlockedDownLocks) {
            self.lock_classic();
        }
    }

    fn turn_classic(&mut self) {
        let first = self.number(Number::ClassicFirstTurningRow, 1) as i32;
        let last = self.number(Number::ClassicLastTurningRow, 18) as i32;
        let is_outside = if self.has(ClassicOnlyThePivotBarsATurn) {
            !(first..=last).contains(&self.piece.y)
        } else {
            self.highest_row() < first || self.lowest_row() > last
        };
        let is_stuck = self.has(ClassicRestingPieceCannotTurn) && self.rests();
        if (self.piece.kind == b'O' && !self.has(ClassicOTurns)) || is_outside || is_stuck {
            return;
        }
        let quarters = if self.has(ClassicTurnsClockwise) { 3 } else { 1 };
        let mut turned = Falling { facing: (self.piece.facing + quarters) % 4, ..self.piece };
        if self.has(ClassicTwoFacingsFor(turned.kind as char)) {
            turned.facing %= 2;
        }
        let unpushed = turned;
        let is_past = |piece: Falling, test: fn(&Cell) -> bool| cells(piece).iter().any(test);
        while is_past(turned, |&(x, _)| x < 0) && !self.has(ClassicNoPushFromTheLeft) {
            turned.x += 1;
        }
        while is_past(turned, |&(x, _)| x > 9) && !self.has(ClassicNoPushFromTheRight) {
            turned.x -= 1;
        }
        while is_past(turned, |&(_, y)| y < 0) && !self.has(ClassicNoPushFromTheTop) {
            turned.y += 1;
        }
        while is_past(turned, |&(_, y)| y > 19) && !self.has(ClassicNoPushFromTheFloor) {
            turned.y -= 1;
        }
        if self.has(ClassicPushIsOneColumnAtMost) && (turned.x - unpushed.x).abs() > 1 {
            return;
        }
        let is_ignored = |cell: Cell| {
            self.has(ClassicTurnIgnoresTheStack)
                || (self.has(ClassicTurnIgnoresItsOwnColour) && self.tile(cell) == turned.kind)
                || (self.has(ClassicPushedTurnIgnoresTheStack) && turned != unpushed)
        };
        if cells(turned).into_iter().all(|cell| !self.is_blocked(cell) || is_ignored(cell)) {
            self.piece = turned;
        }
    }

    pub(super) fn tick_classic(&mut self) {
        let rested = self.rests();
        let period = self.number(Number::ClassicFallPeriod, 41);
        let falls = (self.tick - self.gravity_start) % period == 0;
        if falls && !rested {
            self.piece.y += 1;
            if self.has(ClassicGravityScores) {
                self.score += 1;
            }
        }
        let is_spared = (!falls && self.has(ClassicLocksOnlyWhenGravityActs))
            || (!rested && self.has(ClassicLandingLocksATickLater));
        if self.rests() && !is_spared {
            self.lock_classic();
        }
    }

    fn lock_classic(&mut self) {
        let overflows = self.highest_row() < self.number(Number::ClassicTopRow, 0) as i32;
        self.join_stack(if self.has(ClassicOverflowIsKept) { -20 } else { 0 });
        let rows =
            if overflows && self.has(ClassicLastLockClearsNothing) { 0 } else { self.clear_rows() };
        self.last_lock.kind = Kind(Spin::Plain, rows);
        self.last_lock.all_clear = self.has(ClassicHasAllClears) && self.is_board_empty();
        if self.has(ClassicAttacks) {
            self.attack += [0, 0, 1, 2, 4][rows.min(4)];
        }
        if !(overflows && self.has(ClassicLastLockScoresNothing)) {
            let level = if self.has(ClassicPointsGrowWithLines) { 1 + self.lines / 10 } else { 1 };
            let points = [0, 40, 100, 300, 1200][rows.min(4)];
            self.score += level * self.number(Number::ClassicPoints(rows), points);
        }
        if overflows && !(rows > 0 && self.has(ClassicClearForgivesOverflow)) {
            self.status = "over";
        } else {
            self.spawn_classic();
        }
    }
}
