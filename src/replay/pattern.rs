//! Boards as an `expect` gives them: bottom-aligned, and with wildcards.

use crate::engine::{EMPTY, EMPTY_ROW, Row, VISIBLE, is_tile, row_text};

const ANY_CELL: u8 = b'?';
const ANY_FILLED: u8 = b'*';

pub(crate) fn is_pattern(cell: u8) -> bool {
    is_tile(cell) || cell == ANY_CELL || cell == ANY_FILLED
}

pub(crate) fn cell_matches(pattern: u8, cell: u8) -> bool {
    pattern == cell || pattern == ANY_CELL || (pattern == ANY_FILLED && cell != EMPTY)
}

/// Rows above the given ones are empty.
pub(crate) fn row_from_bottom(rows: &[Row], n: usize) -> Row {
    rows.iter().rev().nth(n).copied().unwrap_or(EMPTY_ROW)
}

/// The (x, y) of each cell that a pattern wants filled.
pub(crate) fn filled_cells(rows: &[Row]) -> Vec<(i32, i32)> {
    let cells = rows.iter().rev().zip((i32::MIN..VISIBLE as i32).rev());
    let cells =
        cells.flat_map(|(row, y)| row.iter().zip(0..).map(move |(&cell, x)| (cell, (x, y))));
    cells.filter(|&(cell, _)| !cell_matches(cell, EMPTY)).map(|(_, place)| place).collect()
}

pub(crate) fn lines(rows: &[Row]) -> String {
    rows.iter().map(|row| format!("{}\n", row_text(row))).collect()
}
