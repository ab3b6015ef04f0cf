//! What is printed on the way out.

use std::cmp::Reverse;
use std::path::PathBuf;

use crate::app::paths::shown;
use crate::engine::{Kind, Mode, Status};
use crate::home::{Summary, name_with_rules};
use crate::text::counted;

pub(crate) fn summary(saved: &[(PathBuf, Summary)], exported: &[PathBuf]) -> String {
    let exports: String =
        exported.iter().map(|path| format!("exported {}\n", shown(path))).collect();
    games(saved) + &exports
}

/// A line for each kind of game that was played, however often it was restarted.
fn games(saved: &[(PathBuf, Summary)]) -> String {
    let last = match saved {
        [] => return String::new(),
        [(only, _)] => return format!("saved {}\n", shown(only)),
        [.., (last, _)] => shown(last),
    };
    let mut text = format!("saved {}, the last as {last}\n", counted(saved.len(), "game"));
    let mut kinds: Vec<Kind> = Vec::new();
    for (_, game) in saved {
        if !kinds.contains(&game.kind()) {
            kinds.push(game.kind());
            text += &line(game.kind(), saved);
        }
    }
    text
}

fn line(kind: Kind, saved: &[(PathBuf, Summary)]) -> String {
    let games = || saved.iter().map(|(_, game)| game).filter(|game| game.kind() == kind);
    let complete = || games().filter(|game| game.is_complete());
    let best = if kind.is_against_the_clock() {
        complete().min_by_key(|game| game.ticks)
    } else {
        complete().min_by_key(|game| Reverse(game.score))
    };
    if games().any(|game| game.versus.is_some()) {
        let won = games().filter(|game| game.status == Status::Finished).count();
        return format!("  {}: {} played, {won} won\n", name_with_rules(kind), games().count());
    }
    // Practice has no end, so a solved lesson would count as unfinished.
    if kind.mode() == Mode::Practice {
        return format!("  {}: {} played\n", name_with_rules(kind), games().count());
    }
    let best = best.map(|game| format!(", the best {}", game.result())).unwrap_or_default();
    format!(
        "  {}: {} played, {} finished{best}\n",
        name_with_rules(kind),
        games().count(),
        complete().count()
    )
}
