//! `blocktape review`

use serde_json::Value;

use super::batch::{Batch, BatchGame};
use super::coach::Coach;
use super::{ExitStatus, open_home};
use crate::app::cli;
use crate::app::output;
use crate::app::paths::shown;
use crate::engine::{Game, HEIGHT, Row, VISIBLE};
use crate::home::problem::Result;
use crate::render::chart::{self, BARS};
use crate::render::figures::{exact_time, split};
use crate::replay::{Player, Replay};
use crate::search::Move;
use crate::study::{Grade, Mark, Review, Thoroughness, review_as_json};
use crate::testing::{Marks, side_by_side};
use crate::text::{capitalised, counted};
use crate::word::Word;

pub(super) fn run(args: &cli::Review) -> Result<ExitStatus> {
    let (batch, mut home) = (Batch::new(&args.files, &args.selection), open_home());
    let coach =
        Coach::new(&mut home, if args.deep { Thoroughness::Deep } else { Thoroughness::Usual });
    let work = |game: &BatchGame| match batch.is_only(game) {
        true => coach.review_alone(&game.replay),
        false => coach.review(&game.replay),
    };
    batch.print_each(work, |game, review| {
        let best_splits = home.best_splits(&game.replay);
        if !args.json {
            let text = as_text(&game.replay, &review, &best_splits.unwrap_or_default());
            let gap = if batch.is_only(game) { "" } else { "\n" };
            return output::print(batch.heading(game) + &text + gap);
        }
        let mut json = review_as_json(&review, best_splits);
        let origin: [(&str, Option<Value>); 3] = [
            ("path", batch.has_many_files.then(|| shown(&game.path).into())),
            ("round", game.round().map(Value::from)),
            ("player", game.player()),
        ];
        for (field, value) in origin {
            if let Some(value) = value {
                json[field] = value;
            }
        }
        output::print_json(&json)
    })
}

fn as_text(replay: &Replay, review: &Review, best_splits: &[u32]) -> String {
    let (Review { figures, marks, advice, .. }, mut player) = (review, replay.player());
    let game = &figures.game;
    let (pieces, lines) = (counted(game.pieces(), "piece"), counted(game.lines(), "line"));
    let (mut name, time) = (replay.setup().kind().name(), exact_time(game.tick()));
    if let Some(seat) = game.seat() {
        name += &format!(" by {}", replay.header().players.label(seat));
    }
    let heading =
        format!("{name}, {}: {time}, {pieces}, {lines}, score {}\n", game.status(), game.score());
    let splits = (0..figures.timed_splits().len()).map(|n| split(n, &figures.splits, best_splits));
    let pace = figures.pace(BARS);
    let sections: [(String, Vec<String>); 9] = [
        ("The match".into(), review.story(&replay.header().players)),
        ("Your chance of winning, from the first piece to the last".into(), chance_rows(review)),
        (
            "Figures".into(),
            figures.headlines().into_iter().map(|(name, value)| pair(name, value)).collect(),
        ),
        ("Moves".into(), on_the_moves(review)),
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
        (
            "Marks".into(),
            mistakes_first(marks).flat_map(|mark| mark_lines(mark, &mut player)).collect(),
        ),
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

/// Returns the win chance after each of some equal stretches of time.
fn chance_rows(review: &Review) -> Vec<String> {
    let Some(last) = review.win_chances.last() else { return Vec::new() };
    let at = |n: usize| {
        let tick = u64::from(last.tick) * (n as u64 + 1) / BARS as u64;
        let before = review.win_chances.partition_point(|point| u64::from(point.tick) <= tick);
        before.checked_sub(1).map_or(50, |n| review.win_chances[n].chance)
    };
    vec![(0..BARS).step_by(2).map(|n| format!("{}% ", at(n + 1))).collect()]
}

fn mistakes_first(marks: &[Mark]) -> impl Iterator<Item = &Mark> {
    let (mistakes, others): (Vec<_>, Vec<_>) =
        marks.iter().partition(|it| it.assessment().is_some());
    mistakes.into_iter().chain(others)
}

fn pair(name: &str, value: String) -> String {
    format!("{name:20}{value}")
}

fn on_the_moves(review: &Review) -> Vec<String> {
    let Some(accuracy) = review.accuracy() else { return Vec::new() };
    let mut lines = vec![pair("Accuracy", format!("{accuracy:.1}"))];
    lines.extend(review.opener.clone().map(|name| pair("Opener", name)));
    lines.extend(
        Grade::values().map(|it| pair(&capitalised(it.word()), review.count_of(it).to_string())),
    );
    let list = |pieces: &[u32]| pieces.iter().map(u32::to_string).collect::<Vec<_>>().join(", ");
    lines.extend(
        review.habits().map(|it| format!("{}, at pieces {}", it.in_words(), list(&it.pieces))),
    );
    let worst = review.key_moments().into_iter().map(|it| it.lock.number());
    if let worst @ [_, ..] = &worst.collect::<Vec<_>>()[..] {
        lines.push(format!("Cost the most: {}", list(worst)));
    }
    let praised = review.moves.iter().filter(|it| it.deserves_praise()).map(|it| it.lock.number());
    if let praised @ [_, ..] = &praised.collect::<Vec<_>>()[..] {
        lines.push(format!("Well played: {}", list(praised)));
    }
    lines
}

fn mark_lines(mark: &Mark, player: &mut Player) -> Vec<String> {
    let [first, second] = mark.finding.explanation(&mark.lock);
    let (piece, kind, time) = (mark.piece(), mark.lock.piece(), exact_time(mark.lock.tick()));
    let mut lines =
        vec![format!("{piece:>4} {kind}  {time:>7}  {:11} {first}. {second}", mark.finding.name())];
    if let Some(mistake) = mark.assessment() {
        player.go_to(mark.spawn);
        let [played, better] = small_boards(player.game(), [mistake.played, mistake.line()[0]]);
        let titles =
            ["played", if mistake.line()[0].holds { "better, after a hold" } else { "better" }];
        let boards = side_by_side(titles, [&played, &better], Marks::None);
        lines.extend(boards.lines().map(|line| format!("{:15}{line}", "")));
    }
    lines
}

/// The top of the stack with each move's piece in lower case, down to the row under the lower of them.
fn small_boards(game: &Game, moves: [Move; 2]) -> [Vec<Row>; 2] {
    let row_of = |y: i32| (y + (HEIGHT - VISIBLE) as i32) as usize;
    let rows = moves.iter().flat_map(|it| it.placement.cells()).map(|(_, y)| row_of(y));
    let top = rows.clone().fold(HEIGHT - game.stack().len(), usize::min);
    let bottom = (rows.fold(0, usize::max) + 2).min(HEIGHT);
    moves.map(|Move { placement, .. }| {
        let mut tiles = *game.tiles();
        for (x, y) in placement.cells() {
            tiles[row_of(y)][x as usize] = placement.piece().letter().to_ascii_lowercase();
        }
        tiles[top..bottom].to_vec()
    })
}
