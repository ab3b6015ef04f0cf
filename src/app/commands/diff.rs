//! `blocktape diff`

use super::{Verdict, position};
use crate::app::paths::{is_standard_stream, shown};
use crate::app::problem::{Problem, Result};
use crate::app::{cli, output};
use crate::render::listing::rows_with_piece;
use crate::testing::diff::{Difference, Side, diff};
use crate::testing::side_by_side;
use crate::text::counted;

pub(super) fn run(cli::Diff { a, b }: &cli::Diff) -> Result<Verdict> {
    if is_standard_stream(a) && is_standard_stream(b) {
        return Err(Problem::new("only one of the two games can be standard input"));
    }
    let Some(difference) = diff(&position::load(a)?, &position::load(b)?) else {
        output::print("the games are the same\n")?;
        return Ok(Verdict::Fine);
    };
    output::print(report(&difference, [a, b].map(|path| shown(path))))?;
    Ok(Verdict::Failed)
}

fn report(Difference { tick, cause, sides }: &Difference, names: [String; 2]) -> String {
    const LABELS: [&str; 2] = ["A", "B"];
    let mut text = format!("the games part at tick {tick}: {cause}\n");
    for ((label, name), Side { game, actions }) in LABELS.iter().zip(names).zip(sides) {
        let (lines, pieces) = (counted(game.lines(), "line"), counted(game.pieces(), "piece"));
        text += &format!("{label}: {name}\n   actions: {actions}\n");
        text += &format!("   {}, score {}, {lines}, {pieces}\n", game.status(), game.score());
    }
    let [a, b] = sides.each_ref().map(|side| rows_with_piece(&side.game));
    text + &side_by_side(LABELS, [&a, &b], output::wants_colour())
}
