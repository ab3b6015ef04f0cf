//! `modern-1`. Frozen: a change to how it plays is a new id.

use std::sync::Arc;

use super::action::Action;
use super::garbage::Garbage;
use super::hold::Hold;
use super::kind::Mode;
use super::lock::{Lock, Outcome};
use super::piece::{Falling, Piece};
use super::scoring;
use super::setup::{MAX_LEVEL, Setup};
use super::spin::{Spin, spin};
use super::srs::{self, MAX_UPWARD_KICKS, Rotation};
use super::state::{State, Status};
use super::streaks::Streaks;
use super::versus::Versus;

pub(crate) const ULTRA_TICKS: u32 = 7200;

/// How far a piece falls in a tick at levels 1 to 20, in 65,536ths of a row.
const GRAVITY: [u64; MAX_LEVEL as usize] = [
    1093, 1378, 1769, 2311, 3076, 4169, 5759, 8107, 11635, 17027, 25416, 38709, 60169, 95484,
    154743, 256187, 433425, 749597, 1325717, 2398490,
];
const ROW: u64 = 65536;
/// A piece locks after this many ticks at rest.
const LOCK_DELAY: u32 = 30;
const MAX_RESETS: u32 = 15;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Modern {
    pub mode: Mode,
    pub line_goal: Option<u32>,
    start_level: u32,
    pub level: u32,
    pub hold: Hold,
    pub may_hold: bool,
    /// The latest lock that cleared rows or was a spin.
    pub last_clear: Option<Lock>,
    pub streaks: Streaks,
    pub attack: u32,
    pub garbage: Option<Garbage>,
    /// It is shared until it changes, since a script may leave very many attacks waiting.
    pub versus: Option<Arc<Versus>>,
    life: Life,
}

/// What is remembered of the falling piece since it spawned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Life {
    /// The fall that is owed, in 65,536ths of a row. Between ticks it is under one row.
    fall: u64,
    timer: u32,
    resets: u32,
    upward_kicks: u32,
    deepest_row: i32,
    /// The kick test that it passed, if its last movement was a turn.
    last_turn: Option<u8>,
}

impl Modern {
    pub fn start(state: &mut State, setup: &Setup) -> Self {
        let mut rules = Self {
            mode: setup.mode(),
            line_goal: setup.kind().line_goal(),
            start_level: setup.level(),
            level: setup.level(),
            hold: Hold(setup.held()),
            may_hold: true,
            last_clear: None,
            streaks: Streaks::default(),
            attack: 0,
            garbage: setup.garbage().map(|rows| Garbage::start(setup, rows, &mut state.board)),
            versus: if setup.mode() == Mode::Versus {
                Some(Arc::new(Versus::new(setup.seed())))
            } else {
                None
            },
            life: Life::default(),
        };
        let first = state.deal.draw();
        rules.spawn(state, first);
        rules
    }

    pub fn apply(&mut self, state: &mut State, action: Action) -> Outcome {
        Outcome::moved_if(match action {
            Action::Left => self.shift(state, -1),
            Action::Right => self.shift(state, 1),
            Action::Ccw => self.turn(state, Rotation::Ccw),
            Action::Cw => self.turn(state, Rotation::Cw),
            Action::Flip => self.turn(state, Rotation::Flip),
            Action::Hold => self.hold(state),
            Action::Down => {
                let rows = self.descend(state, 1);
                state.award(rows);
                rows > 0
            }
            Action::Drop => {
                let rows = self.descend(state, state.drop_distance);
                state.award(2 * rows);
                return Outcome::Locked(self.lock(state));
            }
        })
    }

    /// Runs at least one tick, and on to the next lock, but not past `until`.
    pub fn run(&mut self, state: &mut State, until: u32) -> Option<Lock> {
        if self.mode == Mode::Practice {
            state.tick = until;
            return None;
        }
        let timed = self.mode == Mode::Ultra;
        self.fall_and_rest(state, if timed { until.min(ULTRA_TICKS) } else { until });
        let lock = if self.life.timer == LOCK_DELAY { Some(self.lock(state)) } else { None };
        if timed && state.tick == ULTRA_TICKS && state.status == Status::Playing {
            state.status = Status::Finished;
        }
        lock
    }

    /// Works out many ticks at once: gravity is steady until the piece lands.
    fn fall_and_rest(&mut self, state: &mut State, until: u32) {
        if state.drop_distance > 0 {
            let gravity = GRAVITY[self.level as usize - 1];
            let fallen = self.life.fall + gravity * u64::from(until - state.tick);
            let landing = u64::from(state.drop_distance) * ROW;
            if fallen < landing {
                self.descend(state, (fallen / ROW) as u32);
                self.life.fall = fallen % ROW;
                state.tick = until;
                return;
            }
            // The tick in which it lands is also its first at rest, so that one is left to run.
            state.tick += (landing - self.life.fall).div_ceil(gravity) as u32 - 1;
            self.descend(state, state.drop_distance);
        }
        let resting = (until - state.tick).min(LOCK_DELAY - self.life.timer);
        state.tick += resting;
        self.life.timer += resting;
        self.life.fall = 0;
    }

    fn spawn(&mut self, state: &mut State, kind: Piece) {
        if state.try_place(srs::spawned(kind)) {
            state.fall(1);
            self.begin_life(state);
        } else {
            state.status = Status::Over;
        }
    }

