//! `blocktape list`

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::{Value, json};

use super::open_store;
use super::show::winner_json;
use crate::app::paths::shown;
use crate::app::{cli, output};
use crate::engine::Kind;
use crate::home::dates;
use crate::home::problem::Result;
use crate::home::{Best, Catalogue, Filter, PuzzleResult, Scores, TABLES};
use crate::render::figures::seconds;
use crate::text::{counted, printable};
use crate::word::Word;

pub(super) fn run(args: &cli::List) -> Result<()> {
    let mut store = open_store();
    let shelf = store.checked_shelf()?;
    let catalogue = store.catalogue(shelf);
    store.messages.take_warnings().iter().for_each(output::warn);
    let filter = Filter {
        title: args.mode,
        only_complete: args.finished,
        only_starred: args.starred,
        drills: None,
    };
    let (folder, places) = (store.paths.replays.as_path(), catalogue.filtered(filter));
    let bests = ranked(&catalogue.scores, filter).map(|(kind, place, best)| {
        (kind, place, best, store.path_of_result(best, &catalogue.shelf))
    });
    if args.json {
        output::print(format!("{{\"folder\":{},\"recordings\":[", json!(shown(folder))))?;
        print_each(&places, |n| {
            let comma = if n == places[0] { "" } else { "," };
            format!("{}{comma}", recording_json(&catalogue, n, folder))
        })?;
        let best: Value =
            bests.map(|(kind, place, best, path)| best_json(kind, place, best, path)).collect();
        return output::print(format!("],\"best\":{best}}}\n"));
    }
    output::print(format!("{} in {}\n", counted(places.len(), "recording"), shown(folder)))?;
    print_each(&places, |n| recording_line(&catalogue, n))?;
    let line = |(kind, place, best, path): (_, _, _, Option<PathBuf>)| {
        let path = path
            .map_or_else(|| shown(&store.last_known_path(best)) + " (missing)", |it| shown(&it));
        best_line(kind, place, best, &path)
    };
    let results: String = bests.map(line).collect();
    let heading = if results.is_empty() { "No best results yet" } else { "Best results" };
    output::print(format!("\n{heading}\n{results}"))
}

/// It prints the oldest first, so that the latest end up on screen, and in batches to save memory.
pub(super) fn print_each(places: &[usize], text: impl Fn(usize) -> String + Sync) -> Result<()> {
    const BATCH: usize = 4096;
    let joined = |batch: &[usize]| batch.par_iter().rev().map(|&n| text(n)).collect::<String>();
    places.rchunks(BATCH).map(joined).try_for_each(output::print)
}

fn ranked(scores: &Scores, filter: Filter) -> impl Iterator<Item = (Kind, usize, &Best)> {
    let table =
        |kind: Kind| scores.table(kind).zip(1..).map(move |(best, place)| (kind, place, best));
    let is_wanted = move |kind: &Kind| filter.title.is_none_or(|title| title == kind.title());
    TABLES.into_iter().filter(is_wanted).flat_map(table)
}

pub(super) fn recording_line(Catalogue { shelf, scores, labels }: &Catalogue, n: usize) -> String {
    let name = shown(shelf.recordings[n].name.as_ref());
    let Some(game) = shelf.game(n) else {
        return format!("  {name:38} unreadable; `blocktape verify` says why\n");
    };
    let (title, result, mut standing) = (game.name(), game.result(), game.outcome_in_words());
    if let Some(place) = scores.place_of(game) {
        standing += &format!(", best #{place}");
    }
    if labels.is_starred(game.id()) {
        standing += ", starred";
    }
    if let Some(name) = labels.name(game.id()) {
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

fn recording_json(
    Catalogue { shelf, scores, labels }: &Catalogue,
    n: usize,
    folder: &Path,
) -> Value {
    let recording = &shelf.recordings[n];
    let (name, path) = (shown(recording.name.as_ref()), shown(&folder.join(&recording.name)));
    let Some(game) = &recording.summary else {
        return json!({"name": name, "path": path, "status": "unreadable"});
    };
    json!({
        "name": name,
        "path": path,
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
        "place": scores.place_of(game),
        "source": game.source().map(Word::word),
        "solved": game.puzzle.map(|result| result == PuzzleResult::Solved),
        "players": game.versus.as_ref().map(|it| &it.players),
        "winner": winner_json(game.versus.as_ref().and_then(|it| it.winner())),
        "starred": labels.is_starred(game.id()),
        "label": labels.name(game.id()).map(printable),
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
