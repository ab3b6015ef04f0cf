//! The seven pieces, and one of them in play.

use crate::word::{parsed_as, words};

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
parsed_as!(Piece, "piece");

impl Piece {
    /// A piece's place in [`Piece::ALL`], or 7 for no piece.
    #[inline]
    pub(crate) fn number(piece: Option<Self>) -> u8 {
        piece.map_or(Self::ALL.len() as u8, |piece| piece as u8)
    }

    /// All seven, in the order of their letters.
    pub const ALL: [Self; 7] = [Self::I, Self::J, Self::L, Self::O, Self::S, Self::T, Self::Z];

    pub(crate) fn mirrored(self) -> Self {
        match self {
            Self::J => Self::L,
            Self::L => Self::J,
            Self::S => Self::Z,
            Self::Z => Self::S,
            same => same,
        }
    }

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Falling {
    pub kind: Piece,
    /// Quarter turns clockwise from the spawn, 0 to 3. Classic has no use for it.
    pub facing: u8,
    pub shape: Shape,
    pub x: i32,
    pub y: i32,
}

impl Falling {
    pub fn cells(&self) -> Cells {
        self.shape.map(|(dx, dy)| (self.x + i32::from(dx), self.y + i32::from(dy)))
    }

    pub fn sorted_cells(&self) -> Cells {
        let mut cells = self.cells();
        cells.sort_unstable();
        cells
    }

    pub fn moved(self, dx: i32, dy: i32) -> Self {
        Self { x: self.x + dx, y: self.y + dy, ..self }
    }

    pub fn lowest_row(&self) -> i32 {
        let [a, b, c, d] = self.cells().map(|(_, y)| y);
        a.max(b).max(c).max(d)
    }
}