    /// Treats the falling piece as if it had just spawned where it is.
    pub fn begin_life(&mut self, state: &State) {
        self.life = Life { deepest_row: state.piece.lowest_row(), ..Life::default() };
    }

    fn hold(&mut self, state: &mut State) -> bool {
        if !self.may_hold {
            return false;
        }
        self.may_hold = false;
        let kind = self.hold.swap(state.piece.kind, || state.deal.draw());
        self.spawn(state, kind);
        true
    }

    fn shift(&mut self, state: &mut State, dx: i32) -> bool {
        let moved = state.try_shift(dx);
        if moved {
            self.life.last_turn = None;
            self.life.delay_lock();
        }
        moved
    }

    fn turn(&mut self, state: &mut State, way: Rotation) -> bool {
        let may_rise = self.life.upward_kicks < MAX_UPWARD_KICKS;
        let Some(turned) = srs::turn(state.board.occupancy(), &state.piece, way, may_rise) else {
            return false;
        };
        state.piece = turned.piece;
        state.drop_distance = turned.drop_distance;
        self.life.upward_kicks += u32::from(turned.rose);
        self.life.last_turn = Some(turned.test);
        self.life.delay_lock();
        self.life.note_depth(&state.piece);
        true
    }

    fn descend(&mut self, state: &mut State, rows: u32) -> u32 {
        let rows = state.fall(rows);
        if rows > 0 {
            self.life.last_turn = None;
            self.life.note_depth(&state.piece);
        }
        rows
    }

    /// The spin that the piece would lock with where it is.
    pub fn spin(&self, state: &State) -> Spin {
        match self.life.last_turn {
            Some(test) => spin(state.board.occupancy(), &state.piece, test),
            None => Spin::None,
        }
    }

    pub fn upward_kicks(&self) -> u32 {
        self.life.upward_kicks
    }

    pub fn lock_delay_left(&self) -> u32 {
        LOCK_DELAY - self.life.timer
    }

    fn lock(&mut self, state: &mut State) -> Lock {
        self.lock_with(self.spin(state), state)
    }

    #[inline]
    pub fn lock_with(&mut self, spin: Spin, state: &mut State) -> Lock {
        let mut lock = Lock { spin, ..state.lock(i32::MIN) };
        self.score(state, &mut lock);
        self.may_hold = true;
        if self.mode.gains_levels() {
            self.level = (self.start_level + state.lines / 10).min(MAX_LEVEL);
        }
        if let Some(garbage) = &mut self.garbage {
            garbage.count_dug(&lock);
        }
        if self.has_met_goal(state) {
            state.status = Status::Finished;
        } else if lock.cleared == 0 && state.piece.lowest_row() < 0 {
            state.status = Status::Over;
        } else {
            if let Some(garbage) = &mut self.garbage {
                garbage.refill(&lock, &mut state.board);
            }
            if let Some(versus) = &mut self.versus {
                lock = settle_garbage(versus, lock, state);
            }
            let next = state.deal.draw();
            self.spawn(state, next);
        }
        lock
    }

    pub fn has_met_goal(&self, state: &State) -> bool {
        self.line_goal.is_some_and(|goal| state.lines >= goal)
            || self.garbage.as_ref().is_some_and(Garbage::is_all_dug)
    }

    fn score(&mut self, state: &mut State, lock: &mut Lock) {
        let bonus = self.streaks.add_lock(lock.rows(), lock.spin);
        if lock.cleared != 0 {
            (lock.combo, lock.back_to_back) = (bonus.combo, bonus.back_to_back);
            lock.all_clear = state.board.occupancy().is_empty();
            lock.attack = scoring::attack(lock.clear(), bonus, lock.all_clear);
            self.attack = self.attack.saturating_add(lock.attack());
        } else if !lock.is_spin() {
            return state.settle(lock, 0);
        }
        state.settle(lock, scoring::points(lock).saturating_mul(self.level));
        self.last_clear = Some(*lock);
    }
}

/// It is kept out of line, and takes the lock by value, so that the other modes pay nothing for it.
#[inline(never)]
fn settle_garbage(versus: &mut Arc<Versus>, mut lock: Lock, state: &mut State) -> Lock {
    Arc::make_mut(versus).cancel_or_raise_garbage(&mut lock, &mut state.board);
    state.last_lock = Some(lock);
    lock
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

/// No game can reach these two rules, so no golden game shows them: see `tests/golden/faults/unseen.rs`.
#[cfg(test)]
mod tests {
    use super::*;
    use crate::Replay;

    fn after_an_all_clear() -> crate::Game {
        "rules modern pieces I board XXX....XXX end drop".parse::<Replay>().unwrap().last()
    }

    #[test]
    fn an_all_clear_does_not_end_the_combo() {
        let game = after_an_all_clear();
        assert!(game.last_lock().unwrap().all_clear);
        assert_eq!(game.streaks().clears_in_a_row, 1);
    }

    #[test]
    fn only_a_back_to_back_all_clear_of_four_rows_scores_3200() {
        let single = after_an_all_clear().last_lock().unwrap();
        let piece = srs::spawned(Piece::T);
        let lock =
            |cleared: u64, spin: Spin| Lock { cleared, spin, piece, back_to_back: true, ..single };
        assert_eq!(scoring::points(&lock(0b1111, Spin::None)), 1200 + 3200);
        assert_eq!(scoring::points(&lock(0b11, Spin::Full)), 1800 + 1200);
    }
}
