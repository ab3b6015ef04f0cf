//! What the menus ask the store of the games on its shelf.

use std::collections::HashSet;
use std::fs;

use super::scores::Scores;
use super::shelf::Shelf;
use super::store::Store;
use super::summary::{Summary, id_of};
use crate::engine::{Kind, Setup};
use crate::home::problem::{Problem, cause};
use crate::replay::{Id, Origin, Replay};
use crate::study::Figures;

impl Store {
    /// The best result of a kind whose recording can still be found, one game aside.
    pub fn best_game(&mut self, kind: Kind, but_for: Option<Id>) -> Option<Replay> {
        Scores::load(&self.home).0.table(kind).into_iter().find_map(|best| {
            // Every restart asks, and reading a large shelf would make it wait.
            best.game_where_it_was(&self.home.replays)
                .or_else(|| {
                    let path = best.find_recording(&*self.shelf().ok()?)?;
                    self.load(&path).ok()
                })
                .filter(|game| Some(id_of(game)) != but_for)
        })
    }

    /// Of the best other game of this one's kind.
    pub fn best_splits(&mut self, game: &Replay) -> Option<Vec<u32>> {
        self.best_game(game.setup().kind(), Some(id_of(game))).map(|best| Figures::of(&best).splits)
    }

    /// The place on the shelf of the quickest game that was played here on this seed, as a daily is.
    pub fn quickest_on_seed(&self, setup: &Setup, shelf: &Shelf) -> Option<usize> {
        let is_like_it = |game: &Summary| {
            (game.kind(), game.seed, game.origin) == (setup.kind(), setup.seed(), Origin::Seeded)
                && game.level == setup.level()
                && game.is_complete()
                && self.ledger.played(game)
        };
        let games = shelf.games().filter(|(_, game)| is_like_it(game));
        games.min_by_key(|(_, game)| game.ticks).map(|(n, _)| n)
    }

    /// Whether an unfinished game could still rank if it were continued.
    pub fn may_rank(&self, game: &Summary, shelf: &Shelf) -> bool {
        self.ledger.played(game)
            && !self.ledger.has_tried(game.seed)
            && !shelf.has_seen_ahead_of(game)
    }

    /// The games that were played in this home from their own start, newest first, with their places.
    pub fn own_games<'a>(&'a self, shelf: &'a Shelf) -> impl Iterator<Item = (usize, &'a Summary)> {
        let mut ids = HashSet::new();
        shelf.games().filter(move |(_, game)| {
            let is_whole = game.origin != Origin::TakenOver && game.is_true && game.inputs > 0;
            let is_new = is_whole && self.ledger.played(game) && ids.insert(game.id());
            // A game that was continued is in its sequel.
            ids.extend(game.continues().filter(|_| is_new));
            is_new
        })
    }

    /// Whether it was played in this home and left, after fewer pieces than these.
    pub fn is_abandoned(&self, game: &Summary, pieces: u32) -> bool {
        !game.has_ended() && game.pieces < pieces && game.is_true && self.ledger.played(game)
    }

    /// Removes recordings for good, and tells of each that it cannot.
    pub fn remove(&mut self, places: &[usize], shelf: &Shelf) -> Vec<Problem> {
        for seed in shelf.seeds_given_away_by(places) {
            self.note_tried(seed);
        }
        let remove = |&n: &usize| {
            let path = shelf.path(n);
            if shelf.is_being_played(n) {
                return Some(Problem::at(&path, "it is being played, so it stays"));
            }
            let error = fs::remove_file(&path).err()?;
            Some(Problem::at(&path, format!("cannot remove it: {}", cause(&error))))
        };
        places.iter().filter_map(remove).collect()
    }
}
