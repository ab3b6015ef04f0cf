//! The state and the moves that both rule sets share.

use super::board::Board;
use super::deal::Deal;
use super::piece::Falling;
use super::{Piece, Setup};
use crate::word::words;

/// Whether a game goes on. It displays as its script word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// A piece is falling.
    Playing,
    /// The stack reached the top.
    Over,
    /// The mode's goal was met.
    Finished,
}

words!(Status { Playing => "playing", Over => "over", Finished => "finished" });

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Field {
    pub board: Board,
    pub deal: Deal,
    /// Stale once the game has ended.
    pub piece: Falling,
    /// How many rows `piece` could fall; it rests at 0.
    pub room: u32,
    pub status: Status,
    pub tick: u32,
    pub score: u64,
    pub lines: u32,
    pub pieces: u32,
    pub last_lock: Option<Falling>,
}

impl Field {
    /// A field that waits for its rule set to spawn the first piece.
    pub fn new(setup: &Setup) -> Self {
        Self {
            board: Board::new(&setup.board),
            deal: Deal::new(setup),
            piece: Falling { kind: Piece::O, shape: [(0, 0); 4], x: 0, y: 0 },
            room: 0,
            status: Status::Playing,
            tick: 0,
            score: 0,
            lines: 0,
            pieces: 0,
            last_lock: None,
        }
    }

    /// Makes `piece` the falling piece, if it fits.
    pub fn try_place(&mut self, piece: Falling) -> bool {
        let Some(room) = self.board.room_below(&piece) else { return false };
        (self.piece, self.room) = (piece, room);
        true
    }

    pub fn try_shift(&mut self, dx: i32) -> bool {
        self.try_place(self.piece.moved(dx, 0))
    }

    /// Lowers the piece by up to `rows`, and returns how far it went.
    pub fn fall(&mut self, rows: u32) -> u32 {
        let rows = rows.min(self.room);
        self.piece.y += rows as i32;
        self.room -= rows;
        rows
    }

    pub fn award(&mut self, points: u32) {
        self.score = self.score.saturating_add(points.into());
    }

    /// Joins the piece to the stack, less any cell above `top_row`, and returns the rows cleared.
    pub fn lock(&mut self, top_row: i32) -> u64 {
        for (x, y) in self.piece.cells() {
            if y >= top_row {
                self.board.put(x, y, self.piece.kind.letter());
            }
        }
        let cleared = self.board.clear_full_rows();
        self.lines = self.lines.saturating_add(cleared.count_ones());
        self.pieces = self.pieces.saturating_add(1);
        self.last_lock = Some(self.piece);
        cleared
    }
}
