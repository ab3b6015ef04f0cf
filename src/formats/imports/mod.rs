//! Other games' replays. Each reader plays its game's rules, and writes down what happened as facts.

mod json;
mod jstris;
mod tetrio;
mod transcript;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{recording, script, share};
use crate::engine::TICKS_PER_SECOND;
use crate::error::{Error, ErrorKind};
use crate::replay::Replay;
use crate::text::{counted, decode, printable};
use json::parse;

/// A game may last three hours.
const MAX_TICKS: u32 = 3 * 60 * 60 * TICKS_PER_SECOND;
const MAX_PIECES: u32 = 100_000;

/// The games of one file: a match's rounds, or one game for each code.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rounds {
    /// There is at least one round. A round that cannot be read does not affect the others.
    pub rounds: Vec<Result<Replay, Error>>,
    /// When each round was played, in seconds since 1970, if the file says.
    pub played_at: Vec<Option<u64>>,
}

impl Rounds {
    pub fn push(&mut self, round: Result<Replay, Error>, played_at: Option<u64>) {
        self.rounds.push(round);
        self.played_at.push(played_at);
    }

    /// Returns the round with this number, counting from 1.
    pub fn round(&self, number: usize) -> Result<Replay, Error> {
        let round = number.checked_sub(1).and_then(|place| self.rounds.get(place));
        round.cloned().unwrap_or_else(|| {
            let rounds = counted(self.rounds.len(), "round");
            Err(Error::invalid(format!("it has no round {number}; it has {rounds}")))
        })
    }
}

/// Returns whether the text has a Jstris code in it, even a damaged one.
pub(crate) fn is_a_jstris_code(text: &[u8]) -> bool {
    jstris::codes_in(text).next().is_some()
}

/// Returns whether the file seems to come from TETR.IO or Jstris, even if it cannot be read.
pub(super) fn looks_like_a_replay(file: &[u8]) -> bool {
    let text = decode(file);
    let has_field = |name: &str| {
        let field = format!("\"{name}\"");
        text.windows(field.len()).any(|window| window == field.as_bytes())
    };
    is_a_jstris_code(&text)
        || (is_json(&text) && (has_field("softDropId") || has_field("subframe")))
}

pub(super) fn is_json(text: &[u8]) -> bool {
    text.trim_ascii_start().starts_with(b"{")
}

/// Reads a replay's JSON, or every Jstris code in a text. Returns `None` for any other file.
pub(crate) fn read(file: &[u8]) -> Option<Result<Rounds, Error>> {
    if recording::is_recording(file) {
        return None;
    }
    let text = decode(file);
    let from_json = is_json(&text).then(|| read_json(&String::from_utf8_lossy(&text)));
    match from_json {
        Some(Ok(rounds)) => Some(Ok(rounds)),
        // A code may stand in any message, even one that is saved as JSON.
        _ if is_a_message_with_a_code(&text) => Some(jstris::read_codes(&text)),
        Some(Err(_)) if share::has_a_code(file) => None,
        refusal => refusal,
    }
}

/// A script stays a script when its comments have a code, even if it is mistyped.
fn is_a_message_with_a_code(text: &[u8]) -> bool {
    is_a_jstris_code(text)
        && !script::only_mentions(text, jstris::CODE_START)
        && script::read(text).is_err()
}

fn read_json(json: &str) -> Result<Rounds, Error> {
    #[derive(Deserialize)]
    struct Outline {
        c: Option<IgnoredAny>,
        replay: Option<IgnoredAny>,
        data: Option<IgnoredAny>,
    }
    match parse(json)? {
        Outline { c: Some(_), .. } => {
            let (game, played_at) = jstris::read_json(json)?;
            Ok(Rounds { rounds: vec![Ok(game)], played_at: vec![played_at] })
        }
        Outline { replay: None, data: None, .. } => {
            Err(Error::invalid("this is JSON, but no replay of TETR.IO's or Jstris's"))
        }
        _ => tetrio::read(json),
    }
}

/// Explains what to do if the text has the web address of a replay, which holds no game itself.
pub(crate) fn explain_an_address(file: &[u8]) -> Option<Error> {
    const SITES: [(&str, &str); 2] = [
        (
            "jstris.jezevec10.com",
            "this is a Jstris address, and blocktape downloads nothing; open it in a browser, \
             copy the replay's code, which starts with N4Ig, and give that instead",
        ),
        (
            "tetr.io/",
            "this is a TETR.IO address, and blocktape downloads nothing; open it in TETR.IO, \
             download the replay, and give the .ttr or .ttrm file instead",
        ),
    ];
    let text = decode(file);
    let (_, advice) = SITES.into_iter().find(|(site, _)| {
        let site = site.as_bytes();
        text.windows(site.len()).any(|window| window.eq_ignore_ascii_case(site))
            && !script::only_mentions(file, site)
    })?;
    Some(Error::invalid(advice))
}

fn damaged(cause: impl ToString) -> Error {
    let cause = printable(&cause.to_string().chars().take(200).collect::<String>());
    Error::new(ErrorKind::Damaged, format!("the replay is damaged: {cause}"))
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
