//! `trash/`: deleted recordings, in a folder for each deletion that is named by its time.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::PathBuf;

use super::dates;
use super::problem::{Problem, Result, cause};
use super::shelf::{Recording, Shelf};
use super::store::Store;
use super::summary::Summary;
use crate::replay::Id;

pub(crate) const KEPT_DAYS: u64 = 30;
const SECONDS_A_DAY: u64 = 24 * 60 * 60;

impl Store {
    /// Moves recordings to the trash, takes their results out of the scores, and tells of each that
    /// has to stay. `now` is in seconds since 1970.
    pub fn delete(&mut self, recordings: &[&Recording], shelf: &Shelf, now: u64) -> Vec<Problem> {
        self.empty_old_trash(now);
        self.note_what_is_given_away_by(recordings, shelf);
        let folder = self.paths.of("trash").join(dates::for_file_name(now));
        let (mut problems, mut gone) = (Vec::new(), Vec::new());
        for recording in recordings {
            let path = self.path_of(recording);
            let moved = if self.is_being_played(recording) {
                Err(io::Error::other("it is being played"))
            } else {
                self.disk
                    .make_folder(&folder)
                    .and_then(|()| self.disk.move_file(&path, &folder.join(&recording.name)))
            };
            match moved {
                Ok(_) => gone.extend(recording.summary.clone()),
                Err(error) => problems
                    .push(Problem::at(&path, format!("cannot delete it: {}", cause(&error)))),
            }
        }
        // A result comes back by itself when its recording does, or if the shelf has another copy.
        gone.retain(|game| self.scores.value.place_of(game).is_some());
        if !gone.is_empty() {
            let home = self.id;
            self.scores.change(move |scores| {
                scores.home = Some(home);
                scores.results.retain(|best| !gone.iter().any(|game| best.is_of(game)));
            });
        }
        self.save_or_say_why_not();
        problems
    }

    /// Deleting the proof that a game's later pieces were seen must not let that game rank.
    fn note_what_is_given_away_by(&mut self, going: &[&Recording], shelf: &Shelf) {
        let names: HashSet<_> = going.iter().map(|it| &it.name).collect();
        let mut by_seed: HashMap<u64, Vec<&Summary>> = HashMap::new();
        for game in going.iter().filter_map(|it| it.summary.as_ref()) {
            by_seed.entry(game.seed).or_default().push(game);
        }
        let staying = shelf
            .games()
            .filter(|(game, it)| game.origin.is_first_try() && !names.contains(&it.name));
        let seen = staying.filter(|(game, _)| {
            by_seed.get(&game.seed).into_iter().flatten().any(|it| it.sees_ahead_of(game))
        });
        let seeds: Vec<Id> = seen.map(|(game, _)| Id(game.seed)).collect();
        if !seeds.is_empty() {
            self.ledger.change(move |ledger| ledger.tried.extend(&seeds));
        }
    }

    /// The folder of each deletion with its time, the latest last.
    fn deletions(&self) -> Vec<(u64, PathBuf)> {
        let trash = self.paths.of("trash");
        let names = self.disk.names(&trash).unwrap_or_default().into_iter();
        let mut all: Vec<_> = names
            .filter_map(|name| Some((dates::from_file_name(name.to_str()?)?, trash.join(name))))
            .collect();
        all.sort();
        all
    }

    pub fn has_deletions(&self) -> bool {
        !self.deletions().is_empty()
    }

    /// Brings back the recordings of the latest deletion, and returns how many there were.
    pub fn undo_deletion(&mut self) -> Result<usize> {
        for (_, folder) in self.deletions().into_iter().rev() {
            let names =
                self.disk.names(&folder).map_err(|error| Problem::reading(&folder, &error))?;
            for name in &names {
                let to = self.paths.replays.join(name);
                let moved = self
                    .disk
                    .make_folder(&self.paths.replays)
                    .and_then(|()| self.disk.move_file(&folder.join(name), &to));
                moved.map_err(|error| Problem::writing(&to, &error))?;
            }
            // If it stays, it is empty and is passed over next time.
            let _ = self.disk.remove(&folder);
            if !names.is_empty() {
                return Ok(names.len());
            }
        }
        Ok(0)
    }

    /// Whatever cannot be removed stays until the next time.
    pub fn empty_old_trash(&self, now: u64) {
        for (_, folder) in
            self.deletions().into_iter().filter(|(then, _)| then + KEPT_DAYS * SECONDS_A_DAY < now)
        {
            for name in self.disk.names(&folder).unwrap_or_default() {
                let _ = self.disk.remove(&folder.join(name));
            }
            let _ = self.disk.remove(&folder);
        }
    }
}
