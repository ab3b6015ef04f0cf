//! What a player can do.

use crate::word::{parsed_as, words};

/// One input to the engine. It displays as its script word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// One column left.
    Left,
    /// One column right.
    Right,
    /// One row down.
    Down,
    /// A quarter turn counter-clockwise.
    Ccw,
    /// A quarter turn clockwise (modern only).
    Cw,
    /// A half turn (modern only).
    Flip,
    /// Falls to rest and locks (modern only).
    Drop,
    /// Swaps with the held piece (modern only).
    Hold,
}

words!(Action {
    Left => "left", Right => "right", Down => "down", Ccw => "ccw",
    Cw => "cw", Flip => "flip", Drop => "drop", Hold => "hold",
});
parsed_as!(Action, "action");

impl Action {
    /// Every action. A later release may add to it.
    pub const ALL: &'static [Self] = &[
        Self::Left,
        Self::Right,
        Self::Down,
        Self::Ccw,
        Self::Cw,
        Self::Flip,
        Self::Drop,
        Self::Hold,
    ];
}
