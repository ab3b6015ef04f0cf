//! `labels.json`: the names and stars that games have been given. It is no cache.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::folders::lock_for_update;
use super::ledger::HexId;
use crate::app::files;
use crate::home::problem::{Problem, Result};
use crate::replay::Id;

pub(crate) const MAX_NAME_CHARACTERS: usize = 28;

/// Frozen: fields may be added, with defaults, and unknown ones are carried over.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Labels {
    games: BTreeMap<HexId, Label>,
    #[serde(flatten)]
    newer_fields: Map<String, Value>,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Label {
    /// Empty for none.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    #[serde(default)]
    pub starred: bool,
    #[serde(flatten)]
    newer_fields: Map<String, Value>,
}

impl Labels {
    pub fn load(path: &Path) -> Result<Self> {
        if !path.exists() {
            return Ok(Self::default());
        }
        files::read_json(path)?.map_err(|error| {
            let place = format!("line {}, column {}", error.line(), error.column());
            Problem::at(
                path,
                format!("damaged at {place}; mend or remove it to use names and stars"),
            )
        })
    }

    /// Changes one label in the file as it is now, and returns them all.
    pub fn change(path: &Path, id: Id, change: impl FnOnce(&mut Label)) -> Result<Self> {
        let _lock = lock_for_update(path)?;
        // Starting afresh would leave the games that it protects open to `tidy`.
        let mut labels = Self::load(path)?;
        change(labels.games.entry(HexId(id)).or_default());
        labels.games.retain(|_, label| *label != Label::default());
        files::write_json(path, &labels)?;
        Ok(labels)
    }

    pub fn name(&self, id: Id) -> Option<&str> {
        self.games.get(&HexId(id)).map(|label| label.name.as_str()).filter(|name| !name.is_empty())
    }

    pub fn is_starred(&self, id: Id) -> bool {
        self.games.get(&HexId(id)).is_some_and(|label| label.starred)
    }

    pub fn has_the_name(&self, name: &str) -> bool {
        self.games.values().any(|label| label.name == name)
    }
}
