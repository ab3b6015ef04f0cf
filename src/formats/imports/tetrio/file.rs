//! The two layouts of a file. A game is parsed only when it is wanted, so a bad one spoils no other.

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::events::{self, Event, RawEvent};
use super::options::Options;
use super::totals::{Board, Stats, Totals};
use crate::engine::Status;
use crate::error::Error;
use crate::formats::imports::{damaged, not_understood, parse, too_large};
use crate::text::quoted;

const MAX_ROUNDS: usize = 200;

pub(super) struct Container<'a> {
    pub date: Option<String>,
    /// There is at least one.
    pub rounds: Vec<Vec<Entry<'a>>>,
}

/// One player's part in a round.
#[derive(Deserialize)]
pub(super) struct Entry<'a> {
    id: Option<String>,
    username: Option<String>,
    #[serde(borrow)]
    replay: Option<&'a RawValue>,
}

pub(super) struct Game {
    pub options: Options,
    /// They are in order of frame, and stop before the `end` event.
    pub events: Vec<(u32, Event)>,
    /// The frame of the `end` event.
    pub frames: u32,
    pub status: Status,
    pub totals: Totals,
}

/// The new layout has `users` and `replay`, and the old one `user` and `data`.
#[derive(Deserialize)]
struct File<'a> {
    #[serde(alias = "gametype")]
    gamemode: Option<String>,
    ts: Option<String>,
    #[serde(borrow, default)]
    users: Vec<Entry<'a>>,
    user: Option<Entry<'a>>,
    #[serde(alias = "data")]
    replay: &'a RawValue,
}

#[derive(Deserialize)]
struct NewRounds<'a> {
    #[serde(borrow)]
    rounds: Option<Vec<Vec<Entry<'a>>>>,
}

#[derive(Deserialize)]
struct OldRound<'a> {
    #[serde(borrow)]
    board: Vec<OldSeat<'a>>,
    replays: Vec<&'a RawValue>,
}

#[derive(Deserialize)]
struct OldSeat<'a> {
    #[serde(borrow)]
    user: Entry<'a>,
}

pub(super) fn read(json: &str) -> Result<Container<'_>, Error> {
    let File { gamemode, ts, users, user, replay } = parse(json)?;
    match gamemode.as_deref() {
        None | Some("40l" | "blitz" | "league" | "custom") => {}
        Some("zenith" | "zenithex") => return Err(not_understood("TETR.IO's quick play (zenith)")),
        Some(mode) => return Err(not_understood(format_args!("TETR.IO's mode {}", quoted(mode)))),
    }
    let rounds = if replay.get().starts_with('[') {
        parse::<Vec<OldRound>>(replay.get())?.into_iter().map(OldRound::entries).collect()
    } else {
        let username = user.into_iter().chain(users).find_map(|it| it.username);
        let alone = vec![vec![Entry { id: None, username, replay: Some(replay) }]];
        parse::<NewRounds>(replay.get())?.rounds.unwrap_or(alone)
    };
    match rounds.len() {
        0 => Err(damaged("it has no rounds")),
        1..=MAX_ROUNDS => Ok(Container { date: ts, rounds }),
        _ => Err(too_large("200 rounds")),
    }
}

impl<'a> OldRound<'a> {
    fn entries(self) -> Vec<Entry<'a>> {
        let seated = self.board.into_iter().zip(self.replays);
        seated.map(|(seat, replay)| Entry { replay: Some(replay), ..seat.user }).collect()
    }
}

#[derive(Deserialize)]
struct RawGame<'a> {
    #[serde(borrow)]
    events: Vec<RawEvent<'a>>,
    options: Option<Map<String, Value>>,
    results: Option<Snapshot>,
}

/// The new layout's `results`, and the data of `full` and `end` events. Each has some of these.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Snapshot {
    options: Option<Map<String, Value>>,
    game: State,
    stats: Option<Stats>,
    gameoverreason: Option<String>,
    reason: Option<String>,
    export: Option<Box<Snapshot>>,
}

#[derive(Default, Deserialize)]
struct State {
    board: Option<Board>,
    handling: Option<Value>,
}

impl Entry<'_> {
    pub fn name(&self) -> &str {
        self.username.as_deref().unwrap_or_default()
    }

    /// What tells the player from the other. In the old layout, the name does.
    pub fn key(&self) -> &str {
        self.id.as_deref().unwrap_or(self.name())
    }

    pub fn game(&self) -> Result<Game, Error> {
        let replay = self.replay.ok_or_else(|| damaged("a player has no game"))?;
        let RawGame { events, options, results } = parse(replay.get())?;
        let find = |kind: &str| -> Result<(usize, Snapshot), Error> {
            let place = events.iter().position(|event| event.kind == kind);
            let place =
                place.ok_or_else(|| damaged(format_args!("a game has no `{kind}` event")))?;
            Ok((place, parse(events[place].data.get())?))
        };
        let options = match options {
            Some(options) => options,
            None => old_options(find("full")?.1),
        };
        let options = Options::new(options)?;
        let (end, last) = find("end")?;
        let (results, reason) = (results.unwrap_or_default(), last.reason.clone());
        let last = match last.export {
            Some(export) => *export,
            None => last,
        };
        let stats = results.stats.or(last.stats).ok_or_else(|| damaged("a game has no totals"))?;
        let status = match results.gameoverreason.or(reason).as_deref() {
            Some("clear" | "winner") => Status::Finished,
            _ => Status::Over,
        };
        Ok(Game {
            totals: Totals::new(stats, last.game.board, options.hasgarbage),
            frames: events[end].frame,
            events: events::read(&events[..end], events[end].frame)?,
            options,
            status,
        })
    }
}

/// The handling that counts is the game's, which a room may have set in place of the player's.
fn old_options(first: Snapshot) -> Map<String, Value> {
    let mut options = first.options.unwrap_or_default();
    options.extend(first.game.handling.map(|handling| ("handling".to_owned(), handling)));
    options
}
