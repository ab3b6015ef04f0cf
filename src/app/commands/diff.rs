//! `blocktape diff`

use serde_json::{Value, json};

use super::{ExitStatus, position, show};
use crate::app::paths::{is_standard_stream, shown};
use crate::app::{cli, output};
use crate::home::problem::{Problem, Result};
use crate::render::listing::rows_with_piece;
use crate::replay::{Cause, GameEvent};
use crate::testing::diff::{Difference, Side, diff};
use crate::testing::{Marks, diff_placements, side_by_side};
use crate::text::counted;

pub(super) fn run(cli::Diff { a, b, placements, json }: &cli::Diff) -> Result<ExitStatus> {
    if is_standard_stream(a) && is_standard_stream(b) {
        return Err(Problem::new("only one of the two games can be standard input"));
    }
    let compare = if *placements { diff_placements } else { diff };
    let difference = compare(&position::load(a, None)?, &position::load(b, None)?);
    let names = [a, b].map(|path| shown(path));
    match &difference {
        None if *json => output::print_json(&json!({"same": true})),
        None if *placements => output::print("the placements are the same\n"),
        None => output::print("the games are the same\n"),
        Some(difference) if *json => output::print_json(&as_json(difference, names)),
        Some(difference) => output::print(report(difference, names)),
    }?;
    Ok(if difference.is_some() { ExitStatus::Failed } else { ExitStatus::Fine })
}

fn as_json(
    Difference { tick, piece, seat, cause, sides }: &Difference,
    names: [String; 2],
) -> Value {
    let list = |events: &[GameEvent]| -> Vec<Value> {
        events.iter().map(|it| json!({"tick": it.tick, "action": words(it)})).collect()
    };
    let [a, b] = [0, 1].map(|n| {
        let Side { game, before, after } = &sides[n];
        json!({"path": names[n], "before": list(before), "after": list(after), "state": show::state(game)})
    });
    let mut all = json!({"same": false, "tick": tick, "cause": cause, "a": a, "b": b});
    if let Some(piece) = piece {
        all["piece"] = (*piece).into();
    }
    if let Some(seat) = seat {
        all["player"] = seat.number().into();
    }
    all
}

/// A repeat is named like a press, since the two count as the same.
fn words(event: &GameEvent) -> String {
    match event.cause {
        Cause::Key(stroke) => stroke.action.to_string(),
        other => other.to_string(),
    }
}

fn actions(Side { before, after, .. }: &Side) -> String {
    let list = |events: &[GameEvent]| -> Vec<String> {
        events.iter().map(|it| format!("{}@{}", words(it), it.tick)).collect()
    };
    [list(before), vec!["|".to_owned()], list(after)].concat().join(" ")
}

fn report(
    Difference { tick, piece, seat, cause, sides }: &Difference,
    names: [String; 2],
) -> String {
    const LABELS: [&str; 2] = ["A", "B"];
    let side = seat.map(|seat| format!(", for player {seat}")).unwrap_or_default();
    let place = piece.map_or(format!("tick {tick}"), |piece| format!("piece {piece}"));
    let mut text = format!("the games part at {place}{side}: {cause}\n");
    for ((label, name), side) in LABELS.iter().zip(names).zip(sides) {
        let (game, actions) = (&side.game, actions(side));
        let (lines, pieces) = (counted(game.lines(), "line"), counted(game.pieces(), "piece"));
        text += &format!("{label}: {name}\n   actions: {actions}\n");
        text += &format!("   {}, score {}, {lines}, {pieces}\n", game.status(), game.score());
    }
    let [a, b] = sides.each_ref().map(|side| rows_with_piece(&side.game));
    text + &side_by_side(LABELS, [&a, &b], Marks::new(output::wants_colour()))
}
