//! Finding the game and the moment that a command was asked for.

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

/// The path itself, or if there is none such, the recording that `list` prints by that name.
pub(super) fn locate(file: &Path) -> PathBuf {
    if exists(file) || is_standard_stream(file) {
        return file.to_owned();
    }
    let listed = locate_home().replays.join(file);
    if file.components().count() == 1 && listed.is_file() {
        return listed;
    }
    let mut home = open_home();
    home.refresh();
    let named = file.to_str().and_then(|name| home.games.named(name));
    named.map_or_else(|| file.to_owned(), |game| home.games.path_of(game))
}

pub(super) fn load(file: &Path, round: Option<u16>) -> Result<Replay> {
    let path = locate(file);
    round_of(&path, &files::load_rounds(&path)?, round)
}

pub(super) fn round_of(path: &Path, all: &Rounds, round: Option<u16>) -> Result<Replay> {
    all.round(round.unwrap_or(1).into()).map_err(|error| Problem::in_game_file(path, &error))
}

/// The whole of a match, as the chosen player has it.
pub(super) fn load_as(file: &Path, side: &cli::Side) -> Result<Replay> {
    as_chosen(load(file, side.round)?, file, side)
}

pub(super) fn as_chosen(replay: Replay, file: &Path, side: &cli::Side) -> Result<Replay> {
    let Some(wanted) = &side.player else { return Ok(replay) };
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

/// The chosen player's game alone, up to the moment that was asked for. It is for the solver and the bot.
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

/// The moment asked for, or the file's end if none was or the file stops sooner.
pub(super) fn moment(replay: &Replay, when: &cli::When) -> Moment {
    match when.piece {
        None => replay.moment(tick_within(replay, when.at)),
        Some(0) => Moment::default(),
        Some(piece) => replay.lock_moments().nth(piece as usize - 1).unwrap_or_else(|| {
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
