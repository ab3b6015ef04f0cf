//! A place where a piece can lock.

use std::fmt;

use super::geometry::{self, OUTLINES, STAMPS, looks};
use crate::engine::{Cells, Falling, HEIGHT, Lock, Piece, Spin, VISIBLE, WIDTH};

/// A piece, the cells that it locks on, and the spin that it locks with.
///
/// The same cells reached with another spin are another placement.
// It is one word, so that the generator can make a row of them in a vector register. From the lowest,
// the bytes are the column, the row, the piece and its facing, and the spin.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Placement(u32);

impl Placement {
    pub(super) const ROW_SHIFT: u32 = 8;

    /// The facing must be the first of those that look alike.
    #[inline(always)]
    pub(super) fn new(piece: Piece, facing: u8, (x, y): (u8, u8), spin: Spin) -> Self {
        Self(u32::from_le_bytes([x, y, (piece as u8) << 2 | facing, spin as u8]))
    }

    #[inline(always)]
    pub(super) fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    #[inline(always)]
    pub(super) fn bits(self) -> u32 {
        self.0
    }

    pub(crate) fn of(piece: &Falling, spin: Spin) -> Self {
        let facing = piece.facing % looks(piece.kind) as u8;
        Self::new(piece.kind, facing, geometry::position(piece), spin)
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
        let mut facings =
            (0..looks(piece) as u8).map(|facing| Self::new(piece, facing, (x, y), spin));
        let is_under_the_ceiling =
            cells.iter().all(|cell| cell.1 >= VISIBLE as i32 - HEIGHT as i32);
        facings.find(|it| is_under_the_ceiling && it.cells() == cells)
    }

    /// Returns the column of its leftmost cell.
    #[inline(always)]
    pub(crate) fn column(self) -> u8 {
        self.0 as u8
    }

    /// Returns the row of its lowest cell, counted from the floor.
    #[inline(always)]
    pub(crate) fn row(self) -> u8 {
        (self.0 >> Self::ROW_SHIFT) as u8
    }

    /// Returns the same placement so many rows higher.
    #[cfg(any(feature = "tuning", test))]
    pub(crate) fn raised(self, rows: u8) -> Self {
        Self(self.0 + (u32::from(rows) << Self::ROW_SHIFT))
    }

    /// Returns the same placement so many rows lower, unless that is below the floor.
    pub(crate) fn lowered(self, rows: u32) -> Option<Self> {
        (u32::from(self.row()) >= rows).then(|| Self(self.0 - (rows << Self::ROW_SHIFT)))
    }

    /// Returns the quarter turns clockwise from the spawn.
    #[inline(always)]
    pub(crate) fn facing(&self) -> u8 {
        (self.0 >> 16) as u8 % 4
    }

    /// The kind of piece.
    #[inline(always)]
    pub fn piece(&self) -> Piece {
        Piece::ALL[usize::from((self.0 >> 18) as u8 % 8).min(6)]
    }

    /// Its cells as sorted (x, y), like [`Lock::cells`](crate::Lock::cells).
    pub fn cells(&self) -> [(i32, i32); 4] {
        self.falling().sorted_cells()
    }

    /// Whether it is a spin, and of which kind.
    #[inline(always)]
    pub fn spin(&self) -> Spin {
        match self.0 >> 24 {
            0 => Spin::None,
            1 => Spin::Mini,
            _ => Spin::Full,
        }
    }

    pub(crate) fn falling(&self) -> Falling {
        geometry::falling(self.piece(), self.facing(), (self.column(), self.row()))
    }

    /// Returns its cells as a stack's columns, but with its lowest cell in the bottom row.
    #[inline(always)]
    pub(super) fn stamp(&self) -> &'static [u64; WIDTH] {
        let stamps =
            &STAMPS[usize::from((self.0 >> 16) as u8)][WIDTH - usize::from(self.column())..];
        stamps.first_chunk().expect("the column is on the board")
    }

    /// Each cell is a column and a row from the floor.
    #[inline(always)]
    pub(super) fn cells_from_the_floor(&self) -> [(usize, u32); 4] {
        let [a, b, c, d] = OUTLINES.as_flattened()[usize::from((self.0 >> 16) as u8)].cells;
        let cell =
            |(dx, dy): (u8, u8)| (usize::from(self.column() + dx), u32::from(self.row() + dy));
        [cell(a), cell(b), cell(c), cell(d)]
    }
}

impl fmt::Debug for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Placement");
        fields.field("piece", &self.piece()).field("cells", &self.cells());
        fields.field("spin", &self.spin()).finish()
    }
}

/// This lets a move pass between a page and its worker, without serde becoming a part of the library's interface.
pub(super) mod as_bytes {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Placement;

    pub fn serialize<S: Serializer>(placement: &Placement, to: S) -> Result<S::Ok, S::Error> {
        placement.0.serialize(to)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Placement, D::Error> {
        u32::deserialize(from).map(Placement)
    }
}
