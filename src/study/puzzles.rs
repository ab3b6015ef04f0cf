//! The built-in puzzles, and goals in plain words.

use crate::engine::{Clear, Status};
use crate::replay::{Claim, Figure, Flag, Replay};
use crate::text::counted;

/// Each with its name, easiest first.
pub(crate) fn built_in() -> impl Iterator<Item = (&'static str, Replay)> {
    // A checkout may have given the file other line ends.
    include_str!("puzzles.txt").split("\n## ").skip(1).map(|puzzle| {
        let (name, script) = puzzle.split_once('\n').expect("a script follows each name");
        (
            name.trim(),
            format!("rules modern mode practice {script}").parse().expect("a test reads each"),
        )
    })
}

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
