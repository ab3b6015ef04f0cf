//! What a player is told of a puzzle.

use crate::engine::{Clear, Game, Status};
use crate::replay::{Claim, Figure, Flag, Goal, Header};
use crate::text::counted;

/// How many of the coming pieces to show. A puzzle that is solved with the pieces that it names
/// shows none from the seed.
pub(crate) fn previews_shown(header: &Header, game: &Game) -> usize {
    let (setup, all) = (&header.setup, game.next().len());
    let named = setup.pieces().len();
    let in_hand = named + usize::from(setup.held().is_some());
    let uses_only_those =
        |goal: &Goal| named > 0 && goal.within.is_none_or(|locks| locks as usize <= in_hand);
    if !header.goal.as_ref().is_some_and(uses_only_those) {
        return all;
    }
    let drawn_by_holding = usize::from(setup.held().is_none() && game.hold().is_some());
    named.saturating_sub(game.pieces() as usize + 1 + drawn_by_holding).min(all)
}

/// The words are short enough for a line of a panel.
pub(crate) fn goal_in_words(goal: &Claim) -> String {
    match *goal {
        Claim::Figure(Figure::Lines, lines) => format!("Clear {}", counted(lines, "line")),
        Claim::Figure(Figure::Dug, rows) => format!("Dig out {}", counted(rows, "row")),
        Claim::Figure(Figure::Attack, lines) => {
            format!("Send {} of attack", counted(lines, "line"))
        }
        Claim::Figure(Figure::Pieces, pieces) => format!("Place {}", counted(pieces, "piece")),
        Claim::Figure(Figure::Combo, combo) => {
            format!("Clear with {} in a row", counted(combo.saturating_add(1), "piece"))
        }
        Claim::Clear(Clear::None) => "Lock without a clear".to_owned(),
        Claim::Clear(clear) => format!("Make a {}", clear.in_words().replace("t-spin", "T-spin")),
        Claim::Flag(Flag::AllClear, true) => "Clear the whole board".to_owned(),
        Claim::Flag(Flag::BackToBack, true) => "Clear back-to-back".to_owned(),
        Claim::Status(Status::Finished) => "Finish the game".to_owned(),
        Claim::Board(_) => "Build the outlined shape".to_owned(),
        _ => format!("Reach {} {}", goal.subject(), goal.value()),
    }
}
