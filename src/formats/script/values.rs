//! The values that follow a script's words: numbers, names, pieces and claims.

use std::ops::{Range, RangeInclusive};

use super::lexer::{Lexer, Token};
use super::rows::TypedBoard;
use crate::engine::{Cells, Piece, Winner, is_on_the_board};
use crate::error::Error;
use crate::replay::{Claim, Comparison, Figure, Flag};
use crate::text::{quoted, suggestion};
use crate::word::{Word, words};

const OTHER_SUBJECTS: [&str; 8] =
    ["status", "piece", "cells", "hold", "board", "clear", "next", "winner"];
const PREVIEWS: usize = 5;

pub(super) fn looks_like_number(word: &[u8]) -> bool {
    matches!(word, [b'0'..=b'9', ..] | [b'-' | b'+' | b'.', b'0'..=b'9', ..])
}

fn is_a_sign(byte: u8) -> bool {
    b"<>=!".contains(&byte)
}

/// How a claim's value was typed.
pub(super) enum Spelling<'a> {
    Words(Range<usize>),
    Board(TypedBoard<'a>),
}

pub(super) type Spelt<'a> = (Claim, Spelling<'a>);

#[derive(Clone, Copy, PartialEq)]
enum YesOrNo {
    Yes,
    No,
}

words!(YesOrNo { Yes => "yes", No => "no", Yes => "true", No => "false" });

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

    /// Letters, which may be spaced out, and where they stand.
    pub fn pieces_after(&mut self, keyword: Token) -> Result<(Vec<Piece>, Range<usize>), Error> {
        let piece = |letter: u8| Piece::from_letter(letter.to_ascii_uppercase());
        // No other word of the language is one letter long, or spelt only with pieces.
        let goes_on =
            |word: &[u8]| word.len() == 1 || word.iter().all(|&byte| piece(byte).is_some());
        let mut token = self.value_of(keyword, "some of the letters IJLOSTZ")?;
        let (mut pieces, start) = (Vec::new(), token.offset);
        loop {
            for (n, &letter) in token.text.iter().enumerate() {
                pieces.push(piece(letter).ok_or_else(|| self.stray_piece(token, n))?);
            }
            match self.word_if(goes_on) {
                Some(next) => token = next,
                None => return Ok((pieces, start..token.span().end)),
            }
        }
    }

    fn stray_piece(&self, token: Token, n: usize) -> Error {
        let rest = String::from_utf8_lossy(&token.text[n..token.text.len().min(n + 4)]);
        let (stray, word) = (quoted(rest.chars().take(1).collect::<String>()), quoted(token.text));
        let message = format!("unknown piece {stray} in {word}; the pieces are IJLOSTZ");
        self.error(Token { offset: token.offset + n, ..token }, message)
    }

    /// What follows `check`, `expect` or `assert`.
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
        match u16::from_str_radix(&String::from_utf8_lossy(token.text), 16) {
            Ok(digest) if is_hex => Ok((Claim::Digest(digest), Spelling::Words(token.span()))),
            _ => {
                let word = quoted(token.text);
                Err(self.error(token, format!("the check {word} is not four hexadecimal digits")))
            }
        }
    }

    /// What follows `cells`: `none`, or four pairs of a column and a row in any order.
    fn piece_cells(&mut self, subject: Token) -> Result<Spelt<'a>, Error> {
        const WANTED: &str = "four cells such as `3,0 4,-1 4,0 5,0`, or `none`,";
        if let Some(none) = self.word_if(|word| word.eq_ignore_ascii_case(b"none")) {
            return Ok((Claim::Cells(None), Spelling::Words(none.span())));
        }
        let (mut cells, mut span) = (Cells::default(), None::<Range<usize>>);
        for cell in &mut cells {
            let (x, y) = (self.value_of(subject, WANTED)?, self.value_of(subject, WANTED)?);
            let number = |token: Token| str::from_utf8(token.text).ok()?.parse().ok();
            *cell = number(x).zip(number(y)).filter(|&it| is_on_the_board(it)).ok_or_else(|| {
            let typed = quoted([x.text, b",", y.text].concat());
            self.error(x, format!("{typed} is not a cell; give a column from 0 to 9 and a row from -20 to 19"))
        })?;
            span.get_or_insert(x.span()).end = y.span().end;
        }
        cells.sort_unstable();
        Ok((Claim::Cells(Some(cells.into())), Spelling::Words(span.unwrap_or_default())))
    }

    /// A sign such as `>=`, if one comes next. It may touch its number.
    fn comparison(&mut self) -> Result<Option<Comparison>, Error> {
        let Some(word) = self.word_if(|word| is_a_sign(word[0])) else { return Ok(None) };
        let sign = self.cut(word, |byte| !is_a_sign(byte));
        let unknown = || self.unknown(sign, "comparison", Comparison::words());
        Comparison::from_word(sign.text).map(Some).ok_or_else(unknown)
    }

    /// What follows `expect`, from its first word on.
    pub fn claim(&mut self, subject: Token<'a>) -> Result<Spelt<'a>, Error> {
        let subject = self.cut(subject, is_a_sign);
        if let Some(figure) = Figure::from_word(subject.text) {
            let sign = self.comparison()?;
            let (value, token) = self.number_after(subject, figure.word(), 0..=u64::MAX)?;
            let claim =
                sign.map_or(Claim::Figure(figure, value), |it| Claim::Compared(figure, it, value));
            Ok((claim, Spelling::Words(token.span())))
        } else if let Some(sign) = self.word_if(|word| is_a_sign(word[0])) {
            let known = Figure::words().collect::<Vec<_>>().join(", ");
            Err(self.error(
                sign,
                format!("{} cannot be compared; these can: {known}", quoted(subject.text)),
            ))
        } else if subject.is("status") {
            let (status, token) = self.name_after(subject, "status")?;
            Ok((Claim::Status(status), Spelling::Words(token.span())))
        } else if subject.is("piece") || subject.is("hold") {
            let token = self.value_of(subject, "a piece's letter or `none`")?;
            let piece = Piece::from_word(token.text);
            if piece.is_none() && !token.is("none") {
                return Err(self.unknown(token, "piece", Piece::words().chain(["none"])));
            }
            let claim = if subject.is("piece") { Claim::Piece(piece) } else { Claim::Hold(piece) };
            Ok((claim, Spelling::Words(token.span())))
        } else if subject.is("winner") {
            let token = self.value_of(subject, "1, 2, `draw` or `none`")?;
            let winner = Winner::from_word(token.text);
            if winner.is_none() && !token.is("none") {
                return Err(self.unknown(token, "winner", Winner::words().chain(["none"])));
            }
            Ok((Claim::Winner(winner), Spelling::Words(token.span())))
        } else if subject.is("cells") {
            self.piece_cells(subject)
        } else if subject.is("board") {
            let board = self.board(subject, true)?;
            Ok((Claim::Board(board.cells().into()), Spelling::Board(board)))
        } else if subject.is("clear") {
            let (clear, token) = self.name_after(subject, "clear")?;
            Ok((Claim::Clear(clear), Spelling::Words(token.span())))
        } else if let Some(flag) = Flag::from_word(subject.text) {
            let (answer, token): (YesOrNo, _) = self.name_after(subject, "answer")?;
            Ok((Claim::Flag(flag, answer == YesOrNo::Yes), Spelling::Words(token.span())))
        } else if subject.is("next") {
            let (pieces, span) = self.pieces_after(subject)?;
            if pieces.len() > PREVIEWS {
                return Err(
                    self.error(subject, format!("`next` takes at most the {PREVIEWS} previews"))
                );
            }
            Ok((Claim::Next(pieces.into()), Spelling::Words(span)))
        } else {
            let known = Figure::words().chain(Flag::words()).chain(OTHER_SUBJECTS);
            Err(self.unknown(subject, "thing to expect", known))
        }
    }
}
