//! Whether a piece that turned into its place has made a T-spin.

use super::occupancy::Occupancy;
use super::piece::{Falling, Piece};

pub(crate) const FIFTH_TEST: u8 = 4;

/// How a piece came to its place, as scoring sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Spin {
    /// It was no T-spin.
    None,
    /// It was a mini T-spin.
    Mini,
    /// It was a full T-spin.
    Full,
}

/// `test` is the kick test that its last turn passed, from 0.
pub(crate) fn spin(occupancy: &Occupancy, piece: &Falling, test: u8) -> Spin {
    if piece.kind != Piece::T {
        return Spin::None;
    }
    // Clockwise from the top left, so that facing n points between corners n and n + 1.
    let corners = [(0, 0), (2, 0), (2, 2), (0, 2)]
        .map(|(dx, dy)| occupancy.is_blocked(piece.x + dx, piece.y + dy));
    let facing = usize::from(piece.facing);
    if corners.iter().filter(|&&blocked| blocked).count() < 3 {
        Spin::None
    } else if test == FIFTH_TEST || (corners[facing] && corners[(facing + 1) % 4]) {
        Spin::Full
    } else {
        Spin::Mini
    }
}
