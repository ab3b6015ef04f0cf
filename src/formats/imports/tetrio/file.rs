//! The two layouts of a file. A game is parsed only when it is wanted, so a bad one spoils no other.

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::events::{self, FileEvent, RawEvent};
use super::options::Options;
use super::totals::{Board, Stats, Totals};
use crate::engine::{Status, TICKS_PER_SECOND};
use crate::error::Error;
use crate::formats::imports::json::{FirstItems, parse, parse_small};
use crate::formats::imports::{damaged, not_understood, too_large};
use crate::text::quoted;

const MAX_ROUNDS: usize = 200;
/// A game's own clock stops at most this many frames after its `end` event.
const MAX_FRAMES_AFTER_THE_END: u32 = 2;

/// Each list keeps one item more than is allowed, so that an excess is noticed.
type RoundList<T> = FirstItems<T, { MAX_ROUNDS + 1 }>;
type PlayerList<T> = FirstItems<T, 3>;

pub(super) struct Container<'a> {
    pub date: Option<String>,
    pub is_a_match: bool,
    /// There is at least one round.
    pub rounds: Vec<Round<'a>>,
    /// The length in milliseconds of an old-layout game of one player.
    final_time: Option<f64>,
}

pub(super) struct Round<'a> {
    /// They are in the order in which the file lists them.
    pub players: Vec<Player>,
    /// In the old layout, the games need not be in the players' order.
    games: Vec<Option<&'a RawValue>>,
}

#[derive(Clone, Default)]
pub(super) struct Player {
    /// It tells the player from the opponent in every round. Old files have only the name for that.
    pub id: String,
    pub name: String,
    has_won: Option<bool>,
}

pub(super) struct Game {
    pub player: Player,
    pub options: Options,
    /// They are in order of frame, and stop before the `end` event.
    pub events: Vec<(u32, FileEvent)>,
    /// The frame of the `end` event.
    pub frames: u32,
    /// The time that TETR.IO shows as the result, to the nearest frame.
    pub final_frame: u32,
    pub status: Status,
    pub totals: Totals,
}

/// The new layout has `users` and `replay`, and the old one `user`, `data` and `endcontext`.
#[derive(Deserialize)]
struct File<'a> {
    #[serde(alias = "gametype")]
    gamemode: Option<String>,
    ts: Option<String>,
    #[serde(borrow)]
    users: Option<PlayerList<RawPlayer<'a>>>,
    user: Option<RawUser>,
    #[serde(alias = "data")]
    replay: &'a RawValue,
    endcontext: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct EndContext {
    #[serde(rename = "finalTime")]
    final_time: f64,
}

#[derive(Deserialize)]
struct RawUser {
    username: Option<String>,
}

/// Version 15 has the name in `user`, and later versions have it beside the `id`.
#[derive(Deserialize)]
struct RawPlayer<'a> {
    id: Option<String>,
    username: Option<String>,
    user: Option<RawUser>,
    alive: Option<bool>,
    success: Option<bool>,
    #[serde(borrow)]
    replay: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct NewRounds<'a> {
    #[serde(borrow)]
    rounds: Option<RoundList<PlayerList<RawPlayer<'a>>>>,
}

#[derive(Deserialize)]
struct OldRound<'a> {
    #[serde(borrow)]
    board: PlayerList<RawPlayer<'a>>,
    replays: PlayerList<Option<&'a RawValue>>,
}

pub(super) fn read(json: &str) -> Result<Container<'_>, Error> {
    let File { gamemode, ts, users, user, replay, endcontext } = parse(json)?;
    match gamemode.as_deref() {
        None | Some("40l" | "blitz" | "league" | "custom") => {}
        Some("zenith" | "zenithex") => return Err(not_understood("TETR.IO's quick play (zenith)")),
        Some(mode) => return Err(not_understood(format_args!("TETR.IO's mode {}", quoted(mode)))),
    }
    let match_rounds = rounds_of_a_match(replay)?;
    let is_a_match = match_rounds.is_some();
    let rounds = match_rounds.unwrap_or_else(|| {
        let listed_name = users.and_then(|users| users.0.into_iter().find_map(|it| it.username));
        let name = user.and_then(|user| user.username).or(listed_name).unwrap_or_default();
        let players = vec![Player { name, ..Player::default() }];
        vec![Round { players, games: vec![Some(replay)] }]
    });
    // In a match, `endcontext` is a list of the players, and has no time.
    let end_context = endcontext.and_then(|json| parse::<EndContext>(json.get()).ok());
    let final_time = end_context.map(|context| context.final_time);
    match rounds.len() {
        0 => Err(damaged("it has no rounds")),
        1..=MAX_ROUNDS => Ok(Container { date: ts, is_a_match, rounds, final_time }),
        _ => Err(too_large("200 rounds")),
    }
}

/// Returns `None` if `replay` is a game of one player.
fn rounds_of_a_match(replay: &RawValue) -> Result<Option<Vec<Round<'_>>>, Error> {
    let players = |list: PlayerList<RawPlayer>| list.0.into_iter().map(Player::from).collect();
    if replay.get().starts_with('[') {
        let rounds = parse::<RoundList<OldRound>>(replay.get())?.0.into_iter();
        let rounds = rounds.map(|it| Round { games: it.replays.0, players: players(it.board) });
        return Ok(Some(rounds.collect()));
    }
    let Some(rounds) = parse::<NewRounds>(replay.get())?.rounds else { return Ok(None) };
    let rounds = rounds.0.into_iter().map(|list| Round {
        games: list.0.iter().map(|player| player.replay).collect(),
        players: players(list),
    });
    Ok(Some(rounds.collect()))
}

