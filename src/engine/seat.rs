//! The two sides of a match, and who has won it.

use std::ops::{Index, IndexMut};

use crate::word::words;

/// A player's side of a match. A game of one player has only the first. It displays as its number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Seat {
    #[default]
    One,
    Two,
}

words!(Seat { One => "1", Two => "2" });

impl Seat {
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];

    pub fn other(self) -> Self {
        if self == Self::One { Self::Two } else { Self::One }
    }

    pub fn number(self) -> u32 {
        self as u32 + 1
    }
}

impl<T> Index<Seat> for [T; 2] {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self[seat as usize]
    }
}

impl<T> IndexMut<Seat> for [T; 2] {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self[seat as usize]
    }
}

/// Who has won a match. It displays as its script word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Winner {
    /// Only player 2 has topped out.
    One,
    /// Only player 1 has topped out.
    Two,
    /// Both topped out in one tick.
    Draw,
}

words!(Winner { One => "1", Two => "2", Draw => "draw" });

impl Winner {
    pub(crate) fn of(seat: Seat) -> Self {
        [Self::One, Self::Two][seat]
    }

    /// By whether each player has topped out.
    pub(crate) fn given(is_over: [bool; 2]) -> Option<Self> {
        match is_over {
            [false, false] => None,
            [false, true] => Some(Self::One),
            [true, false] => Some(Self::Two),
            [true, true] => Some(Self::Draw),
        }
    }

    /// `None` for a draw.
    pub(crate) fn seat(self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| Self::of(seat) == self)
    }
}
