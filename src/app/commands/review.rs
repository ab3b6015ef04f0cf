//! `blocktape review`

use serde_json::{Map, Value, json};

use super::{open_store, position};
use crate::app::cli;
use crate::app::output::{self, Progress};
use crate::engine::Action;
use crate::home::problem::Result;
use crate::render::chart::{self, BARS};
use crate::render::figures::{exact_time, split};
use crate::replay::{Replay, Stroke};
use crate::study::{Flaw, Mark, Review, Reviewer};
use crate::text::counted;

pub(super) fn run(args: &cli::Review) -> Result<()> {
    let replay = position::load_as(&args.file, &args.side)?;
    let progress = Progress::new(Some(replay.last().pieces().into()), "pieces");
    let mut reviewer = Reviewer::new(replay.clone());
    let review = loop {
        match reviewer.step() {
            Some(review) => break review,
            None => progress.advance(1),
        }
    };
    drop(progress);
    let mut store = open_store();
    let best_splits = store.best_splits(&replay);
    if args.json {
        return output::print_json(&as_json(&review, best_splits));
    }
    output::print(as_text(&replay, &review, &best_splits.unwrap_or_default()))
}

fn as_text(
    replay: &Replay,
    Review { figures, marks, advice }: &Review,
    best_splits: &[u32],
) -> String {
    let game = &figures.game;
    let (pieces, lines) = (counted(game.pieces(), "piece"), counted(game.lines(), "line"));
    let (name, time) = (replay.setup().kind().name(), exact_time(game.tick()));
    let heading =
        format!("{name}, {}: {time}, {pieces}, {lines}, score {}\n", game.status(), game.score());
    let pair = |name: &str, value: String| format!("{name:20}{value}");
    let splits = (0..figures.timed_splits().len()).map(|n| split(n, &figures.splits, best_splits));
    let pace = figures.pace(BARS);
    let sections: [(String, Vec<String>); 6] = [
        (
            "Figures".into(),
            figures.headlines().into_iter().map(|(name, value)| pair(name, value)).collect(),
        ),
        (
            "Clears".into(),
            figures
                .named_clears()
                .iter()
                .map(|(name, count)| pair(name, count.to_string()))
                .collect(),
        ),
        (
            if best_splits.is_empty() { "Splits" } else { "Splits, against your best" }.into(),
            splits.map(|(name, value)| pair(&name, value)).collect(),
        ),
        (
            format!("Pace, {} pieces a second", chart::range(&pace, 1)),
            chart::text_rows(&chart::bars(&pace)),
        ),
        ("Marks".into(), marks.iter().map(mark_line).collect()),
        (
            "What cost the most".into(),
            advice.iter().zip(1..).map(|(words, n)| format!("{n}. {words}")).collect(),
        ),
    ];
    let mut text = heading;
    for (title, lines) in sections.iter().filter(|(_, lines)| !lines.is_empty()) {
        text += &format!("\n{title}\n");
        text.extend(lines.iter().map(|line| format!("  {}\n", line.trim_end())));
    }
    if advice.is_empty() { text + "\nNothing in it cost much.\n" } else { text }
}

fn mark_line(mark: &Mark) -> String {
    let [first, second] = mark.flaw.explanation();
    let (piece, kind, time) = (mark.piece(), mark.lock.piece(), exact_time(mark.lock.tick()));
    let mut line =
        format!("{piece:>4} {kind}  {time:>7}  {:11} {first}. {second}", mark.flaw.name());
    if let Flaw::Mistake(mistake) = &mark.flaw {
        line += &format!(
            "; see {}",
            mistake.better.placement.cells().map(|(x, y)| format!("{x},{y}")).join(" ")
        );
    }
    line
}

fn as_json(Review { figures, marks, advice }: &Review, best_splits: Option<Vec<u32>>) -> Value {
    let clears: Map<String, Value> =
        figures.clears().map(|(clear, count)| (clear.to_string(), json!(count))).collect();
    json!({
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
    })
}

fn mark_json(mark: &Mark) -> Value {
    let words = |strokes: &[Stroke]| strokes.iter().map(Stroke::to_string).collect::<Value>();
    let mut all =
        json!({"piece": mark.piece(), "kind": mark.flaw.name(), "tick": mark.lock.tick()});
    match &mark.flaw {
        Flaw::Mistake(mistake) => {
            all["better"] = json!(mistake.better.placement.cells());
            all["better_holds"] = json!(mistake.better.holds);
        }
        Flaw::Finesse { placement, pressed, faults } => {
            all["faults"] = json!(faults);
            all["pressed"] = words(pressed);
            all["fewest"] =
                words(&[placement.usual_strokes(), &[Stroke::press(Action::Drop)]].concat());
        }
        Flaw::Hesitation { took, usual } => all["ticks_lost"] = json!(took - usual),
    }
    all
}
