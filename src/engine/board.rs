//! The stack of locked cells.

use super::Piece;
use super::piece::Falling;

pub(crate) const WIDTH: usize = 10;
pub(crate) const VISIBLE: usize = 20;
/// The visible rows and as many hidden ones above them.
pub(crate) const HEIGHT: usize = 40;

pub(crate) const EMPTY: u8 = b'.';
pub(crate) const FILLER: u8 = b'X';

/// Cells as scripts spell them: [`EMPTY`], [`FILLER`] or a piece's letter.
pub(crate) type Row = [u8; WIDTH];
pub(crate) const EMPTY_ROW: Row = [EMPTY; WIDTH];

pub(crate) fn is_tile(cell: u8) -> bool {
    cell == EMPTY || cell == FILLER || Piece::from_letter(cell).is_some()
}

pub(crate) fn is_full(row: &Row) -> bool {
    !row.contains(&EMPTY)
}

const TOP_ROW: i32 = -20;
/// The bit of the top row in a column. Those before it are ceiling, for kicks to bump into.
const TOP_BIT: i32 = 8;
const INSIDE: u64 = 0xff_ffff_ffff << TOP_BIT;
/// Columns past the tenth are wall, and so are negative ones, which wrap round to them.
const COLUMNS: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Board {
    rows: [Row; HEIGHT],
    /// One bit a blocked cell, so that one look finds both whether a piece fits and its fall.
    columns: [u64; COLUMNS],
}

fn index(y: i32) -> usize {
    (y - TOP_ROW) as usize
}

fn bit(y: i32) -> i32 {
    y - TOP_ROW + TOP_BIT
}

impl Board {
    pub fn new(bottom_rows: &[Row]) -> Self {
        let mut board = Self { rows: [EMPTY_ROW; HEIGHT], columns: [u64::MAX; COLUMNS] };
        board.columns[..WIDTH].fill(!INSIDE);
        for (row, y) in bottom_rows.iter().rev().zip((TOP_ROW..VISIBLE as i32).rev()) {
            for (&cell, x) in row.iter().zip(0..).filter(|(cell, _)| **cell != EMPTY) {
                board.put(x, y, cell);
            }
        }
        board
    }

    pub fn rows(&self) -> &[Row; HEIGHT] {
        &self.rows
    }

    pub fn put(&mut self, x: i32, y: i32, cell: u8) {
        self.rows[index(y)][x as usize] = cell;
        self.columns[x as usize] |= 1 << bit(y);
    }

    /// Bit n says whether the cell n rows below (x, y) is blocked.
    fn column_from(&self, x: i32, y: i32) -> u64 {
        self.columns[x as usize % COLUMNS] >> bit(y)
    }

    pub fn is_blocked(&self, x: i32, y: i32) -> bool {
        self.column_from(x, y) & 1 == 1
    }

    /// How many rows the piece could fall, or `None` if it does not fit.
    pub fn room_below(&self, piece: &Falling) -> Option<u32> {
        let blocked = piece.cells().iter().fold(0, |all, &(x, y)| all | self.column_from(x, y));
        blocked.trailing_zeros().checked_sub(1)
    }

    /// Removes the full rows, and returns them: bit n is set if `rows()[n]` was one.
    pub fn clear_full_rows(&mut self) -> u64 {
        let full = self.columns[..WIDTH].iter().fold(INSIDE, |all, column| all & column);
        let mut left = full;
        while left != 0 {
            let row_bit = left.trailing_zeros();
            let row = 1 << row_bit;
            let above = (row - 1) & INSIDE;
            for column in &mut self.columns[..WIDTH] {
                // Adding a run of bits to itself moves it one row down, into the emptied row.
                *column = *column - row + (*column & above);
            }
            self.rows.copy_within(..row_bit as usize - TOP_BIT as usize, 1);
            self.rows[0] = EMPTY_ROW;
            left -= row;
        }
        full >> TOP_BIT
    }

    pub fn is_empty(&self) -> bool {
        self.columns[..WIDTH].iter().all(|column| column & INSIDE == 0)
    }

    /// Filled visible cells that touch an empty visible cell, sorted.
    pub fn boundary(&self) -> Vec<(i32, i32)> {
        let visible = 0..VISIBLE as i32;
        let is_open = |(x, y): (i32, i32)| visible.contains(&y) && !self.is_blocked(x, y);
        (0..WIDTH as i32)
            .flat_map(|x| visible.clone().map(move |y| (x, y)))
            .filter(|&(x, y)| {
                self.is_blocked(x, y)
                    && [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].into_iter().any(is_open)
            })
            .collect()
    }
}
