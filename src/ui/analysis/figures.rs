//! A game's figures, splits, grades and clears, as the analysis board lists them.

use super::side::ReviewedSide;
use crate::engine::{Game, Status};
use crate::render::figures::{exact_time, pieces_per_second, split};
use crate::render::scene::{Line, Tone, shortened};
use crate::study::{Grade, Review};
use crate::text::capitalised;
use crate::word::Word;

const HABITS: usize = 3;

/// Returns the kind of a game of one player, and how it ended.
pub(super) fn result(side: &ReviewedSide) -> Line {
    let (kind, game) = (side.replay().setup().kind(), &side.so_far().figures.game);
    let result = match (kind.is_against_the_clock(), game.status()) {
        (true, Status::Finished) => exact_time(game.tick()),
        (true, Status::Over) => "topped out".to_owned(),
        (true, _) => "unfinished".to_owned(),
        (false, _) => game.score().to_string(),
    };
    Line::new(capitalised(&kind.name()), result).toned(Tone::Selected)
}

/// Returns a match's figures in a column for each player. Any other game has none.
pub(super) fn of_both_players(side: &ReviewedSide) -> Vec<Line> {
    let Some(opponent) = &side.opponent_at_the_end else { return Vec::new() };
    let (games, seat) = ([&side.so_far().figures.game, opponent], side.replay().seat());
    let row = |name: &str, [own, other]: [String; 2]| {
        Line::new(format!("{name:12}{:>9} {:>9}", shortened(&own, 9), shortened(&other, 9)), "")
    };
    let figure = |name: &str, of: fn(&Game) -> String| row(name, games.map(of));
    let names = [seat, seat.other()].map(|seat| side.replay().header().players.label(seat));
    vec![
        row("", names).toned(Tone::Faint),
        figure("Pieces/s", pieces_per_second),
        figure("Attack", |game| game.attack().to_string()),
        figure("Cancelled", |game| game.cancelled().to_string()),
    ]
}

pub(super) fn lines(side: &ReviewedSide) -> Vec<Line> {
    let figures = &side.so_far().figures;
    let headlines = figures.headlines().into_iter().map(|(name, value)| Line::new(name, value));
    let clears = figures.named_clears().into_iter();
    let against = if side.best_splits.is_empty() { "" } else { "against your best" };
    let sections = [
        (Line::faint("Splits", against), splits(side)),
        (Line::faint("Moves", ""), side.review.finished().map(grades).unwrap_or_default()),
        (
            Line::faint("Clears", ""),
            clears.map(|(name, n)| Line::new(capitalised(&name), n)).collect(),
        ),
    ];
    let mut lines: Vec<Line> = headlines.collect();
    for (heading, section) in sections.into_iter().filter(|(_, section)| !section.is_empty()) {
        lines.extend([Line::default(), heading].into_iter().chain(section));
    }
    lines
}

/// A match is not played against the clock, so it has no splits.
fn splits(side: &ReviewedSide) -> Vec<Line> {
    let (splits, best) = (side.so_far().figures.timed_splits(), &side.best_splits);
    let line = |n: usize| {
        let (name, time) = split(n, splits, best);
        let tone = best.get(n).map(|&best| if splits[n] <= best { Tone::Good } else { Tone::Bad });
        Line::new(name, time).toned(tone.unwrap_or_default())
    };
    (0..splits.len()).filter(|_| !side.replay().is_a_match()).map(line).collect()
}

/// Returns the count of each grade, the opener and the habits.
fn grades(review: &Review) -> Vec<Line> {
    let counts = Grade::values().map(|grade| (grade, review.count_of(grade))).filter(|it| it.1 > 0);
    let habits = review.habits().take(HABITS);
    counts
        .map(|(grade, count)| Line::new(capitalised(grade.word()), count))
        .chain(review.opener.iter().map(|name| Line::new("Opener", name)))
        .chain(habits.map(|habit| {
            Line::new(capitalised(habit.reason.phrase()), format!("x{}", habit.pieces.len()))
                .toned(Tone::Bad)
        }))
        .collect()
}
