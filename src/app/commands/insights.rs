//! `blocktape insights`

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::coach::Coach;
use super::{ExitStatus, open_home, position};
use crate::app::folders::{Found, files_in, may_hold_games};
use crate::app::output::{self, ProgressLine};
use crate::app::paths::shown;
use crate::app::{cli, files};
use crate::formats::OpenedGame;
use crate::home::problem::{Problem, Result};
use crate::home::{Home, ReviewCache, dates};
use crate::study::Thoroughness;
use crate::study::insights::{GameDigest, Insights, ReportedGame};
use crate::text::{counted, printable, quoted};

/// So many files are open at a time, which bounds the memory.
const FILES_AT_A_TIME: usize = 8;

/// One game of a file, as it is cached.
#[derive(Serialize, Deserialize)]
struct FileGame {
    /// The number that `--round` knows it by.
    round: usize,
    played_at: Option<u64>,
    /// The side of whoever saved it.
    own_side: usize,
    digest: GameDigest,
}

/// A file and a round in it.
type Place<'a> = (&'a Path, usize);

pub(super) fn run(args: &cli::Insights) -> Result<ExitStatus> {
    let mut home = open_home();
    let found = find_files(&args.paths, &mut home)?;
    let (games, status) = read_games(&found, &mut home);
    let is_recent = |game: &FileGame| args.since.is_none_or(|since| game.played_at >= Some(since));
    let games: Vec<_> = games.into_iter().filter(|(_, game)| is_recent(game)).collect();
    // In the home, each game says which side is the player's.
    let own_name = if home.paths().settings.exists() {
        home.load_settings().name.clone()
    } else {
        String::new()
    };
    let guessed = || commonest_name(&games, &own_name).filter(|_| !args.paths.is_empty());
    let player = args.player.clone().or_else(guessed);
    let has_matches = games.iter().any(|(_, game)| game.digest.is_a_match());
    let reported: Vec<_> = games
        .into_iter()
        .filter_map(|(path, game)| as_played_by(player.as_deref(), path, game))
        .collect();
    if reported.is_empty() {
        return Err(Problem::new(why_there_is_nothing(args)));
    }

    let (report, date) =
        (Insights::of(&reported), |time: u64| dates::local(Some(time), "%Y-%m-%d"));
    if let Some(name) = player.as_ref().filter(|_| has_matches && report.rounds == 0) {
        output::warn(format!("the matches are left out, since none has a player {}", quoted(name)));
    }
    if args.json {
        let mut json =
            report.to_json(|&(path, round)| json!({"path": shown(path), "round": round}), date);
        json["player"] = json!(player);
        output::print_json(&json)?;
    } else {
        let played = match report.rounds {
            0 => counted(report.you.games, "solo game"),
            rounds => format!("{}, {} won", counted(rounds, "round"), report.you.won),
        };
        let text = report.to_text(|&(path, round)| format!("{}, round {round}", shown(path)), date);
        output::print(format!(
            "{}: {played}\n{text}",
            player.map_or("You".into(), |it| printable(&it))
        ))?;
    }
    Ok(status)
}

/// Returns each file, and whether it was only found in a folder. With no paths, the files are the
/// player's own games in the home.
fn find_files(paths: &[PathBuf], home: &mut Home) -> Result<Vec<(Found, bool)>> {
    if paths.is_empty() {
        home.try_refresh()?;
        let own = home.games.own().iter().rev();
        return Ok(own.map(|game| ((home.games.path_of(game), None), false)).collect());
    }
    let under = |path: &PathBuf| {
        let is_a_folder = path.is_dir();
        files_in(&position::locate(path), may_hold_games)
            .into_iter()
            .map(move |file| (file, is_a_folder))
    };
    Ok(paths.iter().flat_map(under).collect())
}

