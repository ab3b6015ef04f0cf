//! What happened when a piece locked.

use super::occupancy::{HEIGHT, TOP_ROW};
use super::piece::{Falling, Piece};
use super::spin::Spin;
use crate::word::{Word, words};

/// What an action, or a stretch of time, came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Nothing,
    Moved,
    Locked(Lock),
}

impl Outcome {
    pub(super) fn moved_if(moved: bool) -> Self {
        if moved { Self::Moved } else { Self::Nothing }
    }

    pub fn locked_if(lock: Option<Lock>) -> Self {
        lock.map_or(Self::Nothing, Self::Locked)
    }

    pub fn changed(&self) -> bool {
        !matches!(self, Self::Nothing)
    }

    pub fn lock(&self) -> Option<Lock> {
        match self {
            Self::Locked(lock) => Some(*lock),
            _ => None,
        }
    }
}

/// The name of a lock: its spin and the rows that it cleared. It displays as its script word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names are the players' own")]
#[non_exhaustive]
pub enum Clear {
    None,
    Single,
    Double,
    Triple,
    Quad,
    TSpin,
    TSpinSingle,
    TSpinDouble,
    TSpinTriple,
    MiniTSpin,
    MiniTSpinSingle,
    MiniTSpinDouble,
    /// This and the next four are spins of other pieces, which `modern-1` does not have.
    Spin,
    SpinSingle,
    SpinDouble,
    SpinTriple,
    SpinQuad,
    MiniTSpinTriple,
}

words!(Clear {
    None => "none", Single => "single", Double => "double", Triple => "triple", Quad => "quad",
    TSpin => "t-spin", TSpinSingle => "t-spin-single", TSpinDouble => "t-spin-double",
    TSpinTriple => "t-spin-triple", MiniTSpin => "mini-t-spin",
    MiniTSpinSingle => "mini-t-spin-single", MiniTSpinDouble => "mini-t-spin-double",
    Spin => "spin", SpinSingle => "spin-single", SpinDouble => "spin-double",
    SpinTriple => "spin-triple", SpinQuad => "spin-quad", MiniTSpinTriple => "mini-t-spin-triple",
});

impl Clear {
    /// Such as `mini t-spin single`.
    pub(crate) fn in_words(self) -> String {
        self.word().replace('-', " ").replace("t spin", "t-spin")
    }

    pub(crate) fn of(piece: Piece, spin: Spin, rows: u32) -> Self {
        use Clear::*;
        let by_rows: &[Self] = match (spin, piece) {
            (self::Spin::None, _) => &[None, Single, Double, Triple, Quad],
            (self::Spin::Mini, Piece::T) => {
                &[MiniTSpin, MiniTSpinSingle, MiniTSpinDouble, MiniTSpinTriple]
            }
            (self::Spin::Full, Piece::T) => &[TSpin, TSpinSingle, TSpinDouble, TSpinTriple],
            _ => &[Spin, SpinSingle, SpinDouble, SpinTriple, SpinQuad],
        };
        by_rows[(rows as usize).min(by_rows.len() - 1)]
    }
}

/// One piece joining the stack, and what that earned.
///
/// ```
/// use blocktape::{Clear, Replay};
///
/// let replay: Replay = "rules modern  pieces I  board XXX....XXX end  drop".parse()?;
/// let lock = replay.locks().next().unwrap();
/// assert_eq!((lock.clear(), lock.is_all_clear(), lock.points()), (Clear::Single, true, 938));
/// # Ok::<(), blocktape::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lock {
    pub(super) number: u32,
    pub(super) tick: u32,
    pub(super) piece: Falling,
    /// Bit n is set if the board's n-th row, counting hidden ones, was cleared.
    pub(super) cleared: u64,
    pub(super) spin: Spin,
    pub(super) combo: u32,
    pub(super) back_to_back: bool,
    pub(super) all_clear: bool,
    pub(super) attack: u32,
    pub(super) cancelled: u32,
    pub(super) sent: u32,
    pub(super) risen: u8,
    pub(super) points: u64,
}

impl Lock {
    /// Its place among the game's locks, from 1.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// When it happened.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// The piece that locked.
    pub fn piece(&self) -> Piece {
        self.piece.kind
    }

    /// Where it locked, before any row went or came, as sorted (x, y).
    pub fn cells(&self) -> [(i32, i32); 4] {
        self.piece.sorted_cells()
    }

    /// How many rows it cleared.
    pub fn rows(&self) -> u32 {
        self.cleared.count_ones()
    }

    /// Its spin and its rows, by name.
    pub fn clear(&self) -> Clear {
        Clear::of(self.piece(), self.spin, self.rows())
    }

    /// If it cleared rows, how many clearing locks came straight before it. Always 0 in classic.
    pub fn combo(&self) -> u32 {
        self.combo
    }

    /// Whether it was scored as back-to-back.
    pub fn is_back_to_back(&self) -> bool {
        self.back_to_back
    }

    /// Whether it was scored as an all clear.
    pub fn is_all_clear(&self) -> bool {
        self.all_clear
    }

    /// The score gained since the lock before, drops included.
    pub fn points(&self) -> u64 {
        self.points
    }

    /// The lines that it would send to an opponent. Always 0 in classic.
    pub fn attack(&self) -> u32 {
        self.attack
    }

    /// In versus, what was left of its attack after cancelling pending lines.
    pub fn sent(&self) -> u32 {
        self.sent
    }

    /// In versus, the garbage rows that rose after it.
    pub fn risen(&self) -> u32 {
        self.risen.into()
    }

    /// Whether it was a spin, and of which kind. Under `modern-1` only a T can spin.
    pub fn spin(&self) -> Spin {
        self.spin
    }

    /// In versus, the pending lines that its attack cancelled.
    pub(crate) fn cancelled(&self) -> u32 {
        self.cancelled
    }

    /// Where row y is once the full rows have gone; `None` if it was one.
    pub(crate) fn row_after(&self, y: i32) -> Option<i32> {
        let from_there = self.cleared >> (y - TOP_ROW);
        if from_there & 1 == 1 { None } else { Some(y + from_there.count_ones() as i32) }
    }

    pub(crate) fn falling(&self) -> Falling {
        self.piece
    }

    pub(crate) fn is_spin(&self) -> bool {
        self.spin != Spin::None
    }

    pub(crate) fn is_spin_clear(&self) -> bool {
        self.is_spin() && self.rows() > 0
    }

    /// Whether it cleared the row that is this many above the bottom one.
    pub(crate) fn has_cleared_from_the_floor(&self, row: u32) -> bool {
        (HEIGHT - 1).checked_sub(row as usize).is_some_and(|n| self.has_cleared(n))
    }

    /// Whether it cleared the board's n-th row, counting hidden ones.
    pub(crate) fn has_cleared(&self, n: usize) -> bool {
        self.cleared >> n & 1 == 1
    }
}
