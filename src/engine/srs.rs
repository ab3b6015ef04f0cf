//! The Super Rotation System's shapes.

use super::piece::{Falling, Piece, Shape};

/// Each piece's turning box, and its cells there at spawn. O is put in the middle of a box of four.
const BOXES: [(i8, Shape); 7] = [
    (4, [(0, 1), (1, 1), (2, 1), (3, 1)]),
    (3, [(0, 0), (0, 1), (1, 1), (2, 1)]),
    (3, [(2, 0), (0, 1), (1, 1), (2, 1)]),
    (4, [(1, 0), (2, 0), (1, 1), (2, 1)]),
    (3, [(1, 0), (2, 0), (0, 1), (1, 1)]),
    (3, [(1, 0), (0, 1), (1, 1), (2, 1)]),
    (3, [(0, 0), (1, 0), (1, 1), (2, 1)]),
];

static SHAPES: [[Shape; 4]; 7] = {
    let mut shapes = [[[(0, 0); 4]; 4]; 7];
    let mut n = 0;
    while n < 7 * 4 {
        let (kind, cell) = (n / 4, n % 4);
        let (last, (x, y)) = (BOXES[kind].0 - 1, BOXES[kind].1[cell]);
        shapes[kind][0][cell] = (x, y);
        shapes[kind][1][cell] = (last - y, x);
        shapes[kind][2][cell] = (last - x, last - y);
        shapes[kind][3][cell] = (y, last - x);
        n += 1;
    }
    shapes
};

/// A piece's cells in its turning box.
pub(crate) const fn shape(kind: Piece, facing: u8) -> Shape {
    SHAPES[kind as usize][facing as usize]
}

/// Returns the same as [`Falling::lowest_row`], but more quickly, for a piece with one of these shapes.
#[inline(always)]
pub(super) fn lowest_row(piece: &Falling) -> i32 {
    static IN_THE_BOX: [[u8; 4]; 7] = {
        let mut all = [[1, 2, 2, 2]; 7];
        (all[Piece::I as usize], all[Piece::O as usize]) = ([1, 3, 2, 3], [1; 4]);
        all
    };
    piece.y + i32::from(IN_THE_BOX[piece.kind as usize][usize::from(piece.facing % 4)])
}

pub(crate) fn spawn_shape(kind: Piece) -> Shape {
    shape(kind, 0)
}

/// Returns the piece in the middle columns, just above the field. Each spawn is measured from there.
pub(crate) fn spawned(kind: Piece) -> Falling {
    Falling { kind, facing: 0, shape: spawn_shape(kind), x: 3, y: -2 }
}

/// The piece turned in its box to this facing, with no kick.
pub(crate) fn facing(piece: Falling, facing: u8) -> Falling {
    let facing = if piece.kind == Piece::O { 0 } else { facing };
    Falling { facing, shape: shape(piece.kind, facing), ..piece }
}
