//! Jstris's replays, which hold what each key did and no totals.

mod actions;
mod code;
mod deal;
mod play;
#[cfg(test)]
mod tests;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

pub(super) use code::{CODE_START, codes_in};

use super::json::{parse, parse_small};
use super::transcript::{bags_for, replay_of};
use super::{Rounds, not_understood, within_limits};
use crate::engine::{EMPTY, FILLER, Kind, Mode, Row, Setup, Source};
use crate::error::Error;
use crate::formats::limit::Budget;
use crate::replay::Replay;
use actions::{Act, Record};

#[derive(Deserialize)]
struct File<'a> {
    #[serde(borrow, rename = "c")]
    config: &'a RawValue,
    #[serde(rename = "d")]
    actions: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Config {
    #[serde(rename = "v")]
    version: f64,
    seed: String,
    #[serde(rename = "m")]
    mode: u32,
    #[serde(rename = "r", default)]
    rule_set: u32,
    soft_drop_id: usize,
    game_start: Option<u64>,
    #[serde(flatten)]
    others: serde_json::Map<String, Value>,
}

/// Reads every code in a text, each as a round.
pub(super) fn read_codes(text: &[u8]) -> Result<Rounds, Error> {
    let (mut all, mut budget) = (Rounds::default(), Budget::default());
    let has_several = codes_in(text).nth(1).is_some();
    for (code, number) in codes_in(text).zip(1..) {
        let json = code::unpack(code);
        budget.spend_bytes(json.as_ref().map_or(0, String::len))?;
        let (round, played_at) = match json.and_then(|json| read_json(&json)) {
            Ok((game, played_at)) => (Ok(game), played_at),
            Err(error) if has_several => (Err(error.after(&format!("code {number}: "))), None),
            Err(error) => return Err(error),
        };
        budget.spend_on(&round)?;
        all.push(round, played_at);
    }
    Ok(all)
}

/// Returns the game, and when it was played in seconds since 1970.
pub(super) fn read_json(json: &str) -> Result<(Replay, Option<u64>), Error> {
    let File { config, actions } = parse(json)?;
    let config: Config = parse_small(config, "a game's options")?;
    let (kind, soft_drop_rows) = (config.kind()?, config.soft_drop_rows()?);
    let records = actions::read(&actions)?;
    let drops = records.iter().filter(|record| record.act == Act::Drop).count();
    within_limits(records.last().map_or(0, Record::tick), drops as u64)?;

    let pieces = deal::pieces(&config, kind.mode(), bags_for(drops as u32));
    let (rows, records) = starting_rows(&records);
    let setup =
        Setup::of(kind).with_source(Source::Jstris)?.with_pieces(&pieces).with_rows(&rows)?;
    if kind.mode() == Mode::Dig && rows.is_empty() {
        return Err(not_understood("a Jstris cheese race that starts with no garbage"));
    }
    let game = play::play(&setup, soft_drop_rows, records)?;
    let played_at = config.game_start.map(|milliseconds| milliseconds / 1000);
    Ok((replay_of(setup, ["", ""], &[game])?, played_at))
}

/// Returns the garbage that comes before anything else, top row first, and the records after it.
fn starting_rows(records: &[Record]) -> (Vec<Row>, &[Record]) {
    let (holes, rest) = actions::garbage_at_the_start(records);
    let row = |hole: u8| -> Row {
        std::array::from_fn(|x| if x == usize::from(hole) { EMPTY } else { FILLER })
    };
    (holes.into_iter().map(row).collect(), rest)
}

impl Config {
    fn kind(&self) -> Result<Kind, Error> {
        let refuse = |what: &str| Err(not_understood(format_args!("Jstris's {what}")));
        if !(3.0..4.0).contains(&self.version) {
            return refuse(&format!("replays of version {}, only those of 3", self.version));
        } else if self.rule_set != 0 {
            let names = ["big mode", "pentomino mode", "mode with no hold or previews"];
            let name = names.get(self.rule_set as usize - 1).unwrap_or(&"other rule sets");
            return refuse(&format!("{name} (`r` is {})", self.rule_set));
        }
        let options = [("bbs", "other block sets"), ("rnd", "other randomisers"), ("map", "maps")];
        if let Some((key, name)) = options.iter().find(|(key, _)| self.others.contains_key(*key)) {
            return refuse(&format!("{name} (the option `{key}`)"));
        }
        match (self.mode >> 16, self.mode as u16) {
            (0 | 1, length @ 1..=4) => {
                Ok(Kind::sprint([40, 20, 100, 1000][usize::from(length) - 1]))
            }
            (3, length @ 1..=3) => Ok(Kind::dig([10, 18, 100][usize::from(length) - 1])),
            (5, _) => Ok(Kind::modern(Mode::Ultra)),
            (2 | 8, _) => Ok(Kind::modern(Mode::Practice)),
            (4, _) => refuse("survival mode"),
            (6, _) => refuse("map mode"),
            (7, _) => refuse("20TSD mode"),
            (9, _) => refuse("user modes"),
            (mode, length) => refuse(&format!("mode {mode} of length {length}")),
        }
    }

    /// Returns how far a step of gravity goes while soft drop is on.
    fn soft_drop_rows(&self) -> Result<u32, Error> {
        let rows = [1, 1, 2, 3, 21].get(self.soft_drop_id).copied();
        rows.ok_or_else(|| {
            not_understood(format_args!("Jstris's `softDropId` {}", self.soft_drop_id))
        })
    }

    fn is_free_practice(&self) -> bool {
        self.mode >> 16 == 2
    }
}
