//! Showing where two boards differ.

use crate::engine::{Row, WIDTH};
use crate::replay::pattern::{cell_matches, row_from_bottom};

const MARK_ON: &str = "\x1b[1;7;31m";
const MARK_OFF: &str = "\x1b[0m";

/// How the cells that differ are pointed out.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Marks {
    None,
    /// A third column has `^` at each.
    Plain,
    Coloured,
}

impl Marks {
    pub fn new(colour: bool) -> Self {
        if colour { Self::Coloured } else { Self::Plain }
    }
}

/// Two indented boards.
pub(crate) fn side_by_side(titles: [&str; 2], boards: [&[Row]; 2], marks: Marks) -> String {
    let mut text = format!("  {:WIDTH$}  {}\n", titles[0], titles[1]);
    for n in (0..boards[0].len().max(boards[1].len()).max(1)).rev() {
        let rows = boards.map(|board| row_from_bottom(board, n));
        let differs = |x: usize| !cell_matches(rows[0][x], rows[1][x]);
        for row in rows {
            text += "  ";
            for (x, cell) in row.map(char::from).into_iter().enumerate() {
                if marks == Marks::Coloured && differs(x) {
                    text += &format!("{MARK_ON}{cell}{MARK_OFF}");
                } else {
                    text.push(cell);
                }
            }
        }
        if marks != Marks::None && (0..WIDTH).any(differs) {
            text += "  ";
            text.extend((0..WIDTH).map(|x| if differs(x) { '^' } else { '-' }));
        }
        text.push('\n');
    }
    text
}
