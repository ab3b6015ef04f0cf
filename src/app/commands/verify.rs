//! `blocktape verify`: finding the games and checking them.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::verify_report::{FileResult, print_json, print_text};
use super::{ExitStatus, junit, position};
use crate::app::files;
use crate::app::folders::files_in;
use crate::app::output::{self, ProgressLine};
use crate::app::paths::{is_game, is_standard_stream};
use crate::app::{cli, signals};
use crate::formats::script::Reading;
use crate::formats::{self, OpenedGame, recording};
use crate::home::problem::{Problem, Result};
use crate::testing::{Verdict, bless};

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
        let outcomes = match known {
            Some(outcome) => vec![(path, outcome)],
            None => check(&path, args.bless)
                .unwrap_or_else(|why| vec![(path, FileResult::Unreadable(why))]),
        };
        progress.advance(1);
        outcomes
    };
    let outcomes: Vec<(PathBuf, FileResult)> = match found.len() {
        1 => found.into_iter().flat_map(settle).collect(),
        _ => found.into_par_iter().flat_map_iter(settle).collect(),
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

/// Returns one outcome for the file, or if it is an archive, one for each member.
fn check(path: &Path, bless: bool) -> Result<Vec<(PathBuf, FileResult)>> {
    if bless && is_standard_stream(path) {
        return Err(Problem::new("--bless rewrites a file, so it cannot take standard input"));
    } else if bless && signals::should_stop() {
        return Err(Problem::at(path, "interrupted before it was checked"));
    }
    let bytes = files::read(path)?;
    if let Ok(reading) = formats::read(&bytes)
        && (reading.is_a_script || recording::is_recording(&bytes))
    {
        files::print_warnings(path, &reading.warnings);
        return Ok(vec![(path.to_owned(), check_one_game(path, bytes, reading, bless)?)]);
    }
    let opened = formats::open(&bytes).map_err(|error| Problem::in_game_file(path, &error))?;
    files::print_warnings(path, &opened.warnings);
    let check_member = |games: &[OpenedGame]| {
        let name = games[0].member.as_ref().map(|member| format!("{}/{member}", path.display()));
        (name.map_or(path.to_owned(), PathBuf::from), first_failure(path, games, bless))
    };
    Ok(opened
        .games
        .chunk_by(|a, b| a.member == b.member && a.round < b.round)
        .map(check_member)
        .collect())
}

/// The rounds of a match, or the codes of a text, pass only if each of them does.
fn first_failure(path: &Path, games: &[OpenedGame], bless: bool) -> FileResult {
    let mut verdict = Verdict::Passed;
    for game in games {
        match &game.replay {
            Err(error) => return FileResult::Unreadable(Problem::in_game_file(path, error)),
            // Reading another game's replay is what checks it.
            Ok(import) if import.is_imported() && import.checks().is_empty() => {}
            Ok(_) if matches!(verdict, Verdict::Failed(_)) => {}
            Ok(replay) => verdict = replay.verdict(),
        }
    }
    if bless && matches!(verdict, Verdict::Failed(_)) {
        output::warn(Problem::at(path, "only a script in a plain file of its own can be blessed"));
    }
    FileResult::Checked { verdict, changes: Vec::new() }
}

fn check_one_game(
    path: &Path,
    mut bytes: Vec<u8>,
    mut reading: Reading,
    bless: bool,
) -> Result<FileResult> {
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
