//! The values that follow a script's words: numbers, names, boards and claims.

use std::ops::RangeInclusive;

use super::lexer::{Lexer, Token};
use crate::engine::{FILLER, HEIGHT, Piece, Row, WIDTH, is_tile};
use crate::error::Error;
use crate::replay::pattern::is_pattern;
use crate::replay::{Claim, Figure};
use crate::text::{counted, quoted, suggestion};
use crate::word::Word;

const OTHER_SUBJECTS: [&str; 4] = ["status", "piece", "hold", "board"];

pub(super) fn looks_like_number(word: &[u8]) -> bool {
    matches!(word, [b'0'..=b'9', ..] | [b'-' | b'+' | b'.', b'0'..=b'9', ..])
}

/// The cell that a character in a row stands for.
pub(super) fn cell(typed: u8) -> u8 {
    if typed == b'#' { FILLER } else { typed.to_ascii_uppercase() }
}

/// A claim, and the words that spell its value: for a board, its rows and then `end`.
pub(super) type Spelt<'a> = (Claim, Vec<Token<'a>>);

impl<'a> Lexer<'a> {
    pub fn value_of(&mut self, keyword: Token, wanted: &str) -> Result<Token<'a>, Error> {
        let missing = || format!("{} needs {wanted} after it", quoted(keyword.text));
        self.word().ok_or_else(|| self.error(keyword, missing()))
    }

    /// `noun` names the number in an error.
    pub fn number(
        &self,
        token: Token,
        noun: &str,
        range: RangeInclusive<u64>,
    ) -> Result<u64, Error> {
        let parsed = str::from_utf8(token.text).ok().and_then(|text| text.parse().ok());
        parsed.filter(|number| range.contains(number)).ok_or_else(|| {
            let (word, first, last) = (quoted(token.text), range.start(), range.end());
            let too_large = token.text.iter().all(u8::is_ascii_digit) && parsed != Some(0);
            let cause = if too_large { "is over the limit" } else { "is not allowed" };
            let fix = format!("use a whole number from {first} to {last}");
            self.error(token, format!("the {noun} {word} {cause}; {fix}"))
        })
    }

    pub fn number_after(
        &mut self,
        keyword: Token,
        noun: &str,
        range: RangeInclusive<u64>,
    ) -> Result<(u64, Token<'a>), Error> {
        let token = self.value_of(keyword, "a number")?;
        Ok((self.number(token, noun, range)?, token))
    }

    /// A number from 1 to `most`.
    pub fn count_after(&mut self, keyword: Token, noun: &str, most: u32) -> Result<u32, Error> {
        Ok(self.number_after(keyword, noun, 1..=most.into())?.0 as u32)
    }

    pub fn name_after<T: Word>(
        &mut self,
        keyword: Token,
        noun: &str,
    ) -> Result<(T, Token<'a>), Error> {
        let token = self.value_of(keyword, "a name")?;
        let name = T::from_word(token.text).ok_or_else(|| self.unknown(token, noun, T::words()))?;
        Ok((name, token))
    }

    pub fn unknown<'w>(
        &self,
        token: Token,
        noun: &str,
        known: impl Iterator<Item = &'w str> + Clone,
    ) -> Error {
        let fix = suggestion(token.text, known);
        self.error(token, format!("unknown {noun} {}; {fix}", quoted(token.text)))
    }

    /// The rows after `board`, and their words with `end` last.
    pub fn rows(
        &mut self,
        keyword: Token,
        wildcards: bool,
    ) -> Result<(Vec<Row>, Vec<Token<'a>>), Error> {
        let (mut rows, mut tokens) = (Vec::new(), Vec::new());
        loop {
            let Some(token) = self.row() else {
                return Err(self.error(keyword, "this `board` has no `end` after its rows"));
            };
            tokens.push(token);
            if token.is("end") {
                return Ok((rows, tokens));
            }
            rows.push(self.cells(token, wildcards)?);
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
        let stray = token.text.iter().position(|&typed| !allowed(cell(typed)));
        let message = match (Row::try_from(token.text), stray) {
            (Ok(row), None) => return Ok(row.map(cell)),
            (Ok(row), Some(x)) => {
                let at = Token { offset: token.offset + x, ..token };
                let (word, stray) = (word(), quoted([row[x]]));
                let message = format!("the row {word} has the cell {stray}; use one of {alphabet}");
                return Err(self.error(at, message));
            }
            (Err(_), None) => {
                let cells = counted(token.text.len(), "cell");
                format!("the row {} has {cells}; a row has {WIDTH}", word())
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

    /// What follows `check` or `expect`.
    pub fn check(&mut self, keyword: Token) -> Result<Spelt<'a>, Error> {
        if keyword.is("check") {
            return self.digest(keyword);
        }
        let subject = self.value_of(keyword, "something such as `score 40`")?;
        self.claim(subject)
    }

    fn digest(&mut self, keyword: Token) -> Result<Spelt<'a>, Error> {
        let token = self.value_of(keyword, "four hexadecimal digits")?;
        let is_hex = token.text.len() == 4 && token.text.iter().all(u8::is_ascii_hexdigit);
        let text = str::from_utf8(token.text).ok().filter(|_| is_hex);
        match text.and_then(|text| u16::from_str_radix(text, 16).ok()) {
            Some(digest) => Ok((Claim::Digest(digest), vec![token])),
            None => {
                let word = quoted(token.text);
                Err(self.error(token, format!("the check {word} is not four hexadecimal digits")))
            }
        }
    }

    /// What follows `expect`, from its first word on.
    pub fn claim(&mut self, subject: Token) -> Result<Spelt<'a>, Error> {
        if let Some(figure) = Figure::from_word(subject.text) {
            let (value, token) = self.number_after(subject, figure.word(), 0..=u64::MAX)?;
            Ok((Claim::Figure(figure, value), vec![token]))
        } else if subject.is("status") {
            let (status, token) = self.name_after(subject, "status")?;
            Ok((Claim::Status(status), vec![token]))
        } else if subject.is("piece") || subject.is("hold") {
            let token = self.value_of(subject, "a piece's letter or `none`")?;
            let piece = Piece::from_word(token.text);
            if piece.is_none() && !token.is("none") {
                return Err(self.unknown(token, "piece", Piece::words().chain(["none"])));
            }
            let claim = if subject.is("piece") { Claim::Piece(piece) } else { Claim::Hold(piece) };
            Ok((claim, vec![token]))
        } else if subject.is("board") {
            let (rows, tokens) = self.rows(subject, true)?;
            Ok((Claim::Board(rows.into()), tokens))
        } else {
            Err(self.unknown(subject, "thing to expect", Figure::words().chain(OTHER_SUBJECTS)))
        }
    }
}
