//! `classic-1`. Frozen: a change to how it plays is a new id.

use super::action::Action;
use super::lock::{Lock, Outcome};
use super::piece::{Falling, Piece, Shape};
use super::rules::CLASSIC_FALL_PERIOD as FALL_PERIOD;
use super::spin::Spin;
use super::state::{State, Status};

const POINTS_FOR_ROWS: [u32; 5] = [0, 40, 100, 300, 1200];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Classic;

impl Classic {
    pub fn start(state: &mut State) -> Self {
        spawn(state);
        Self
    }

    pub fn apply(self, state: &mut State, action: Action) -> Outcome {
        Outcome::moved_if(match action {
            Action::Left => state.try_shift(-1),
            Action::Right => state.try_shift(1),
            Action::Down => {
                let rows = state.fall(1);
                state.award(rows);
                rows > 0
            }
            Action::Ccw => turn(state),
            Action::Cw | Action::Flip | Action::Drop | Action::Hold => false,
        })
    }

    /// Runs at least one tick, and on to the next fall or lock, but not past `until`.
    pub fn run(self, state: &mut State, until: u32) -> Option<Lock> {
        let idle =
            if state.drop_distance == 0 { 1 } else { FALL_PERIOD - state.tick % FALL_PERIOD };
        state.tick += idle.min(until - state.tick);
        if state.tick.is_multiple_of(FALL_PERIOD) {
            state.fall(1);
        }
        if state.drop_distance == 0 { Some(lock(state)) } else { None }
    }
}

fn shape(kind: Piece) -> Shape {
    match kind {
        Piece::I => [(0, 0), (1, 0), (-1, 0), (-2, 0)],
        Piece::J => [(0, 0), (1, 0), (-1, 0), (-1, -1)],
        Piece::L => [(0, 0), (1, 0), (-1, 0), (1, -1)],
        Piece::O => [(0, 0), (1, 0), (0, 1), (1, 1)],
        Piece::S => [(0, 0), (-1, 0), (0, -1), (1, -1)],
        Piece::T => [(0, 0), (1, 0), (-1, 0), (0, -1)],
        Piece::Z => [(0, 0), (1, 0), (0, -1), (-1, -1)],
    }
}

fn spawn(state: &mut State) {
    let kind = state.deal.draw();
    let fits = state.try_place(Falling { kind, facing: 0, shape: shape(kind), x: 4, y: 0 });
    if !fits || (kind == Piece::O && state.drop_distance == 0) {
        state.status = Status::Over;
    }
}

fn turn(state: &mut State) -> bool {
    let piece = state.piece;
    if piece.kind == Piece::O || piece.cells().iter().any(|(_, y)| !(1..=18).contains(y)) {
        return false;
    }
    let turned = Falling { shape: piece.shape.map(|(x, y)| (y, -x)), ..piece };
    let cells = turned.cells();
    let push_x = push_inside(cells.map(|(x, _)| x), 9);
    let push_y = push_inside(cells.map(|(_, y)| y), 19);
    state.try_place(turned.moved(push_x, push_y))
}

/// The smallest move that brings every coordinate into `0..=last`.
fn push_inside(coordinates: [i32; 4], last: i32) -> i32 {
    let pushes = coordinates.map(|at| at.clamp(0, last) - at);
    pushes.into_iter().max_by_key(|push| push.abs()).unwrap_or(0)
}

fn lock(state: &mut State) -> Lock {
    let overflows = state.piece.cells().iter().any(|&(_, y)| y < 0);
    let (mut lock, _) = state.lock(0, Spin::None);
    let points = POINTS_FOR_ROWS[lock.rows() as usize];
    state.settle(&mut lock, points);
    if overflows {
        state.status = Status::Over;
    } else {
        spawn(state);
    }
    lock
}
