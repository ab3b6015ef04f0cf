//! Reading a script's steps.

use std::cell::RefCell;

use super::lexer::{Lexer, MAX_COUNT, Token};
use super::rows::TypedBoard;
use super::setup::{SetupWord, Signs, read_setup};
use super::steering::GameSoFar;
use super::values::{Spelling, looks_like_number};
use crate::engine::{Action, Cells, Fact, HEIGHT, MAX_INCOMING, Mode, Piece, Seat, Verb, WIDTH};
use crate::error::{Error, ErrorKind};
use crate::replay::{Builder, Cause, Claim, Refusal, Replay, Stroke};
use crate::text::{decode, quoted};
use crate::word::Word;

const STEP_WORDS: [&str; 10] =
    ["wait", "at", "expect", "assert", "check", "column", "floor", "lock", "player", "incoming"];

/// What players call some steps, where the nearest spelling would be another step.
const OTHER_GAMES_WORDS: [(&str, &str); 16] = [
    ("soft", "down"),
    ("softdrop", "down"),
    ("sd", "down"),
    ("hard", "drop"),
    ("harddrop", "drop"),
    ("hd", "drop"),
    ("sonic", "floor"),
    ("sonicdrop", "floor"),
    ("rotate", "cw"),
    ("rotateright", "cw"),
    ("rotatecw", "cw"),
    ("rotateleft", "ccw"),
    ("rotateccw", "ccw"),
    ("moveleft", "left"),
    ("moveright", "right"),
    ("swap", "hold"),
];

/// A file that could be read, with what there is to say about it.
pub(crate) struct Reading {
    pub replay: Replay,
    pub warnings: Vec<Error>,
    /// The first `column` that could not be reached. The replay has no checks from there on.
    pub blocked: Option<Error>,
    pub is_a_script: bool,
}

impl Reading {
    pub fn whole(self) -> Result<Replay, Error> {
        self.blocked.map_or(Ok(self.replay), Err)
    }
}

pub(crate) fn read(file: &[u8]) -> Result<Reading, Error> {
    parse(&decode(file), |_| {})
}

/// `on_check` is given the offset of each check, in order.
pub(super) fn parse(source: &[u8], mut on_check: impl FnMut(usize)) -> Result<Reading, Error> {
    if source.is_empty() {
        return Err(Error::new(ErrorKind::Empty, "the file is empty"));
    }
    let warnings = RefCell::default();
    let mut lexer = Lexer::new(source).warning_into(&warnings);
    let (header, signs) = read_setup(&mut lexer)?;
    let mut steps = Steps {
        lexer,
        record: Builder::new(header),
        has_repeat: false,
        steering: GameSoFar::default(),
        blocked: None,
    };
    while let Some(token) = steps.lexer.word() {
        if let Some(claim) = steps.step(token)?
            && steps.blocked.is_none()
        {
            let check = steps.record.claim(claim);
            (check.line, check.is_asserted) = (Some(token.line), token.is("assert"));
            on_check(token.offset);
        }
    }
    if let Some(signs) = signs {
        let check = steps.record.checks().iter().any(|check| check.claim.is_digest());
        let signs = Signs { check, repeat: steps.has_repeat, ..signs };
        steps.record.header.knows_repeats = signs.imply_known_repeats();
    }
    let (replay, blocked) = (steps.record.finish(), steps.blocked);
    Ok(Reading { replay, warnings: warnings.take(), blocked, is_a_script: true })
}

pub(crate) fn starts_like_one(file: &[u8]) -> bool {
    Lexer::new(&decode(file)).word().is_some_and(|first| known_words().any(|known| first.is(known)))
}

/// Whether the text starts as a script would, and has `word` nowhere but in its comments.
pub(crate) fn only_mentions(file: &[u8], word: &[u8]) -> bool {
    let source = decode(file);
    let mut lexer = Lexer::new(&source);
    let has_it =
        |token: Token| token.text.windows(word.len()).any(|it| it.eq_ignore_ascii_case(word));
    starts_like_one(file) && !std::iter::from_fn(|| lexer.word()).any(has_it)
}

fn known_words() -> impl Iterator<Item = &'static str> + Clone {
    Action::words().chain(STEP_WORDS).chain(SetupWord::words())
}

