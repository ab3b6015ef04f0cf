//! What a fumen is made of: digits, fields and placed pieces.

use crate::engine::{Cells, EMPTY_ROW, Piece, Row, WIDTH, is_full};

/// Numbers are written in base 64, lowest digit first.
pub(super) const DIGITS: &[u8; 64] =
    b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// A cell's code is its position here; so is a piece's.
pub(super) const CELLS: &[u8; 9] = b".ILOZTJSX";
/// A page stores each cell as its change from the last page, plus this.
pub(super) const UNCHANGED: usize = 8;

/// The rows of a version 115 field, the garbage row aside.
pub(super) const ROWS: usize = 23;

pub(super) const RISE: usize = 1;
pub(super) const MIRROR: usize = 2;
pub(super) const MODERN_COLOURS: usize = 4;
pub(super) const COMMENT: usize = 8;
pub(super) const NO_LOCK: usize = 16;

pub(super) fn cell_code(cell: u8) -> usize {
    CELLS.iter().position(|&known| known == cell).unwrap_or(0)
}

/// Rows from the top. The last is the garbage row, which waits under the floor.
#[derive(Clone)]
pub(super) struct Sheet(pub Vec<Row>);

#[derive(Clone, Copy)]
pub(super) struct PagePiece {
    pub piece: Piece,
    /// 0 to 3: upside down, right, as spawned, left.
    pub facing: usize,
    /// It is counted along the field's rows from the top left.
    pub position: usize,
}

impl PagePiece {
    /// Each cell is a column and a row from the top.
    pub fn cells(self) -> Cells {
        let spawned: Cells = match self.piece {
            Piece::I => [(-1, 0), (0, 0), (1, 0), (2, 0)],
            Piece::J => [(-1, -1), (-1, 0), (0, 0), (1, 0)],
            Piece::L => [(1, -1), (-1, 0), (0, 0), (1, 0)],
            Piece::O => [(0, 0), (1, 0), (0, 1), (1, 1)],
            Piece::S => [(0, 0), (1, 0), (-1, 1), (0, 1)],
            Piece::T => [(0, -1), (-1, 0), (0, 0), (1, 0)],
            Piece::Z => [(-1, 0), (0, 0), (0, 1), (1, 1)],
        };
        // A piece that looks the same after a half turn has one place for both facings.
        let upright = self.facing % 2 == 1;
        let turn = |(x, y): (i32, i32)| match (self.piece, self.facing) {
            (Piece::O, _) => (x, y),
            (Piece::I | Piece::S, _) if upright => (-y, x),
            (Piece::Z, _) if upright => (y, -x),
            (Piece::I | Piece::S | Piece::Z, _) | (_, 2) => (x, y),
            (_, 0) => (-x, -y),
            (_, 1) => (-y, x),
            _ => (y, -x),
        };
        let (column, row) = ((self.position % WIDTH) as i32, (self.position / WIDTH) as i32);
        spawned.map(turn).map(|(x, y)| (column + x, row + y))
    }
}

impl Sheet {
    pub fn empty(rows: usize) -> Self {
        Self(vec![EMPTY_ROW; rows + 1])
    }

    pub fn size(&self) -> usize {
        self.0.len() * WIDTH
    }

    pub fn above_floor(&self) -> &[Row] {
        &self.0[..self.0.len() - 1]
    }

    /// Becomes the field that the next page starts from; `None` if the piece lies outside it.
    pub fn turn_page(&mut self, placement: Option<PagePiece>, flags: usize) -> Option<()> {
        if flags & NO_LOCK != 0 {
            return Some(());
        }
        let mut garbage = self.0.pop()?;
        let rows = &mut self.0;
        let height = rows.len();
        if let Some(placement) = placement {
            for (x, y) in placement.cells() {
                let row = rows.get_mut(usize::try_from(y).ok()?)?;
                *row.get_mut(usize::try_from(x).ok()?)? = placement.piece.letter();
            }
        }
        rows.retain(|row| !is_full(row));
        rows.splice(..0, vec![EMPTY_ROW; height - rows.len()]);
        if flags & RISE != 0 {
            rows.remove(0);
            rows.push(std::mem::replace(&mut garbage, EMPTY_ROW));
        }
        if flags & MIRROR != 0 {
            rows.iter_mut().for_each(|row| row.reverse());
        }
        rows.push(garbage);
        Some(())
    }
}
