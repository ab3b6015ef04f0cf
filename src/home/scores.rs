//! The tables of best results.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::best::{Best, TABLES, standing, table_of};
use super::folders::{Home, lock_for_update};
use super::ledger::HexId;
use super::shelf::Shelf;
use super::summary::Summary;
use crate::app::files;
use crate::engine::Kind;
use crate::home::problem::{Problem, Result};
use crate::replay::Id;
use crate::text::decode;

const VERSION: u32 = 1;
const KEPT_PER_TABLE: usize = 10;

/// `scores.json`. Frozen: fields may be added, with defaults, and unknown ones are carried over.
#[derive(Serialize, Deserialize)]
pub(crate) struct Scores {
    version: u32,
    /// A spare copy of the id in `home.json`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    home: Option<HexId>,
    results: Vec<Best>,
    #[serde(flatten)]
    newer_fields: Map<String, Value>,
}

impl Scores {
    fn empty() -> Self {
        Self { version: VERSION, home: None, results: Vec::new(), newer_fields: Map::new() }
    }

    /// A file that cannot be used gives no scores, and the reason.
    pub(super) fn load(home: &Home) -> (Self, Option<Problem>) {
        match Self::read(&home.scores).and_then(|parsed| parsed) {
            Ok(scores) => (scores, None),
            Err(problem) => (Self::empty(), Some(problem)),
        }
    }

    /// The outer error is a file that must be left where it is, and the inner a damaged one.
    fn read(path: &Path) -> Result<Result<Self>> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        if !path.exists() {
            return Ok(Ok(Self::empty()));
        }
        let json = decode(&files::read(path)?).into_owned();
        if serde_json::from_slice(&json).is_ok_and(|file: Versioned| file.version > VERSION) {
            return Err(Problem::at(
                path,
                "it is from a newer blocktape, so this one keeps no scores",
            ));
        }
        let cause = match serde_json::from_slice::<Self>(&json) {
            Ok(mut scores) => {
                scores.results.sort_by_key(Best::standing);
                return Ok(Ok(scores));
            }
            Err(error) if error.is_eof() => "the file is empty or cut off".to_owned(),
            Err(error) => format!("damaged at line {}, column {}", error.line(), error.column()),
        };
        Ok(Err(Problem::at(
            path,
            format!("{cause}; it is kept, and the scores are taken from the recordings"),
        )))
    }

    /// Best first.
    pub fn table(&self, kind: Kind) -> Vec<Best> {
        self.results.iter().filter(|best| best.table() == table_of(kind)).cloned().collect()
    }

    /// A game's place in its table, from 1.
    pub fn place_of(&self, game: &Summary) -> Option<usize> {
        if !game.has_a_result() {
            return None;
        }
        let wanted = table_of(game.kind());
        let mut table = self.results.iter().filter(|best| best.table() == wanted);
        table.position(|best| best.is(game)).map(|n| n + 1)
    }

    pub(super) fn home_id(&self) -> Option<Id> {
        self.home.map(|HexId(id)| id)
    }

    /// A checksum of the results, if there are some and only release 1 has written them.
    pub(super) fn mark_of_release_1(&self) -> Option<u32> {
        if self.home.is_some() || self.results.is_empty() {
            return None;
        }
        let json = serde_json::to_vec(&self.results).expect("plain data is always valid JSON");
        Some(crc32fast::hash(&json))
    }

    /// Returns the place won, counting from 1.
    pub(super) fn insert(&mut self, new: Best) -> Option<usize> {
        let table: Vec<usize> =
            (0..self.results.len()).filter(|&n| self.results[n].table() == new.table()).collect();
        let place = table.partition_point(|&n| self.results[n].standing() <= new.standing());
        if place >= KEPT_PER_TABLE || self.results.iter().any(|old| old.is_same_game(&new)) {
            return None;
        }
        if let Some(&last) = table.get(KEPT_PER_TABLE - 1) {
            self.results.remove(last);
        }
        self.results.push(new);
        self.results.sort_by_key(Best::standing);
        Some(place + 1)
    }

    /// Those of these games, which come newest first, that belong in a table and are not in it.
    pub(super) fn missing<'a>(
        &self,
        games: impl Iterator<Item = (usize, &'a Summary)>,
        shelf: &Shelf,
        home: &Home,
    ) -> Vec<Best> {
        // Of several ends to one game, the oldest is the one that counts.
        let by_seed: HashMap<u64, (usize, &Summary)> =
            games.map(|(n, game)| (game.seed, (n, game))).collect();
        let mut games: Vec<_> = by_seed.into_values().collect();
        games.sort_unstable_by_key(|&(n, it)| {
            (standing(it.kind().is_against_the_clock(), it.ticks, it.score), Reverse(n))
        });
        let mut with_them = Self { results: self.results.clone(), ..Self::empty() };
        let mut missing = Vec::new();
        for kind in TABLES {
            for &(n, game) in
                games.iter().filter(|(_, game)| game.kind() == kind).take(KEPT_PER_TABLE)
            {
                if let Some(best) = Best::of(game, &shelf.path(n), home)
                    && with_them.insert(best.clone()).is_some()
                {
                    missing.push(best);
                }
            }
        }
        missing
    }

    /// Adds to the file as it is now.
    pub(super) fn add(home: &Home, home_id: Id, new: &[Best]) -> Result<()> {
        let _lock = lock_for_update(&home.scores)?;
        let mut scores = match Self::read(&home.scores)? {
            Ok(scores) => scores,
            Err(_) => files::set_aside(&home.scores).map(|_| Self::empty())?,
        };
        if new.iter().filter_map(|best| scores.insert(best.clone())).count() == 0 {
            return Ok(());
        }
        scores.home = Some(HexId(home_id));
        files::write_json(&home.scores, &scores)
    }
}
