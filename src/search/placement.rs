//! A place where a piece can lock.

use super::geometry::{self, FACINGS, looks};
use crate::engine::{Cells, Falling, HEIGHT, Lock, Piece, Spin, VISIBLE, WIDTH};

/// A piece, the cells that it locks on, and the spin that it locks with.
///
/// The same cells reached with another spin are another placement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    pub(super) piece: Piece,
    /// The first of those that look alike.
    pub(super) facing: u8,
    pub(super) x: u8,
    pub(super) y: u8,
    pub(super) spin: Spin,
}

impl Placement {
    pub(crate) fn of(piece: &Falling, spin: Spin) -> Self {
        let (x, y) = geometry::position(piece);
        Self { piece: piece.kind, facing: piece.facing % looks(piece.kind) as u8, x, y, spin }
    }

    pub(crate) fn of_lock(lock: &Lock) -> Self {
        Self::of(&lock.falling(), lock.spin())
    }

    /// `None` unless they are that piece's cells, and on the board.
    pub(crate) fn with_cells(piece: Piece, mut cells: Cells, spin: Spin) -> Option<Self> {
        cells.sort_unstable();
        if cells[3].0 >= WIDTH as i32 {
            return None;
        }
        let x = u8::try_from(cells[0].0).ok()?;
        let y = u8::try_from(VISIBLE as i32 - 1 - cells.iter().map(|cell| cell.1).max()?).ok()?;
        let mut facings = (0..looks(piece) as u8).map(|facing| Self { piece, facing, x, y, spin });
        let is_under_the_ceiling =
            cells.iter().all(|cell| cell.1 >= VISIBLE as i32 - HEIGHT as i32);
        facings.find(|it| is_under_the_ceiling && it.cells() == cells)
    }

    /// Quarter turns clockwise from the spawn.
    pub(crate) fn facing(&self) -> u8 {
        self.facing
    }

    /// The kind of piece.
    pub fn piece(&self) -> Piece {
        self.piece
    }

    /// Its cells as sorted (x, y), like [`Lock::cells`](crate::Lock::cells).
    pub fn cells(&self) -> [(i32, i32); 4] {
        self.falling().sorted_cells()
    }

    /// Whether it is a T-spin, and of which kind.
    pub fn spin(&self) -> Spin {
        self.spin
    }

    pub(crate) fn falling(&self) -> Falling {
        geometry::falling(self.piece, self.facing, (self.x, self.y))
    }

    /// Each cell is a column and a row from the floor.
    #[inline]
    pub(super) fn cells_from_the_floor(&self) -> [(usize, u32); 4] {
        static CELLS: [[geometry::Facing; 4]; 7] = FACINGS;
        let cells = &CELLS[self.piece as usize][usize::from(self.facing % 4)].cells;
        std::array::from_fn(|n| (usize::from(self.x) + cells[n].0, u32::from(self.y) + cells[n].1))
    }
}

/// It lets a move pass between a page and its worker, without serde becoming a part of the library's interface.
pub(super) mod as_bytes {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Piece, Placement, Spin};

    const SPINS: [Spin; 3] = [Spin::None, Spin::Mini, Spin::Full];

    pub fn serialize<S: Serializer>(it: &Placement, to: S) -> Result<S::Ok, S::Error> {
        [it.piece as u8, it.facing, it.x, it.y, it.spin as u8].serialize(to)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Placement, D::Error> {
        let [piece, facing, x, y, spin] = <[u8; 5]>::deserialize(from)?;
        Ok(Placement {
            piece: Piece::ALL[usize::from(piece)],
            facing,
            x,
            y,
            spin: SPINS[usize::from(spin)],
        })
    }
}
