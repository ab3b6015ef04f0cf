//! `modern-1`. Frozen: a change to how it plays is a new id.

use super::clear::{Clear, Spin};
use super::field::Field;
use super::piece::Falling;
use super::srs::{self, Facing, Turn};
use super::{Action, MAX_LEVEL, Mode, Piece, Setup, Status};

pub(crate) const ULTRA_TICKS: u32 = 7200;

/// For levels 1 to 20, in 1/65536 row per tick.
const GRAVITY: [u64; MAX_LEVEL as usize] = [
    1093, 1378, 1769, 2311, 3076, 4169, 5759, 8107, 11635, 17027, 25416, 38709, 60169, 95484,
    154743, 256187, 433425, 749597, 1325717, 2398490,
];
const ROW: u64 = 65536;
/// In ticks at rest.
const LOCK_DELAY: u32 = 30;
const MAX_RESETS: u32 = 15;
const MAX_UPWARD_KICKS: u32 = 15;
const FIFTH_TEST: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Modern {
    pub mode: Mode,
    start_level: u32,
    pub level: u32,
    pub held: Option<Piece>,
    pub may_hold: bool,
    pub last_clear: Option<Clear>,
    last_clear_was_hard: bool,
    /// Clearing locks in the current unbroken run.
    run: u32,
    life: Life,
}

/// What is remembered of the falling piece since it spawned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Life {
    facing: Facing,
    /// In 1/65536 row; under one row between ticks.
    fall: u64,
    timer: u32,
    resets: u32,
    upward_kicks: u32,
    deepest_row: i32,
    /// The kick test that it passed, if its last movement was a turn.
    last_turn: Option<usize>,
}

impl Modern {
    pub fn start(field: &mut Field, setup: &Setup) -> Self {
        let mut rules = Self {
            mode: setup.mode,
            start_level: setup.level,
            level: setup.level,
            held: None,
            may_hold: true,
            last_clear: None,
            last_clear_was_hard: false,
            run: 0,
            life: Life::default(),
        };
        let first = field.deal.draw();
        rules.spawn(field, first);
        rules
    }

    pub fn apply(&mut self, field: &mut Field, action: Action) -> bool {
        match action {
            Action::Left => self.shift(field, -1),
            Action::Right => self.shift(field, 1),
            Action::Ccw => self.turn(field, Turn::Ccw),
            Action::Cw => self.turn(field, Turn::Cw),
            Action::Flip => self.turn(field, Turn::Flip),
            Action::Hold => self.hold(field),
            Action::Down => {
                let rows = self.descend(field, 1);
                field.award(rows);
                rows > 0
            }
            Action::Drop => {
                let rows = self.descend(field, field.room);
                field.award(2 * rows);
                self.lock(field);
                true
            }
        }
    }

    /// Runs at least one tick, and on to the next lock, but not past `until`.
    pub fn run(&mut self, field: &mut Field, until: u32) {
        let timed = self.mode == Mode::Ultra;
        self.fall_and_rest(field, if timed { until.min(ULTRA_TICKS) } else { until });
        if timed && field.tick == ULTRA_TICKS && field.status == Status::Playing {
            field.status = Status::Finished;
        }
    }

    /// Works out many ticks at once: gravity is steady until the piece lands.
    fn fall_and_rest(&mut self, field: &mut Field, until: u32) {
        if field.room > 0 {
            let gravity = GRAVITY[self.level as usize - 1];
            let fallen = self.life.fall + gravity * u64::from(until - field.tick);
            let landing = u64::from(field.room) * ROW;
            if fallen < landing {
                self.descend(field, (fallen / ROW) as u32);
                self.life.fall = fallen % ROW;
                field.tick = until;
                return;
            }
            // The tick in which it lands is also its first at rest, so that one is left to run.
            field.tick += (landing - self.life.fall).div_ceil(gravity) as u32 - 1;
            self.descend(field, field.room);
        }
        let resting = (until - field.tick).min(LOCK_DELAY - self.life.timer);
        field.tick += resting;
        self.life.timer += resting;
        self.life.fall = 0;
        if self.life.timer == LOCK_DELAY {
            self.lock(field);
        }
    }

