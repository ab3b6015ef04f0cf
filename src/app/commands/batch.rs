//! Running a command on every game of its files, on every core.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::Value;

use super::ExitStatus;
use super::position::{self, RoundNumber};
use crate::app::folders::{Found, files_in, may_hold_games};
use crate::app::output::{self, ProgressLine};
use crate::app::paths::shown;
use crate::app::{cli, files};
use crate::engine::Seat;
use crate::formats::Rounds;
use crate::home::problem::{Problem, Result};
use crate::replay::Replay;

/// So many files are loaded, and so many games worked on, before any is printed. That bounds the memory.
const CHUNK: usize = 32;

pub(super) struct Batch<'a> {
    paths: &'a [PathBuf],
    selection: &'a cli::Selection,
    /// Whether several files or a folder were given, so that each game's output must name its file.
    pub has_many_files: bool,
}

/// One player's side of one round.
pub(super) struct BatchGame {
    pub path: PathBuf,
    pub replay: Replay,
    number: RoundNumber,
}

impl BatchGame {
    /// Returns the number that `--round` knows the game by, unless it is a file's only solo game.
    pub fn round(&self) -> Option<usize> {
        (self.number.rounds > 1 || self.replay.is_a_match()).then_some(self.number.round)
    }

    /// Returns the JSON field `player`, which only a match has.
    pub fn player(&self) -> Option<Value> {
        self.replay.is_a_match().then(|| player_json(&self.replay, self.replay.seat()))
    }
}

/// Returns the side's name, or its number where it has none.
pub(super) fn player_json(replay: &Replay, seat: Seat) -> Value {
    match replay.header().players.names()[seat].as_str() {
        "" => seat.number().into(),
        name => name.into(),
    }
}

impl<'a> Batch<'a> {
    pub fn new(paths: &'a [PathBuf], selection: &'a cli::Selection) -> Self {
        Self { paths, selection, has_many_files: paths.len() > 1 || paths[0].is_dir() }
    }

    /// Returns whether this game is all that the command has to work on.
    pub fn is_only(&self, game: &BatchGame) -> bool {
        !self.has_many_files
            && (game.number.rounds == 1 || self.selection.round.is_some())
            && !(self.selection.has_all_players() && game.replay.is_a_match())
    }

    /// Returns the line that tells a game's text from the others, such as `a.ttrm, round 1 of 4,
    /// player 2 (bob)`. It is empty where there is nothing to tell apart.
    pub fn heading(&self, game: &BatchGame) -> String {
        let has_rounds = game.number.rounds > 1;
        let has_sides =
            game.replay.is_a_match() && (has_rounds || self.selection.has_all_players());
        let seat = game.replay.seat();
        let name = match game.replay.header().players.names()[seat].as_str() {
            "" => String::new(),
            name => format!(" ({name})"),
        };
        let parts = [
            self.has_many_files.then(|| shown(&game.path)),
            has_rounds.then(|| game.number.to_string()),
            has_sides.then(|| format!("player {seat}{name}")),
        ];
        let heading = parts.into_iter().flatten().collect::<Vec<_>>().join(", ");
        if heading.is_empty() { heading } else { heading + "\n" }
    }

    /// Hands the result of each game's `work` to `print`, in order. A game that cannot be read stops
    /// no other.
    pub fn print_each<T: Send>(
        &self,
        work: impl Fn(&BatchGame) -> T + Sync,
        mut print: impl FnMut(&BatchGame, T) -> Result<()>,
    ) -> Result<ExitStatus> {
        let (mut status, mut done) = (ExitStatus::Fine, 0);
        let mut report = |problem: &Problem| {
            output::error(problem);
            status = ExitStatus::BadInput;
        };
        for (paths, is_a_folder) in self
            .paths
            .chunk_by(|a, b| !a.is_dir() && !b.is_dir())
            .map(|paths| (paths, paths[0].is_dir()))
        {
            let found: Vec<Found> =
                paths.iter().flat_map(|path| files_in(path, may_hold_games)).collect();
            let mut has_games = false;
            for files in found.chunks(CHUNK) {
                let games: Vec<_> = files
                    .par_iter()
                    .flat_map_iter(|file| self.games_in(file, is_a_folder))
                    .collect();
                has_games |= !games.is_empty();
                for games in games.chunks(CHUNK) {
                    for result in self.work_on(games, &work, done) {
                        match result {
                            Ok((game, made)) => {
                                position::note_the_comment(&game.replay);
                                print(game, made)?;
                            }
                            Err(problem) => report(problem),
                        }
                    }
                    done += games.len() as u64;
                }
            }
            if !has_games {
                report(&Problem::at(&paths[0], "there is no game in it"));
            }
        }
        Ok(status)
    }

    /// The progress counter goes before anything is printed, since both may go to one terminal.
    fn work_on<'g, T: Send>(
        &self,
        games: &'g [Result<BatchGame>],
        work: &(impl Fn(&BatchGame) -> T + Sync),
        done: u64,
    ) -> Vec<std::result::Result<(&'g BatchGame, T), &'g Problem>> {
        let is_only = matches!(games, [Ok(game)] if self.is_only(game));
        let progress = (!is_only).then(|| ProgressLine::new(None, "games"));
        let advance = |games: u64| {
            if let Some(progress) = &progress {
                progress.advance(games);
            }
        };
        advance(done);
        let results = games.par_iter().map(|game| game.as_ref().map(|game| (game, work(game))));
        results.inspect(|_| advance(1)).collect()
    }

    fn games_in(&self, (path, problem): &Found, is_in_a_folder: bool) -> Vec<Result<BatchGame>> {
        let opened = match problem {
            Some(problem) => Err(problem.clone()),
            None if is_in_a_folder => files::open_if_games(path),
            None => files::open(&position::locate(path)).map(Some),
        };
        let mut games = match opened {
            Ok(Some(opened)) => self.select(path, &opened.into()),
            Ok(None) => Vec::new(),
            Err(problem) => vec![Err(problem)],
        };
        // A player who is in none of a match's rounds is reported once.
        games.dedup_by(|a, b| matches!((a, b), (Err(a), Err(b)) if a == b));
        games
    }

    fn select(&self, path: &Path, all: &Rounds) -> Vec<Result<BatchGame>> {
        let rounds = all.rounds.len();
        let mut games = Vec::new();
        for round in self.selection.rounds_among(rounds) {
            let replay = all.round(round).map_err(|error| Problem::in_game_file(path, &error));
            let number = RoundNumber { round, rounds };
            let game = |replay| Ok(BatchGame { path: path.to_owned(), replay, number });
            match replay {
                Ok(replay) if self.selection.has_all_players() => {
                    let seats = replay.setup().seats().iter();
                    games.extend(seats.map(|&seat| game(replay.clone().seen_from(seat))));
                }
                Ok(replay) => games.push(
                    position::as_player(replay, path, self.selection.player.as_deref())
                        .and_then(game),
                ),
                Err(problem) => games.push(Err(problem)),
            }
        }
        games
    }
}
