//! Deleting and undeleting games, and finding the games behind the best results.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use super::Home;
use super::problem::{Problem, Result};
use super::progress::bot_match;
use super::saved_game::SavedGame;
use super::scores::Best;
use super::summary::{Summary, id_of};
use super::trash::Deleted;
use crate::engine::Kind;
use crate::replay::{Id, Replay};
use crate::study::Figures;

impl Home {
    /// Moves all the files of these games to the trash, and takes their results out of the scores.
    /// Returns a problem for each game that has to stay. `now` is in seconds since 1970.
    pub fn delete(&mut self, games: &[SavedGame], now: u64) -> Vec<Problem> {
        self.trash().remove_expired(now);
        self.refresh();
        // Another running copy may have continued a game since it was listed.
        let names: HashSet<_> = games.iter().map(SavedGame::file_name).collect();
        let is_going = |game: &&SavedGame| game.recordings().any(|it| names.contains(&*it.name));
        let (going, staying): (Vec<_>, Vec<_>) = self.games.all().iter().partition(is_going);
        self.owner.note_seen_ahead(seeds_seen_ahead(&going, &staying));
        let (mut problems, mut gone) = (Vec::new(), Vec::new());
        for game in going {
            match self.move_to_trash(game, now) {
                Ok(()) => gone.extend(game.summary().cloned()),
                Err(problem) => problems.push(problem),
            }
        }
        self.scores.remove(gone, self.owner.id());
        self.refresh();
        problems
    }

    /// The whole recording goes last, so that a failure never leaves only an earlier part.
    fn move_to_trash(&self, game: &SavedGame, now: u64) -> Result<()> {
        if self.games.is_in_play(game) {
            return Err(Problem::at(
                &self.games.path_of(game),
                "cannot delete it: it is being played",
            ));
        }
        let files = game.recordings().rev().map(|file| self.paths().replays.join(&file.name));
        self.trash().add(Deleted::Games, &files.collect::<Vec<_>>(), now)
    }

    /// Brings back the latest such deletion, and returns how many games or puzzles came back.
    pub fn undelete(&mut self, what: Deleted) -> Result<usize> {
        self.refresh();
        let games_before = self.games.all().len();
        let folder = self.paths().of(if what == Deleted::Games { "replays" } else { "puzzles" });
        let files = self.trash().take_latest(what, &folder);
        self.refresh();
        let new_games = self.games.all().len().saturating_sub(games_before);
        // Files that only add parts to a game still count as bringing that game back.
        files.map(|files| if what == Deleted::Games { new_games.max(files.min(1)) } else { files })
    }

    /// Returns the player's games that were left after fewer pieces than these, and that have no
    /// label and are on no record. It refuses if a file that says what to keep cannot be used.
    pub fn abandoned_games(&self, under_pieces: u32) -> Result<Vec<SavedGame>> {
        let (labels, old_labels) = (&self.games.labels, self.games.labels.damaged_path());
        let set_aside =
            Problem::at(&old_labels, "it may hold names and stars, so mend or remove it");
        let set_aside = self.storage.disk.exists(&old_labels).then_some(&set_aside);
        let problems =
            [labels.problem(), self.scores.file.problem(), self.owner.file.problem(), set_aside];
        if let Some(problem) = problems.into_iter().flatten().next() {
            let message = format!("{problem}; nothing is removed, since it says what to keep");
            return Err(Problem::new(message));
        }
        let was_left = |game: &Summary| {
            let is_short =
                !game.has_ended() && game.pieces < under_pieces && game.plays_as_recorded;
            is_short && self.owner.owns(game) && bot_match(game).is_none()
        };
        let left = self.games.all().iter().filter(|game| game.summary().is_some_and(was_left));
        Ok(left.filter(|it| !it.is_labelled() && !self.games.is_in_play(it)).cloned().collect())
    }

    /// Finds a result's recording, whatever it has been renamed to, or where `--record` put it.
    pub fn path_of_result(&self, best: &Best) -> Option<PathBuf> {
        let is_its_game = |game: &&SavedGame| game.summary().is_some_and(|it| best.is_of(it));
        if let Some(game) = self.games.all().iter().find(is_its_game) {
            return Some(self.games.path_of(game));
        }
        let path = self.paths().replays.join(&best.recording);
        let game =
            self.storage.disk.stamp(&path).and_then(|_| self.storage.read_game(&path).ok())?;
        best.id.map_or(game.header().identity.is_none(), |id| id == id_of(&game)).then_some(path)
    }

    pub fn load_result(&self, best: &Best) -> Result<Replay> {
        let missing = || Problem::new("Its recording is missing.");
        self.storage.read_game(&self.path_of_result(best).ok_or_else(missing)?)
    }

    /// Loads the best game of a kind whose recording can still be found.
    pub fn best_game(&mut self, kind: Kind, except: Option<Id>) -> Option<Replay> {
        // Every restart asks, so the folder is scanned only if a recording has moved.
        let has_moved =
            |best: &Best| self.path_of_result(best).is_none_or(|it| !self.storage.disk.exists(&it));
        if self.scores.table(kind).take(2).any(has_moved) {
            let _ = self.try_refresh();
        }
        let mut games = self.scores.table(kind).filter_map(|best| self.load_result(best).ok());
        games.find(|game| Some(id_of(game)) != except)
    }

    /// Returns the splits of the best other game of the same kind.
    pub fn best_splits(&mut self, game: &Replay) -> Option<Vec<u32>> {
        self.best_game(game.setup().kind(), Some(id_of(game))).map(|best| Figures::of(&best).splits)
    }
}

/// Returns the seeds of the staying games whose later pieces the going ones show. Deleting that
/// proof must not let those games rank.
fn seeds_seen_ahead(going: &[&SavedGame], staying: &[&SavedGame]) -> Vec<Id> {
    let mut by_seed: HashMap<u64, Vec<&Summary>> = HashMap::new();
    for game in going.iter().filter_map(|game| game.summary()) {
        by_seed.entry(game.seed).or_default().push(game);
    }
    let is_seen_ahead = |game: &&Summary| {
        let mut same_seed = by_seed.get(&game.seed).into_iter().flatten();
        game.origin.is_first_try() && same_seed.any(|other| other.sees_ahead_of(game))
    };
    staying
        .iter()
        .filter_map(|it| it.summary())
        .filter(is_seen_ahead)
        .map(|it| Id(it.seed))
        .collect()
}
