//! A game as plain text.

use std::fmt;

use super::chain::Chain;
use super::figures::{caption, exact_time};
use crate::engine::{EMPTY_ROW, Game, HEIGHT, Piece, Row, VISIBLE};
use crate::word::Word;

/// The stack with the falling piece in lower case, from the highest filled row down.
pub(crate) fn rows_with_piece(game: &Game) -> Vec<Row> {
    let mut rows = *game.tiles();
    if let Some((piece, cells)) = game.piece().zip(game.piece_cells()) {
        for (x, y) in cells {
            let row = (y + (HEIGHT - VISIBLE) as i32) as usize;
            rows[row][x as usize] = piece.letter().to_ascii_lowercase();
        }
    }
    rows.into_iter().skip_while(|row| *row == EMPTY_ROW).collect()
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = rows_with_piece(self);
        rows.splice(..0, vec![EMPTY_ROW; VISIBLE.saturating_sub(rows.len())]);
        let mut figures = figure_lines(self).into_iter();
        writeln!(f, "+----------+")?;
        for (n, row) in rows.iter().enumerate() {
            let wall = if n + VISIBLE < rows.len() { ':' } else { '|' };
            write!(f, "{wall}{}{wall}", String::from_utf8_lossy(row))?;
            match figures.next() {
                Some((name, value)) => writeln!(f, "  {name:6} {value}")?,
                None => writeln!(f)?,
            }
        }
        writeln!(f, "+----------+")
    }
}

fn figure_lines(game: &Game) -> Vec<(&'static str, String)> {
    let letter = |piece: Option<Piece>| piece.map_or("none", Word::word).to_owned();
    let mut figures = vec![
        ("rules", game.rules().to_string()),
        ("status", game.status().to_string()),
        ("tick", format!("{} ({})", game.tick(), exact_time(game.tick()))),
        ("score", game.score().to_string()),
        ("lines", game.lines().to_string()),
        ("pieces", game.pieces().to_string()),
        ("piece", letter(game.piece())),
    ];
    if let Some(mode) = game.mode() {
        figures.push(("mode", mode.to_string()));
        figures.push(("level", game.level().to_string()));
        figures.push(("hold", letter(game.hold())));
        figures.push(("next", game.next().map(Word::word).concat()));
    }
    if let Some(goal) = game.garbage_goal() {
        figures.push(("dug", format!("{} of {goal}", game.dug())));
    }
    if let Some(chain) = Chain::of(game) {
        figures.push(("chain", chain.length.to_string()));
        figures.extend(chain.surge.map(|lines| ("surge", lines.to_string())));
    }
    if game.is_versus() {
        figures.push(("pending", game.pending().to_string()));
        figures.push(("sent", game.sent().to_string()));
        figures.push(("risen", game.risen().to_string()));
    }
    if let Some(seat) = game.seat() {
        figures.push(("player", seat.to_string()));
        figures.push(("winner", game.winner().map_or("none", Word::word).to_owned()));
    }
    if let Some(caption) = caption(game) {
        figures.push(("clear", caption));
    }
    figures
}
