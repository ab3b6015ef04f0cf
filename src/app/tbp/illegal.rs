//! Which of a bot's suggestions can be played, and why another cannot.

use super::messages::Played;
use crate::engine::{Game, Hand, Piece, Rulebook};
use crate::search::{Move, Placement, Stack, moves};

/// Returns the first suggestion that can be played, by its place in the list, and the move that it means.
pub(crate) fn find_move(suggested: &[Played], game: &Game) -> Option<(usize, Move)> {
    let (allowed, rulebook) = (moves(game), game.rulebook());
    // Bots differ on what is a spin, so the cells alone will do where nothing else does.
    [true, false].into_iter().find_map(|minds_the_spin| {
        suggested.iter().enumerate().find_map(|(n, played)| {
            let wanted = played.placement(rulebook)?;
            let playable = allowed.iter().filter(|step| {
                (wanted.piece(), wanted.cells()) == (step.placement.piece(), step.placement.cells())
                    && step.strokes(game).is_some()
            });
            let step = playable.min_by_key(|step| step.placement.spin() != wanted.spin())?;
            let is_good_enough = !minds_the_spin || has_the_spin(step.placement, wanted, rulebook);
            is_good_enough.then_some((n, *step))
        })
    })
}

/// Where every piece can spin, the place alone decides most spins, and few bots name them. So only
/// a T that would have less of a spin than was named is not the move that the bot meant.
fn has_the_spin(found: Placement, wanted: Placement, rulebook: &Rulebook) -> bool {
    if rulebook.has_all_spins() {
        found.piece() != Piece::T || found.spin() as u8 >= wanted.spin() as u8
    } else {
        found.spin() == wanted.spin()
    }
}

pub(super) fn why_not(played: Played, game: &Game) -> String {
    let (stack, hand) = (Stack::of(game), Hand::new(game.hold()));
    let queue: Vec<_> = game.piece().into_iter().chain(game.next()).collect();
    let piece = played.piece();
    let reason = match played.placement(game.rulebook()) {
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