/// Reads what would follow `expect`, and nothing else.
pub(crate) fn read_condition(text: &str) -> Result<Claim, Error> {
    let mut lexer = Lexer::new(text.as_bytes());
    lexer.word_if(|word| word.eq_ignore_ascii_case(b"expect"));
    let subject = lexer.word().ok_or_else(|| Error::invalid("it is empty; try `lines 1`"))?;
    let (claim, _) = lexer.claim(subject)?;
    match lexer.word() {
        Some(extra) => Err(lexer
            .error(extra, format!("{} follows the condition; give only one", quoted(extra.text)))),
        None => Ok(claim.into_goal()),
    }
}

struct Steps<'a> {
    lexer: Lexer<'a>,
    record: Builder,
    has_repeat: bool,
    steering: GameSoFar,
    blocked: Option<Error>,
}

impl<'a> Steps<'a> {
    fn step(&mut self, token: Token<'a>) -> Result<Option<Claim>, Error> {
        if token.is("wait") || token.is("at") {
            self.pass_time(token)?;
        } else if let Some(action) = Action::from_word(token.text) {
            self.act(token, Stroke::press(action))?;
        } else if let Some(action) = token.text.strip_prefix(b"+").and_then(Action::from_word) {
            if !Stroke::can_repeat(action) {
                let message =
                    format!("`+{action}` is not a step; only `left`, `right` and `down` repeat");
                return Err(self.lexer.error(token, message));
            }
            self.has_repeat = true;
            self.act(token, Stroke::repeat(action))?;
        } else if token.is("check") || token.is("expect") || token.is("assert") {
            let (claim, spelling) = self.lexer.check(token)?;
            if let Some(why) = claim.why_not_for(&self.record.header.setup) {
                return Err(self.lexer.error(token, why));
            }
            if let Spelling::Board(TypedBoard { falling: Some(drawn), .. }) = spelling {
                self.warn_if_the_piece_is_elsewhere(token, drawn);
            }
            return Ok(Some(claim));
        } else if token.is("player") {
            self.player(token)?;
        } else if token.is("incoming") {
            self.incoming(token)?;
        } else if let Some(verb) = Verb::from_word(token.text).filter(|_| self.is_imported()) {
            self.fact(token, verb)?;
        } else if token.is("column") {
            self.column(token)?;
        } else if token.is("floor") {
            self.steering.floor(&mut self.record).map_err(|it| self.refused(token, it))?;
        } else if token.is("lock") {
            if self.record.header.setup.mode() == Mode::Practice {
                let message =
                    "`lock` would wait for ever: in practice a piece locks only by `drop`";
                return Err(self.lexer.error(token, message));
            }
            self.steering.lock(&mut self.record).map_err(|it| self.refused(token, it))?;
        } else {
            return Err(self.stray(token));
        }
        Ok(None)
    }

    /// A board that was pasted from `show` seems to check the falling piece too, but does not.
    fn warn_if_the_piece_is_elsewhere(&mut self, keyword: Token, (piece, cells): (Piece, Cells)) {
        let game = self.steering.game(&self.record);
        if game.is_none_or(|game| (game.piece(), game.piece_cells()) != (Some(piece), Some(cells)))
        {
            let cells = Claim::Cells(Some(cells.into())).value();
            self.lexer.warn(keyword, format!(
            "the falling piece is not the {piece} that is drawn here, but `expect board` does not compare it; to compare it, add `expect piece {piece}` and `expect cells {cells}`"
        ));
        }
    }

    fn pass_time(&mut self, keyword: Token) -> Result<(), Error> {
        let (now, is_absolute) = (u64::from(self.record.now().tick), keyword.is("at"));
        let noun = if is_absolute { "tick" } else { "number of ticks" };
        let (number, token) = self.lexer.number_after(keyword, noun, 0..=u32::MAX.into())?;
        if is_absolute && number < now {
            let message =
                format!("`at {number}` is in the past; the script is already at tick {now}");
            return Err(self.lexer.error(token, message));
        }
        self.record.wait(if is_absolute { number - now } else { number }).map_err(|refusal| {
            self.lexer.error(token, format!("`wait {number}` runs over the limit, {refusal}"))
        })
    }

    fn act(&mut self, token: Token, stroke: Stroke) -> Result<(), Error> {
        let count = match self.lexer.word_if(looks_like_number) {
            Some(count) => self.lexer.number(count, "count", 0..=MAX_COUNT.into())? as usize,
            None => 1,
        };
        self.record.act(stroke, count).map_err(|refusal| self.refused(token, refusal))
    }

