//! The library's games and matches as lines of text.

use std::cmp::Ordering;

use crate::engine::TICKS_PER_SECOND;
use crate::home::problem::shown;
use crate::home::{LibraryEntry, MatchScore, SavedGame, Summary, dates};
use crate::render::figures::seconds;
use crate::render::scene::{Line, Tone, shortened};
use crate::text::counted;
use crate::ui::Context;

/// Somebody else's match has two names in its row, each cut to this length.
const SHORT_NAME_COLUMNS: usize = 7;

pub(super) fn rounds_of<'a>(entry: &LibraryEntry, context: &'a Context) -> Vec<&'a SavedGame> {
    entry.rounds.iter().map(|&position| &context.home.games.all()[position]).collect()
}

fn star(is_starred: bool) -> &'static str {
    if is_starred { "*" } else { " " }
}

fn score_in_words(entry: &LibraryEntry, score: &MatchScore) -> String {
    let result = match entry.result() {
        Some(Ordering::Greater) => "won ",
        Some(Ordering::Less) => "lost ",
        _ => "",
    };
    format!("{result}{}-{}", score.wins[0], score.wins[1])
}

/// A name takes the place of the date and the mode. A best result has a sign as well as a colour.
pub(super) fn entry_row(entry: &LibraryEntry, context: &Context) -> Line {
    let rounds = rounds_of(entry, context);
    let (first, star) = (rounds[0], star(rounds.iter().any(|round| round.is_starred())));
    let Some(game) = first.summary() else {
        return Line::new(shown(first.file_name()), "unreadable").toned(Tone::Bad);
    };
    let when = first.when(context.now());
    let (what, result, tone) = match &entry.score {
        Some(score) if entry.is_own => {
            let result =
                entry.result().map_or_else(|| game.result(), |_| score_in_words(entry, score));
            let tone = if entry.result().is_some() { Tone::Plain } else { Tone::Faint };
            (format!("{when:.6} {}", score.players[1]), result + " ", tone)
        }
        Some(score) => {
            let [one, other] =
                score.players.each_ref().map(|name| format!("{name:.SHORT_NAME_COLUMNS$}"));
            (format!("{when:.6} {one} v {other}"), score_in_words(entry, score) + " ", Tone::Plain)
        }
        None => {
            let (tone, sign) = match context.home.scores.place_of(game) {
                Some(1) => (Tone::Good, "!"),
                Some(_) => (Tone::Good, "+"),
                None if game.is_complete() => (Tone::Plain, " "),
                None => (Tone::Faint, " "),
            };
            (format!("{when} {}", game.short_name()), game.result() + sign, tone)
        }
    };
    Line::new(format!("{star}{}", first.name().unwrap_or(&what)), result).toned(tone)
}

/// `index` is the round's place among those that the home has of its match.
pub(super) fn round_row(entry: &LibraryEntry, index: usize, context: &Context) -> Line {
    let saved = &context.home.games.all()[entry.rounds[index]];
    let Some(game) = saved.summary() else { return Line::default() };
    let winner = game.versus.as_ref().and_then(|it| Some(&it.players[it.winner()?.seat()?]));
    let outcome = winner.filter(|_| !entry.is_own).cloned().unwrap_or_else(|| game.result());
    let number = game.round_in_its_file().unwrap_or(index + 1);
    let name = saved.name().map(|name| format!(", {name}")).unwrap_or_default();
    let tone = match (entry.is_own, outcome.as_str()) {
        (true, "won") => Tone::Good,
        (true, "lost") => Tone::Bad,
        _ => Tone::Plain,
    };
    let left = format!("{}{number:2} {outcome}{name}", star(saved.is_starred()));
    Line::new(left, seconds(game.ticks) + " ").toned(tone)
}

/// The player's own name is left out of their imported match, so that the opponent's fits.
fn origin_in_words(game: &Summary, is_own: bool) -> String {
    match (game.source(), &game.versus) {
        (Some(source), Some(versus)) if is_own => {
            format!("{} v {}", source.title(), versus.players[versus.own_seat().other()])
        }
        _ => game.outcome_in_words(),
    }
}

/// Returns the few lines that say what one game is.
pub(super) fn about_a_game(saved: &SavedGame, is_own: bool, context: &Context) -> Vec<Line> {
    let Some(game) = saved.summary() else { return Vec::new() };
    let place = context.home.scores.place_of(game).map(|place| format!("best #{place}"));
    let mut lines = Vec::from_iter(saved.name().map(|name| Line::faint(name, "")));
    lines.extend([
        Line::faint(
            format!("{}, {}", game.name(), counted(game.pieces, "piece")),
            seconds(game.ticks),
        ),
        Line::faint(origin_in_words(game, is_own), place.unwrap_or_default()),
    ]);
    lines
}

/// Returns the few lines that say what a match of several rounds is.
pub(super) fn about_a_match(rounds: &[&SavedGame], is_own: bool) -> Vec<Line> {
    let games: Vec<&Summary> = rounds.iter().filter_map(|round| round.summary()).collect();
    let Some(first) = games.first() else { return Vec::new() };
    let ticks = games.iter().map(|game| game.ticks).fold(0, u32::saturating_add);
    vec![
        Line::faint(format!("{}, {}", first.name(), counted(games.len(), "round")), seconds(ticks)),
        Line::faint(origin_in_words(first, is_own), ""),
    ]
}

/// Returns the date, the players' wins and the pace of these games, for the frame beside the list.
pub(super) fn details(games: &[&SavedGame], score: Option<&MatchScore>) -> Vec<Line> {
    let games: Vec<&Summary> = games.iter().filter_map(|game| game.summary()).collect();
    let Some(first) = games.first() else { return Vec::new() };
    let total = |of: fn(&Summary) -> u32| games.iter().map(|it| f64::from(of(it))).sum::<f64>();
    let seconds = total(|game| game.ticks).max(1.0) / f64::from(TICKS_PER_SECOND);
    let mut lines = vec![Line::faint(dates::local(first.began, "%e %B %Y").trim(), "")];
    lines.push(Line::default());
    if let Some(MatchScore { players, wins }) = score {
        lines.extend(players.iter().zip(wins).map(|(name, wins)| Line::new(name, wins)));
        lines.push(Line::default());
    }
    if let Some(versus) = &first.versus {
        let name = shortened(&versus.players[versus.own_seat()], 16);
        lines.push(Line::faint(format!("The play of {name}:"), ""));
    }
    lines.push(Line::new("Pieces a second", format!("{:.2}", total(|game| game.pieces) / seconds)));
    lines.push(match first.versus {
        Some(_) => {
            Line::new("Attack a minute", format!("{:.1}", 60.0 * total(|it| it.attack) / seconds))
        }
        None => Line::new("Lines", first.lines),
    });
    lines
}
