//! From a game to a fumen.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::page::{COMMENT, DIGITS, MODERN_COLOURS, PagePiece, ROWS, Sheet, UNCHANGED, cell_code};
use crate::engine::{Cells, Game, HEIGHT, Piece, Setup, VISIBLE, WIDTH};
use crate::replay::Replay;
use crate::word::Word;

pub(crate) struct Exported {
    pub text: String,
    /// Whether cells above a fumen's 23 rows were left out.
    pub too_tall: bool,
}

pub(crate) fn export_board(game: &Game) -> Exported {
    let mut writer = Writer::new();
    writer.page(game, None, "");
    writer.finish()
}

/// Exports the game's board, which may have full rows, with a quiz for the setup's hold and named
/// pieces if it has any.
pub(crate) fn export_drawing(game: &Game, setup: &Setup) -> Exported {
    let letters: String = setup.pieces().iter().map(|piece| piece.word()).collect();
    let ((first, rest), held) =
        (letters.split_at(letters.len().min(1)), setup.held().map_or("", Word::word));
    let quiz = if letters.is_empty() && held.is_empty() {
        String::new()
    } else {
        format!("#Q=[{held}]({first}){rest}")
    };
    let mut writer = Writer::new();
    writer.page(game, None, &quiz);
    writer.finish()
}

/// A page for each locked piece: the board that it met, and where it went.
pub(crate) fn export_pages(replay: &Replay) -> Exported {
    let mut writer = Writer::new();
    let mut player = replay.player();
    let mut before = player.game().clone();
    while let Some(lock) = player.next_lock() {
        let placement = placement(lock.piece(), lock.cells());
        writer.too_tall |= placement.is_none();
        writer.page(&before, placement, "");
        before.clone_from(player.game());
    }
    if before.pieces() == 0 {
        writer.page(&before, None, "");
    }
    writer.finish()
}

fn placement(piece: Piece, cells: Cells) -> Option<PagePiece> {
    let cells = cells.map(|(x, y)| (x, y + (ROWS - VISIBLE) as i32));
    if cells.iter().any(|&(_, y)| y < 0) {
        return None;
    }
    // A fumen piece's position is always one of its own cells.
    let positions = cells.map(|(x, y)| y as usize * WIDTH + x as usize);
    let mut candidates = [2, 1, 0, 3]
        .into_iter()
        .flat_map(|facing| positions.map(|position| PagePiece { piece, facing, position }));
    candidates.find(|placement| placement.cells().iter().all(|cell| cells.contains(cell)))
}

struct Writer {
    digits: Vec<usize>,
    /// As a reader will have it after the pages so far.
    field: Sheet,
    /// The digit that counts the current run of pages whose field is left out.
    run_counter: Option<usize>,
    too_tall: bool,
}

impl Writer {
    fn new() -> Self {
        Self { digits: Vec::new(), field: Sheet::empty(ROWS), run_counter: None, too_tall: false }
    }

    fn number(&mut self, number: usize, len: usize) {
        self.digits.extend((0..len).map(|place| number >> (6 * place) & 63));
    }

    fn page(&mut self, game: &Game, placement: Option<PagePiece>, comment: &str) {
        let colours = if self.digits.is_empty() { MODERN_COLOURS } else { 0 };
        let flags = if comment.is_empty() { colours } else { colours | COMMENT };
        let mut field = Sheet::empty(ROWS);
        field.0[..ROWS].copy_from_slice(&game.tiles()[HEIGHT - ROWS..]);
        self.too_tall |= game.stack().len() > ROWS;
        self.change_field(field);

        let piece = placement.map_or(0, |PagePiece { piece, facing, position }| {
            cell_code(piece.letter()) + 8 * facing + 32 * position
        });
        self.number(piece + 32 * self.field.size() * flags, 3);
        if !comment.is_empty() {
            self.comment(comment);
        }
        self.field.turn_page(placement, flags).expect("placements are inside the field");
    }

    /// Its signs are escaped, and then four characters go to each five digits, in base 96 from the space.
    fn comment(&mut self, text: &str) {
        let escaped = utf8_percent_encode(text, NON_ALPHANUMERIC).to_string();
        self.number(escaped.len(), 2);
        for four in escaped.as_bytes().chunks(4) {
            self.number(
                four.iter().rev().fold(0, |number, byte| number * 96 + usize::from(byte - b' ')),
                5,
            );
        }
    }

    fn change_field(&mut self, field: Sheet) {
        let (old, new) = (self.field.0.as_flattened(), field.0.as_flattened());
        let changes: Vec<usize> = old
            .iter()
            .zip(new)
            .map(|(&old, &new)| UNCHANGED + cell_code(new) - cell_code(old))
            .collect();
        let unchanged = old == new;
        self.field = field;
        match self.run_counter {
            Some(counter) if unchanged && self.digits[counter] < 63 => self.digits[counter] += 1,
            _ => {
                for run in changes.chunk_by(|a, b| a == b) {
                    self.number(run[0] * changes.len() + run.len() - 1, 2);
                }
                self.run_counter = None;
                if unchanged {
                    self.run_counter = Some(self.digits.len());
                    self.digits.push(0);
                }
            }
        }
    }

    fn finish(self) -> Exported {
        let data: String = self.digits.iter().map(|&digit| char::from(DIGITS[digit])).collect();
        Exported { text: format!("v115@{data}"), too_tall: self.too_tall }
    }
}
