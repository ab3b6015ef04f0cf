//! A whole match between two bots, in game time alone.

use super::bots::VersusBot;
use super::lockstep::Lockstep;
use super::pilot::Pilot;
use crate::engine::{Seat, Winner};
use crate::replay::{Header, Replay};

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

/// Player 2 keeps half a piece behind player 1. It is a draw once both have placed `most_pieces`, or
/// the quicker of them is due to place more.
pub(crate) fn bot_match(
    header: Header,
    contestants: [Contestant; 2],
    most_pieces: u32,
) -> (Replay, MatchEnd) {
    let mut game = Lockstep::new(header);
    let [first, second] = contestants;
    let mut seats = [
        (first.bot, Pilot::new(first.pieces_a_second, 0.0)),
        (second.bot, Pilot::new(second.pieces_a_second, 0.5)),
    ];
    let end = loop {
        let mut early_end = None;
        for seat in Seat::BOTH {
            let ((bot, pilot), own) = (&mut seats[seat], game.game(seat));
            if own.pieces() < most_pieces {
                let forfeit = pilot.play_with(*bot, &mut game, seat).err();
                early_end = early_end.or(forfeit.map(|why| MatchEnd::Forfeit(seat, why)));
            } else if pilot.is_due_to_lock(own) || own.clone().run_to_lock(own.tick() + 2).is_some()
            {
                early_end.get_or_insert(MatchEnd::OutOfPieces);
            }
        }
        for seat in Seat::BOTH {
            game.run_a_tick(seat);
        }
        if let Some(winner) = game.recorder().game().winner() {
            break MatchEnd::ToppedOut(winner);
        } else if let Some(end) = early_end {
            break end;
        } else if Seat::BOTH
            .iter()
            .all(|&seat| game.recorder().arena().game(seat).pieces() >= most_pieces)
        {
            break MatchEnd::OutOfPieces;
        }
    };
    (game.recorder().clone().into_replay(), end)
}
