//! `modern-1` and `league-1`, which differ only in their [`Rulebook`]. Both are frozen: a change to
//! how either plays is a new id.

use std::sync::Arc;

use super::action::Action;
use super::carried::Carried;
use super::garbage::Garbage;
use super::hold::Hold;
use super::kicks::Rotation;
use super::kind::Mode;
use super::lock::{Lock, Outcome};
use super::movement::{MAX_UPWARD_KICKS, Spawn};
use super::piece::{Falling, Piece};
use super::rewards::{Attacks, Clearing, Streaks};
use super::rulebook::Rulebook;
use super::rules::Rules;
use super::setup::{MAX_LEVEL, Setup};
use super::spin::Spin;
use super::srs;
use super::state::{State, Status};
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
    pub id: Rules,
    /// An imported game has its own rulebook, whatever its id.
    pub rulebook: Rulebook,
    pub mode: Mode,
    pub line_goal: Option<u32>,
    start_level: u32,
    pub level: u32,
    pub hold: Hold,
    pub may_hold: bool,
    /// The latest lock that cleared rows or was a spin.
    pub last_clear: Option<Lock>,
    pub streaks: Streaks,
    /// The ticks that the setup says had passed before the game's first.
    ticks_before: u32,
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
    /// Whether its last movement was a turn.
    has_just_turned: bool,
    /// Whether that turn's kick makes a T-spin full.
    is_forced_full: bool,
}

impl Modern {
    pub fn start(state: &mut State, setup: &Setup) -> Self {
        let rulebook = setup.rulebook();
        let locks_before = Carried::Opening.usual() - setup.carried(Carried::Opening);
        let opening = rulebook.rewards.opening().saturating_sub(locks_before);
        let mut rules = Self {
            id: setup.rules(),
            rulebook,
            mode: setup.mode(),
            line_goal: setup.kind().line_goal(),
            start_level: setup.level(),
            level: setup.level(),
            hold: Hold(setup.held()),
            may_hold: true,
            last_clear: None,
            streaks: Streaks {
                clears_in_a_row: setup.carried(Carried::Combo),
                chain: setup.carried(Carried::Chain),
            },
            ticks_before: setup.carried(Carried::Elapsed),
            attack: 0,
            garbage: setup.garbage().map(|rows| Garbage::start(setup, rows, &mut state.board)),
            versus: if setup.mode() == Mode::Versus {
                Some(Arc::new(Versus::new(setup.seed(), opening)))
            } else {
                None
            },
            life: Life::default(),
        };
        let first = state.deal.draw();
        rules.spawn(state, first);
        rules
    }

