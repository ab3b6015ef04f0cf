//! A review as `review --json` gives it.

use serde_json::{Map, Value, json};

use super::{Choice, Finding, GradedMove, Mark, Review, Yardstick};
use crate::engine::Action;
use crate::replay::Stroke;
use crate::search::Move;
use crate::word::Word;

pub(crate) fn review_as_json(review: &Review, best_splits: Option<Vec<u32>>) -> Value {
    let Review { figures, marks, advice, .. } = review;
    let clears: Map<String, Value> =
        figures.clears().map(|(clear, count)| (clear.to_string(), json!(count))).collect();
    let totals = figures.totals();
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
        "pps": totals.pps(),
        "apm": totals.apm(),
        "vs": totals.vs(),
        "app": totals.app(),
        "garbage_cleared": totals.garbage_cleared,
        "splits": figures.splits,
        "best_splits": best_splits,
        "marks": marks.iter().map(mark_json).collect::<Value>(),
        "advice": advice,
    });
    if review.is_graded {
        all["accuracy"] = json!(review.accuracy());
        all["unit"] = json!(Yardstick::of(&figures.game).unit());
        all["opener"] = json!(review.opener);
        all["moves"] = review.moves.iter().map(move_json).collect();
    }
    if let Some(point) = &review.turning_point {
        all["turning_point"] = json!({"piece": point.piece, "tick": point.tick});
    }
    if let Some(seat) = figures.game.seat() {
        let chances =
            review.win_chances.iter().map(|it| json!({"tick": it.tick, "chance": it.chance}));
        all["win_chance"] = chances.collect();
        if let Some(death) =
            review.death.filter(|_| review.turning_point.is_some_and(|it| it.loser == seat))
        {
            all["death"] = json!({"cause": death.cause.word(), "lines": death.lines});
        }
    }
    all
}

fn mark_json(mark: &Mark) -> Value {
    let words = |strokes: &[Stroke]| strokes.iter().map(Stroke::to_string).collect::<Value>();
    let mut all =
        json!({"piece": mark.piece(), "kind": mark.finding.kind(), "tick": mark.lock.tick()});
    match &mark.finding {
        Finding::Move(mistake) => {
            all["better"] = json!(mistake.line()[0].placement.cells());
            all["better_holds"] = json!(mistake.line()[0].holds);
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
    let step = |Move { holds, placement }: &Move| {
        let (kind, spin) = (placement.piece().word(), placement.spin().word());
        json!({"kind": kind, "cells": placement.cells(), "spin": spin, "holds": holds})
    };
    let cost =
        |cost: f32| (f64::from(assessment.yardstick.in_own_unit(cost)) * 100.0).round() / 100.0;
    let option = |choice: &Choice| {
        let mut option = step(&choice.line[0]);
        option["cost"] = json!(cost(choice.cost));
        option
    };
    json!({
        "piece": lock.number(),
        "judged": assessment.is_judged,
        "cost": cost(assessment.cost),
        "options": assessment.options.iter().map(option).collect::<Value>(),
        "grade": assessment.grade.word(),
        "loss": (f64::from(assessment.loss) * 10.0).round() / 10.0,
        "line": assessment.line().iter().map(step).collect::<Value>(),
        "reasons": assessment.reasons.iter().map(|it| it.word()).collect::<Value>(),
    })
}