/// Names each file or round that cannot be read, and goes on with the rest.
fn read_games<'a>(
    found: &'a [(Found, bool)],
    home: &mut Home,
) -> (Vec<(&'a Path, FileGame)>, ExitStatus) {
    home.digests.trim();
    let coach = Coach::new(home, Thoroughness::Usual);
    let reader = Reader {
        openers: format!("{:?}", coach.openers),
        coach,
        cache: home.digests.clone(),
        progress: ProgressLine::new(None, "rounds"),
    };
    let (mut games, mut problems) = (Vec::new(), Vec::new());
    for files in found.chunks(FILES_AT_A_TIME) {
        let read: Vec<_> = files
            .par_iter()
            .map(|(file, is_in_a_folder)| reader.games_in(file, *is_in_a_folder))
            .collect();
        for (((path, _), _), results) in files.iter().zip(read) {
            for result in results {
                match result {
                    Ok(game) => games.push((path.as_path(), game)),
                    Err(problem) => problems.push(problem),
                }
            }
        }
    }
    // The progress line goes before anything is printed, since both may go to one terminal.
    drop(reader);
    problems.iter().for_each(output::error);
    (games, if problems.is_empty() { ExitStatus::Fine } else { ExitStatus::BadInput })
}

struct Reader {
    coach: Coach,
    /// A digest names its game's opener, so the openers as text are part of its key.
    openers: String,
    cache: ReviewCache,
    progress: ProgressLine,
}

impl Reader {
    /// A whole file's digests are cached by its bytes, since reading its games again would take most
    /// of a second report's time.
    fn games_in(&self, (path, problem): &Found, is_in_a_folder: bool) -> Vec<Result<FileGame>> {
        let bytes = problem.clone().map_or_else(|| files::read(path), Err);
        let key = bytes.as_ref().ok().map(|bytes| (bytes, &self.openers));
        if let Some(games) = key.as_ref().and_then(|key| self.cache.get::<Vec<FileGame>>(key)) {
            self.progress.advance(games.len() as u64);
            return games.into_iter().map(Ok).collect();
        }
        let opened = match &bytes {
            _ if is_in_a_folder && problem.is_none() => files::open_if_games(path),
            Ok(bytes) => files::open_bytes(path, bytes).map(Some),
            Err(problem) => Err(problem.clone()),
        };
        let games: Vec<Result<FileGame>> = match opened {
            Ok(opened) => {
                let games =
                    opened.map_or(Vec::new(), |opened| opened.games).into_par_iter().enumerate();
                games.filter_map(|(n, game)| self.digest(path, n + 1, game).transpose()).collect()
            }
            Err(problem) => vec![Err(problem)],
        };
        // A file with a fault is read again, so that the fault is named each time.
        if let (Some(key), Ok(whole)) =
            (key, games.iter().map(Result::as_ref).collect::<std::result::Result<Vec<_>, _>>())
        {
            self.cache.put(&key, &whole);
        }
        games
    }

    /// Returns `None` for a puzzle, which says nothing of how its player plays.
    fn digest(&self, path: &Path, round: usize, game: OpenedGame) -> Result<Option<FileGame>> {
        let replay = game.replay.map_err(|error| Problem::in_game_file(path, &error))?;
        let header = replay.header();
        if header.goal.is_some() {
            return Ok(None);
        }
        let digest = GameDigest::of(&replay, |side| self.coach.review(side));
        self.progress.advance(1);
        let played_at = game.played_at.or(header.identity.map(|identity| identity.began));
        Ok(Some(FileGame { round, played_at, own_side: header.players.own_seat as usize, digest }))
    }
}

/// Returns the player's own name if any match has it, and otherwise the name that most matches have.
/// Of two that are as common, it is the one that comes first.
fn commonest_name(games: &[(&Path, FileGame)], own_name: &str) -> Option<String> {
    let (mut seen, mut counts) = (HashSet::new(), BTreeMap::new());
    let matches = games
        .iter()
        .map(|(_, game)| &game.digest)
        .filter(|it| it.is_a_match() && seen.insert(it.key));
    for (n, side) in
        matches.flat_map(|digest| &digest.sides).filter(|side| !side.name.is_empty()).enumerate()
    {
        counts.entry(&side.name).or_insert((0, std::cmp::Reverse(n))).0 += 1;
    }
    let best = counts
        .into_iter()
        .max_by_key(|&(name, count)| (name.eq_ignore_ascii_case(own_name), count));
    best.map(|(name, _)| name.clone())
}

/// Returns the game from this player's side, unless it is other people's. A game with no names is
/// taken as the player's.
fn as_played_by<'a>(
    player: Option<&str>,
    path: &'a Path,
    game: FileGame,
) -> Option<ReportedGame<Place<'a>>> {
    let FileGame { round, played_at, own_side, digest } = game;
    let sides = &digest.sides;
    let own_side = match player {
        None => own_side,
        Some(name) => {
            let by_name =
                sides.iter().position(|side| side.name.to_lowercase() == name.to_lowercase());
            let by_number = ["1", "2"].iter().take(sides.len()).position(|&number| number == name);
            by_name
                .or(by_number)
                .or(sides.iter().all(|side| side.name.is_empty()).then_some(own_side))?
        }
    };
    Some(ReportedGame { digest, own_side, played_at, place: (path, round) })
}

fn why_there_is_nothing(args: &cli::Insights) -> String {
    let player =
        args.player.as_ref().map(|name| format!(" by {}", quoted(name))).unwrap_or_default();
    let since = if args.since.is_some() { " since that date" } else { "" };
    match args.paths.is_empty() {
        true => format!(
            "the home has no game of your own{player}{since}; play one, name some files, or `import` yours with --player NAME"
        ),
        false => format!("there is no game{player}{since} to report on"),
    }
}