    fn player(&mut self, keyword: Token) -> Result<(), Error> {
        let seat = Seat::BOTH[self.lexer.count_after(keyword, "player", 2)? as usize - 1];
        let why = "`player 2` is for a match; add `mode versus` and `players 2`";
        self.record.set_seat(seat).map_err(|_| self.lexer.error(keyword, why))
    }

    fn incoming(&mut self, keyword: Token) -> Result<(), Error> {
        let lines = self.lexer.count_after(keyword, "number of incoming lines", MAX_INCOMING)?;
        let why = match self.record.receive(lines) {
            Ok(()) => return Ok(()),
            Err(Refusal::NotInTheRules) if self.record.header.setup.is_a_match() => {
                "`incoming` is for one player; in a match, attacks come from the other side"
            }
            Err(Refusal::NotInTheRules) => "`incoming` is only for versus; add `mode versus`",
            Err(refusal) => return Err(self.refused(keyword, refusal)),
        };
        Err(self.lexer.error(keyword, why))
    }

    fn is_imported(&self) -> bool {
        self.record.header.setup.source().is_some()
    }

    fn fact(&mut self, keyword: Token, verb: Verb) -> Result<(), Error> {
        let mut number = |noun: &str, least: u16, most: u16| -> Result<u16, Error> {
            Ok(self.lexer.number_after(keyword, noun, least.into()..=most.into())?.0 as u16)
        };
        let fact = match (verb, verb.values()) {
            (Verb::Moves, _) => Fact::moves(
                number("column", 0, WIDTH as u16 - 1)?,
                number("row", 0, HEIGHT as u16 - 1)?,
                number("facing", 0, 3)?,
            ),
            (_, Some(all)) => Fact { verb, value: number("number", *all.start(), *all.end())? },
            (_, None) => verb.into(),
        };
        self.record.add(Cause::Fact(fact)).map_err(|refusal| match refusal {
            Refusal::NotInTheRules => self.lexer.error(keyword, "`handover` is for one player"),
            refusal => self.refused(keyword, refusal),
        })
    }

    fn column(&mut self, keyword: Token) -> Result<(), Error> {
        let (wanted, _) = self.lexer.number_after(keyword, "column", 0..=WIDTH as u64 - 1)?;
        let stopped = self.steering.column(wanted as i32, &mut self.record);
        if let Some(column) = stopped.map_err(|refusal| self.refused(keyword, refusal))?
            && self.blocked.is_none()
        {
            let message =
                format!("`column {wanted}` is blocked; the piece stops in column {column}");
            let error = Error::blocked(self.record.now().tick, message);
            self.blocked = Some(error.at(self.lexer.place(keyword)));
        }
        Ok(())
    }

    fn refused(&self, token: Token, refusal: Refusal) -> Error {
        let rules = self.record.header.setup.rules().properties().name;
        let word = quoted(token.text.to_ascii_lowercase());
        let message = match refusal {
            Refusal::NotInTheRules => {
                format!("{word} is not an action in {rules}; it needs `rules modern`")
            }
            _ => format!("the script is {refusal}"),
        };
        self.lexer.error(token, message)
    }

    fn stray(&self, token: Token) -> Error {
        let word = quoted(token.text);
        let digits = token.text.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
        let (stem, number) = token.text.split_at(token.text.len() - digits);
        let plain: Vec<u8> =
            stem.iter().filter(|it| !b"-_".contains(it)).map(u8::to_ascii_lowercase).collect();
        let known = known_words();
        let message = if SetupWord::from_word(token.text).is_some() {
            format!("{word} is setup, so it must come before the first step")
        } else if looks_like_number(token.text) {
            format!("the number {word} belongs to no word; a comma or a space ends a number")
        } else if known.clone().any(|known| known.as_bytes().eq_ignore_ascii_case(stem)) {
            format!("unknown word {word}; did you mean {}?", quoted([stem, b" ", number].concat()))
        } else if let Some((_, ours)) =
            OTHER_GAMES_WORDS.iter().find(|(theirs, _)| plain == theirs.as_bytes())
        {
            format!("unknown word {word}; did you mean `{ours}`?")
        } else if token.text.iter().any(u8::is_ascii_control) {
            format!("this is neither a script nor a recording: {word} is not text")
        } else {
            return self.lexer.unknown(token, "word", known);
        };
        self.lexer.error(token, message)
    }
}
