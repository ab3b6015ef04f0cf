//! Whether a piece that turned into its place has made a spin.

use super::kicks::Rotation;
use super::occupancy::Occupancy;
use super::piece::{Falling, Piece};
use crate::word::words;

/// The last test of a quarter turn, from 0. It moves a T by one column and two rows.
const FIFTH_TEST: usize = 4;

/// How a piece came to its place, as scoring sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Spin {
    /// It was no spin.
    None,
    /// It was a mini T-spin, or a spin of another piece.
    Mini,
    /// It was a full T-spin.
    Full,
}

words!(Spin { None => "none", Mini => "mini", Full => "full" });

/// Under every rule, a T with three blocked corners spins. The spin is full if the T points between
/// two of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SpinRule {
    pub full_by_kick: FullByKick,
    pub immobile: ImmobileSpins,
}

/// The quarter turns whose fifth test makes a T-spin full, whichever corners are blocked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FullByKick {
    Never,
    /// These are the turns out of facings 0 and 2, whose fifth test goes down.
    Downwards,
    Always,
}

/// The pieces that make a mini spin by turning into a place that they cannot move out of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ImmobileSpins {
    None,
    AllButT,
    All,
}

impl SpinRule {
    /// `test` is the kick test that the turn passed, from 0.
    #[inline]
    pub fn forces_a_full_spin(self, from: u8, rotation: Rotation, test: usize) -> bool {
        test == FIFTH_TEST
            && rotation != Rotation::Flip
            && match self.full_by_kick {
                FullByKick::Never => false,
                FullByKick::Downwards => from.is_multiple_of(2),
                FullByKick::Always => true,
            }
    }

    #[inline]
    pub fn spins_when_immobile(self, kind: Piece) -> bool {
        match self.immobile {
            ImmobileSpins::None => false,
            ImmobileSpins::AllButT => kind != Piece::T,
            ImmobileSpins::All => true,
        }
    }

    /// Returns the spin of a piece whose last movement was a turn.
    #[inline]
    pub fn judge(self, occupancy: &Occupancy, piece: &Falling, is_forced_full: bool) -> Spin {
        if piece.kind == Piece::T {
            // They go clockwise from the top left, so facing n points between corners n and n + 1.
            let corners = [(0, 0), (2, 0), (2, 2), (0, 2)]
                .map(|(dx, dy)| occupancy.is_blocked(piece.x + dx, piece.y + dy));
            if corners.iter().filter(|&&blocked| blocked).count() >= 3 {
                let facing = usize::from(piece.facing);
                let faces_two = corners[facing] && corners[(facing + 1) % 4];
                return if is_forced_full || faces_two { Spin::Full } else { Spin::Mini };
            }
        }
        let is_blocked = |(dx, dy)| occupancy.drop_distance(&piece.moved(dx, dy)).is_none();
        let is_immobile = || [(0, -1), (-1, 0), (1, 0), (0, 1)].into_iter().all(is_blocked);
        if self.spins_when_immobile(piece.kind) && is_immobile() { Spin::Mini } else { Spin::None }
    }
}
