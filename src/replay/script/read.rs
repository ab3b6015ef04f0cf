//! Reading a script's steps.

use std::sync::Arc;

use super::MAX_COUNT;
use super::lexer::{Lexer, Token};
use super::setup::{SetupWord, read_setup};
use super::values::looks_like_number;
use crate::engine::Action;
use crate::replay::claim::Claim;
use crate::replay::model::{Check, Input, MAX_ACTIONS, Moment, TOO_LATE, TOO_MANY_ACTIONS};
use crate::replay::{Error, Replay};
use crate::text::{decode, quoted};
use crate::word::Word;

const STEP_WORDS: [&str; 4] = ["wait", "at", "expect", "check"];

pub(crate) fn read(file: &[u8]) -> Result<Replay, Error> {
    parse(&decode(file).0, |_| {})
}

/// `on_check` is given the offset of each check, in order.
pub(super) fn parse(source: &[u8], mut on_check: impl FnMut(usize)) -> Result<Replay, Error> {
    if source.is_empty() {
        return Err(Error::new("the file is empty"));
    }
    let mut lexer = Lexer::new(source);
    let replay = read_setup(&mut lexer)?;
    let mut steps = Steps { lexer, replay, inputs: Vec::new() };
    while let Some(token) = steps.lexer.word() {
        if let Some(claim) = steps.step(token)? {
            let at = Moment { tick: steps.replay.end, inputs: steps.inputs.len() as u32 };
            steps.replay.checks.push(Check { at, claim, line: Some(token.line) });
            on_check(token.offset);
        }
    }
    Ok(Replay { inputs: Arc::new(steps.inputs), ..steps.replay })
}

/// Reads what would follow `expect`, and nothing else.
pub(crate) fn read_condition(text: &str) -> Result<Claim, Error> {
    let mut lexer = Lexer::new(text.as_bytes());
    lexer.word_if(|word| word.eq_ignore_ascii_case(b"expect"));
    let subject = lexer.word().ok_or_else(|| Error::new("it is empty; try `lines 1`"))?;
    let (claim, _) = lexer.claim(subject)?;
    match lexer.word() {
        Some(extra) => Err(lexer
            .error(extra, format!("{} follows the condition; give only one", quoted(extra.text)))),
        None => Ok(claim),
    }
}

struct Steps<'a> {
    lexer: Lexer<'a>,
    replay: Replay,
    inputs: Vec<Input>,
}

impl<'a> Steps<'a> {
    fn step(&mut self, token: Token<'a>) -> Result<Option<Claim>, Error> {
        if token.is("wait") || token.is("at") {
            self.pass_time(token)?;
        } else if let Some(action) = Action::from_word(token.text) {
            self.act(token, action)?;
        } else if token.is("check") || token.is("expect") {
            return Ok(Some(self.lexer.check(token)?.0));
        } else {
            return Err(self.stray(token));
        }
        Ok(None)
    }

    fn pass_time(&mut self, keyword: Token) -> Result<(), Error> {
        let (now, absolute) = (self.replay.end, keyword.is("at"));
        let noun = if absolute { "tick" } else { "number of ticks" };
        let (number, token) = self.lexer.number_after(keyword, noun, 0..=u32::MAX.into())?;
        let number = number as u32;
        let message = match if absolute { Some(number) } else { now.checked_add(number) } {
            Some(tick) if tick >= now => {
                self.replay.end = tick;
                return Ok(());
            }
            Some(_) => format!("`at {number}` is in the past; the script is already at tick {now}"),
            None => format!("`wait {number}` runs over the limit, {TOO_LATE}"),
        };
        Err(self.lexer.error(token, message))
    }

    fn act(&mut self, token: Token, action: Action) -> Result<(), Error> {
        let rules = self.replay.setup.rules;
        if !rules.allows(action) {
            let rules = rules.name();
            let message =
                format!("`{action}` is not an action in {rules}; it needs `rules modern`");
            return Err(self.lexer.error(token, message));
        }
        let count = match self.lexer.word_if(looks_like_number) {
            Some(count) => self.lexer.number(count, "count", 0..=MAX_COUNT.into())? as usize,
            None => 1,
        };
        if self.inputs.len() + count > MAX_ACTIONS {
            return Err(self.lexer.error(token, format!("the script is {TOO_MANY_ACTIONS}")));
        }
        self.inputs.extend(std::iter::repeat_n(Input { tick: self.replay.end, action }, count));
        Ok(())
    }

    fn stray(&self, token: Token) -> Error {
        let word = quoted(token.text);
        let digits = token.text.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
        let (stem, number) = token.text.split_at(token.text.len() - digits);
        let known = Action::words().chain(STEP_WORDS).chain(SetupWord::words());
        let message = if SetupWord::from_word(token.text).is_some() {
            format!("{word} is setup, so it must come before the first step")
        } else if looks_like_number(token.text) {
            format!("the number {word} belongs to no word; a comma or a space ends a number")
        } else if known.clone().any(|known| known.as_bytes().eq_ignore_ascii_case(stem)) {
            format!("unknown word {word}; did you mean {}?", quoted([stem, b" ", number].concat()))
        } else if token.text.contains(&0) {
            format!("this is neither a script nor a recording: {word} is not text")
        } else {
            return self.lexer.unknown(token, "word", known);
        };
        self.lexer.error(token, message)
    }
}
