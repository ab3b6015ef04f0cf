//! Putting games that rank into the scores, and finding the games behind the scores.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::best::{Best, sort_key};
use super::ranking::{RankFacts, Unranked, why_unranked};
use super::scores::{KEPT_PER_TABLE, Scores};
use super::shelf::Shelf;
use super::store::Store;
use super::summary::{Summary, id_of};
use crate::engine::{Kind, Setup};
use crate::replay::{Id, Origin, Replay};
use crate::study::Figures;

/// A game's place among the best from 1, or none if it is not good enough; or why it does not rank.
pub(crate) type Rank = Result<Option<usize>, Unranked>;

impl Store {
    fn rank_facts(&self, game: &Summary, was_seen_ahead: bool) -> RankFacts {
        game.rank_facts(self.ledger.value.owns(game), was_seen_ahead)
    }

    /// Whether an unfinished game would still be the player's own first try if it were continued.
    pub fn is_still_a_first_try(&mut self, game: &Summary, shelf: &Shelf) -> bool {
        let was_seen_ahead =
            self.ledger.load().tried.contains(&Id(game.seed)) || shelf.sees_ahead_of(game);
        let why = why_unranked(self.rank_facts(game, was_seen_ahead));
        !matches!(why, Some(Unranked::PlayedElsewhere | Unranked::SeenAhead))
    }

    /// The best results, with any that the recordings have and the file lacks, as after a crash.
    pub fn scores(&mut self, shelf: &Shelf) -> Scores {
        self.scores.load();
        self.scores.problem().into_iter().for_each(|problem| self.messages.warn(problem));
        let mut ended = HashSet::new();
        let mut tables: HashMap<Kind, Vec<(&Summary, &Path)>> = HashMap::new();
        // Of several ends to one game, the first has shown the pieces to the later ones.
        for (game, recording) in shelf.games().rev().filter(|(game, _)| game.is_complete()) {
            if why_unranked(self.rank_facts(game, ended.contains(&game.seed))).is_none() {
                ended.insert(game.seed);
                tables.entry(game.kind()).or_default().push((game, recording.name.as_ref()));
            }
        }
        for (kind, mut games) in tables {
            games.sort_by_key(|(it, _)| sort_key(kind.is_against_the_clock(), it.ticks, it.score));
            for (game, name) in games.into_iter().take(KEPT_PER_TABLE) {
                self.add_result(Best::of(game, name));
            }
        }
        // Results that cannot be saved are shown all the same, and are tried again later.
        let _ = self.scores.save();
        self.scores.value.clone()
    }

    fn add_result(&mut self, best: Best) {
        if self.scores.value.has_room_for(&best) {
            let home = self.id;
            self.scores.change(move |scores| {
                scores.home = Some(home);
                scores.insert(&best);
            });
        }
    }

    /// Ranks a game that has just been played, and whose recording is at this path.
    pub(super) fn rank(&mut self, game: &Summary, path: &Path) -> Rank {
        why_unranked(self.rank_facts(game, false)).map_or(Ok(()), Err)?;
        let best = Best::of(game, path.strip_prefix(&self.paths.replays).unwrap_or(path));
        // Only a result that seems to win a place is worth reading the shelf for.
        if self.scores.load().has_room_for(&best) {
            let shelf = self.shelf().unwrap_or_default();
            self.scores(&shelf);
            self.add_result(best);
        }
        Ok(self.scores.value.place_of(game))
    }

    /// Where a result's recording was when it was ranked.
    pub fn last_known_path(&self, best: &Best) -> PathBuf {
        self.paths.replays.join(&best.recording)
    }

    fn game_where_it_was(&self, best: &Best) -> Option<Replay> {
        let path = self.last_known_path(best);
        let game = self.disk.stamp(&path).and_then(|_| self.read_game(&path).ok())?;
        let is_it = best.id.map_or(game.header().identity.is_none(), |id| id == id_of(&game));
        if is_it { Some(game) } else { None }
    }

    /// Where a result's recording is now, whatever it has been renamed to. `None` if it is missing.
    pub fn path_of_result(&self, best: &Best, shelf: &Shelf) -> Option<PathBuf> {
        match shelf.furthest(|game| best.is_of(game)) {
            Some((_, recording)) => Some(self.path_of(recording)),
            None => self.game_where_it_was(best).map(|_| self.last_known_path(best)),
        }
    }

    pub fn game_of_result(&mut self, best: &Best) -> Option<Replay> {
        // Every restart asks, and reading a large shelf would make it wait.
        self.game_where_it_was(best).or_else(|| {
            let shelf = self.shelf().ok()?;
            self.read_game(&self.path_of_result(best, &shelf)?).ok()
        })
    }

    /// The best game of a kind whose recording can still be found, one game aside.
    pub fn best_game(&mut self, kind: Kind, but_for: Option<Id>) -> Option<Replay> {
        let table: Vec<Best> = self.scores.load().table(kind).cloned().collect();
        table
            .iter()
            .filter_map(|best| self.game_of_result(best))
            .find(|game| Some(id_of(game)) != but_for)
    }

    /// The splits of the best other game of this one's kind.
    pub fn best_splits(&mut self, game: &Replay) -> Option<Vec<u32>> {
        self.best_game(game.setup().kind(), Some(id_of(game))).map(|best| Figures::of(&best).splits)
    }

    /// The quickest game that was played here on this seed, as a daily game is.
    pub fn quickest_on_seed<'a>(&self, setup: &Setup, shelf: &'a Shelf) -> Option<&'a Summary> {
        let is_like_it = |game: &&Summary| {
            (game.seed, game.origin, game.level) == (setup.seed(), Origin::Seeded, setup.level())
                && game.kind() == setup.kind()
                && game.is_complete()
                && self.ledger.value.owns(game)
        };
        shelf.summaries().filter(is_like_it).min_by_key(|game| game.ticks)
    }
}