    #[inline(always)]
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
                let rows = state.fall(state.drop_distance);
                self.life.has_just_turned &= rows == 0;
                state.award(2 * rows);
                return Outcome::locked_if(self.lock(state));
            }
        })
    }

    /// Runs at least one tick, and on to the next lock, but not past `until`.
    #[inline(always)]
    pub fn run(&mut self, state: &mut State, until: u32) -> Option<Lock> {
        if self.mode == Mode::Practice {
            state.tick = until;
            return None;
        }
        let timed = self.mode == Mode::Ultra;
        self.fall_and_rest(state, if timed { until.min(ULTRA_TICKS) } else { until });
        let lock = if self.life.timer == LOCK_DELAY { self.lock(state) } else { None };
        if timed && state.tick == ULTRA_TICKS && state.status == Status::Playing {
            state.status = Status::Finished;
        }
        lock
    }

    /// Works out many ticks at once: gravity is steady until the piece lands.
    #[inline(always)]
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

    /// Returns the piece where it would spawn now, and how far it could fall.
    #[inline]
    pub fn spawn_place(&self, state: &State, kind: Piece) -> Option<(Falling, u32)> {
        let (stack, follows_a_clear) = (state.board.occupancy(), self.streaks.clears_in_a_row > 0);
        let spawn = self.rulebook.movement.spawn;
        spawn.place(kind, follows_a_clear, || stack.height(), |piece| stack.drop_distance(piece))
    }

    #[inline(always)]
    pub fn spawn(&mut self, state: &mut State, kind: Piece) {
        if let Some(place) = self.spawn_place(state, kind) {
            (state.piece, state.drop_distance) = place;
            self.begin_life(state);
        } else {
            state.status = Status::Over;
        }
    }

    /// Treats the falling piece as if it had just spawned where it is.
    pub fn begin_life(&mut self, state: &State) {
        self.life = Life { deepest_row: srs::lowest_row(&state.piece), ..Life::default() };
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

    #[inline(always)]
    fn shift(&mut self, state: &mut State, dx: i32) -> bool {
        let moved = state.try_shift(dx);
        if moved {
            self.life.has_just_turned = false;
            self.life.delay_lock();
        }
        moved
    }

    #[inline(always)]
    fn turn(&mut self, state: &mut State, way: Rotation) -> bool {
        let may_rise = self.life.upward_kicks < MAX_UPWARD_KICKS;
        let (movement, stack) = (self.rulebook.movement, state.board.occupancy());
        let Some(turned) = movement.turn(stack, &state.piece, way, may_rise) else {
            return false;
        };
        state.piece = turned.piece;
        state.drop_distance = turned.drop_distance;
        self.life.upward_kicks += u32::from(turned.rose);
        (self.life.has_just_turned, self.life.is_forced_full) = (true, turned.forces_a_full_spin);
        self.life.delay_lock();
        self.life.note_depth(&state.piece);
        true
    }

    #[inline(always)]
    fn descend(&mut self, state: &mut State, rows: u32) -> u32 {
        let rows = state.fall(rows);
        if rows > 0 {
            self.life.has_just_turned = false;
            self.life.note_depth(&state.piece);
        }
        rows
    }

    /// The spin that the piece would lock with where it is.
    #[inline(always)]
    pub fn spin(&self, state: &State) -> Spin {
        if !self.life.has_just_turned {
            return Spin::None;
        }
        let spins = self.rulebook.movement.spins;
        spins.judge(state.board.occupancy(), &state.piece, self.life.is_forced_full)
    }

    /// Returns the ticks that count towards the growth of attack.
    pub fn elapsed(&self, state: &State) -> u32 {
        self.ticks_before.saturating_add(if self.mode == Mode::Versus { state.tick } else { 0 })
    }

    pub fn upward_kicks(&self) -> u32 {
        self.life.upward_kicks
    }

    pub fn lock_delay_left(&self) -> u32 {
        LOCK_DELAY - self.life.timer
    }

    #[inline(always)]
    fn lock(&mut self, state: &mut State) -> Option<Lock> {
        self.lock_with(self.spin(state), state);
        state.last_lock
    }

    /// It leaves the lock in the state, so that a caller who does not want it pays for no copy.
    pub fn lock_with(&mut self, spin: Spin, state: &mut State) {
        let (mut lock, clearing) = state.lock(i32::MIN, spin);
        let attacks = self.score(state, &mut lock, clearing);
        self.may_hold = true;
        if self.mode.gains_levels() {
            self.level = (self.start_level + state.lines / 10).min(MAX_LEVEL);
        }
        if let Some(garbage) = &mut self.garbage {
            garbage.count_dug(&lock);
        }
        let is_above_the_field = lock.cleared == 0 && srs::lowest_row(&state.piece) < 0;
        if self.has_met_goal(state) {
            state.status = Status::Finished;
        } else if is_above_the_field && self.rulebook.movement.spawn == Spawn::Low {
            state.status = Status::Over;
        } else {
            if let Some(garbage) = &mut self.garbage {
                garbage.refill(&lock, &mut state.board);
            }
            if let Some(versus) = &mut self.versus {
                settle_garbage(versus, lock, attacks, state);
            }
            let next = state.deal.draw();
            self.spawn(state, next);
        }
    }

    pub fn has_met_goal(&self, state: &State) -> bool {
        self.line_goal.is_some_and(|goal| state.lines >= goal)
            || self.garbage.as_ref().is_some_and(Garbage::is_all_dug)
    }

    #[inline(always)]
    fn score(&mut self, state: &mut State, lock: &mut Lock, clearing: Clearing) -> Attacks {
        let elapsed = self.elapsed(state);
        let earned = self.rulebook.rewards.earn(clearing, &mut self.streaks, elapsed);
        (lock.combo, lock.back_to_back) = (earned.combo, earned.back_to_back);
        (lock.all_clear, lock.attack) = (clearing.is_all_clear, earned.attack());
        self.attack = self.attack.saturating_add(lock.attack);
        state.settle(lock, earned.points.saturating_mul(self.level));
        if lock.cleared != 0 || lock.is_spin() {
            self.last_clear = Some(*lock);
        }
        earned.attacks
    }
}

/// It is kept out of line, and takes the lock by value, so that the other modes pay nothing for it.
#[inline(never)]
fn settle_garbage(versus: &mut Arc<Versus>, mut lock: Lock, attacks: Attacks, state: &mut State) {
    Arc::make_mut(versus).cancel_or_raise_garbage(&mut lock, attacks, &mut state.board);
    state.last_lock = Some(lock);
}

impl Life {
    fn delay_lock(&mut self) {
        if self.timer > 0 && self.resets < MAX_RESETS {
            self.timer = 0;
            self.resets += 1;
        }
    }

    fn note_depth(&mut self, piece: &Falling) {
        let row = srs::lowest_row(piece);
        if row > self.deepest_row {
            (self.deepest_row, self.timer, self.resets) = (row, 0, 0);
        }
    }
}

/// No game can reach this rule, so no golden game shows it: see `tests/golden/faults/unseen.rs`.
#[cfg(test)]
mod tests {
    #[test]
    fn an_all_clear_does_not_end_the_combo() {
        let script = "rules modern pieces I board XXX....XXX end drop";
        let game = script.parse::<crate::Replay>().unwrap().last();
        assert!(game.last_lock().unwrap().all_clear);
        assert_eq!(game.streaks().clears_in_a_row, 1);
    }
}
