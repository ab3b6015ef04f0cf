//! The Super Rotation System's shapes and kicks, and modern's half turn.

use super::Piece;
use super::piece::Shape;

/// Quarter turns clockwise from the spawn facing, 0 to 3.
pub(super) type Facing = usize;

/// A test position, as (columns right, rows up): the way SRS tables are usually printed.
pub(super) type Kick = (i8, i8);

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

/// For a clockwise turn from each facing. Turning back uses the same tests, negated.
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

#[derive(Clone, Copy)]
pub(super) enum Turn {
    Cw = 1,
    Flip = 2,
    Ccw = 3,
}

impl Turn {
    pub fn applied_to(self, facing: Facing) -> Facing {
        (facing + self as usize) % 4
    }
}

pub(super) fn shape(kind: Piece, facing: Facing) -> Shape {
    SHAPES[kind as usize][facing]
}

pub(crate) fn spawn_shape(kind: Piece) -> Shape {
    shape(kind, 0)
}

pub(super) fn kicks(kind: Piece, from: Facing, turn: Turn) -> impl Iterator<Item = Kick> {
    let table: &'static [[Kick; 5]; 4] = if kind == Piece::I { &I_KICKS } else { &KICKS };
    let (tests, sign): (&[Kick], i8) = match turn {
        Turn::Cw => (&table[from], 1),
        Turn::Flip => (&FLIP_KICKS, 1),
        Turn::Ccw => (&table[turn.applied_to(from)], -1),
    };
    tests.iter().map(move |&(right, up)| (sign * right, sign * up))
}
