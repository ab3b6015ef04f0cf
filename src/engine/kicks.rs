//! The kick tables: the places that a turning piece tries, in order.

use super::piece::Piece;

/// A test position, as (columns right, rows up): the way SRS tables are usually printed.
pub(crate) type Kick = (i8, i8);

/// The most tests that any turn has, the unmoved place included.
pub(crate) const MOST_TESTS: usize = 6;

/// A rotation's value is the quarter turns clockwise that it makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rotation {
    Cw = 1,
    Flip = 2,
    Ccw = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KickTable {
    /// The Super Rotation System, with a half turn of our own.
    Modern,
    /// TETR.IO's SRS+, which has its own quarter turns for the I, and its own half turns.
    SrsPlus,
    /// The Super Rotation System, with Jstris's half turn.
    Jstris,
}

/// Each table has a line for each facing that the turn starts from.
type Table<const TESTS: usize> = [[Kick; TESTS]; 4];

const CLOCKWISE: Table<5> = [
    [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
];
const ANTICLOCKWISE: Table<5> = [CLOCKWISE[2], CLOCKWISE[1], CLOCKWISE[0], CLOCKWISE[3]];
const I_CLOCKWISE: Table<5> = [
    [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
    [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
];
const I_ANTICLOCKWISE: Table<5> = [I_CLOCKWISE[1], I_CLOCKWISE[2], I_CLOCKWISE[3], I_CLOCKWISE[0]];
const MODERN_HALF_TURN: [Kick; 4] = [(0, 0), (0, 1), (1, 0), (-1, 0)];

const SRS_PLUS_I_CLOCKWISE: Table<5> = [
    [(0, 0), (1, 0), (-2, 0), (-2, -1), (1, 2)],
    [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
];
const SRS_PLUS_I_ANTICLOCKWISE: Table<5> = [
    [(0, 0), (-1, 0), (2, 0), (2, -1), (-1, 2)],
    [(0, 0), (-1, 0), (2, 0), (-1, -2), (2, 1)],
    [(0, 0), (-2, 0), (1, 0), (-2, 1), (1, -2)],
    [(0, 0), (1, 0), (-2, 0), (1, 2), (-2, -1)],
];
const SRS_PLUS_HALF_TURN: Table<6> = [
    [(0, 0), (0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)],
    [(0, 0), (1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],
    [(0, 0), (0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)],
    [(0, 0), (-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)],
];
/// Jstris uses this table for every piece, and SRS+ for the I.
const SHORT_HALF_TURN: Table<2> =
    [[(0, 0), (0, 1)], [(0, 0), (1, 0)], [(0, 0), (0, -1)], [(0, 0), (-1, 0)]];

impl KickTable {
    pub const ALL: [Self; 3] = [Self::Modern, Self::SrsPlus, Self::Jstris];

    /// Returns the tests for a turn from this facing. The first is always the unmoved place.
    #[inline]
    pub const fn tests(self, kind: Piece, from: u8, rotation: Rotation) -> &'static [Kick] {
        let from = from as usize % 4;
        match (rotation, self, kind) {
            (Rotation::Cw, Self::SrsPlus, Piece::I) => &SRS_PLUS_I_CLOCKWISE[from],
            (Rotation::Cw, _, Piece::I) => &I_CLOCKWISE[from],
            (Rotation::Cw, ..) => &CLOCKWISE[from],
            (Rotation::Ccw, Self::SrsPlus, Piece::I) => &SRS_PLUS_I_ANTICLOCKWISE[from],
            (Rotation::Ccw, _, Piece::I) => &I_ANTICLOCKWISE[from],
            (Rotation::Ccw, ..) => &ANTICLOCKWISE[from],
            (Rotation::Flip, Self::Modern, _) => &MODERN_HALF_TURN,
            (Rotation::Flip, Self::Jstris, _) | (Rotation::Flip, Self::SrsPlus, Piece::I) => {
                &SHORT_HALF_TURN[from]
            }
            (Rotation::Flip, Self::SrsPlus, _) => &SRS_PLUS_HALF_TURN[from],
        }
    }
}
