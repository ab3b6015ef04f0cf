//! `blocktape list`

use rayon::prelude::*;

use crate::app::paths::shown;
use crate::app::problem::Result;
use crate::app::store::Home;
use crate::app::store::recordings::{self, Recording};
use crate::app::store::scores::{Scores, TABLES};
use crate::app::{files, output};
use crate::render::figures::seconds;
use crate::text::{counted, printable};

pub(super) fn run() -> Result<()> {
    let home = Home::locate();
    let recordings = recordings::newest_first(&home)?;
    let mut text =
        format!("{} in {}\n", counted(recordings.len(), "recording"), shown(&home.replays));
    // Oldest first, so that the latest games end up on screen.
    text += &recordings.par_iter().rev().map(recording_line).collect::<String>();

    let (scores, problem) = Scores::load(&home);
    problem.into_iter().for_each(output::warn);
    let mut results = String::new();
    for kind in TABLES {
        for (best, place) in scores.table(kind).iter().zip(1..) {
            let path = best.recording(&home);
            let missing = if path.exists() { "" } else { " (missing)" };
            let (title, result, date) = (kind.title(), best.result(), printable(&best.date));
            let (lines, path) = (counted(best.lines, "line"), shown(&path));
            results += &format!(
                "  {title:8} {place:2}. {result:>9} {lines:>10}  {date}  {path}{missing}\n"
            );
        }
    }
    let heading = if results.is_empty() { "No best results yet" } else { "Best results" };
    output::print(format!("{text}\n{heading}\n{results}"))
}

fn recording_line(recording: &Recording) -> String {
    let name = shown(recording.path.file_name().unwrap_or_default().as_ref());
    let Ok(replay) = files::load_quietly(&recording.path) else {
        return format!("  {name:38} unreadable; `blocktape verify` says why\n");
    };
    let game = replay.last();
    let (title, score, standing) =
        (replay.setup().kind().title(), game.score(), recordings::standing(&replay, &game));
    let (lines, time) = (counted(game.lines(), "line"), seconds(game.tick()));
    format!("  {name:38} {title:8} {score:9} {lines:>10} {time:>6}  {standing}\n")
}
