//! The engine's shapes and kicks, restated for bitboards when the program is compiled.
//!
//! Here y counts up from the floor, and a piece's position is the bottom left corner of the smallest
//! rectangle round its cells. So two facings that look alike fit in just the same positions.

use crate::engine::{Falling, KickTable, MOST_TESTS, Piece, Rotation, VISIBLE, WIDTH, srs};

#[derive(Clone, Copy)]
pub(super) struct Outline {
    /// Each cell is so many columns to the right and rows up.
    pub cells: [(u8, u8); 4],
    pub width: u8,
    /// Where the position is in the engine's turning box, whose y counts down.
    in_box: (i8, i8),
}

/// One of the turns that lead into a facing.
#[derive(Clone, Copy)]
pub(super) struct WayIn {
    pub from: u8,
    pub rotation: Rotation,
    /// How each test moves the position. Only the first `tests` are used.
    pub kicks: [(i8, i8); MOST_TESTS],
    pub tests: usize,
}

/// The table is indexed by piece and facing.
pub(super) static OUTLINES: [[Outline; 4]; 7] = {
    let mut all = [[outline(Piece::I, 0); 4]; 7];
    let mut n = 0;
    while n < 7 * 4 {
        all[n / 4][n % 4] = outline(Piece::ALL[n / 4], n as u8 % 4);
        n += 1;
    }
    all
};

/// For each piece and facing, this table has the cells of a piece in the bottom row, as columns with
/// a board's width of empty ones to their left. A slice of it is the piece at any column.
pub(super) static STAMPS: [[u64; 2 * WIDTH]; 7 * 4] = {
    let mut all = [[0; 2 * WIDTH]; 7 * 4];
    let mut n = 0;
    while n < 7 * 4 * 4 {
        let (dx, dy) = OUTLINES[n / 16][n / 4 % 4].cells[n % 4];
        all[n / 4][WIDTH + dx as usize] |= 1 << dy;
        n += 1;
    }
    all
};

/// Returns how many of a piece's facings look different. Facing n looks like facing n modulo this.
#[inline]
pub(super) const fn looks(piece: Piece) -> usize {
    match piece {
        Piece::O => 1,
        Piece::I | Piece::S | Piece::Z => 2,
        Piece::J | Piece::L | Piece::T => 4,
    }
}

const fn corner_in_box(piece: Piece, facing: u8) -> (i8, i8) {
    let shape = srs::shape(piece, facing);
    let (mut left, mut bottom, mut n) = (i8::MAX, 0, 0);
    while n < 4 {
        left = if shape[n].0 < left { shape[n].0 } else { left };
        bottom = if shape[n].1 > bottom { shape[n].1 } else { bottom };
        n += 1;
    }
    (left, bottom)
}

pub(super) const fn outline(piece: Piece, facing: u8) -> Outline {
    let (shape, in_box) = (srs::shape(piece, facing), corner_in_box(piece, facing));
    let (mut cells, mut width, mut n) = ([(0, 0); 4], 0, 0);
    while n < 4 {
        cells[n] = ((shape[n].0 - in_box.0) as u8, (in_box.1 - shape[n].1) as u8);
        width = if cells[n].0 >= width { cells[n].0 + 1 } else { width };
        n += 1;
    }
    Outline { cells, width, in_box }
}

pub(super) const fn way_in(table: KickTable, piece: Piece, to: u8, rotation: Rotation) -> WayIn {
    let from = (to + 4 - rotation as u8) % 4;
    let (before, after) = (corner_in_box(piece, from), corner_in_box(piece, to));
    let tests = table.tests(piece, from, rotation);
    let (mut kicks, mut n) = ([(0, 0); MOST_TESTS], 0);
    while n < tests.len() {
        kicks[n] = (tests[n].0 + after.0 - before.0, tests[n].1 + before.1 - after.1);
        n += 1;
    }
    WayIn { from, rotation, kicks, tests: tests.len() }
}

const BOTTOM_ROW: i32 = VISIBLE as i32 - 1;

pub(super) fn position(piece: &Falling) -> (u8, u8) {
    let (left, bottom) = OUTLINES[piece.kind as usize][usize::from(piece.facing)].in_box;
    ((piece.x + i32::from(left)) as u8, (BOTTOM_ROW - piece.y - i32::from(bottom)) as u8)
}

pub(super) fn falling(kind: Piece, facing: u8, (x, y): (u8, u8)) -> Falling {
    let (left, bottom) = OUTLINES[kind as usize][usize::from(facing)].in_box;
    let (x, y) = (i32::from(x) - i32::from(left), BOTTOM_ROW - i32::from(y) - i32::from(bottom));
    Falling { kind, facing, shape: srs::shape(kind, facing), x, y }
}