impl From<RawPlayer<'_>> for Player {
    fn from(raw: RawPlayer) -> Self {
        let name = raw.username.or(raw.user.and_then(|user| user.username)).unwrap_or_default();
        Self {
            id: raw.id.unwrap_or_else(|| name.clone()),
            name,
            has_won: raw.alive.or(raw.success),
        }
    }
}

impl Container<'_> {
    /// Parses a round's games, and gives each its player. They come in the order of the players.
    pub fn games_of(&self, round: &Round) -> Result<Vec<Game>, Error> {
        let mut games = Vec::new();
        for json in round.games.iter().flatten().take(round.players.len()) {
            games.push(self.parse_game(json)?);
        }
        if are_swapped(&round.players, &games) {
            games.reverse();
        }
        let results: Vec<_> = round.players.iter().map(|player| player.has_won).collect();
        let has_a_winner = matches!(results[..], [Some(first), Some(second)] if first != second);
        for (game, player) in games.iter_mut().zip(&round.players) {
            let own_name = std::mem::replace(&mut game.player, player.clone()).name;
            if player.name.is_empty() {
                game.player.name = own_name;
            }
            // The winner may top out too, in the moment before the news of the win arrives.
            if has_a_winner {
                let has_won = player.has_won == Some(true);
                game.status = if has_won { Status::Finished } else { Status::Over };
            }
        }
        Ok(games)
    }

    /// The game's player has only the name that its options give.
    fn parse_game(&self, json: &RawValue) -> Result<Game, Error> {
        let RawGame { frames, events, options, results } = parse(json.get())?;
        let find = |kind: &str| -> Result<(usize, Snapshot), Error> {
            let place = events.iter().position(|event| event.kind == kind);
            let place =
                place.ok_or_else(|| damaged(format_args!("a game has no `{kind}` event")))?;
            Ok((place, parse_small(events[place].data, "a game's options and state")?))
        };
        let options = match options {
            Some(options) => parse_small(options, "a game's options")?,
            None => old_options(find("full")?.1),
        };
        let name = options.get("username").and_then(Value::as_str).unwrap_or_default().to_owned();
        let options = Options::new(options, self.date.as_deref())?;
        let results: Snapshot = match results {
            Some(results) => parse_small(results, "a game's results")?,
            None => Snapshot::default(),
        };
        let (end, mut last) = find("end")?;
        let status = match results.gameoverreason.or(last.reason.take()).as_deref() {
            Some("clear" | "winner") => Status::Finished,
            _ => Status::Over,
        };
        if let Some(export) = last.export {
            last = *export;
        }
        let stats = results.stats.or(last.stats).ok_or_else(|| damaged("a game has no totals"))?;
        let end_frame = events[end].frame;
        let final_frame = match stats.finaltime.or(self.final_time) {
            Some(time) => (time * f64::from(TICKS_PER_SECOND) / 1000.0).round() as u32,
            None => frames.unwrap_or(end_frame),
        };
        Ok(Game {
            player: Player { name, ..Player::default() },
            totals: Totals::new(stats, last.game.board, options.hasgarbage),
            frames: end_frame,
            final_frame: final_frame
                .clamp(end_frame, end_frame.saturating_add(MAX_FRAMES_AFTER_THE_END)),
            events: events::read(&events[..end], end_frame)?,
            options,
            status,
        })
    }
}

/// Returns whether two games are in the other order than their players. The name in a game's own
/// options decides, and failing that, which of the games was won.
fn are_swapped(players: &[Player], games: &[Game]) -> bool {
    let ([first, second], [first_game, second_game]) = (players, games) else { return false };
    let is_named = |game: &Game, player: &Player| {
        !player.name.is_empty() && game.player.name.eq_ignore_ascii_case(&player.name)
    };
    if is_named(first_game, first) || is_named(second_game, second) {
        return false;
    }
    let has_result =
        |game: &Game, player: &Player| player.has_won == Some(game.status == Status::Finished);
    is_named(first_game, second)
        || is_named(second_game, first)
        || (first.has_won != second.has_won
            && has_result(first_game, second)
            && has_result(second_game, first))
}

#[derive(Deserialize)]
struct RawGame<'a> {
    frames: Option<u32>,
    #[serde(borrow)]
    events: Vec<RawEvent<'a>>,
    options: Option<&'a RawValue>,
    results: Option<&'a RawValue>,
}

/// The new layout's `results`, and the data of `full` and `end` events. Each has some of the fields.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Snapshot {
    options: Option<Map<String, Value>>,
    game: GameState,
    stats: Option<Stats>,
    gameoverreason: Option<String>,
    reason: Option<String>,
    export: Option<Box<Snapshot>>,
}

#[derive(Default, Deserialize)]
struct GameState {
    board: Option<Board>,
    handling: Option<Value>,
}

/// The handling that counts is the game's, which a room may have set in place of the player's.
fn old_options(first: Snapshot) -> Map<String, Value> {
    let mut options = first.options.unwrap_or_default();
    options.extend(first.game.handling.map(|handling| ("handling".to_owned(), handling)));
    options
}
