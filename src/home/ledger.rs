//! `home.json`: which games are this home's own. Unlike the index, it cannot be worked out again.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::json_file::NewerFields;
use super::summary::Summary;
use crate::replay::Id;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Ledger {
    /// The id that new games are given as their home.
    pub id: Option<Id>,
    /// Ids that were used here while this file could not be read or written.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    other_ids: BTreeSet<Id>,
    /// Release 1's games, which name no home, as they were found when its files were first seen here.
    #[serde(default)]
    pub adopted: BTreeSet<Id>,
    /// A checksum of the scores that release 1 had left then, so that a restored home is noticed.
    #[serde(default)]
    pub adopted_with: Option<u32>,
    /// The seeds of fresh games whose later pieces have been seen, as by a race or a take-over.
    #[serde(default)]
    pub tried: BTreeSet<Id>,
    #[serde(flatten)]
    newer_fields: NewerFields,
}

impl Ledger {
    /// Makes the games that name this id our own.
    pub fn claim(&mut self, id: Id) {
        if *self.id.get_or_insert(id) != id {
            self.other_ids.insert(id);
        }
    }

    /// Makes another home's games our own too.
    #[cfg(feature = "browser")]
    pub fn take_in(&mut self, other: &Self) {
        other.id.iter().chain(&other.other_ids).for_each(|&id| self.claim(id));
        self.adopted.extend(&other.adopted);
        self.tried.extend(&other.tried);
    }

    pub fn owns(&self, game: &Summary) -> bool {
        match game.home() {
            Some(home) => self.id == Some(home) || self.other_ids.contains(&home),
            None => self.adopted.contains(&game.id()),
        }
    }
}
