//! `blocktape verify`: finding the games and checking them.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use walkdir::WalkDir;

use super::verify_report::{FileResult, print_json, print_text};
use super::{ExitStatus, position};
use crate::app::files;
use crate::app::output::Progress;
use crate::app::paths::{is_game, is_hidden, is_standard_stream};
use crate::app::{cli, signals};
use crate::home::problem::{Problem, Result};

use crate::testing::bless;

/// A path, and its outcome if that is known without reading it.
type FileToCheck = (PathBuf, Option<FileResult>);

pub(super) fn run(args: &cli::Verify) -> Result<ExitStatus> {
    let found: Vec<FileToCheck> =
        args.paths.iter().flat_map(|path| games_in(&position::locate(path))).collect();
    let progress = Progress::new(Some(found.len() as u64), "games");
    let settle = |(path, known): FileToCheck| {
        let checked = || check(&path, args.bless).unwrap_or_else(FileResult::Unreadable);
        let outcome = known.unwrap_or_else(checked);
        progress.advance(1);
        (path, outcome)
    };
    let outcomes: Vec<(PathBuf, FileResult)> = match found.len() {
        1 => found.into_iter().map(settle).collect(),
        _ => found.into_par_iter().map(settle).collect(),
    };
    drop(progress);
    if args.json { print_json(&outcomes) } else { print_text(&outcomes) }?;
    Ok(outcomes
        .iter()
        .map(|(_, outcome)| outcome.exit_status())
        .max()
        .unwrap_or(ExitStatus::Failed))
}

fn games_in(path: &Path) -> Vec<FileToCheck> {
    if is_standard_stream(path) || !path.is_dir() {
        return vec![(path.to_owned(), None)];
    }
    let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    let mut found: Vec<FileToCheck> = Vec::new();
    for entry in entries.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path())) {
        match entry {
            Ok(entry) if entry.file_type().is_file() && is_game(entry.path()) => {
                found.push((entry.into_path(), None));
            }
            Ok(_) => {}
            Err(error) => {
                let path = error.path().unwrap_or(path);
                // A link that loops leads to nothing new, and a dead one matters only as a game.
                if let Some(error) = error.io_error()
                    && (is_game(path) || path.exists())
                {
                    let outcome = FileResult::Unreadable(Problem::reading(path, error));
                    found.push((path.to_owned(), Some(outcome)));
                }
            }
        }
    }
    if found.is_empty() {
        found.push((path.to_owned(), Some(FileResult::NoGames)));
    }
    found
}

fn check(path: &Path, bless: bool) -> Result<FileResult> {
    if bless && is_standard_stream(path) {
        return Err(Problem::new("--bless rewrites a file, so it cannot take standard input"));
    } else if bless && signals::should_stop() {
        return Err(Problem::at(path, "interrupted before it was checked"));
    }
    let bytes = files::read(path)?;
    let reading = files::parse_and_warn(path, &bytes)?;
    // A recording or a code is evidence of what was played, so it is never rewritten.
    if bless && reading.is_a_script && reading.blocked.is_none() {
        drop(reading);
        let blessed = bless::bless(&bytes).map_err(|error| Problem::in_game_file(path, &error))?;
        let Some(blessed) = blessed else { return Ok(FileResult::Passed) };
        files::write_game(path, true, &blessed.file)?;
        return Ok(FileResult::Blessed(blessed.changes));
    }
    let faults = reading.faults();
    Ok(if faults.is_empty() { FileResult::Passed } else { FileResult::Failed(faults) })
}
