//! `blocktape list`

use rayon::prelude::*;
use serde_json::{Value, json};

use crate::app::paths::shown;
use crate::app::problem::Result;
use crate::app::store::scores::{Best, Scores, TABLES};
use crate::app::store::{Home, Recording, Shelf, Store};
use crate::app::{dates, output};
use crate::engine::Kind;
use crate::render::figures::seconds;
use crate::replay::Id;
use crate::text::{counted, printable};
use crate::word::Word;

pub(super) fn run(as_json: bool) -> Result<()> {
    let mut store = Store::open(Home::locate(), None, Id(rand::random()));
    let shelf = store.shelf()?;
    let (scores, problem) = store.scores(&shelf);
    store.news.drain(..).chain(problem).for_each(output::warn);
    let folder = shown(&store.home.replays);
    let (shelf, count) = (&*shelf, shelf.recordings.len());
    if as_json {
        output::print(format!("{{\"folder\":{},\"recordings\":[", json!(folder)))?;
        print_each(count, |n| {
            format!("{}{}", recording_json(shelf, n), if n > 0 { "," } else { "" })
        })?;
        let best: Value = ranked(&scores)
            .map(|(kind, place, best)| best_json(kind, place, &best, shelf))
            .collect();
        return output::print(format!("],\"best\":{best}}}\n"));
    }
    output::print(format!("{} in {folder}\n", counted(count, "recording")))?;
    print_each(count, |n| recording_line(&shelf.recordings[n]))?;
    let results: String =
        ranked(&scores).map(|(kind, place, best)| best_line(kind, place, &best, shelf)).collect();
    let heading = if results.is_empty() { "No best results yet" } else { "Best results" };
    output::print(format!("\n{heading}\n{results}"))
}

/// Oldest first, so that the latest games end up on screen, and in batches, to keep memory low.
fn print_each(count: usize, text: impl Fn(usize) -> String + Sync) -> Result<()> {
    const BATCH: usize = 4096;
    let places: Vec<usize> = (0..count).rev().collect();
    let joined = |batch: &[usize]| batch.par_iter().map(|&n| text(n)).collect::<String>();
    places.chunks(BATCH).map(joined).try_for_each(output::print)
}

fn ranked(scores: &Scores) -> impl Iterator<Item = (Kind, usize, Best)> {
    let table = |kind: Kind| {
        scores.table(kind).into_iter().zip(1..).map(move |(best, place)| (kind, place, best))
    };
    TABLES.into_iter().flat_map(table)
}

fn recording_line(recording: &Recording) -> String {
    let name = shown(recording.name.as_ref());
    let Some(game) = &recording.summary else {
        return format!("  {name:38} unreadable; `blocktape verify` says why\n");
    };
    let (title, score, standing) = (game.kind().title(), game.score, game.standing());
    let (lines, time) = (counted(game.lines, "line"), seconds(game.ticks));
    format!("  {name:38} {title:8} {score:9} {lines:>10} {time:>6}  {standing}\n")
}

fn best_line(kind: Kind, place: usize, best: &Best, shelf: &Shelf) -> String {
    let path = match best.find_recording(shelf) {
        Some(path) => shown(&path),
        None => shown(&best.last_known_path(shelf)) + " (missing)",
    };
    let (title, result, date) = (kind.name(), best.result(), printable(&best.date));
    let lines = match best.pieces.filter(|_| kind.garbage().is_some()) {
        Some(pieces) => counted(pieces, "piece"),
        None => counted(best.lines, "line"),
    };
    format!("  {title:8} {place:2}. {result:>9} {lines:>10}  {date}  {path}\n")
}

fn recording_json(shelf: &Shelf, n: usize) -> Value {
    let recording = &shelf.recordings[n];
    let (name, path) = (shown(recording.name.as_ref()), shown(&shelf.path(n)));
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
    })
}

fn best_json(kind: Kind, place: usize, best: &Best, shelf: &Shelf) -> Value {
    json!({
        "rules": kind.rules().word(),
        "mode": kind.mode().word(),
        "garbage": kind.garbage(),
        "place": place,
        "pieces": best.pieces,
        "score": best.score,
        "lines": best.lines,
        "ticks": best.ticks,
        "date": printable(&best.date),
        "path": best.find_recording(shelf).map(|path| shown(&path)),
    })
}
