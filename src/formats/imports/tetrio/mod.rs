//! TETR.IO's replays, which hold keys. Reading one means playing it by that game's rules, and then
//! comparing the end with the file's own totals.

mod events;
mod file;
mod garbage;
mod handling;
mod options;
mod play;
mod random;
mod scoring;
#[cfg(test)]
mod tests;
mod totals;

use super::transcript::{Transcript, bags_for, replay_of};
use super::{MAX_TICKS, Rounds, not_understood, too_large, within_limits};
use crate::engine::{Setup, Source};
use crate::error::Error;
use crate::replay::{Players, Replay};
use events::FileEvent;
use file::Game;

pub(super) fn read(json: &str) -> Result<Rounds, Error> {
    let file = file::read(json)?;
    let timestamp = file.date.as_ref().and_then(|date| date.parse::<jiff::Timestamp>().ok());
    let played_at = timestamp.and_then(|time| time.as_second().try_into().ok());
    let first_player = file.rounds.iter().find_map(|round| round.players.first());
    let (mut all, mut frames_so_far) = (Rounds::default(), 0);
    for (round, number) in file.rounds.iter().zip(1..) {
        let replay = file.games_of(round).and_then(|mut games| {
            // A player keeps one seat, though the file may change their order.
            games.sort_by_key(|game| first_player.is_none_or(|first| first.id != game.player.id));
            check_the_players(&games, file.is_a_match)?;
            play_round(&games, &mut frames_so_far)
        });
        let place = if file.rounds.len() > 1 { format!("round {number}: ") } else { String::new() };
        all.push(replay.map_err(|error| error.after(&place)), played_at);
    }
    Ok(all)
}

fn check_the_players(games: &[Game], is_a_match: bool) -> Result<(), Error> {
    let is_attacked =
        |game: &Game| game.events.iter().any(|it| matches!(it.1, FileEvent::Attack(_)));
    match games {
        [] => Err(Error::invalid(
            "it has no player's game; download the match again, or ask the opponent for their copy",
        )),
        [only] if is_a_match || is_attacked(only) => Err(Error::invalid(
            "it has only one player's game, and a round of a match needs both; \
             download the whole match again, or ask the opponent for their copy",
        )),
        [first, second] if !first.options.deals_like(&second.options) => {
            Err(not_understood("a TETR.IO match whose players get different pieces"))
        }
        [_] | [_, _] => Ok(()),
        _ => Err(not_understood("a TETR.IO round of more than two players")),
    }
}

/// `frames_so_far` counts all the file's rounds, so that many long ones are refused quickly too.
fn play_round(games: &[Game], frames_so_far: &mut u32) -> Result<Replay, Error> {
    let (first, last) = (&games[0], &games[games.len() - 1]);
    let (frames, pieces) =
        (first.frames.max(last.frames), first.totals.pieces.max(last.totals.pieces));
    within_limits(frames.into(), pieces.into())?;
    *frames_so_far = frames_so_far.saturating_add(frames);
    if *frames_so_far > 2 * MAX_TICKS {
        return Err(too_large("six hours for all its rounds"));
    }
    let setup = Setup::of(first.options.kind(games.len()))
        .with_players(games.len() as u32)?
        .with_source(Source::Tetrio)?
        .with_room(first.options.room())?
        .with_pieces(&random::pieces(&first.options, bags_for(pieces)));
    let play_side = |game: &Game| -> Result<Transcript, Error> {
        let played = play::play(&setup, game);
        game.totals.compare(played.game()).map_err(|mut error| {
            if let Some(option) = game.options.untested_option() {
                error.message += &format!("; blocktape may not follow its `{option}` exactly");
            }
            match games.len() {
                1 => error,
                _ => error.after(&format!("{}: ", Players::safe_name(&game.player.name))),
            }
        })?;
        Ok(played)
    };
    let sides = games.iter().map(play_side).collect::<Result<Vec<_>, _>>()?;
    let names = [0, 1].map(|seat| games.get(seat).map_or("", |game| &game.player.name));
    replay_of(setup, names, &sides)
}
