//! `blocktape import`

use std::path::Path;

use super::{ExitStatus, now, open_home};
use crate::app::folders::{files_in, may_hold_games};
use crate::app::output::ProgressLine;
use crate::app::paths::is_game;
use crate::app::{cli, files, output};
use crate::formats::{self, Opened, OpenedGame};
use crate::home::problem::{Problem, Result};
use crate::home::{ImportTally, Importer};
use crate::replay::Origin;
use crate::text::{counted, quoted};

const NO_REPLAY: &str = "it is no TETR.IO or Jstris replay";

pub(super) fn run(args: &cli::Import) -> Result<ExitStatus> {
    let mut home = open_home();
    let mut importer = Importer::new(&mut home, args.player.as_deref().unwrap_or_default())?;
    let is_wanted = |path: &Path| may_hold_games(path) && !is_game(path);
    let found: Vec<_> = args.paths.iter().flat_map(|path| files_in(path, is_wanted)).collect();
    let progress = ProgressLine::new(Some(found.len() as u64), "files");
    for (path, problem) in found {
        let was_named = args.paths.contains(&path);
        match problem.map_or_else(|| replays_in(&path, was_named), Err) {
            Ok(games) => importer.keep_all(&mut home, &path, games, now()),
            Err(problem) => importer.tally.refusals.push(problem),
        }
        progress.advance(1);
    }
    drop(progress);
    let (player, tally) = (importer.player().to_owned(), importer.finish(&mut home));
    if tally.games.is_empty() && tally.refusals.is_empty() {
        return Err(Problem::new("there is no TETR.IO or Jstris replay there"));
    }
    for problem in &tally.refusals {
        output::error(problem);
    }
    output::print(report(&tally, &player))?;
    Ok(if tally.refusals.is_empty() { ExitStatus::Fine } else { ExitStatus::BadInput })
}

/// Returns the other games' replays in a file, with the refusals. A file that has none is an error
/// only if it was named, since a folder may hold anything.
fn replays_in(path: &Path, was_named: bool) -> Result<Vec<OpenedGame>> {
    let opened = if was_named { Some(open_named(path)?) } else { files::open_if_games(path)? };
    let mut games = opened.unwrap_or_default().games;
    games.retain(|game| {
        game.replay.as_ref().map_or(true, |it| it.header().origin == Origin::Imported)
    });
    if games.is_empty() && was_named { Err(Problem::at(path, NO_REPLAY)) } else { Ok(games) }
}

fn open_named(path: &Path) -> Result<Opened> {
    let bytes = files::read(path)?;
    formats::open(&bytes).map_err(|error| match error.line() {
        // Text that is nothing else is read as a script, whose errors would only puzzle here.
        Some(_) if !formats::looks_like_games(&bytes) => Problem::at(path, NO_REPLAY),
        _ => Problem::in_game_file(path, &error),
    })
}

fn report(tally: &ImportTally, player: &str) -> String {
    let (new, old, own) = (tally.kept(), tally.already_here(), tally.count(|it| it.is_own));
    let refused = tally.refusals.len();
    let mut text =
        format!("Imported {}; {old} already here; {refused} refused.\n", counted(new, "game"));
    if let mended @ 1.. = tally.count(|it| it.is_mended) {
        text += &format!("Mended {} that had been read wrongly.\n", counted(mended, "game"));
    }
    text + &match own {
        _ if new + old == 0 => String::new(),
        0 if player.is_empty() => {
            "To see them in Insights, import them with --player NAME.\n".to_owned()
        }
        0 => format!(
            "No game has the name {}. To count them as yours, import them with --player NAME.\n",
            quoted(player)
        ),
        _ => format!("Insights counts {} as yours.\n", counted(own, "game")),
    }
}
