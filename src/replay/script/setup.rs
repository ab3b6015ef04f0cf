//! The words at the top of a script.

use super::lexer::{Lexer, Token};
use crate::engine::{EMPTY_ROW, MAX_LEVEL, Piece, Row, Rules, Setup, is_full};
use crate::replay::{Error, Origin, Replay};
use crate::text::quoted;
use crate::word::{Word, words};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SetupWord {
    Rules,
    Seed,
    Pieces,
    Board,
    Mode,
    Level,
    Origin,
}

words!(SetupWord {
    Rules => "rules", Seed => "seed", Pieces => "pieces", Board => "board",
    Mode => "mode", Level => "level", Origin => "origin",
});

/// Reads setup words up to the first word that is not one.
pub(super) fn read_setup(lexer: &mut Lexer) -> Result<Replay, Error> {
    let mut setup = Setup::new(Rules::Classic, 0);
    let mut origin = Origin::Scripted;
    let mut seen: Vec<(SetupWord, Token)> = Vec::new();
    let mut board_height = 0;
    loop {
        let mut ahead = *lexer;
        let Some(token) = ahead.word() else { break };
        let Some(word) = SetupWord::from_word(token.text) else { break };
        *lexer = ahead;
        if let Some((_, first)) = seen.iter().find(|(earlier, _)| *earlier == word) {
            let message = format!("`{word}` is given twice; it is on line {} too", first.line);
            return Err(lexer.error(token, message));
        }
        seen.push((word, token));
        match word {
            SetupWord::Rules => setup.rules = lexer.name_after(token, "rules")?.0,
            SetupWord::Mode => setup.mode = lexer.name_after(token, "mode")?.0,
            SetupWord::Origin => origin = lexer.name_after(token, "origin")?.0,
            SetupWord::Seed => setup.seed = lexer.number_after(token, "seed", 0..=u64::MAX)?.0,
            SetupWord::Level => {
                setup.level = lexer.number_after(token, "level", 1..=MAX_LEVEL.into())?.0 as u32;
            }
            SetupWord::Pieces => setup.pieces = pieces(lexer, token)?.into(),
            SetupWord::Board => {
                let rows = board(lexer, token)?;
                board_height = rows.len();
                setup.board = rows.into_iter().skip_while(|row| *row == EMPTY_ROW).collect();
            }
        }
    }
    // `rules` may come last, so what depends on it is checked last.
    let most = setup.rules.board_rows();
    for (word, token) in seen {
        let message = match word {
            SetupWord::Mode | SetupWord::Level if setup.rules == Rules::Classic => {
                format!("`{word}` is for modern games, and this one is classic; add `rules modern`")
            }
            SetupWord::Board if board_height > most => {
                let rules = setup.rules.name();
                format!("this board has {board_height} rows; {rules} allows at most {most}")
            }
            _ => continue,
        };
        return Err(lexer.error(token, message));
    }
    Ok(Replay::new(setup, origin))
}

fn pieces(lexer: &mut Lexer, keyword: Token) -> Result<Vec<Piece>, Error> {
    let piece = |letter: u8| Piece::from_letter(letter.to_ascii_uppercase());
    // No other word of the language is one letter long, or spelt only with pieces.
    let goes_on = |word: &[u8]| word.len() == 1 || word.iter().all(|&byte| piece(byte).is_some());
    let mut pieces = Vec::new();
    let mut next = Some(lexer.value_of(keyword, "some of the letters IJLOSTZ")?);
    while let Some(token) = next {
        for (n, &letter) in token.text.iter().enumerate() {
            pieces.push(piece(letter).ok_or_else(|| {
                let rest = String::from_utf8_lossy(&token.text[n..token.text.len().min(n + 4)]);
                let stray = quoted(rest.chars().take(1).collect::<String>());
                let word = quoted(token.text);
                let message = format!("unknown piece {stray} in {word}; the pieces are IJLOSTZ");
                lexer.error(Token { offset: token.offset + n, ..token }, message)
            })?);
        }
        next = lexer.word_if(goes_on);
    }
    Ok(pieces)
}

fn board(lexer: &mut Lexer, keyword: Token) -> Result<Vec<Row>, Error> {
    let (rows, tokens) = lexer.rows(keyword, false)?;
    match rows.iter().position(is_full).map(|n| tokens[n]) {
        Some(full) => {
            let message = format!("the row {} is full; leave a gap in it", quoted(full.text));
            Err(lexer.error(full, message))
        }
        None => Ok(rows),
    }
}
