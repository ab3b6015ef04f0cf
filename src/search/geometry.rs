//! The engine's shapes and kicks, restated for bitboards when the program is compiled.
//!
//! Here y counts up from the floor, and a piece's position is the bottom left corner of the smallest
//! rectangle round its cells. So two facings that look alike fit in just the same positions.

use crate::engine::srs::{self, Rotation};
use crate::engine::{Falling, Piece, VISIBLE};

/// The half turn is last, so that it can be left out.
pub(super) const TURNS: [Rotation; 3] = [Rotation::Cw, Rotation::Ccw, Rotation::Flip];

#[derive(Clone, Copy)]
pub(super) struct Facing {
    /// Each cell is so many columns to the right and rows up.
    pub cells: [(usize, u32); 4],
    pub width: usize,
    /// Where the position is in the engine's turning box, whose y counts down.
    in_box: (i32, i32),
    /// How a piece turns into this facing by each of [`TURNS`].
    pub ways_in: [WayIn; 3],
}

#[derive(Clone, Copy)]
pub(super) struct WayIn {
    pub from: usize,
    /// How each test moves the position, of which the first `len` are used.
    pub kicks: [(i32, i32); 5],
    pub len: usize,
}

pub(super) const FACINGS: [[Facing; 4]; 7] = {
    let mut all = [[facing(Piece::I, 0); 4]; 7];
    let mut n = 0;
    while n < 7 * 4 {
        all[n / 4][n % 4] = facing(Piece::ALL[n / 4], n as u8 % 4);
        n += 1;
    }
    all
};

/// How many of its facings look different. Facing n looks like facing n modulo this.
pub(super) const fn looks(piece: Piece) -> usize {
    match piece {
        Piece::O => 1,
        Piece::I | Piece::S | Piece::Z => 2,
        Piece::J | Piece::L | Piece::T => 4,
    }
}

const fn corner_in_box(piece: Piece, facing: u8) -> (i32, i32) {
    let shape = srs::shape(piece, facing);
    let (mut left, mut bottom, mut n) = (i8::MAX, 0, 0);
    while n < 4 {
        left = if shape[n].0 < left { shape[n].0 } else { left };
        bottom = if shape[n].1 > bottom { shape[n].1 } else { bottom };
        n += 1;
    }
    (left as i32, bottom as i32)
}

const fn facing(piece: Piece, to: u8) -> Facing {
    let (shape, in_box) = (srs::shape(piece, to), corner_in_box(piece, to));
    let (mut cells, mut width, mut n) = ([(0, 0); 4], 0, 0);
    while n < 4 {
        cells[n] = ((shape[n].0 as i32 - in_box.0) as usize, (in_box.1 - shape[n].1 as i32) as u32);
        width = if cells[n].0 >= width { cells[n].0 + 1 } else { width };
        n += 1;
    }
    let ways_in =
        [way_in(piece, to, TURNS[0]), way_in(piece, to, TURNS[1]), way_in(piece, to, TURNS[2])];
    Facing { cells, width, in_box, ways_in }
}

const fn way_in(piece: Piece, to: u8, turn: Rotation) -> WayIn {
    let from = (to + 4 - turn as u8) % 4;
    let (before, after) = (corner_in_box(piece, from), corner_in_box(piece, to));
    let (tests, sign) = srs::tests(piece, from, turn);
    let (mut kicks, mut n) = ([(0, 0); 5], 0);
    while n < tests.len() {
        let (right, up) = ((sign * tests[n].0) as i32, (sign * tests[n].1) as i32);
        kicks[n] = (right + after.0 - before.0, up + before.1 - after.1);
        n += 1;
    }
    WayIn { from: from as usize, kicks, len: tests.len() }
}

const BOTTOM_ROW: i32 = VISIBLE as i32 - 1;

pub(super) fn position(piece: &Falling) -> (u8, u8) {
    let (left, bottom) = FACINGS[piece.kind as usize][usize::from(piece.facing)].in_box;
    ((piece.x + left) as u8, (BOTTOM_ROW - piece.y - bottom) as u8)
}

pub(super) fn falling(kind: Piece, facing: u8, (x, y): (u8, u8)) -> Falling {
    let (left, bottom) = FACINGS[kind as usize][usize::from(facing)].in_box;
    let shape = srs::shape(kind, facing);
    Falling { kind, facing, shape, x: i32::from(x) - left, y: BOTTOM_ROW - i32::from(y) - bottom }
}
