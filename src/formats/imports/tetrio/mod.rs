//! TETR.IO's replays, which hold keys. Reading one means playing it by that game's rules, and then
//! comparing the end with the file's own totals.

mod events;
mod file;
mod garbage;
mod handling;
mod kicks;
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
use file::{Container, Entry};

/// Until this day, a cancelled attack drew nothing from the generator of holes.
const CANCELS_DRAW_SINCE: &str = "2025-05-06";

pub(super) fn read(json: &str) -> Result<Rounds, Error> {
    let Container { date, rounds } = file::read(json)?;
    let cancels_draw = date.as_deref().is_none_or(|date| date >= CANCELS_DRAW_SINCE);
    let played_at =
        date.and_then(|date| date.parse::<jiff::Timestamp>().ok()?.as_second().try_into().ok());
    let first_player = rounds.iter().flatten().next().map(|entry| entry.key().to_owned());
    let (is_a_match, mut frames) = (rounds.len() > 1, 0);
    let read_round = |(mut entries, number): (Vec<Entry>, usize)| {
        // A player keeps one seat, though the file may change their order.
        entries.sort_by_key(|entry| Some(entry.key()) != first_player.as_deref());
        let place = if is_a_match { format!("round {number}: ") } else { String::new() };
        round(&entries, cancels_draw, &mut frames).map_err(|error| error.after(&place))
    };
    Ok(Rounds { played_at, rounds: rounds.into_iter().zip(1..).map(read_round).collect() })
}

/// `frames` counts those of all the games so far, so that many long rounds are refused quickly too.
fn round(entries: &[Entry], cancels_draw: bool, frames: &mut u32) -> Result<Replay, Error> {
    let games = entries.iter().map(Entry::game).collect::<Result<Vec<_>, _>>()?;
    let (first, last) = match &games[..] {
        [only] => (only, only),
        [first, second] if first.options.deals_like(&second.options) => (first, second),
        [_, _] => return Err(not_understood("a TETR.IO match whose players get different pieces")),
        _ => {
            return Err(not_understood(format_args!("a TETR.IO round of {} players", games.len())));
        }
    };
    let (length, pieces) =
        (first.frames.max(last.frames), first.totals.pieces.max(last.totals.pieces));
    within_limits(length.into(), pieces.into())?;
    *frames = frames.saturating_add(length);
    if *frames > 2 * MAX_TICKS {
        return Err(too_large("six hours for all its rounds"));
    }
    let setup = Setup::of(first.options.kind(games.len()))
        .with_players(games.len() as u32)?
        .with_source(Source::Tetrio)?
        .with_pieces(&random::pieces(&first.options, bags_for(pieces)));
    let names = [0, 1].map(|n| entries.get(n).map_or("", Entry::name));
    let side = |(game, name): (&file::Game, &str)| -> Result<Transcript, Error> {
        let played = play::play(&setup, game, cancels_draw);
        let whose =
            if games.len() > 1 { format!("{}: ", Players::safe_name(name)) } else { String::new() };
        game.totals.compare(played.game()).map_err(|error| error.after(&whose))?;
        Ok(played)
    };
    let sides = games.iter().zip(names).map(side).collect::<Result<Vec<_>, _>>()?;
    replay_of(setup, names, &sides)
}
