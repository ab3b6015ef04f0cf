//! Bringing home the games that had to wait in the temporary folder.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::folders::Home;
use super::in_use;
use crate::app::files;
use crate::app::paths::is_game;

/// Returns where each game was and is now. Any that still cannot move is left for the next time.
pub(super) fn bring_home(home: &Home) -> Vec<(PathBuf, PathBuf)> {
    let Ok(entries) = fs::read_dir(&home.spare) else { return Vec::new() };
    let files = entries.flatten().filter(|entry| entry.file_type().is_ok_and(|it| it.is_file()));
    let waiting =
        files.map(|it| it.path()).filter(|it| is_game(it) && !in_use::is_being_played(it));
    let moved =
        waiting.filter_map(|from| move_into(&home.replays, &from).map(|to| (from, to))).collect();
    // It goes only if it is empty.
    let _ = fs::remove_dir(&home.spare);
    moved
}

fn move_into(folder: &Path, from: &Path) -> Option<PathBuf> {
    let (game, mut to) = (files::read(from).ok()?, folder.join(from.file_name()?));
    fs::create_dir_all(folder).ok()?;
    // What was written before the disk filled is replaced; any other file is left alone.
    let is_its_start = to.is_file() && files::read(&to).is_ok_and(|start| game.starts_with(&start));
    if !is_its_start {
        to = files::create_beside(&to, File::options()).ok()?.1;
    }
    if files::write(&to, true, &game).is_err() {
        if !is_its_start {
            let _ = fs::remove_file(&to);
        }
        return None;
    }
    let _ = fs::remove_file(from);
    Some(to)
}