    fn spawn(&mut self, field: &mut Field, kind: Piece) {
        if field.try_place(Falling { kind, shape: srs::spawn_shape(kind), x: 3, y: -2 }) {
            field.fall(1);
            self.life = Life { deepest_row: field.piece.lowest_row(), ..Life::default() };
        } else {
            field.status = Status::Over;
        }
    }

    fn hold(&mut self, field: &mut Field) -> bool {
        if !self.may_hold {
            return false;
        }
        self.may_hold = false;
        let kind = self.held.replace(field.piece.kind).unwrap_or_else(|| field.deal.draw());
        self.spawn(field, kind);
        true
    }

    fn shift(&mut self, field: &mut Field, dx: i32) -> bool {
        let moved = field.try_shift(dx);
        if moved {
            self.life.last_turn = None;
            self.life.delay_lock();
        }
        moved
    }

    fn turn(&mut self, field: &mut Field, turn: Turn) -> bool {
        let (piece, life) = (field.piece, &mut self.life);
        if piece.kind == Piece::O {
            return false;
        }
        let facing = turn.applied_to(life.facing);
        let turned = Falling { shape: srs::shape(piece.kind, facing), ..piece };
        for (test, (right, up)) in srs::kicks(piece.kind, life.facing, turn).enumerate() {
            let rises = up > 0;
            let skipped = rises && life.upward_kicks >= MAX_UPWARD_KICKS;
            if !skipped && field.try_place(turned.moved(right.into(), (-up).into())) {
                life.facing = facing;
                life.upward_kicks += u32::from(rises);
                life.last_turn = Some(test);
                life.delay_lock();
                life.note_depth(&field.piece);
                return true;
            }
        }
        false
    }

    fn descend(&mut self, field: &mut Field, rows: u32) -> u32 {
        let rows = field.fall(rows);
        if rows > 0 {
            self.life.last_turn = None;
            self.life.note_depth(&field.piece);
        }
        rows
    }

    fn spin(&self, field: &Field) -> Spin {
        let (Piece::T, Some(test)) = (field.piece.kind, self.life.last_turn) else {
            return Spin::None;
        };
        // Clockwise from the top left, so that facing n points between corners n and n + 1.
        let corners = [(0, 0), (2, 0), (2, 2), (0, 2)]
            .map(|(dx, dy)| field.board.is_blocked(field.piece.x + dx, field.piece.y + dy));
        let facing = self.life.facing;
        if corners.iter().filter(|&&blocked| blocked).count() < 3 {
            Spin::None
        } else if test == FIFTH_TEST || (corners[facing] && corners[(facing + 1) % 4]) {
            Spin::Full
        } else {
            Spin::Mini
        }
    }

    fn lock(&mut self, field: &mut Field) {
        let spin = self.spin(field);
        let rows = field.lock(i32::MIN);
        self.score(field, rows, spin);
        self.may_hold = true;
        if matches!(self.mode, Mode::Endless | Mode::Marathon) {
            self.level = (self.start_level + field.lines / 10).min(MAX_LEVEL);
        }
        if self.mode.line_goal().is_some_and(|goal| field.lines >= goal) {
            field.status = Status::Finished;
        } else if rows == 0 && field.piece.lowest_row() < 0 {
            field.status = Status::Over;
        } else {
            let next = field.deal.draw();
            self.spawn(field, next);
        }
    }

    fn score(&mut self, field: &mut Field, rows: u64, spin: Spin) {
        let tick = field.tick;
        let mut clear =
            Clear { tick, rows, spin, back_to_back: false, combo: 0, empties_board: false };
        if rows == 0 {
            self.run = 0;
            if spin == Spin::None {
                return;
            }
        } else {
            clear.back_to_back = clear.is_hard() && self.last_clear_was_hard;
            clear.combo = self.run;
            clear.empties_board = field.board.is_empty();
            self.last_clear_was_hard = clear.is_hard();
            self.run = self.run.saturating_add(1);
        }
        field.award(clear.points().saturating_mul(self.level));
        self.last_clear = Some(clear);
    }
}

impl Life {
    fn delay_lock(&mut self) {
        if self.timer > 0 && self.resets < MAX_RESETS {
            self.timer = 0;
            self.resets += 1;
        }
    }

    fn note_depth(&mut self, piece: &Falling) {
        let row = piece.lowest_row();
        if row > self.deepest_row {
            (self.deepest_row, self.timer, self.resets) = (row, 0, 0);
        }
    }
}
