//! The recordings folder.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::Home;
use crate::app::files;
use crate::app::paths::{has_extension, is_game, is_hidden};
use crate::app::problem::{Problem, Result};
use crate::engine::Game;
use crate::replay::{Origin, Replay};
use crate::word::Word;

/// How far back Continue looks, so that the menu opens at once however many games there are.
const RECENT: usize = 500;

pub(crate) struct Recording {
    pub path: PathBuf,
    modified: SystemTime,
}

impl Recording {
    /// When it was last played, in local time and `strftime`'s notation.
    pub fn date(&self, format: &str) -> String {
        crate::app::dates::local(self.modified, format)
    }
}

/// How a game stopped and how it began, such as `unfinished, raced`.
pub(crate) fn standing(replay: &Replay, last: &Game) -> String {
    let status = match replay.cut_at() {
        Some(_) => "cut off",
        None if last.is_playing() => "unfinished",
        None => last.status().word(),
    };
    format!("{status}, {}", replay.header().origin)
}

pub(crate) fn newest_first(home: &Home) -> Result<Vec<Recording>> {
    let entries = match fs::read_dir(&home.replays) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.map_err(|error| Problem::reading(&home.replays, &error))?,
    };
    let paths = entries.flatten().map(|entry| entry.path());
    let mut recordings: Vec<Recording> = paths
        .filter(|path| is_game(path) && !is_hidden(path))
        .filter_map(|path| {
            let modified = path.metadata().ok().filter(fs::Metadata::is_file)?.modified().ok()?;
            Some(Recording { path, modified })
        })
        .collect();
    // Clocks are coarse, so a restart can tie; the stem puts `NAME-2` after `NAME`.
    recordings
        .sort_by(|a, b| (b.modified, b.path.file_stem()).cmp(&(a.modified, a.path.file_stem())));
    Ok(recordings)
}

/// For each kind of game, the latest that was begun and left and that no newer recording carries
/// on, newest first. One of each, so that a run of restarted sprints cannot bury a marathon.
pub(crate) fn unfinished(home: &Home) -> Vec<Replay> {
    let (mut found, mut sequels) = (Vec::<Replay>::new(), Vec::<Replay>::new());
    let paths = newest_first(home).into_iter().flatten().map(|recording| recording.path);
    for path in paths.filter(|path| has_extension(path, "replay")).take(RECENT) {
        let Ok(replay) = files::load_quietly(&path) else { continue };
        let carries_it_on = |sequel: &Replay| {
            sequel.setup() == replay.setup()
                && sequel.end().tick >= replay.end().tick
                && sequel.inputs().starts_with(replay.inputs())
        };
        if found.iter().all(|newer| newer.setup().kind() != replay.setup().kind())
            && !sequels.iter().any(carries_it_on)
            && !replay.inputs().is_empty()
            && replay.last().is_playing()
            && replay.matches_its_digests()
            && !is_being_played(&path)
        {
            found.push(replay.clone());
        }
        if replay.header().origin != Origin::Fresh {
            sequels.push(replay.until(replay.end()));
        }
    }
    found
}

fn is_being_played(path: &Path) -> bool {
    File::open(path)
        .is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}
