//! What fits, and what a lock does to the stack.

use super::{Cell, Falling, Model, classic, kicks};
use crate::faults::{Bug, Number};

impl Model {
    pub fn cells_of(&self, piece: Falling) -> [Cell; 4] {
        if self.is_classic() { classic::cells(piece) } else { kicks::cells(piece) }
    }

    pub fn cells(&self) -> [Cell; 4] {
        self.cells_of(self.piece)
    }

    pub(super) fn lowest_row(&self) -> i32 {
        self.cells().iter().map(|&(_, y)| y).max().unwrap()
    }

    pub(super) fn highest_row(&self) -> i32 {
        self.cells().iter().map(|&(_, y)| y).min().unwrap()
    }

    pub(super) fn tile(&self, (x, y): Cell) -> u8 {
        let is_inside = (0..10).contains(&x) && (-20..20).contains(&y);
        if is_inside { self.board[(y + 20) as usize][x as usize] } else { b'.' }
    }

    pub(super) fn is_blocked(&self, (x, y): Cell) -> bool {
        if !(0..10).contains(&x) || y > 19 || i64::from(y) < self.number(Number::TopRow, -20) {
            return true;
        }
        if y < 0 && self.has(Bug::HiddenRowsBlockNothing) {
            return false;
        }
        self.tile((x, y)) != b'.'
    }

    pub fn fits(&self, piece: Falling) -> bool {
        self.cells_of(piece).into_iter().all(|cell| !self.is_blocked(cell))
    }

    pub fn rests(&self) -> bool {
        !self.fits(self.piece.moved(0, 1))
    }

    pub(super) fn join_stack(&mut self, top_row: i32) {
        for (x, y) in self.cells() {
            if (top_row..20).contains(&y) && (0..10).contains(&x) {
                self.board[(y + 20) as usize][x as usize] = self.piece.kind;
            }
        }
        self.pieces += 1;
    }

    /// Returns how many went.
    pub(super) fn clear_rows(&mut self) -> usize {
        let first = if self.has(Bug::HiddenRowsDoNotClear) { 20 } else { 0 };
        let mut full: Vec<usize> =
            (first..40).filter(|&n| !self.board[n].contains(&b'.')).collect();
        if self.has(Bug::OnlyTouchingRowsClear) {
            full = full.chunk_by(|a, b| a + 1 == *b).next().unwrap_or_default().to_vec();
        }
        let top = if self.has(Bug::HiddenRowsStayPut) { 20 } else { 0 };
        for &row in &full {
            for n in (top..row).rev() {
                self.board[n + 1] = self.board[n];
            }
            if !self.has(Bug::AClearCopiesTheTopRow) {
                self.board[top.min(row)] = [b'.'; 10];
            }
            if self.is_classic() && self.has(Bug::ClassicClearCopiesRowZero) {
                self.board[20] = self.board[21];
            }
        }
        self.lines += full.len() as i64;
        full.len()
    }
}
