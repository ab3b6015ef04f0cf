//! Finding the game and the moment that a command was asked for.

use std::fmt;
use std::path::{Path, PathBuf};

use super::open_home;
use crate::app::disk::locate_home;
use crate::app::paths::{exists, is_standard_stream};
use crate::app::{cli, files, output};
use crate::formats::Rounds;
use crate::home::problem::{Problem, Result};
use crate::replay::{Moment, Replay};
use crate::text::{counted, quoted};
use crate::word::Word;

/// A game's place among the games of its file. It displays as `round 1 of 4`.
#[derive(Clone, Copy)]
pub(super) struct RoundNumber {
    pub round: usize,
    pub rounds: usize,
}

impl RoundNumber {
    /// Names the round on standard error, which leaves the output fit for a program to read.
    pub fn note(self, was_chosen: bool) {
        let advice = if was_chosen { "" } else { "; choose another with --round N" };
        output::note(format_args!("this is {self}{advice}"));
    }
}

impl fmt::Display for RoundNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "round {} of {}", self.round, self.rounds)
    }
}

/// Returns the path itself, or if no file has it, the recording that `list` prints by that name.
pub(super) fn locate(file: &Path) -> PathBuf {
    if exists(file) || is_standard_stream(file) {
        return file.to_owned();
    }
    let listed = locate_home().replays.join(file);
    if file.components().count() == 1 && listed.is_file() {
        return listed;
    }
    let mut home = open_home();
    let Some(name) = file.to_str().filter(|name| home.games.knows_name(name)) else {
        return file.to_owned();
    };
    home.refresh();
    let named = home.games.named(name);
    named.map_or_else(|| file.to_owned(), |game| home.games.path_of(game))
}

/// Loads the chosen round, or else the first, and says which it is if the file has several.
pub(super) fn load(file: &Path, round: Option<u16>) -> Result<Replay> {
    let (replay, place) = load_round(file, round)?;
    if place.rounds > 1 {
        place.note(round.is_some());
    }
    note_the_comment(&replay);
    Ok(replay)
}

/// Prints a shared game's comment on standard error, which leaves the output fit for a program.
pub(super) fn note_the_comment(replay: &Replay) {
    if let Some(comment) = replay.comment() {
        output::note(format_args!("its comment is: {comment}"));
    }
}

/// Loads the chosen round, or else the first, for a command that says which it is by itself.
pub(super) fn load_round(file: &Path, round: Option<u16>) -> Result<(Replay, RoundNumber)> {
    let path = locate(file);
    let all = files::load_rounds(&path)?;
    let place = RoundNumber { round: round.unwrap_or(1).into(), rounds: all.rounds.len() };
    Ok((round_of(&path, &all, round)?, place))
}

pub(super) fn round_of(path: &Path, all: &Rounds, round: Option<u16>) -> Result<Replay> {
    all.round(round.unwrap_or(1).into()).map_err(|error| Problem::in_game_file(path, &error))
}

/// Loads one round, seen from the chosen player's side.
pub(super) fn load_as(file: &Path, side: &cli::Side) -> Result<Replay> {
    as_chosen(load(file, side.round)?, file, side)
}

pub(super) fn as_chosen(replay: Replay, file: &Path, side: &cli::Side) -> Result<Replay> {
    as_player(replay, file, side.player.as_deref())
}

/// Turns a match to the side of the player with this number or name, or else to its bookmark's.
pub(super) fn as_player(replay: Replay, file: &Path, player: Option<&str>) -> Result<Replay> {
    let Some(wanted) = player else { return Ok(replay.seen_as_bookmarked()) };
    let (seats, names) = (replay.setup().seats(), replay.header().players.names());
    let by_number = seats.iter().copied().find(|seat| seat.word() == wanted);
    let by_name = replay.header().players.seat_of(wanted).filter(|seat| seats.contains(seat));
    if let Some(seat) = by_number.or(by_name) {
        return Ok(replay.seen_from(seat));
    }
    let known = seats.iter().map(|&seat| format!("{seat} {}", names[seat]).trim_end().to_owned());
    let fix = match replay.is_a_match() {
        true => format!("its players are {}", known.collect::<Vec<_>>().join(" and ")),
        false => "it is no match, so it has only player 1".to_owned(),
    };
    Err(Problem::at(file, format!("it has no player {}; {fix}", quoted(wanted))))
}

/// Loads the chosen player's game alone, up to the chosen moment, for the solver or the bot.
pub(super) fn load_modern(file: &Path, side: &cli::Side, when: &cli::When) -> Result<Replay> {
    let replay = load_as(file, side)?.side();
    if !replay.has_srs() {
        return Err(Problem::at(
            file,
            "this is a classic game, and the solver and the bot play only modern ones",
        ));
    }
    Ok(replay.until(moment(&replay, when)))
}

/// Returns the moment asked for, or else the bookmarked one. With neither, or if the file stops
/// sooner, it returns the file's end.
pub(super) fn moment(replay: &Replay, when: &cli::When) -> Moment {
    match when.piece {
        None if when.at.is_none() => replay.bookmarked_moment().unwrap_or(replay.end()),
        None => replay.moment(tick_within(replay, when.at)),
        Some(piece) => replay.after_piece(piece).unwrap_or_else(|| {
            let pieces = counted(replay.last().pieces(), "piece");
            output::note(format_args!("the game has {pieces}, not {piece}; using its end"));
            replay.end()
        }),
    }
}

pub(super) fn tick_within(replay: &Replay, asked: Option<u32>) -> u32 {
    let end = replay.end().tick;
    if let Some(tick) = asked.filter(|&tick| tick > end) {
        output::note(format_args!("the game stops at tick {end}, before {tick}; using its end"));
    }
    asked.map_or(end, |tick| tick.min(end))
}
