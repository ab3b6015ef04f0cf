//! The recordings folder.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::Home;
use crate::app::files::{self, has_extension};
use crate::app::problem::{Problem, Result};
use crate::replay::Replay;

/// How far back Continue looks, so that the menu opens at once however many games there are.
const RECENT: usize = 100;

pub(crate) struct Recording {
    pub path: PathBuf,
    modified: SystemTime,
}

impl Recording {
    /// When it was last played, in local time and `strftime`'s notation.
    pub fn date(&self, format: &str) -> String {
        let time = jiff::ZonedDateTime::try_from(self.modified);
        time.map_or_else(|_| "?".to_owned(), |time| time.strftime(format).to_string())
    }
}

pub(crate) fn newest_first(home: &Home) -> Result<Vec<Recording>> {
    let entries = match fs::read_dir(&home.replays) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.map_err(|error| Problem::reading(&home.replays, &error))?,
    };
    let paths = entries.flatten().map(|entry| entry.path());
    let mut recordings: Vec<Recording> = paths
        .filter(|path| files::is_game(path) && !files::is_hidden(path))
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

/// The latest game that was begun and left, and that no newer recording carries on.
pub(crate) fn unfinished(home: &Home) -> Option<Replay> {
    let mut newer: Vec<Replay> = Vec::new();
    let recordings = newest_first(home).ok()?.into_iter();
    for Recording { path, .. } in
        recordings.filter(|it| has_extension(&it.path, "replay")).take(RECENT)
    {
        let Ok(mut replay) = files::load_quietly(&path) else { continue };
        let carried_on = newer.iter().any(|newer| {
            newer.setup == replay.setup
                && newer.end >= replay.end
                && newer.inputs.starts_with(&replay.inputs)
        });
        if !carried_on
            && !replay.inputs.is_empty()
            && replay.last().is_playing()
            && replay.divergence().is_none()
            && !is_being_played(&path)
        {
            return Some(replay);
        }
        replay.checks = Vec::new();
        newer.push(replay);
    }
    None
}

fn is_being_played(path: &Path) -> bool {
    File::open(path)
        .is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}
