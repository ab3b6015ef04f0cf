//! Splitting a script into words. It works on bytes, because a comment may hold any.

use std::cell::RefCell;
use std::ops::Range;

use crate::engine::{EMPTY, WIDTH};
use crate::error::{Error, Place};
use crate::replay::pattern::is_pattern;
use crate::text::{is_line_end, quoted};

/// The most times that one word may repeat an action.
pub(crate) const MAX_COUNT: u32 = 1000;

/// Ends a file that was saved by some DOS tools.
const END_OF_FILE_MARK: u8 = 0x1a;
const LATIN_1_NO_BREAK_SPACE: u8 = 0xa0;
const MAX_WARNINGS: usize = 10;

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub text: &'a [u8],
    pub offset: usize,
    pub line: u32,
}

impl Token<'_> {
    pub fn is(&self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word.as_bytes())
    }

    pub fn span(&self) -> Range<usize> {
        self.offset..self.offset + self.text.len()
    }
}

/// A copy remembers a position, which is how to look ahead.
#[derive(Clone, Copy)]
pub(super) struct Lexer<'a> {
    source: &'a [u8],
    offset: usize,
    line: u32,
    warnings: Option<&'a RefCell<Vec<Error>>>,
}

impl<'a> Lexer<'a> {
    pub fn new(source: &'a [u8]) -> Self {
        Self::resuming(source, 0)
    }

    /// Lines are counted from here.
    pub fn resuming(source: &'a [u8], offset: usize) -> Self {
        Self { source, offset, line: 1, warnings: None }
    }

    pub fn warning_into(self, warnings: &'a RefCell<Vec<Error>>) -> Self {
        Self { warnings: Some(warnings), ..self }
    }

    pub fn word(&mut self) -> Option<Token<'a>> {
        self.token(false)
    }

    /// The next word if it passes the test; otherwise the position is unchanged.
    pub fn word_if(&mut self, test: impl FnOnce(&[u8]) -> bool) -> Option<Token<'a>> {
        let mut ahead = *self;
        let token = ahead.word().filter(|token| test(token.text))?;
        *self = ahead;
        Some(token)
    }

    /// Reads text in double quotes, if that comes next. A backslash keeps the character after it.
    pub fn quoted_text(&mut self) -> Result<Option<String>, Error> {
        let Some(token) = self.word_if(|word| word.starts_with(b"\"")) else { return Ok(None) };
        let start = token.offset + 1;
        let (mut bytes, mut text) =
            (first_line(&self.source[start..]).iter().zip(start..), Vec::new());
        while let Some((&byte, offset)) = bytes.next() {
            match byte {
                b'"' => {
                    self.offset = offset + 1;
                    return Ok(Some(String::from_utf8_lossy(&text).into_owned()));
                }
                b'\\' => text.extend(bytes.next().map(|(&escaped, _)| escaped)),
                _ => text.push(byte),
            }
        }
        Err(self.error(token, "this `\"` is not closed on its line"))
    }

    /// Cuts the word that has just been read before its first byte that passes the test. The rest
    /// is the next word.
    pub fn cut(&mut self, token: Token<'a>, test: impl Fn(u8) -> bool) -> Token<'a> {
        let len = (1..token.text.len()).find(|&n| test(token.text[n])).unwrap_or(token.text.len());
        self.offset = token.offset + len;
        Token { text: &token.text[..len], ..token }
    }

    /// The next word inside a board, where `#` may be a cell and a row may have walls.
    pub fn row(&mut self) -> Option<Token<'a>> {
        self.token(true)
    }

    pub fn error(&self, token: Token, message: impl Into<String>) -> Error {
        Error::invalid(message).at(self.place(token))
    }

    pub fn place(&self, token: Token) -> Place {
        let before = &self.source[line_start(self.source, token.offset)..token.offset];
        let column = 1 + before.iter().filter(|&&byte| byte & 0xc0 != 0x80).count();
        Place::Text { line: token.line, column }
    }

    fn token(&mut self, in_board: bool) -> Option<Token<'a>> {
        let end_of_last_word = self.offset;
        loop {
            let rest = &self.source[self.offset..];
            let first = *rest.first()?;
            let (separator, len) = first_character(rest);
            if separator {
                self.line += u32::from(is_line_end(first) && !rest.starts_with(b"\r\n"));
                self.offset += len;
                continue;
            }
            if in_board && is_wall(first) {
                let line = first_line(rest);
                let len = line[1..]
                    .iter()
                    .position(|&byte| byte == first)
                    .map_or(line.len(), |at| at + 2);
                let token = Token { text: &line[..len], offset: self.offset, line: self.line };
                self.offset += line.len();
                return Some(token);
            }
            // A `#` that touches the last word is a comment, whatever it looks like.
            let row = if in_board && self.offset > end_of_last_word { row_len(rest) } else { None };
            let len = row.unwrap_or_else(|| word_len(rest, |byte| byte == b'#'));
            if len > 0 {
                let token = Token { text: &rest[..len], offset: self.offset, line: self.line };
                self.offset += len;
                return Some(token);
            }
            let comment = Token { text: first_line(rest), offset: self.offset, line: self.line };
            if in_board
                && self.offset > end_of_last_word
                && let Some(row) = self.row_in(comment)
            {
                let row = quoted(row);
                self.warn(
                    comment,
                    format!("{row} is read as a comment; if it is a row, put it between two `|`"),
                );
            }
            self.offset += comment.text.len();
        }
    }

    /// The ten cells that a comment looks like, which may start with the spaces before it.
    fn row_in(&self, comment: Token) -> Option<&[u8]> {
        let before = self.source[..comment.offset].iter().rev().take(WIDTH - 1);
        let (spaces, end) =
            (before.take_while(|&&byte| byte == b' ').count(), comment.offset + comment.text.len());
        let mut starts = (0..=spaces).map(|spaces| &self.source[comment.offset - spaces..end]);
        starts.find(|text| starts_with_a_row(text)).map(|text| &text[..WIDTH])
    }

    pub fn warn(&self, token: Token, message: String) {
        if let Some(warnings) = self.warnings.filter(|it| it.borrow().len() < MAX_WARNINGS) {
            warnings.borrow_mut().push(self.error(token, message));
        }
    }
}

