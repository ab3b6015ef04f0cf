//! `scores.json`: the tables of best results.

use serde::{Deserialize, Deserializer, Serialize};

use super::best::{Best, table_of};
use super::json_file::{NewerFields, VERSION};
use super::summary::Summary;
use crate::engine::Kind;
use crate::replay::Id;

pub(super) const KEPT_PER_TABLE: usize = 10;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Scores {
    version: u32,
    /// The id of the home that wrote it. Release 1 wrote none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) home: Option<Id>,
    #[serde(deserialize_with = "best_first")]
    pub(super) results: Vec<Best>,
    #[serde(flatten)]
    newer_fields: NewerFields,
}

fn best_first<'a, D: Deserializer<'a>>(from: D) -> Result<Vec<Best>, D::Error> {
    let mut results = Vec::<Best>::deserialize(from)?;
    results.sort_by_key(Best::sort_key);
    Ok(results)
}

impl Default for Scores {
    fn default() -> Self {
        Self { version: VERSION, home: None, results: Vec::new(), newer_fields: NewerFields::new() }
    }
}

impl Scores {
    /// The best result comes first.
    pub fn table(&self, kind: Kind) -> impl Iterator<Item = &Best> {
        let name = table_of(kind);
        self.results.iter().filter(move |best| best.table() == name)
    }

    /// A game's place in its table, from 1.
    pub fn place_of(&self, game: &Summary) -> Option<usize> {
        if !game.is_complete() {
            return None;
        }
        self.table(game.kind()).position(|best| best.is_of(game)).map(|n| n + 1)
    }

    /// Whether it is good enough for its table, and its game is not there yet.
    pub(super) fn has_room_for(&self, new: &Best) -> bool {
        let is_ahead = |old: &&Best| old.table() == new.table() && old.sort_key() <= new.sort_key();
        self.results.iter().filter(is_ahead).count() < KEPT_PER_TABLE
            && !self.results.iter().any(|old| old.is_same_game(new))
    }

    pub(super) fn insert(&mut self, new: &Best) {
        if !self.has_room_for(new) {
            return;
        }
        let mut table = (0..self.results.len()).filter(|&n| self.results[n].table() == new.table());
        if let Some(last) = table.nth(KEPT_PER_TABLE - 1) {
            self.results.remove(last);
        }
        self.results.push(new.clone());
        self.results.sort_by_key(Best::sort_key);
    }
}
