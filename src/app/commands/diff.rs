//! `blocktape diff`

use std::path::Path;

use serde_json::{Value, json};

use super::batch::player_json;
use super::position::{self, RoundNumber};
use super::{ExitStatus, show};
use crate::app::paths::{is_standard_stream, shown};
use crate::app::{cli, files, output};
use crate::formats::Rounds;
use crate::home::problem::{Problem, Result};
use crate::render::listing::rows_with_piece;
use crate::replay::{Cause, GameEvent, Replay};
use crate::testing::diff::{Difference, Side, diff};
use crate::testing::{Marks, diff_placements, side_by_side};
use crate::text::counted;

/// The outcome of comparing one round, in both forms of output.
struct RoundReport {
    is_same: bool,
    text: String,
    json: Value,
}

pub(super) fn run(args: &cli::Diff) -> Result<ExitStatus> {
    if is_standard_stream(&args.a) && is_standard_stream(&args.b) {
        return Err(Problem::new("only one of the two games can be standard input"));
    }
    let load = |path: &Path| files::load_rounds(&position::locate(path));
    let (a, b) = (load(&args.a)?, load(&args.b)?);
    let rounds = a.rounds.len().max(b.rounds.len());
    let (mut status, mut reports) = (ExitStatus::Fine, Vec::new());
    for round in args.selection.rounds_among(rounds) {
        match compare_round(args, [&a, &b], RoundNumber { round, rounds }) {
            Ok(report) => {
                if !report.is_same {
                    status = status.max(ExitStatus::Failed);
                }
                reports.push(report);
            }
            Err(problem) => {
                output::error(problem);
                status = ExitStatus::BadInput;
            }
        }
    }
    if !args.json {
        output::print(reports.iter().map(|report| report.text.as_str()).collect::<String>())?;
    } else if let Some(summary) = summary_json(&reports, status) {
        output::print_json(&summary)?;
    }
    Ok(status)
}

/// Returns the object of the first round that differs, with every round's in `rounds` if there are
/// several. Returns `None` if only a round that could not be read might differ.
fn summary_json(reports: &[RoundReport], status: ExitStatus) -> Option<Value> {
    let mut summary = match (reports.iter().find(|report| !report.is_same), reports) {
        (Some(different), _) => different.json.clone(),
        _ if status == ExitStatus::BadInput => return None,
        (None, [only]) => only.json.clone(),
        (None, _) => json!({"same": true}),
    };
    if reports.len() > 1 {
        summary["rounds"] = reports.iter().map(|report| report.json.clone()).collect();
    }
    Some(summary)
}

fn compare_round(
    args: &cli::Diff,
    [a, b]: [&Rounds; 2],
    number: RoundNumber,
) -> Result<RoundReport> {
    let has_round = |all: &Rounds| number.round <= all.rounds.len();
    let mut report = if args.selection.round.is_some() || (has_round(a) && has_round(b)) {
        // With `--round`, a file of one game stands for that round, as one saved from it does.
        let load = |all: &Rounds, path: &Path| {
            let round = if all.rounds.len() == 1 && number.rounds > 1 { 1 } else { number.round };
            all.round(round).map_err(|error| Problem::in_game_file(path, &error))
        };
        compare_games(args, load(a, &args.a)?, load(b, &args.b)?, number)?
    } else {
        let cause = format!("only {} has it", if has_round(a) { "A" } else { "B" });
        let json = json!({"same": false, "cause": cause});
        RoundReport { is_same: false, text: cause + "\n", json }
    };
    if number.rounds > 1 {
        report.text = format!("{number}: {}", report.text);
        report.json["round"] = number.round.into();
    }
    Ok(report)
}

fn compare_games(
    args: &cli::Diff,
    a: Replay,
    b: Replay,
    number: RoundNumber,
) -> Result<RoundReport> {
    let player = args.selection.player.as_deref().filter(|_| !args.selection.has_all_players());
    // A game of one player stands for whichever side is asked for.
    let choose = |game: Replay, path: &Path| match game.is_a_match() {
        true => position::as_player(game, path, player),
        false => Ok(game),
    };
    let (a, b) = (choose(a, &args.a)?, choose(b, &args.b)?);
    let seat = [&a, &b].into_iter().find(|game| game.is_a_match()).map(Replay::seat);
    let compare = if args.placements { diff_placements } else { diff };
    let difference = match player {
        Some(_) => compare(&a.side(), &b.side()).map(|found| Difference { seat, ..found }),
        None => compare(&a, &b),
    };
    let Some(difference) = difference else {
        let what = if args.placements { "placements" } else { "games" };
        let text = format!("the {what} are the same\n");
        return Ok(RoundReport { is_same: true, text, json: json!({"same": true}) });
    };
    let names = [&args.a, &args.b].map(|path| shown(path));
    let mut json = as_json(&difference, names.clone());
    if let Some(seat) = difference.seat {
        // Either file may have the names, as when a match is compared with its share code.
        let [in_a, in_b] = [&a, &b]
            .map(|game| player_json(game, if game.is_a_match() { seat } else { game.seat() }));
        json["player"] =
            [in_a, in_b].into_iter().find(Value::is_string).unwrap_or(seat.number().into());
    }
    if seat.is_some() {
        json["round"] = number.round.into();
    }
    Ok(RoundReport { is_same: false, text: report(&difference, names), json })
}

fn as_json(Difference { tick, piece, cause, sides, .. }: &Difference, names: [String; 2]) -> Value {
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
