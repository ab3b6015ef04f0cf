//! Showing where two boards differ.

use crate::engine::{Row, WIDTH};
use crate::replay::pattern::{cell_matches, row_from_bottom};

const MARK_ON: &str = "\x1b[1;7;31m";
const MARK_OFF: &str = "\x1b[0m";

/// Two indented boards, and a third column with `^` at each cell that differs.
pub(crate) fn side_by_side(titles: [&str; 2], boards: [&[Row]; 2], colour: bool) -> String {
    let mut text = format!("  {:WIDTH$}  {}\n", titles[0], titles[1]);
    for n in (0..boards[0].len().max(boards[1].len()).max(1)).rev() {
        let rows = boards.map(|board| row_from_bottom(board, n));
        let differs = |x: usize| !cell_matches(rows[0][x], rows[1][x]);
        for row in rows {
            text += "  ";
            for (x, cell) in row.map(char::from).into_iter().enumerate() {
                if colour && differs(x) {
                    text += &format!("{MARK_ON}{cell}{MARK_OFF}");
                } else {
                    text.push(cell);
                }
            }
        }
        if (0..WIDTH).any(differs) {
            text += "  ";
            text.extend((0..WIDTH).map(|x| if differs(x) { '^' } else { '-' }));
        }
        text.push('\n');
    }
    text
}
