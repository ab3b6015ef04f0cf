//! Goals in plain words.

use crate::engine::{Clear, Status};
use crate::replay::{Claim, Figure, Flag};
use crate::text::counted;

/// Short enough for a line of a panel.
pub(crate) fn goal_in_words(goal: &Claim) -> String {
    match *goal {
        Claim::Figure(Figure::Lines, lines) => format!("Clear {}", counted(lines, "line")),
        Claim::Figure(Figure::Dug, rows) => format!("Dig out {}", counted(rows, "row")),
        Claim::Figure(Figure::Attack, lines) => {
            format!("Send {} of attack", counted(lines, "line"))
        }
        Claim::Figure(Figure::Pieces, pieces) => format!("Place {}", counted(pieces, "piece")),
        Claim::Clear(Clear::None) => "Lock without a clear".to_owned(),
        Claim::Clear(clear) => format!("Make a {}", clear.in_words().replace("t-spin", "T-spin")),
        Claim::Flag(Flag::AllClear, true) => "Clear the whole board".to_owned(),
        Claim::Flag(Flag::BackToBack, true) => "Clear back-to-back".to_owned(),
        Claim::Status(Status::Finished) => "Finish the game".to_owned(),
        Claim::Board(_) => "Build the outlined shape".to_owned(),
        _ => format!("Reach {} {}", goal.subject(), goal.value()),
    }
}
