//! The built-in puzzles.

use crate::replay::Replay;

/// The built-in puzzles with their names, the easiest first.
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
