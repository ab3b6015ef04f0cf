//! The recordings of a home, and what follows from their ids.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use super::in_use;
use super::index::Recording;
use super::summary::Summary;
use crate::engine::Mode;
use crate::replay::{Id, Origin};

/// A game with fewer pieces is not worth going back to, unless it is the latest of its kind.
pub(crate) const WORTHWHILE_PIECES: u32 = 10;

#[derive(Default)]
pub(crate) struct Shelf {
    pub(super) folder: PathBuf,
    /// Newest first.
    pub recordings: Vec<Recording>,
}

impl Shelf {
    pub fn path(&self, n: usize) -> PathBuf {
        self.folder.join(&self.recordings[n].name)
    }

    /// `None` if it cannot be read.
    pub fn game(&self, n: usize) -> Option<&Summary> {
        self.recordings[n].summary.as_ref()
    }

    /// Those that can be read, each with its place on the shelf.
    pub fn games(&self) -> impl Iterator<Item = (usize, &Summary)> {
        self.recordings.iter().enumerate().filter_map(|(n, it)| Some((n, it.summary.as_ref()?)))
    }

    pub(super) fn commonest_home(&self) -> Option<Id> {
        let mut counts: HashMap<Id, usize> = HashMap::new();
        for home in self.games().filter_map(|(_, game)| game.home()) {
            *counts.entry(home).or_default() += 1;
        }
        counts.into_iter().max_by_key(|&(home, count)| (count, home)).map(|(home, _)| home)
    }

    /// Of several copies, the one that goes furthest.
    pub fn find(&self, id: Id) -> Option<usize> {
        let copies = self.games().filter(|(_, game)| game.id() == id);
        copies.max_by_key(|(_, game)| progress(game)).map(|(n, _)| n)
    }

    /// The places of the games that were left and that nothing carries on, newest first.
    pub fn unfinished(&self) -> Vec<usize> {
        let open = || self.games().filter(|(_, game)| !game.has_ended() && game.inputs > 0);
        let mut furthest: HashMap<Id, usize> = open().map(|(n, game)| (game.id(), n)).collect();
        // Release 1 named no ids, but a fresh game's seed is its own.
        let mut old_sequels = HashMap::new();
        for (n, game) in self.games() {
            if let Some(best) = furthest.get_mut(&game.id())
                && self.game(*best).is_some_and(|it| progress(it) < progress(game))
            {
                *best = n;
            }
            if game.origin == Origin::Continued && game.home().is_none() {
                let most = old_sequels.entry(game.seed).or_insert(progress(game));
                *most = progress(game).max(*most);
            }
        }
        // A sequel that was torn while its past was being written is the one to pass over.
        let mut continued = HashSet::new();
        for (_, sequel) in self.games().filter(|(_, it)| it.is_true) {
            let Some(earlier) = sequel.continues() else { continue };
            let first_part = furthest.get(&earlier).and_then(|&n| self.game(n));
            let is_torn =
                first_part.is_some_and(|it| (sequel.ticks, sequel.inputs) < (it.ticks, it.inputs));
            continued.insert(if is_torn { sequel.id() } else { earlier });
        }

        let mut kinds = HashSet::new();
        let is_offered = |&(n, game): &(usize, &Summary)| {
            let has_old_sequel = game.home().is_none()
                && game.origin.is_first_try()
                && old_sequels.get(&game.seed).is_some_and(|most| *most > progress(game));
            let is_left =
                furthest[&game.id()] == n && !continued.contains(&game.id()) && !has_old_sequel;
            let is_usable = || game.is_true && !(game.is_cut_off && self.is_being_played(n));
            // Every retry and drill leaves a short practice game.
            let mut is_the_latest_of_its_kind =
                || kinds.insert(game.kind()) && game.kind().mode() != Mode::Practice;
            is_left
                && is_usable()
                && !game.is_a_puzzle
                && (is_the_latest_of_its_kind() || game.pieces >= WORTHWHILE_PIECES)
        };
        open().filter(is_offered).map(|(n, _)| n).collect()
    }

    /// Whether any recording shows more of this game's pieces than the game itself does.
    pub(super) fn has_seen_ahead_of(&self, game: &Summary) -> bool {
        self.games().any(|(_, other)| sees_ahead(other, game))
    }

    /// The seeds of the other games that these recordings show to have been seen ahead.
    pub(super) fn seeds_given_away_by(&self, places: &[usize]) -> Vec<u64> {
        let going: HashSet<usize> = places.iter().copied().collect();
        let mut by_seed: HashMap<u64, Vec<&Summary>> = HashMap::new();
        for game in places.iter().filter_map(|&n| self.game(n)) {
            by_seed.entry(game.seed).or_default().push(game);
        }
        let is_given_away = |(n, game): &(usize, &Summary)| {
            let mut others = by_seed.get(&game.seed).into_iter().flatten();
            !going.contains(n) && game.is_fair && others.any(|other| sees_ahead(other, game))
        };
        self.games().filter(is_given_away).map(|(_, game)| game.seed).collect()
    }

    pub fn is_being_played(&self, n: usize) -> bool {
        in_use::is_being_played(&self.path(n))
    }
}

fn sees_ahead(other: &Summary, game: &Summary) -> bool {
    other.seed == game.seed
        && (!other.origin.is_first_try() || other.ticks > game.ticks || other.inputs > game.inputs)
}

fn progress(game: &Summary) -> (u32, u32, bool, bool) {
    (game.ticks, game.inputs, game.origin == Origin::Continued, !game.is_cut_off)
}
