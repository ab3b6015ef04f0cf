//! The stack of locked cells: an occupancy, with colours beside it.

use super::occupancy::{HEIGHT, Occupancy, TOP_ROW, VISIBLE, WIDTH};
use super::piece::Piece;

pub(crate) const EMPTY: u8 = b'.';
pub(crate) const FILLER: u8 = b'X';

/// Tiles as scripts spell them: [`EMPTY`], [`FILLER`] or a piece's letter.
pub(crate) type Row = [u8; WIDTH];
pub(crate) const EMPTY_ROW: Row = [EMPTY; WIDTH];

pub(crate) fn is_tile(cell: u8) -> bool {
    cell == EMPTY || cell == FILLER || Piece::from_letter(cell).is_some()
}

pub(crate) fn is_full(row: &Row) -> bool {
    !row.contains(&EMPTY)
}

pub(crate) fn row_text(row: &Row) -> &str {
    str::from_utf8(row).expect("tiles are ASCII")
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Board {
    rows: [Row; HEIGHT],
    occupancy: Occupancy,
}

impl Board {
    pub fn new(bottom_rows: &[Row]) -> Self {
        let mut board = Self { rows: [EMPTY_ROW; HEIGHT], occupancy: Occupancy::EMPTY };
        for (row, y) in bottom_rows.iter().rev().zip((TOP_ROW..VISIBLE as i32).rev()) {
            for (&tile, x) in row.iter().zip(0..).filter(|(tile, _)| **tile != EMPTY) {
                board.put(x, y, tile);
            }
        }
        board
    }

    pub fn rows(&self) -> &[Row; HEIGHT] {
        &self.rows
    }

    pub fn occupancy(&self) -> &Occupancy {
        &self.occupancy
    }

    pub fn put(&mut self, x: i32, y: i32, tile: u8) {
        self.rows[(y - TOP_ROW) as usize][x as usize] = tile;
        self.occupancy.fill(x, y);
    }

    pub fn push_garbage(&mut self, hole: usize) {
        self.rows.copy_within(1.., 0);
        self.rows[HEIGHT - 1] = [FILLER; WIDTH];
        self.rows[HEIGHT - 1][hole] = EMPTY;
        self.occupancy.push_garbage(hole);
    }

    /// Removes the full rows, and returns them: bit n is set if `rows()[n]` was one. It also returns
    /// whether any had garbage in it.
    #[inline(always)]
    pub fn clear_full_rows(&mut self) -> (u64, bool) {
        let full = self.occupancy.clear_full_rows();
        let (mut left, mut has_garbage) = (full, false);
        while left != 0 {
            let row = left.trailing_zeros() as usize;
            // With no early exit, the compiler compares the whole row at once.
            has_garbage |= self.rows[row].iter().fold(false, |any, &tile| any | (tile == FILLER));
            self.rows.copy_within(..row, 1);
            self.rows[0] = EMPTY_ROW;
            left -= 1 << row;
        }
        (full, has_garbage)
    }
}
