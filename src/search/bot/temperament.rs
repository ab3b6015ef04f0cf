//! How a search weighs risks, and moves that are hard to find. Every figure is in lines of attack.

use crate::engine::{Piece, Spin};
use crate::search::placement::Placement;
use crate::search::stack::Stack;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Temperament {
    /// This is charged for any move but a spin that ends under the stack's cover.
    pub tuck: f32,
    /// This is charged for a spin of any piece but the T.
    pub other_spin: f32,
    /// A surge counts for this share of its lines while it is only stored. So breaking a chain pays
    /// once the rest outweighs the bonus that is lost.
    pub stored_surge: f32,
    /// This is earned for the square of the rows by which an attack takes the opponent above a safe height.
    pub pressure: f32,
    /// This is charged at each piece, for the square of the rows by which the stack is too high.
    pub high_stack: f32,
    /// In a match, no piece is charged more than this for the height with the pending lines.
    pub most_danger: f32,
}

impl Temperament {
    /// The bot's networks are trained with these figures.
    pub const BOT: Self = Self {
        tuck: 0.0,
        other_spin: 0.0,
        stored_surge: 0.75,
        pressure: 0.03,
        high_stack: 0.06,
        most_danger: f32::MAX,
    };

    /// The levels that resemble people seldom spin any piece but the T.
    pub const PLAIN_BOT: Self = Self { other_spin: 4.0, ..Self::BOT };

    /// The coach expects play that a good player would find. It weighs danger more calmly than the
    /// bot does, since a person's moves differ more in other ways.
    pub const COACH: Self = Self {
        tuck: 0.5,
        other_spin: 1.5,
        stored_surge: 0.5,
        pressure: 0.005,
        high_stack: 0.02,
        most_danger: 1.0,
    };

    #[inline(always)]
    pub fn charge_for(&self, stack: &Stack, placement: Placement) -> f32 {
        match placement.spin() {
            Spin::None if self.tuck == 0.0 || stack.is_a_plain_drop(placement) => 0.0,
            Spin::None => self.tuck,
            _ if placement.piece() == Piece::T => 0.0,
            _ => self.other_spin,
        }
    }
}
