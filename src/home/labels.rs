//! `labels.json`: the names and stars that games have been given.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::json_file::NewerFields;
use crate::replay::Id;

pub(crate) const MAX_NAME_CHARACTERS: usize = 28;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Labels {
    games: BTreeMap<Id, Label>,
    #[serde(flatten)]
    newer_fields: NewerFields,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Label {
    /// It is empty if the game has no name.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    #[serde(default)]
    pub starred: bool,
    #[serde(flatten)]
    newer_fields: NewerFields,
}

impl Labels {
    pub fn name(&self, id: Id) -> Option<&str> {
        self.games.get(&id).map(|label| label.name.as_str()).filter(|name| !name.is_empty())
    }

    pub fn is_starred(&self, id: Id) -> bool {
        self.games.get(&id).is_some_and(|label| label.starred)
    }

    pub(super) fn has_the_name(&self, name: &str) -> bool {
        self.games.values().any(|label| label.name == name)
    }

    pub(super) fn change(&mut self, id: Id, change: impl FnOnce(&mut Label)) {
        change(self.games.entry(id).or_default());
        self.games.retain(|_, label| *label != Label::default());
    }

    /// Whether the earlier part of a game has a name or a star that its sequel lacks.
    pub(super) fn has_more_for(&self, earlier: Id, sequel: Id) -> bool {
        (self.is_starred(earlier) && !self.is_starred(sequel))
            || (self.name(earlier).is_some() && self.name(sequel).is_none())
    }

    pub(super) fn pass_on(&mut self, earlier: Id, sequel: Id) {
        let Label { name, starred, .. } = self.games.get(&earlier).cloned().unwrap_or_default();
        self.change(sequel, |label| {
            label.starred |= starred;
            if label.name.is_empty() {
                label.name = name;
            }
        });
    }
}
