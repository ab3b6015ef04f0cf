//! Which of a bot's suggestions can be played, and why another cannot.

use super::messages::Played;
use crate::engine::{Game, Hand};
use crate::search::{Move, Stack, moves};

/// The first suggestion that can be played, by its place in the list, and the move that it means.
pub(crate) fn find_move(suggested: &[Played], game: &Game) -> Option<(usize, Move)> {
    let allowed = moves(game);
    // Bots differ on what is a spin, so the cells alone will do where nothing else does.
    [true, false].into_iter().find_map(|minds_the_spin| {
        suggested.iter().enumerate().find_map(|(n, played)| {
            let wanted = played.placement()?;
            let is_it = |step: &&Move| {
                (wanted.piece(), wanted.cells()) == (step.placement.piece(), step.placement.cells())
                    && (!minds_the_spin || wanted.spin() == step.placement.spin())
            };
            Some((n, *allowed.iter().filter(is_it).find(|it| it.strokes(game).is_some())?))
        })
    })
}

pub(super) fn why_not(played: Played, game: &Game) -> String {
    let (stack, hand) = (Stack::of(game), Hand::new(game.hold()));
    let queue: Vec<_> = game.piece().into_iter().chain(game.next()).collect();
    let piece = played.piece();
    let reason = match played.placement() {
        _ if ![hand.falling(&queue), hand.by_holding(&queue)].contains(&Some(piece)) => {
            "is not in hand: it is neither in play nor to be had by a hold"
        }
        None => "is off the board",
        Some(it) if !stack.has_room_for(it) => "overlaps the stack",
        Some(it) if !stack.holds_up(it) => "floats",
        Some(_) if find_move(&[played], game).is_some() => "cannot get there with that spin",
        Some(_) => "cannot be steered there",
    };
    format!("the {piece} {reason}")
}
