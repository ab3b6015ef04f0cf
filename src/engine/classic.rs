//! `classic-1`. Frozen: a change to how it plays is a new id.

use super::field::Field;
use super::piece::{Falling, Shape};
use super::{Action, Piece, Status};

/// The piece falls on every multiple of this many ticks, counted from the game's start.
pub(crate) const FALL_PERIOD: u32 = 41;

const POINTS_FOR_ROWS: [u32; 5] = [0, 40, 100, 300, 1200];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Classic;

impl Classic {
    pub fn start(field: &mut Field) -> Self {
        spawn(field);
        Self
    }

    pub fn apply(self, field: &mut Field, action: Action) -> bool {
        match action {
            Action::Left => field.try_shift(-1),
            Action::Right => field.try_shift(1),
            Action::Down => {
                let rows = field.fall(1);
                field.award(rows);
                rows > 0
            }
            Action::Ccw => turn(field),
            Action::Cw | Action::Flip | Action::Drop | Action::Hold => false,
        }
    }

    /// Runs at least one tick, and on to the next fall or lock, but not past `until`.
    pub fn run(self, field: &mut Field, until: u32) {
        let idle = if field.room == 0 { 1 } else { FALL_PERIOD - field.tick % FALL_PERIOD };
        field.tick += idle.min(until - field.tick);
        if field.tick.is_multiple_of(FALL_PERIOD) {
            field.fall(1);
        }
        if field.room == 0 {
            lock(field);
        }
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

fn spawn(field: &mut Field) {
    let kind = field.deal.draw();
    let fits = field.try_place(Falling { kind, shape: shape(kind), x: 4, y: 0 });
    if !fits || (kind == Piece::O && field.room == 0) {
        field.status = Status::Over;
    }
}

fn turn(field: &mut Field) -> bool {
    let piece = field.piece;
    if piece.kind == Piece::O || piece.cells().iter().any(|(_, y)| !(1..=18).contains(y)) {
        return false;
    }
    let turned = Falling { shape: piece.shape.map(|(x, y)| (y, -x)), ..piece };
    let cells = turned.cells();
    let push_x = push_inside(cells.map(|(x, _)| x), 9);
    let push_y = push_inside(cells.map(|(_, y)| y), 19);
    field.try_place(turned.moved(push_x, push_y))
}

/// The smallest move that brings every coordinate into `0..=last`.
fn push_inside(coordinates: [i32; 4], last: i32) -> i32 {
    let pushes = coordinates.map(|at| at.clamp(0, last) - at);
    pushes.into_iter().max_by_key(|push| push.abs()).unwrap_or(0)
}

fn lock(field: &mut Field) {
    let overflows = field.piece.cells().iter().any(|&(_, y)| y < 0);
    let rows = field.lock(0).count_ones();
    field.award(POINTS_FOR_ROWS[rows as usize]);
    if overflows {
        field.status = Status::Over;
    } else {
        spawn(field);
    }
}