pub(super) fn is_wall(byte: u8) -> bool {
    byte == b'|' || byte == b':'
}

fn first_line(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().position(|&byte| is_line_end(byte)).unwrap_or(bytes.len())]
}

fn starts_with_a_row(text: &[u8]) -> bool {
    text.split_at_checked(WIDTH).is_some_and(|(row, rest)| {
        let is_cell = |byte: &u8| b"#_Gg ".contains(byte) || is_pattern(*byte);
        // One `#` and then a space or a letter is how prose starts.
        let has_blocks = row.iter().filter(|&&byte| byte == b'#').count() > 1;
        let is_alone = rest.trim_ascii().is_empty() && row[0] == b'#';
        row.iter().all(is_cell)
            && (is_alone || (has_blocks && (rest.is_empty() || first_character(rest).0)))
    })
}

fn line_start(source: &[u8], offset: usize) -> usize {
    source[..offset].iter().rposition(|&byte| is_line_end(byte)).map_or(0, |end| end + 1)
}

/// Whether the first character separates words, and how many bytes it has.
fn first_character(bytes: &[u8]) -> (bool, usize) {
    let first = bytes[0];
    if first.is_ascii() {
        return (matches!(first, b'\t'..=b'\r' | b' ' | b',' | b';' | END_OF_FILE_MARK), 1);
    }
    let start = bytes[..bytes.len().min(4)].utf8_chunks().next();
    match start.and_then(|chunk| chunk.valid().chars().next()) {
        Some(c) => (c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'), c.len_utf8()),
        None => (first == LATIN_1_NO_BREAK_SPACE, 1),
    }
}

fn word_len(bytes: &[u8], stops: impl Fn(u8) -> bool) -> usize {
    let mut len = 0;
    while len < bytes.len() && !stops(bytes[len]) {
        match first_character(&bytes[len..]) {
            (true, _) => break,
            (false, width) => len += width,
        }
    }
    len
}

/// The length of the row that starts here, if its `#`s are cells and not a comment.
fn row_len(bytes: &[u8]) -> Option<usize> {
    // Release 1 had no `_` or `G`, and what it read as a comment must stay one.
    let others: &[u8] = if bytes[0] == b'#' { b"#" } else { b"#_Gg" };
    let is_cell = |byte: u8| others.contains(&byte) || is_pattern(byte.to_ascii_uppercase());
    let word = &bytes[..word_len(bytes, |_| false)];
    let cells = word.iter().take_while(|&&byte| is_cell(byte)).count();
    let only_cells = cells == word.len();
    if only_cells && cells == WIDTH {
        return Some(WIDTH);
    }
    let has_gap = word[..cells.min(WIDTH)].contains(&EMPTY);
    let comment_follows = cells > WIDTH && word[WIDTH] == b'#';
    if word[0] == b'#' && (!has_gap || (only_cells && cells == WIDTH + 1)) {
        // A ruler of hashes, or a row that was commented out.
        None
    } else if comment_follows {
        Some(WIDTH)
    } else {
        // Nearly a row: better refused for its length than dropped as a comment.
        (only_cells && has_gap && (WIDTH - 2..=WIDTH + 2).contains(&cells)).then_some(cells)
    }
}
