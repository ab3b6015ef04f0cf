//! `home.json`: who this home is. Unlike the index, it cannot be worked out again.

use std::collections::BTreeSet;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::folders::lock_for_update;
use super::summary::Summary;
use crate::app::files;
use crate::home::problem::{Problem, Result};
use crate::replay::Id;

/// Frozen: fields may be added, with defaults, and unknown ones are carried over.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Ledger {
    #[serde(with = "in_hex")]
    pub id: Id,
    /// Release 1's games, which name no home, as they were found when its files were first seen here.
    #[serde(default)]
    adopted: BTreeSet<HexId>,
    /// Stands for the scores that release 1 had left then, so that a restored home is noticed.
    #[serde(default)]
    pub adopted_with: Option<u32>,
    /// The seeds of fresh games of which more is known, by a race, a take-over or an earlier end.
    #[serde(default)]
    tried: BTreeSet<HexId>,
    #[serde(flatten)]
    newer_fields: Map<String, Value>,
}

/// As text, since many JSON tools round a number this large.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct HexId(#[serde(with = "in_hex")] pub Id);

mod in_hex {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::replay::Id;

    pub fn serialize<S: Serializer>(id: &Id, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(id)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Id, D::Error> {
        u64::from_str_radix(&String::deserialize(from)?, 16).map(Id).map_err(D::Error::custom)
    }
}

impl Ledger {
    pub fn new(id: Id) -> Self {
        let (adopted, tried) = Default::default();
        Self { id, adopted, adopted_with: None, tried, newer_fields: Map::new() }
    }

    pub fn adopt<'a>(&mut self, found: impl Iterator<Item = &'a Summary>, mark: Option<u32>) {
        for game in found.filter(|game| game.is_from_release_1 && game.origin.is_first_try()) {
            self.adopted.insert(HexId(game.id()));
            // Only now, since the recordings may have been on a drive that was not there.
            self.adopted_with = mark;
            if game.has_ended() {
                self.note_tried(game.seed);
            }
        }
    }

    /// `None` if there is none, or it is damaged.
    pub fn load(path: &Path) -> Result<Option<Self>> {
        if !path.exists() {
            return Ok(None);
        }
        Ok(files::read_json(path)?.ok())
    }

    /// Takes in what another running copy has saved, whose id then stands.
    pub fn save(&mut self, path: &Path) -> Result<Option<Problem>> {
        let _lock = lock_for_update(path)?;
        let mut damage = None;
        match Self::load(path)? {
            Some(mut saved) => {
                saved.tried.append(&mut self.tried);
                saved.adopted.append(&mut self.adopted);
                saved.adopted_with = self.adopted_with.or(saved.adopted_with);
                *self = saved;
            }
            None if path.exists() => {
                files::set_aside(path)?;
                damage = Some(Problem::at(path, "it is damaged; it is kept, and made afresh"));
            }
            None => {}
        }
        files::write_json(path, self)?;
        Ok(damage)
    }

    pub fn played(&self, game: &Summary) -> bool {
        game.home().map_or_else(|| self.adopted.contains(&HexId(game.id())), |home| home == self.id)
    }

    pub fn has_tried(&self, seed: u64) -> bool {
        self.tried.contains(&HexId(Id(seed)))
    }

    /// Says whether that is news.
    pub fn note_tried(&mut self, seed: u64) -> bool {
        self.tried.insert(HexId(Id(seed)))
    }
}
