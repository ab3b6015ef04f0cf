//! Finding the files that a command was given, where some of its paths are folders.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::paths::{is_hidden, is_standard_stream};
use crate::formats;
use crate::home::problem::Problem;

/// A path, and why it cannot be read if that is known already.
pub(super) type Found = (PathBuf, Option<Problem>);

/// Returns the path itself, or if it is a folder, the wanted files in it and under it, in order of name.
pub(super) fn files_in(path: &Path, is_wanted: fn(&Path) -> bool) -> Vec<Found> {
    if is_standard_stream(path) || !path.is_dir() {
        return vec![(path.to_owned(), None)];
    }
    let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    let mut found = Vec::new();
    for entry in entries.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path())) {
        match entry {
            Ok(entry) if entry.file_type().is_file() && is_wanted(entry.path()) => {
                found.push((entry.into_path(), None));
            }
            Ok(_) => {}
            Err(error) => {
                let path = error.path().unwrap_or(path);
                // A link that loops leads to nothing new, and a dead one matters only if it is wanted.
                if let Some(error) = error.io_error()
                    && (is_wanted(path) || path.exists())
                {
                    found.push((path.to_owned(), Some(Problem::reading(path, error))));
                }
            }
        }
    }
    found
}

/// Returns whether a file in a folder is worth opening to look for games.
pub(super) fn may_hold_games(path: &Path) -> bool {
    formats::may_hold_games(&path.file_name().unwrap_or_default().to_string_lossy())
}
