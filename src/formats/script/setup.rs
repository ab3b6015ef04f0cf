//! The words at the top of a script.

use super::lexer::{Lexer, Token};
use crate::engine::{MAX_LEVEL, Mode, Piece, Row, Rules, Setup, is_full};
use crate::error::Error;
use crate::replay::{Header, Origin};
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
    Repeats,
}

words!(SetupWord {
    Rules => "rules", Seed => "seed", Pieces => "pieces", Board => "board",
    Mode => "mode", Level => "level", Origin => "origin", Repeats => "repeats",
});

#[derive(Clone, Copy, PartialEq)]
enum Repeats {
    Known,
    Unknown,
}

words!(Repeats { Known => "known", Unknown => "unknown" });

/// What a script has that tells whether its repeats are known, where it does not say.
#[derive(Default)]
pub(super) struct Signs {
    pub origin: bool,
    pub check: bool,
    pub repeat: bool,
}

impl Signs {
    /// Release 1 wrote origins and checks, and wrote repeats as presses.
    pub fn imply_known_repeats(&self) -> bool {
        self.repeat || !(self.origin || self.check)
    }
}

/// What the words said. `rules` may come last, so they are put together only at the end.
#[derive(Default)]
struct Said {
    rules: Option<Rules>,
    seed: u64,
    pieces: Vec<Piece>,
    board: Option<Vec<Row>>,
    mode: Option<Mode>,
    level: Option<u32>,
    origin: Option<Origin>,
    repeats: Option<Repeats>,
}

/// Reads setup words up to the first word that is not one. With the header come its signs,
/// unless it says outright whether repeats are known.
pub(super) fn read_setup(lexer: &mut Lexer) -> Result<(Header, Option<Signs>), Error> {
    let mut said = Said::default();
    let mut seen: Vec<(SetupWord, Token)> = Vec::new();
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
        said.read(word, token, lexer)?;
    }
    let signs = Signs { origin: said.origin.is_some(), ..Signs::default() };
    let signs = if said.repeats.is_some() { None } else { Some(signs) };
    said.into_header().map(|header| (header, signs)).map_err(|(blamed, error)| {
        let token = seen.iter().find(|(word, _)| *word == blamed).map(|(_, token)| *token);
        error.at(lexer.place(token.expect("only a word that was said can be wrong")))
    })
}

impl Said {
    fn read(&mut self, word: SetupWord, token: Token, lexer: &mut Lexer) -> Result<(), Error> {
        match word {
            SetupWord::Rules => self.rules = Some(lexer.name_after(token, "rules")?.0),
            SetupWord::Mode => self.mode = Some(lexer.name_after(token, "mode")?.0),
            SetupWord::Origin => self.origin = Some(lexer.name_after(token, "origin")?.0),
            SetupWord::Repeats => {
                self.repeats = Some(lexer.name_after(token, "kind of repeats")?.0)
            }
            SetupWord::Seed => self.seed = lexer.number_after(token, "seed", 0..=u64::MAX)?.0,
            SetupWord::Level => self.level = Some(lexer.count_after(token, "level", MAX_LEVEL)?),
            SetupWord::Pieces => self.pieces = pieces(lexer, token)?,
            SetupWord::Board => self.board = Some(board(lexer, token)?),
        }
        Ok(())
    }

    /// An error comes with the word to blame.
    fn into_header(self) -> Result<Header, (SetupWord, Error)> {
        let rules = self.rules.unwrap_or(Rules::Classic);
        let mut setup = Setup::new(rules).with_seed(self.seed).with_pieces(&self.pieces);
        if let Some(mode) = self.mode {
            setup = setup.with_mode(mode).map_err(|error| (SetupWord::Mode, error))?;
        }
        if let Some(level) = self.level {
            setup = setup.with_level(level).map_err(|error| (SetupWord::Level, error))?;
        }
        if let Some(rows) = self.board {
            setup = setup.with_rows(&rows).map_err(|error| (SetupWord::Board, error))?;
        }
        let knows_repeats = self.repeats != Some(Repeats::Unknown);
        Ok(Header { knows_repeats, ..Header::new(setup, self.origin.unwrap_or(Origin::Scripted)) })
    }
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
