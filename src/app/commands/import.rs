//! `blocktape import`

use std::path::Path;

use super::{ExitStatus, now, open_store};
use crate::app::folders::files_in;
use crate::app::output::Progress;
use crate::app::paths::has_extension;
use crate::app::{cli, files, output};
use crate::error::Error;
use crate::formats::imports;
use crate::home::problem::{Problem, Result};
use crate::home::{Imported, Importer};
use crate::text::{counted, quoted};

pub(super) fn run(args: &cli::Import) -> Result<ExitStatus> {
    let mut store = open_store();
    let player = args.player.clone().unwrap_or_else(|| store.settings(None).name);
    let mut importer = Importer::new(&mut store, &player)?;
    let found: Vec<_> =
        args.paths.iter().flat_map(|path| files_in(path, may_be_a_replay)).collect();
    let (progress, mut outcomes) = (Progress::new(Some(found.len() as u64), "files"), Vec::new());
    for (path, problem) in found {
        let was_named = args.paths.contains(&path);
        let games = problem.map_or_else(|| import(&path, was_named, &mut importer), Err);
        outcomes.extend(games.unwrap_or_else(|problem| vec![Err(problem)]));
        progress.advance(1);
    }
    drop(progress);
    if outcomes.is_empty() {
        return Err(Problem::new("there is no TETR.IO or Jstris replay there"));
    }
    outcomes.iter().filter_map(|it| it.as_ref().err()).for_each(output::error);
    output::print(report(&outcomes, &player))?;
    Ok(if outcomes.iter().all(Result::is_ok) { ExitStatus::Fine } else { ExitStatus::BadInput })
}

fn may_be_a_replay(path: &Path) -> bool {
    ["ttr", "ttrm", "json", "txt"].iter().any(|extension| has_extension(path, extension))
}

/// What came of each round. A folder may hold other text and JSON, which is passed over.
fn import(path: &Path, was_named: bool, importer: &mut Importer) -> Result<Vec<Result<Imported>>> {
    let no_replay = || Err(Error::invalid("it is no TETR.IO or Jstris replay"));
    let is_meant = was_named || has_extension(path, "ttr") || has_extension(path, "ttrm");
    let bytes = match files::read(path) {
        Err(_) if !is_meant => return Ok(Vec::new()),
        bytes => bytes?,
    };
    let all = match imports::read(&bytes).unwrap_or_else(no_replay) {
        Err(_) if !is_meant && !imports::seems_to_be_from_jstris(&bytes) => return Ok(Vec::new()),
        all => all.map_err(|error| Problem::in_game_file(path, &error))?,
    };
    let played_at = all.played_at.unwrap_or_else(now);
    let keep = |(game, round): (std::result::Result<_, Error>, u64)| {
        importer.keep(game.map_err(|error| Problem::in_game_file(path, &error))?, played_at, round)
    };
    Ok(all.rounds.into_iter().zip(0..).map(keep).collect())
}

fn report(outcomes: &[Result<Imported>], player: &str) -> String {
    let count =
        |test: fn(&Imported) -> bool| outcomes.iter().flatten().filter(|it| test(it)).count();
    let (new, old, own) = (count(|it| it.is_new), count(|it| !it.is_new), count(|it| it.is_own));
    let refused = outcomes.len() - new - old;
    let whose = match own {
        _ if new + old == 0 => String::new(),
        0 if player.is_empty() => {
            "To chart them in Progress, import them with --player NAME.\n".to_owned()
        }
        0 => format!("None is by {}; give your name there with --player NAME.\n", quoted(player)),
        _ => format!("Progress charts {} as yours.\n", counted(own, "game")),
    };
    format!("Imported {}; {old} already here; {refused} refused.\n{whose}", counted(new, "game"))
}
