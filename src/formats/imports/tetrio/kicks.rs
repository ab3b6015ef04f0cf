//! SRS+, which has kicks of its own for the I and for half turns.

use crate::engine::srs::Kick;
use crate::engine::{Falling, Piece};
use crate::formats::imports::transcript::srs_kicks;

/// Each table has a line for each facing that the turn starts from.
const I_CLOCKWISE: [[Kick; 4]; 4] = [
    [(1, 0), (-2, 0), (-2, -1), (1, 2)],
    [(-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(1, 0), (-2, 0), (1, -2), (-2, 1)],
];
const I_ANTICLOCKWISE: [[Kick; 4]; 4] = [
    [(-1, 0), (2, 0), (2, -1), (-1, 2)],
    [(-1, 0), (2, 0), (-1, -2), (2, 1)],
    [(-2, 0), (1, 0), (-2, 1), (1, -2)],
    [(1, 0), (-2, 0), (1, 2), (-2, -1)],
];
const HALF_TURN: [[Kick; 5]; 4] = [
    [(0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)],
    [(1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],
    [(0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)],
    [(-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)],
];

/// For a turn by so many quarters clockwise, with the unmoved place first.
pub(super) fn kicks(piece: &Falling, quarters: u8) -> Vec<Kick> {
    let from = usize::from(piece.facing);
    let own: &[Kick] = match (piece.kind, quarters) {
        (Piece::I, 1) => &I_CLOCKWISE[from],
        (Piece::I, 2) => &HALF_TURN[from][..1],
        (Piece::I, _) => &I_ANTICLOCKWISE[from],
        (_, 2) => &HALF_TURN[from],
        _ => return srs_kicks(piece, quarters).collect(),
    };
    [&[(0, 0)], own].concat()
}
