//! Boards as people type and paste them.

use super::lexer::{Lexer, Token, is_wall};
use crate::engine::{Cells, EMPTY, FILLER, HEIGHT, Piece, Row, VISIBLE, WIDTH, is_tile};
use crate::error::Error;
use crate::replay::pattern::is_pattern;
use crate::text::{counted, quoted};

pub(super) struct TypedRow<'a> {
    /// With its walls, if it has them.
    pub token: Token<'a>,
    pub cells: Row,
}

pub(super) struct TypedBoard<'a> {
    pub rows: Vec<TypedRow<'a>>,
    pub end: Token<'a>,
    /// The falling piece that was drawn in lower case, with its sorted cells.
    pub falling: Option<(Piece, Cells)>,
}

impl TypedRow<'_> {
    pub fn wall(&self) -> Option<u8> {
        self.token.text.first().copied().filter(|&first| is_wall(first))
    }
}

impl TypedBoard<'_> {
    pub fn cells(&self) -> Vec<Row> {
        self.rows.iter().map(|row| row.cells).collect()
    }

    /// `show` prints the falling piece in lower case, and it is no part of the stack.
    fn remove_falling_piece(&mut self) {
        let mut lower_case = Vec::new();
        for (n, row) in self.rows.iter().enumerate().filter(|(_, row)| row.wall().is_some()) {
            for (x, typed) in between_walls(row.token.text).into_iter().enumerate() {
                if typed.is_ascii_lowercase() && Piece::from_letter(cell(typed)).is_some() {
                    lower_case.push((n, x, typed));
                }
            }
        }
        if let Ok(four @ [(.., letter), ..]) = <[_; 4]>::try_from(lower_case)
            && four.iter().all(|&(.., typed)| typed == letter)
        {
            let top = VISIBLE as i32 - self.rows.len() as i32;
            let mut cells = four.map(|(n, x, _)| (x as i32, top + n as i32));
            cells.sort_unstable();
            self.falling = Piece::from_letter(cell(letter)).map(|piece| (piece, cells));
            for (n, x, _) in four {
                self.rows[n].cells[x] = EMPTY;
            }
        }
    }
}

/// The cell that a character in a row stands for.
pub(super) fn cell(typed: u8) -> u8 {
    match typed.to_ascii_uppercase() {
        b'#' | b'G' => FILLER,
        b'_' | b' ' => EMPTY,
        other => other,
    }
}

/// A web page turns spaces into no-break ones, in UTF-8 or Latin-1.
fn between_walls(text: &[u8]) -> Vec<u8> {
    let inside = text[1..].strip_suffix(&text[..1]).unwrap_or(&text[1..]);
    let is_lead = |n: usize| inside[n..].starts_with(b"\xc2\xa0");
    let bytes = (0..inside.len()).filter(|&n| !is_lead(n)).map(|n| inside[n]);
    bytes.map(|byte| if byte == 0xa0 { b' ' } else { byte }).collect()
}

impl<'a> Lexer<'a> {
    /// What follows `board`.
    pub fn board(&mut self, keyword: Token, wildcards: bool) -> Result<TypedBoard<'a>, Error> {
        let mut rows = Vec::new();
        loop {
            let Some(token) = self.row() else {
                return Err(self.error(keyword, "this `board` has no `end` after its rows"));
            };
            if token.is("end") {
                let mut board = TypedBoard { rows, end: token, falling: None };
                board.remove_falling_piece();
                return Ok(board);
            } else if token.text.iter().all(|byte| b"+-".contains(byte)) {
                continue;
            }
            rows.push(TypedRow { token, cells: self.cells(token, wildcards)? });
            if rows.len() > HEIGHT {
                let message = "too many rows; a board has at most 20 in classic and 40 in modern";
                return Err(self.error(token, message));
            }
        }
    }

    fn cells(&self, token: Token, wildcards: bool) -> Result<Row, Error> {
        let (allowed, alphabet): (fn(u8) -> bool, _) =
            if wildcards { (is_pattern, ".IJLOSTZX?*") } else { (is_tile, ".IJLOSTZX") };
        let word = || quoted(token.text);
        let is_walled = is_wall(token.text[0]);
        if is_walled && !token.text[1..].ends_with(&token.text[..1]) {
            return Err(self.error(token, format!("the row {} has no wall after it", word())));
        }
        let typed = if is_walled { between_walls(token.text) } else { token.text.to_vec() };
        let stray = typed.iter().position(|&typed| !allowed(cell(typed)));
        let message = match (Row::try_from(typed.as_slice()), stray) {
            (Ok(row), None) => return Ok(row.map(cell)),
            (Ok(row), Some(x)) => {
                let at = Token { offset: token.offset + usize::from(is_walled) + x, ..token };
                let (word, stray) = (word(), quoted([row[x]]));
                let message = format!("the row {word} has the cell {stray}; use one of {alphabet}");
                return Err(self.error(at, message));
            }
            (Err(_), None) => {
                format!(
                    "the row {} has {}; a row has {WIDTH}",
                    word(),
                    counted(typed.len(), "cell")
                )
            }
            (Err(_), Some(_)) => {
                let word = word();
                format!(
                    "{word} is not a row of {WIDTH} of {alphabet}; is the board's `end` missing?"
                )
            }
        };
        Err(self.error(token, message))
    }
}
