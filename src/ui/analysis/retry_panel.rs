//! What the analysis board says during a retry: the latest move's verdict, and how it compares with the game.

use super::line::option_in_words;
use super::panels::{heading_of_a_move, tone_of_grade};
use super::retry::{Retry, TriedMove};
use super::side::ReviewedSide;
use crate::engine::{Game, Status};
use crate::render::scene::{Line, TextRow, Tone};
use crate::search::Stack;
use crate::study::{Grade, Yardstick};
use crate::text::counted;

/// Returns the rows for a panel of this height. The comparison stays in its place as the verdicts change.
pub(super) fn rows(retry: &Retry, side: &ReviewedSide, height: usize) -> Vec<TextRow> {
    let mut rows = match (&retry.hint, retry.hinted_move()) {
        (_, Some(step)) => {
            let words = option_in_words(retry.game_at_the_spawn(), step);
            TextRow::paragraph(&format!("Hint: {words}"), Tone::Good)
        }
        (Some(hint), None) if hint.result.is_none() => vec![Line::faint("Thinking...", "").into()],
        _ => Vec::new(),
    };
    let Some(latest) = retry.tries.last() else {
        let attacks = if retry.now.game.is_versus() {
            " The attacks come as they did in the game, with the same holes."
        } else {
            ""
        };
        let text = format!("Place the piece, and the coach values it. There is no clock.{attacks}");
        rows.extend(TextRow::paragraph(&text, Tone::Faint));
        return rows;
    };
    rows.extend(verdict_rows(latest, retry, side));
    // A shared position has no game to compare with.
    if side.moves.is_empty() {
        return rows;
    }
    let comparison = comparison(retry, side);
    rows.resize(height.saturating_sub(comparison.len()).min(9), TextRow::default());
    rows.extend(comparison);
    // A quick player has placed another piece before a verdict comes, so earlier verdicts stay in view.
    rows.push(TextRow::default());
    let earlier = retry.tries.iter().rev().skip(1).take(height.saturating_sub(rows.len()));
    rows.extend(
        earlier.map(|tried| TextRow::from(heading_of_a_move(&tried.lock, tried.verdict(side)))),
    );
    rows
}

fn verdict_rows(tried: &TriedMove, retry: &Retry, side: &ReviewedSide) -> Vec<TextRow> {
    let verdict = tried.verdict(side);
    let mut rows = vec![heading_of_a_move(&tried.lock, verdict).into()];
    let Some(verdict) = verdict else { return rows };
    let marked = side.review.verdict(retry.first).filter(|it| it.grade >= Grade::Inaccuracy);
    let outcome = match marked.filter(|_| retry.tries.len() == 1) {
        _ if tried.repeats_the_game => "The same move as in the game.",
        Some(_) if verdict.is_judged && verdict.grade <= Grade::Good => "Solved.",
        Some(_) => "Not solved yet.",
        None => "",
    };
    rows.extend(TextRow::paragraph(outcome, tone_of_grade(verdict.grade)));
    rows.extend(TextRow::paragraph(&format!("{}.", verdict.why()), Tone::Plain));
    rows
}

fn comparison(retry: &Retry, side: &ReviewedSide) -> Vec<TextRow> {
    let (start, games) = (retry.starting_game(), [&retry.now.game, &retry.real]);
    let row = |name: &str, [own, real]: [String; 2]| Line::new(name, format!("{own:>6} {real:>6}"));
    let figure =
        |name: &str, of: &dyn Fn(&Game) -> u64| row(name, games.map(|it| of(it).to_string()));
    let earned = match Yardstick::of(start).unit() {
        "lines" => figure("Attack", &|game| (game.attack() - start.attack()).into()),
        "points" => figure("Points", &|game| game.score() - start.score()),
        _ => figure("Lines", &|game| (game.progress() - start.progress()).into()),
    };
    let after = format!("After {}", counted(retry.tries.len(), "piece"));
    let lines = [
        row(&after, ["you", "game"].map(str::to_owned)).toned(Tone::Faint),
        earned,
        figure("Height", &|game| Stack::of(game).height().into()),
        figure("Covered cells", &|game| Stack::of(game).covered_cells().into()),
    ];
    let (sentence, tone) = outcome(games, side.moves.len());
    lines.into_iter().map(TextRow::from).chain(TextRow::paragraph(&sentence, tone)).collect()
}

fn outcome([own, real]: [&Game; 2], real_moves: usize) -> (String, Tone) {
    match (own.status(), real.status()) {
        (Status::Over, Status::Over) => ("You top out, as in the game.".to_owned(), Tone::Bad),
        (Status::Over, _) => ("You top out, and the game went on.".to_owned(), Tone::Bad),
        (_, Status::Over) => ("You are alive where the game topped out.".to_owned(), Tone::Good),
        (Status::Finished, _) => (format!("You finish with piece {}.", own.pieces()), Tone::Good),
        _ if own.pieces() as usize > real_moves => {
            (format!("The game stopped after piece {real_moves}."), Tone::Faint)
        }
        _ if own.tiles() == real.tiles() => {
            ("The same board as the game's.".to_owned(), Tone::Faint)
        }
        _ => {
            let standing = |game: &Game| {
                let stack = Stack::of(game);
                [-i64::from(game.attack()), stack.height().into(), stack.covered_cells().into()]
            };
            let pairs = || standing(own).into_iter().zip(standing(real));
            match (pairs().any(|(own, real)| own < real), pairs().any(|(own, real)| own > real)) {
                (true, false) => ("You are ahead of the game.".to_owned(), Tone::Good),
                (false, true) => ("You are behind the game.".to_owned(), Tone::Bad),
                (true, true) => ("Better in part, worse in part.".to_owned(), Tone::Plain),
                (false, false) => ("You are level with the game.".to_owned(), Tone::Plain),
            }
        }
    }
}
