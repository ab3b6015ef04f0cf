//! The files that the library imports, found from paths that were typed or pasted.

use std::fs::File;
use std::path::PathBuf;

use percent_encoding::percent_decode_str;

use super::folders::{files_in, may_hold_games};
use crate::error::ErrorKind;
use crate::formats::{is_named_as_a_game, read_limited};
use crate::home::problem::{Problem, Result};
use crate::ui::{FileAccess, FileToImport};

pub(crate) struct LocalFiles;

/// Understands `~`, and the `file://` addresses that a file manager copies.
fn path_of(word: &str) -> PathBuf {
    if let Some(address) = word.strip_prefix("file://") {
        let path = percent_decode_str(address).decode_utf8_lossy();
        // Windows has its drive's letter after the first slash.
        return if cfg!(windows) { path.trim_start_matches('/') } else { &path }.into();
    }
    match (PathBuf::from(word).strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => word.into(),
    }
}

/// A line is one path, unless nothing has that name. It is then several paths, quoted as a terminal
/// quotes the files that are dropped on it.
fn paths_in(line: &str) -> Result<Vec<PathBuf>> {
    let whole = path_of(line.trim_matches('"'));
    let Err(error) = whole.metadata() else { return Ok(vec![whole]) };
    let words: Vec<_> =
        shlex::split(line).unwrap_or_default().iter().map(|it| path_of(it)).collect();
    let are_all_there = !words.is_empty() && words.iter().all(|path| path.exists());
    if are_all_there { Ok(words) } else { Err(Problem::reading(&whole, &error)) }
}

impl FileAccess for LocalFiles {
    fn find(&self, paths: &str) -> Result<Vec<FileToImport>> {
        if paths.trim().is_empty() {
            return Err(Problem::new("First give a path."));
        }
        let mut files = Vec::new();
        for line in paths.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()) {
            for named in paths_in(line)? {
                let found = files_in(&named, may_hold_games).into_iter();
                files.extend(
                    found.map(|(path, _)| FileToImport { was_chosen: path == named, path }),
                );
            }
        }
        Ok(files)
    }

    fn read(&self, FileToImport { path, was_chosen }: &FileToImport) -> Result<Vec<u8>> {
        // Opening a pipe could wait for ever.
        if path.metadata().is_ok_and(|it| !it.is_file()) {
            return Err(Problem::at(path, "cannot read it as a file"));
        }
        let is_meant_as_a_game = *was_chosen || is_named_as_a_game(&path.to_string_lossy());
        match read_limited(File::open(path).map_err(|error| Problem::reading(path, &error))?) {
            // A folder of downloads has large files that have nothing to do with games.
            Err(error) if error.kind() == ErrorKind::TooLarge && !is_meant_as_a_game => {
                Ok(Vec::new())
            }
            bytes => bytes.map_err(|error| Problem::in_game_file(path, &error)),
        }
    }
}
