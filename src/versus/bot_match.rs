//! A whole match between two bots, in game time alone.

use super::bots::{Sight, VersusBot};
use super::pilot::{Pilot, Wish};
use crate::engine::{Action, Seat, Winner};
use crate::replay::{Header, Recorder, Replay};

pub(crate) struct Contestant<'a> {
    pub bot: &'a mut dyn VersusBot,
    pub pieces_a_second: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum MatchEnd {
    ToppedOut(Winner),
    OutOfPieces,
    /// This seat's bot could not go on, for this reason.
    Forfeit(Seat, String),
}

/// Player 2 keeps half a piece behind player 1. Neither places more than `most_pieces`.
pub(crate) fn bot_match(
    header: Header,
    contestants: [Contestant; 2],
    most_pieces: u32,
) -> (Replay, MatchEnd) {
    let mut recorder = Recorder::resuming(&Replay::new(header.clone()), header);
    let [first, second] = contestants;
    let mut seats = [
        (first.bot, Pilot::new(first.pieces_a_second, 0.0)),
        (second.bot, Pilot::new(second.pieces_a_second, 0.5)),
    ];
    let end = loop {
        let played = Seat::BOTH.into_iter().try_for_each(|seat| {
            let (bot, pilot) = &mut seats[seat];
            recorder.take_seat(seat);
            play_a_tick(*bot, pilot, &mut recorder, most_pieces)
        });
        let has_them_all = |seat: Seat| recorder.arena().game(seat).pieces() >= most_pieces;
        match (recorder.game().winner(), played) {
            (Some(winner), _) => break MatchEnd::ToppedOut(winner),
            (None, Err(end)) => break end,
            _ if Seat::BOTH.into_iter().all(has_them_all) => break MatchEnd::OutOfPieces,
            _ => recorder.wait(1),
        }
    };
    (recorder.into_replay(), end)
}

/// Plays the keys that the recorder's present seat has at this tick.
fn play_a_tick(
    bot: &mut dyn VersusBot,
    pilot: &mut Pilot,
    recorder: &mut Recorder,
    most_pieces: u32,
) -> Result<(), MatchEnd> {
    let seat = recorder.record().seat();
    loop {
        let game = recorder.game();
        match pilot.wish(game) {
            Wish::Wait => return Ok(()),
            Wish::Press(key) if key.action == Action::Drop && game.pieces() >= most_pieces => {
                return Err(MatchEnd::OutOfPieces);
            }
            Wish::Press(key) => _ = recorder.play(key),
            Wish::Choose { lock_tick } => {
                let opponent = recorder.arena().game(seat.other()).clone();
                let chosen = bot.choose(&Sight { game: game.clone(), opponent, lock_tick });
                if !pilot.steer(chosen.map_err(|why| MatchEnd::Forfeit(seat, why))?, game) {
                    // Its piece goes on falling, and it chooses again at the next tick.
                    return Ok(());
                }
            }
        }
    }
}
