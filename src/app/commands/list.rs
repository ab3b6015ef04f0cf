//! `blocktape list`

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::{Value, json};

use super::open_home;
use super::show::winner_json;
use crate::app::paths::shown;
use crate::app::{cli, output};
use crate::engine::Kind;
use crate::home::dates;
use crate::home::problem::Result;
use crate::home::{Best, Filter, Home, PuzzleResult, SavedGame, TABLES};
use crate::render::figures::seconds;
use crate::text::{counted, printable};
use crate::word::Word;

pub(super) fn run(args: &cli::List) -> Result<()> {
    let mut home = open_home();
    home.try_refresh()?;
    home.messages().take_warnings().iter().for_each(output::warn);
    let filter = Filter {
        title: args.mode,
        only_complete: args.finished,
        only_starred: args.starred,
        ..Filter::default()
    };
    let (folder, games) = (home.paths().replays.as_path(), home.games.filtered(filter));
    let bests = ranked(&home, filter)
        .map(|(kind, place, best)| (kind, place, best, home.path_of_result(best)));
    if args.json {
        output::print(format!("{{\"folder\":{},\"recordings\":[", json!(shown(folder))))?;
        print_each(&home, games.iter(), |n, game, place| {
            format!("{}{}", if n == 0 { "" } else { "," }, game_json(game, place, folder))
        })?;
        let best: Value =
            bests.map(|(kind, place, best, path)| best_json(kind, place, best, path)).collect();
        return output::print(format!("],\"best\":{best}}}\n"));
    }
    output::print(format!("{} in {}\n", counted(games.len(), "recording"), shown(folder)))?;
    print_each(&home, games.iter(), |_, game, place| game_line(game, place))?;
    let line = |(kind, place, best, path): (_, _, &Best, Option<PathBuf>)| {
        let path = path
            .map_or_else(|| shown(&folder.join(&best.recording)) + " (missing)", |it| shown(&it));
        best_line(kind, place, best, &path)
    };
    let results: String = bests.map(line).collect();
    let heading = if results.is_empty() { "No best results yet" } else { "Best results" };
    output::print(format!("\n{heading}\n{results}"))
}

/// Prints the oldest game first, so that the latest end up on screen, and in batches to save memory.
/// `text` is given each game's number in the output, the game, and its place among the bests.
pub(super) fn print_each<'a>(
    home: &Home,
    games: impl DoubleEndedIterator<Item = &'a SavedGame>,
    text: impl Fn(usize, &SavedGame, Option<usize>) -> String + Sync,
) -> Result<()> {
    const BATCH: usize = 4096;
    let place = |game: &SavedGame| home.scores.place_of(game.summary()?);
    let games: Vec<_> = games.rev().enumerate().map(|(n, game)| (n, game, place(game))).collect();
    games.chunks(BATCH).try_for_each(|batch| {
        let texts = batch.par_iter().map(|&(n, game, place)| text(n, game, place));
        output::print(texts.collect::<String>())
    })
}

fn ranked(home: &Home, filter: Filter) -> impl Iterator<Item = (Kind, usize, &Best)> {
    let table =
        |kind: Kind| home.scores.table(kind).zip(1..).map(move |(best, place)| (kind, place, best));
    let is_wanted = move |kind: &Kind| filter.title.is_none_or(|title| title == kind.title());
    TABLES.into_iter().filter(is_wanted).flat_map(table)
}

pub(super) fn game_line(saved: &SavedGame, place: Option<usize>) -> String {
    let name = shown(saved.file_name());
    let Some(game) = saved.summary() else {
        return format!("  {name:38} unreadable; `blocktape verify` says why\n");
    };
    let (title, result, mut standing) = (game.short_name(), game.result(), game.outcome_in_words());
    if let Some(place) = place {
        standing += &format!(", best #{place}");
    }
    if saved.is_starred() {
        standing += ", starred";
    }
    if let Some(name) = saved.name() {
        standing += &format!(", named `{}`", printable(name));
    }
    let (lines, time) = (counted(game.lines, "line"), seconds(game.ticks));
    format!("  {name:38} {title:10} {result:>9} {lines:>10} {time:>6}  {standing}\n")
}

fn best_line(kind: Kind, place: usize, best: &Best, path: &str) -> String {
    let (title, result, date) = (kind.name(), best.result(), printable(&best.date));
    let lines = match kind.garbage().and(best.pieces) {
        Some(pieces) => counted(pieces, "piece"),
        None => counted(best.lines, "line"),
    };
    format!("  {title:10} {place:2}. {result:>9} {lines:>10}  {date}  {path}\n")
}

fn game_json(saved: &SavedGame, place: Option<usize>, folder: &Path) -> Value {
    let (name, path) = (shown(saved.file_name()), shown(&folder.join(saved.file_name())));
    let Some(game) = saved.summary() else {
        return json!({"name": name, "path": path, "status": "unreadable"});
    };
    json!({
        "name": name,
        "path": path,
        "other_paths": saved.other_file_names().map(|it| shown(&folder.join(it))).collect::<Vec<_>>(),
        "id": game.id().to_string(),
        "continues": game.continues().map(|id| id.to_string()),
        "began": game.began.map(|_| dates::local(game.began, "%Y-%m-%dT%H:%M:%S%:z")),
        "rules": game.kind().rules().word(),
        "mode": game.kind().mode().word(),
        "origin": game.origin.word(),
        "status": game.status.word(),
        "cut_off": game.is_cut_off,
        "score": game.score,
        "lines": game.lines,
        "pieces": game.pieces,
        "ticks": game.ticks,
        "garbage": game.kind().garbage(),
        "line_goal": game.kind().line_goal(),
        "place": place,
        "source": game.source().map(Word::word),
        "solved": game.puzzle.map(|result| result == PuzzleResult::Solved),
        "players": game.versus.as_ref().map(|it| &it.players),
        "player": game.versus.as_ref().map(|it| it.own_seat().number()),
        "winner": winner_json(game.versus.as_ref().and_then(|it| it.winner())),
        "starred": saved.is_starred(),
        "label": saved.name().map(printable),
    })
}

fn best_json(kind: Kind, place: usize, best: &Best, path: Option<PathBuf>) -> Value {
    json!({
        "rules": kind.rules().word(),
        "mode": kind.mode().word(),
        "garbage": kind.garbage(),
        "line_goal": kind.line_goal(),
        "place": place,
        "pieces": best.pieces,
        "score": best.score,
        "lines": best.lines,
        "ticks": best.ticks,
        "date": printable(&best.date),
        "path": path.map(|path| shown(&path)),
    })
}
