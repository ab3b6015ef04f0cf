//! A review as `review --json` gives it.

use serde_json::{Map, Value, json};

use super::{Finding, GradedMove, Mark, Review};
use crate::engine::Action;
use crate::replay::Stroke;
use crate::search::Move;
use crate::word::Word;

pub(crate) fn review_as_json(review: &Review, best_splits: Option<Vec<u32>>) -> Value {
    let Review { figures, marks, advice, .. } = review;
    let clears: Map<String, Value> =
        figures.clears().map(|(clear, count)| (clear.to_string(), json!(count))).collect();
    let mut all = json!({
        "pieces": figures.game.pieces(),
        "ticks": figures.game.tick(),
        "lines": figures.game.lines(),
        "score": figures.game.score(),
        "attack": figures.game.attack(),
        "keys": figures.keys,
        "finesse_faults": figures.finesse_faults.unwrap_or(0),
        "clears": clears,
        "all_clears": figures.all_clears,
        "splits": figures.splits,
        "best_splits": best_splits,
        "marks": marks.iter().map(mark_json).collect::<Value>(),
        "advice": advice,
    });
    if review.is_graded {
        all["accuracy"] = json!(review.accuracy());
        all["opener"] = json!(review.opener);
        all["moves"] = review.moves.iter().map(move_json).collect();
    }
    if let Some(point) = &review.turning_point {
        all["turning_point"] = json!({"piece": point.piece, "tick": point.tick});
    }
    all
}

fn mark_json(mark: &Mark) -> Value {
    let words = |strokes: &[Stroke]| strokes.iter().map(Stroke::to_string).collect::<Value>();
    let mut all =
        json!({"piece": mark.piece(), "kind": mark.finding.kind(), "tick": mark.lock.tick()});
    match &mark.finding {
        Finding::Move(mistake) => {
            all["better"] = json!(mistake.line[0].placement.cells());
            all["better_holds"] = json!(mistake.line[0].holds);
        }
        Finding::Finesse { placement, pressed, faults } => {
            all["faults"] = json!(faults);
            all["pressed"] = words(pressed);
            all["fewest"] =
                words(&[placement.usual_strokes(), &[Stroke::press(Action::Drop)]].concat());
        }
        Finding::Hesitation { took, usual } => all["ticks_lost"] = json!(took - usual),
    }
    all
}

fn move_json(GradedMove { lock, assessment, .. }: &GradedMove) -> Value {
    let step = |Move { holds, placement }: &Move| json!({"kind": placement.piece().word(), "cells": placement.cells(), "holds": holds});
    json!({
        "piece": lock.number(),
        "grade": assessment.grade.word(),
        "loss": (f64::from(assessment.loss) * 10.0).round() / 10.0,
        "line": assessment.line.iter().map(step).collect::<Value>(),
        "reasons": assessment.reasons.iter().map(|it| it.word()).collect::<Value>(),
    })
}
