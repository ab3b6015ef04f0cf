//! The bot at the keys.

use super::aim::Aim;
use super::beam::Bot;
use super::position::View;
use crate::engine::{Game, Setup};
use crate::replay::{Input, Recorder, Replay};
use crate::search::timing::{record, timed};

impl Bot<'_> {
    /// The timed keys of the best move that has any; `None` once the game has ended.
    pub(crate) fn next_keys(&mut self, game: &Game, ticks: u32) -> Option<Vec<Input>> {
        let view = View::of(game)?;
        let mut moves = view.moves().to_vec();
        loop {
            let step = self.plan_from(&view, &moves)?.moves[0];
            match timed(step, game, ticks) {
                Some(inputs) => return Some(inputs),
                None => moves.retain(|it| *it != step),
            }
        }
    }
}

/// A whole game by the bot, which must be of a mode that ends. Each call places a piece, and the last gives the game.
pub(crate) fn bot_game_in_steps(
    setup: &Setup,
    effort: u32,
    ticks_a_piece: u32,
) -> impl FnMut() -> Option<Replay> + use<> {
    let (mut bot, mut recorder) =
        (Bot::new(Aim::of(setup.mode()), effort), Recorder::new(&setup.clone().into()));
    move || {
        let inputs = bot.next_keys(recorder.game(), ticks_a_piece);
        inputs
            .map(|inputs| record(&inputs, &mut recorder))
            .is_none()
            .then(|| recorder.clone().into_replay())
    }
}

#[cfg(test)]
pub(crate) fn bot_game(setup: &Setup, effort: u32, ticks_a_piece: u32) -> Replay {
    std::iter::repeat_with(bot_game_in_steps(setup, effort, ticks_a_piece))
        .flatten()
        .next()
        .expect("it repeats for ever")
}
