//! The seven pieces, and one of them in play.

use crate::word::words;

/// A kind of piece. It displays as its letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each is named for its shape")]
#[non_exhaustive]
pub enum Piece {
    I,
    J,
    L,
    O,
    S,
    T,
    Z,
}

words!(Piece { I => "I", J => "J", L => "L", O => "O", S => "S", T => "T", Z => "Z" });

impl Piece {
    pub(crate) const ALL: [Self; 7] =
        [Self::I, Self::J, Self::L, Self::O, Self::S, Self::T, Self::Z];

    pub(crate) fn letter(self) -> u8 {
        b"IJLOSTZ"[self as usize]
    }

    pub(crate) fn from_letter(letter: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|piece| piece.letter() == letter)
    }
}

/// Four (x, y) positions; y grows downwards.
pub(crate) type Cells = [(i32, i32); 4];

/// Four (x, y) offsets from a piece's position.
pub(crate) type Shape = [(i8, i8); 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Falling {
    pub kind: Piece,
    pub shape: Shape,
    pub x: i32,
    pub y: i32,
}

impl Falling {
    pub fn cells(&self) -> Cells {
        self.shape.map(|(dx, dy)| (self.x + i32::from(dx), self.y + i32::from(dy)))
    }

    pub fn moved(self, dx: i32, dy: i32) -> Self {
        Self { x: self.x + dx, y: self.y + dy, ..self }
    }

    pub fn lowest_row(&self) -> i32 {
        let [a, b, c, d] = self.cells().map(|(_, y)| y);
        a.max(b).max(c).max(d)
    }
}
