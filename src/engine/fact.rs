//! What a record of another game says happened. No rule of ours is asked whether it could have.

use std::fmt;
use std::ops::RangeInclusive;

use super::occupancy::{HEIGHT, VISIBLE, WIDTH};
use super::piece::{Falling, Piece};
use super::setup::MAX_LEVEL;
use super::srs;
use crate::word::words;

/// The game that an imported one was played in. It displays as its script word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Tetrio,
    Jstris,
}

words!(Source { Tetrio => "tetrio", Jstris => "jstris" });

impl Source {
    pub fn title(self) -> &'static str {
        match self {
            Self::Tetrio => "TETR.IO",
            Self::Jstris => "Jstris",
        }
    }
}

/// It displays as its script words, such as `scores 800`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fact {
    pub verb: Verb,
    pub value: u16,
}

/// docs/reference/imports.md says what each means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verb {
    Moves,
    Scores,
    Attacks,
    Sends,
    Cancels,
    Raises,
    BackToBack,
    Locks,
    MiniSpins,
    Spins,
    Reaches,
    TopsOut,
    Finishes,
    Handover,
}

words!(Verb {
    Moves => "moves", Scores => "scores", Attacks => "attacks", Sends => "sends",
    Cancels => "cancels", Raises => "raises", BackToBack => "back-to-back", Locks => "locks",
    MiniSpins => "mini-spins", Spins => "spins", Reaches => "reaches", TopsOut => "tops-out",
    Finishes => "finishes", Handover => "handover",
});

impl Verb {
    /// `None` if it takes no number.
    pub fn values(self) -> Option<RangeInclusive<u16>> {
        match self {
            Self::Moves => Some(0..=(WIDTH * HEIGHT * 4 - 1) as u16),
            Self::Scores => Some(0..=u16::MAX),
            Self::Attacks | Self::Sends | Self::Cancels => Some(0..=u8::MAX.into()),
            Self::Raises => Some(0..=WIDTH as u16 - 1),
            Self::Reaches => Some(1..=MAX_LEVEL as u16),
            _ => None,
        }
    }
}

impl From<Verb> for Fact {
    fn from(verb: Verb) -> Self {
        Self { verb, value: 0 }
    }
}

impl Fact {
    pub fn is_valid(self) -> bool {
        self.verb.values().unwrap_or(0..=0).contains(&self.value)
    }

    /// The column is that of the piece's leftmost cell, and the row that of its lowest, from the floor.
    pub fn moves(column: u16, row: u16, facing: u16) -> Self {
        Self { verb: Verb::Moves, value: (row * WIDTH as u16 + column) * 4 + facing }
    }

    /// The piece must be on the board.
    pub fn moves_to(piece: &Falling) -> Self {
        let (column, row) = corner(piece);
        Self::moves(column as u16, row as u16, piece.facing.into())
    }

    /// Where a `moves` puts a piece of this kind.
    pub(super) fn place_of(self, kind: Piece) -> Falling {
        let [column, row, facing] = self.column_row_and_facing();
        let piece = srs::facing(srs::spawned(kind), facing as u8);
        let (left, bottom) = corner(&piece);
        piece.moved(i32::from(column) - left, bottom - i32::from(row))
    }

    fn column_row_and_facing(self) -> [u16; 3] {
        [self.value / 4 % WIDTH as u16, self.value / 4 / WIDTH as u16, self.value % 4]
    }
}

fn corner(piece: &Falling) -> (i32, i32) {
    (piece.sorted_cells()[0].0, VISIBLE as i32 - 1 - piece.lowest_row())
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (verb, [column, row, facing]) = (self.verb, self.column_row_and_facing());
        match verb {
            Verb::Moves => write!(f, "{verb} {column} {row} {facing}"),
            _ if verb.values().is_some() => write!(f, "{verb} {}", self.value),
            _ => verb.fmt(f),
        }
    }
}
