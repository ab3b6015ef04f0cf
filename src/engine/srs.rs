//! The Super Rotation System's shapes and kicks, and modern's half turn.

use super::occupancy::Occupancy;
use super::piece::{Falling, Piece, Shape};

/// A test position, as (columns right, rows up): the way SRS tables are usually printed.
pub(crate) type Kick = (i8, i8);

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

/// The tests of a clockwise turn from each facing. Turning back uses the same ones, negated.
const KICKS: [[Kick; 5]; 4] = [
    [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
];
const I_KICKS: [[Kick; 5]; 4] = [
    [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
    [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
];
const FLIP_KICKS: [Kick; 4] = [(0, 0), (0, 1), (1, 0), (-1, 0)];

/// A piece that has risen by this many kicks may rise no more.
pub(crate) const MAX_UPWARD_KICKS: u32 = 15;

/// Its value is the quarter turns clockwise that it makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rotation {
    Cw = 1,
    Flip = 2,
    Ccw = 3,
}

/// A turn that worked.
pub(crate) struct Turned {
    pub piece: Falling,
    pub drop_distance: u32,
    /// The test that it passed, from 0.
    pub test: u8,
    pub rose: bool,
}

/// A piece's cells in its turning box.
pub(crate) const fn shape(kind: Piece, facing: u8) -> Shape {
    SHAPES[kind as usize][facing as usize]
}

pub(crate) fn spawn_shape(kind: Piece) -> Shape {
    shape(kind, 0)
}

/// The tests for a turn from this facing, in order, and the sign to take them with.
pub(crate) const fn tests(kind: Piece, from: u8, way: Rotation) -> (&'static [Kick], i8) {
    let table = if matches!(kind, Piece::I) { &I_KICKS } else { &KICKS };
    match way {
        Rotation::Cw => (&table[from as usize], 1),
        Rotation::Flip => (&FLIP_KICKS, 1),
        Rotation::Ccw => (&table[(from as usize + 3) % 4], -1),
    }
}

/// Where a piece must fit when it spawns, before it moves down a row.
pub(crate) fn spawned(kind: Piece) -> Falling {
    Falling { kind, facing: 0, shape: spawn_shape(kind), x: 3, y: -2 }
}

/// The piece turned in its box to this facing, with no kick.
pub(crate) fn facing(piece: Falling, facing: u8) -> Falling {
    let facing = if piece.kind == Piece::O { 0 } else { facing };
    Falling { facing, shape: shape(piece.kind, facing), ..piece }
}

/// Tries each test in order. Those that move the piece up are skipped unless it `may_rise`.
pub(crate) fn turn(
    occupancy: &Occupancy,
    piece: &Falling,
    way: Rotation,
    may_rise: bool,
) -> Option<Turned> {
    if piece.kind == Piece::O {
        return None;
    }
    let facing = (piece.facing + way as u8) % 4;
    let shape = shape(piece.kind, facing);
    let (tests, sign) = tests(piece.kind, piece.facing, way);
    for (&(right, up), test) in tests.iter().zip(0..) {
        let (right, up) = (i32::from(sign * right), i32::from(sign * up));
        let rose = up > 0;
        if rose && !may_rise {
            continue;
        }
        let piece = Falling { facing, shape, ..piece.moved(right, -up) };
        if let Some(drop_distance) = occupancy.drop_distance(&piece) {
            return Some(Turned { piece, drop_distance, test, rose });
        }
    }
    None
}
