//! `blocktape verify`: finding the games and checking them.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::verify_report::{FileResult, print_json, print_text};
use super::{ExitStatus, junit, position};
use crate::app::files;
use crate::app::folders::files_in;
use crate::app::output::ProgressLine;
use crate::app::paths::{is_game, is_standard_stream};
use crate::app::{cli, signals};
use crate::formats::{self, imports};
use crate::home::problem::{Problem, Result};
use crate::testing::bless;

/// A path, and its outcome if that is known without reading it.
type FileToCheck = (PathBuf, Option<FileResult>);

pub(super) fn run(args: &cli::Verify) -> Result<ExitStatus> {
    let may_replace = |report: &Path| args.force || junit::is_own_report(report);
    if let Some(path) = &args.junit {
        files::check_output(path, may_replace(path))?;
    }
    let found: Vec<FileToCheck> =
        args.paths.iter().flat_map(|path| games_in(&position::locate(path))).collect();
    let progress = ProgressLine::new(Some(found.len() as u64), "games");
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
    match &args.junit {
        Some(path) if is_standard_stream(path) => {}
        _ if args.json => print_json(&outcomes)?,
        _ => print_text(&outcomes)?,
    }
    if let Some(path) = &args.junit {
        files::write(path, may_replace(path), &junit::report(&outcomes))?;
    }
    Ok(outcomes
        .iter()
        .map(|(_, outcome)| outcome.exit_status())
        .max()
        .unwrap_or(ExitStatus::Failed))
}

fn games_in(path: &Path) -> Vec<FileToCheck> {
    let found = files_in(path, is_game);
    if found.is_empty() {
        return vec![(path.to_owned(), Some(FileResult::NoGames))];
    }
    found.into_iter().map(|(path, problem)| (path, problem.map(FileResult::Unreadable))).collect()
}

fn check(path: &Path, bless: bool) -> Result<FileResult> {
    if bless && is_standard_stream(path) {
        return Err(Problem::new("--bless rewrites a file, so it cannot take standard input"));
    } else if bless && signals::should_stop() {
        return Err(Problem::at(path, "interrupted before it was checked"));
    }
    let mut bytes = files::read(path)?;
    // Reading another game's replay is what checks it.
    if let Some(import) = imports::read(&bytes) {
        let rounds = import.and_then(|all| all.rounds.into_iter().try_for_each(|it| it.map(drop)));
        return rounds.map(|()| FileResult::PASSED).map_err(|it| Problem::in_game_file(path, &it));
    }
    let mut reading = files::parse_and_warn(path, &bytes)?;
    let mut changes = Vec::new();
    // A recording or a code is evidence of what was played, so it is never rewritten. Nor is a known
    // failure, whose values are the right ones.
    let may_change = reading.is_a_script
        && reading.blocked.is_none()
        && !reading.replay.header().is_a_known_failure;
    let in_the_file = |error| Problem::in_game_file(path, &error);
    if bless && may_change {
        drop(reading);
        let blessed = bless::bless(&bytes).map_err(in_the_file)?;
        if let Some(blessed) = blessed {
            files::write_game(path, true, &blessed.file)?;
            (bytes, changes) = (blessed.file, blessed.changes);
        }
        reading = formats::read(&bytes).map_err(in_the_file)?;
    }
    Ok(FileResult::Checked { verdict: reading.verdict(), changes })
}
