//! The step through the hold and the queue, for the engine and for everything that looks ahead.

use super::piece::Piece;

/// The hold, which starts empty. It can keep any fact about a piece in place of the piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Hold<T = Piece>(pub Option<T>);

impl<T> Hold<T> {
    /// Puts the falling piece away, and returns the one that falls instead: the piece that was
    /// held, or if there was none, the one that `draw` takes from the queue.
    #[inline]
    pub fn swap(&mut self, falling: T, draw: impl FnOnce() -> T) -> T {
        self.0.replace(falling).unwrap_or_else(draw)
    }
}

/// How far a line of play has come through a queue that is known ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hand {
    pub hold: Hold,
    /// The falling piece's place in the queue.
    pub next: u8,
}

impl Hand {
    /// The first piece of the queue is falling.
    pub fn new(held: Option<Piece>) -> Self {
        Self { hold: Hold(held), next: 0 }
    }

    #[inline]
    pub fn falling(self, queue: &[Piece]) -> Option<Piece> {
        queue.get(usize::from(self.next)).copied()
    }

    /// The piece that a hold would bring, if the queue is long enough to tell.
    #[inline]
    pub fn by_holding(self, queue: &[Piece]) -> Option<Piece> {
        self.hold.0.or(queue.get(usize::from(self.next) + 1).copied())
    }

    /// The hand once a piece has locked, after a hold or none. The queue must have that piece.
    #[inline]
    pub fn after_move(mut self, holds: bool, queue: &[Piece]) -> Self {
        if holds {
            self.hold.swap(queue[usize::from(self.next)], || {
                self.next += 1;
                queue[usize::from(self.next)]
            });
        }
        self.next += 1;
        self
    }
}
