//! Boards as an `expect` gives them: bottom-aligned, and with wildcards.

use crate::engine::{EMPTY, EMPTY_ROW, Row, is_tile, row_text};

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

pub(crate) fn lines(rows: &[Row]) -> String {
    rows.iter().map(|row| format!("{}\n", row_text(row))).collect()
}
