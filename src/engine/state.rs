//! The state and the moves that both rule sets share.

use super::board::Board;
use super::deal::Deal;
use super::lock::Lock;
use super::piece::{Falling, Piece};
use super::rewards::Clearing;
use super::setup::Setup;
use super::spin::Spin;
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
pub(super) struct State {
    pub board: Board,
    pub deal: Deal,
    /// Stale once the game has ended.
    pub piece: Falling,
    /// How many rows `piece` could fall; it rests at 0.
    pub drop_distance: u32,
    pub status: Status,
    pub tick: u32,
    pub score: u64,
    score_at_last_lock: u64,
    pub lines: u32,
    pub pieces: u32,
    pub last_lock: Option<Lock>,
}

impl State {
    /// A state that waits for its rule set to spawn the first piece.
    pub fn new(setup: &Setup) -> Self {
        Self {
            board: Board::new(setup.rows()),
            deal: Deal::new(setup),
            piece: Falling { kind: Piece::O, facing: 0, shape: [(0, 0); 4], x: 0, y: 0 },
            drop_distance: 0,
            status: Status::Playing,
            tick: 0,
            score: 0,
            score_at_last_lock: 0,
            lines: 0,
            pieces: 0,
            last_lock: None,
        }
    }

    /// Makes `piece` the falling piece, if it fits.
    #[inline(always)]
    pub fn try_place(&mut self, piece: Falling) -> bool {
        let Some(drop_distance) = self.board.occupancy().drop_distance(&piece) else {
            return false;
        };
        (self.piece, self.drop_distance) = (piece, drop_distance);
        true
    }

    #[inline(always)]
    pub fn try_shift(&mut self, dx: i32) -> bool {
        self.try_place(self.piece.moved(dx, 0))
    }

    /// Lowers the piece by up to `rows`, and returns how far it went.
    pub fn fall(&mut self, rows: u32) -> u32 {
        let rows = rows.min(self.drop_distance);
        self.piece.y += rows as i32;
        self.drop_distance -= rows;
        rows
    }

    pub fn award(&mut self, points: u32) {
        self.score = self.score.saturating_add(points.into());
    }

    /// Joins the piece to the stack, less any cell above `top_row`, and clears the full rows. The
    /// rule set scores the lock, and then passes it to [`settle`](Self::settle).
    #[inline(always)]
    pub fn lock(&mut self, top_row: i32, spin: Spin) -> (Lock, Clearing) {
        for (x, y) in self.piece.cells() {
            if y >= top_row {
                self.board.put(x, y, self.piece.kind.letter());
            }
        }
        let (cleared, has_garbage) = self.board.clear_full_rows();
        // Most locks clear nothing, and counting bits is slow without the processor's help.
        let rows = if cleared == 0 { 0 } else { cleared.count_ones() };
        let is_all_clear = rows > 0 && self.board.occupancy().is_empty();
        self.lines = self.lines.saturating_add(rows);
        self.pieces = self.pieces.saturating_add(1);
        let lock = Lock {
            number: self.pieces,
            tick: self.tick,
            piece: self.piece,
            cleared,
            spin,
            combo: 0,
            back_to_back: false,
            all_clear: false,
            attack: 0,
            cancelled: 0,
            sent: 0,
            risen: 0,
            points: 0,
        };
        (lock, Clearing { rows, spin, is_all_clear, has_garbage })
    }

    /// Awards a lock its points, and makes it the last lock.
    #[inline(always)]
    pub fn settle(&mut self, lock: &mut Lock, points: u32) {
        self.award(points);
        lock.points = self.score - self.score_at_last_lock;
        self.score_at_last_lock = self.score;
        self.last_lock = Some(*lock);
    }
}
