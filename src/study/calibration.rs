//! How often the coach marks a game's own moves, and how often it marks slips made on purpose.

use super::{Review, Sequel, Situation, Thoroughness, assess, log};
use crate::engine::Game;
use crate::replay::Replay;
use crate::search::{Move, Stack, moves};

/// The same drop a column to either side, where that covers two cells or more.
pub(crate) fn slips(game: &Game, played: Move) -> Vec<Move> {
    let stack = Stack::of(game);
    let shape = |step: &Move, shift: i32| {
        step.placement.cells().map(|(x, y)| (x + shift, y - step.placement.cells()[0].1))
    };
    let is_a_slip = |step: &Move| {
        let mut after = stack;
        after.place(step.placement);
        step.holds == played.holds
            && [-1, 1].iter().any(|&shift| shape(step, 0) == shape(&played, shift))
            && [step, &played].iter().all(|it| stack.is_a_plain_drop(it.placement))
            && after.covered_cells() >= stack.covered_cells() + 2
    };
    moves(game).into_iter().filter(is_a_slip).collect()
}

/// Counts (marked, in all) for the game's own moves, and for slips from every `stride`-th of them.
pub(crate) fn rates(replay: &Replay, stride: usize) -> [(usize, usize); 2] {
    let review = Review::of(replay);
    let mistakes = review.moves.iter().filter(|it| it.assessment.is_a_mistake()).count();
    let (mut player, mut judged) = (replay.player(), Vec::new());
    for (n, entry) in log(replay).enumerate() {
        let slips =
            if n % stride == 0 { slips(player.game(), Move::of(&entry.turn)) } else { Vec::new() };
        judged.extend(slips.into_iter().map(|slip| {
            assess(&Situation::alone(player.game()), slip, &Sequel::default(), Thoroughness::Usual)
                .is_a_mistake()
        }));
        player.next_lock();
    }
    [
        (mistakes, review.figures.times.len()),
        (judged.iter().filter(|&&it| it).count(), judged.len()),
    ]
}
