//! Other games' replays. Each reader plays its game's rules, and writes down what happened as facts.

mod jstris;
mod tetrio;
mod transcript;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::share;
use crate::engine::TICKS_PER_SECOND;
use crate::error::{Error, ErrorKind};
use crate::replay::Replay;
use crate::text::{counted, decode, printable};

/// Three hours.
const MAX_TICKS: u32 = 3 * 60 * 60 * TICKS_PER_SECOND;
const MAX_PIECES: u32 = 100_000;

/// All that one file holds.
#[derive(Clone, Debug)]
pub(crate) struct Rounds {
    /// It counts seconds since 1970.
    pub played_at: Option<u64>,
    /// There is at least one. A round that cannot be read leaves the others as they are.
    pub rounds: Vec<Result<Replay, Error>>,
}

impl Rounds {
    /// Rounds count from 1.
    pub fn round(&self, number: usize) -> Result<Replay, Error> {
        let round = number.checked_sub(1).and_then(|place| self.rounds.get(place));
        round.cloned().unwrap_or_else(|| {
            let rounds = counted(self.rounds.len(), "round");
            Err(Error::invalid(format!("it has no round {number}; it has {rounds}")))
        })
    }
}

/// Whether the text is a Jstris code, or would be if it were whole.
pub(crate) fn is_a_jstris_code(text: &[u8]) -> bool {
    jstris::code_in(text).is_some()
}

/// Whether it is a Jstris code or its JSON, even one that cannot be read.
pub(crate) fn seems_to_be_from_jstris(file: &[u8]) -> bool {
    let text = decode(file);
    is_a_jstris_code(&text) || String::from_utf8_lossy(&text).contains("\"softDropId\"")
}

/// `None` if the file is neither JSON nor a Jstris code. No file of our own starts as those do.
pub(crate) fn read(file: &[u8]) -> Option<Result<Rounds, Error>> {
    let text = decode(file);
    let rounds = match jstris::code_in(&text) {
        Some(code) => jstris::read_code(code),
        None if text.trim_ascii_start().starts_with(b"{") => {
            read_json(&String::from_utf8_lossy(&text))
        }
        None => return None,
    };
    // A share code may stand in any message, even one in JSON.
    Some(rounds).filter(|rounds| rounds.is_ok() || !share::has_a_code(file))
}

fn read_json(json: &str) -> Result<Rounds, Error> {
    #[derive(Deserialize)]
    struct Outline {
        c: Option<IgnoredAny>,
        replay: Option<IgnoredAny>,
        data: Option<IgnoredAny>,
    }
    match parse(json)? {
        Outline { c: Some(_), .. } => jstris::read_json(json),
        Outline { replay: None, data: None, .. } => {
            Err(Error::invalid("this is JSON, but no replay of TETR.IO's or Jstris's"))
        }
        _ => tetrio::read(json),
    }
}

fn parse<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T, Error> {
    serde_json::from_str(json).map_err(damaged)
}

fn damaged(cause: impl ToString) -> Error {
    let cause = printable(&cause.to_string().chars().take(200).collect::<String>());
    Error::new(ErrorKind::Damaged, format!("the replay is damaged or cut off: {cause}"))
}

fn not_understood(what: impl std::fmt::Display) -> Error {
    Error::invalid(format!("blocktape does not read {what}"))
}

fn too_large(what: &str) -> Error {
    Error::new(ErrorKind::TooLarge, format!("the replay is over the limit of {what}"))
}

fn within_limits(ticks: u64, pieces: u64) -> Result<(), Error> {
    if ticks > MAX_TICKS.into() {
        Err(too_large("three hours"))
    } else if pieces > MAX_PIECES.into() {
        Err(too_large("100,000 pieces"))
    } else {
        Ok(())
    }
}
