//! `menu.cache`: what was last chosen on the title menu.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct MenuChoices {
    /// A line of the menu, by its label.
    pub chosen: String,
    /// The level or the size that each line was left at.
    options: BTreeMap<String, u32>,
    /// The labels of the options that have been changed in this copy.
    #[serde(skip)]
    changed: BTreeSet<String>,
}

impl MenuChoices {
    /// Each menu has a copy, whose other options may be older than the saved ones.
    pub(super) fn take_in(&mut self, newer: &Self) {
        self.chosen.clone_from(&newer.chosen);
        self.options
            .extend(newer.changed.iter().map(|label| (label.clone(), newer.options[label])));
    }

    /// The value that the line with this label was left at, if it is still among the options.
    pub fn option(&self, label: &str, options: &[u32], default: u32) -> u32 {
        self.options.get(label).copied().filter(|it| options.contains(it)).unwrap_or(default)
    }

    /// Moves that value so many places along the options, unless there is none there.
    pub fn change_option(&mut self, label: &str, options: &[u32], default: u32, step: isize) {
        let now = self.option(label, options, default);
        let place = options.iter().position(|&it| it == now).unwrap_or(0);
        if let Some(&next) = options.get(place.saturating_add_signed(step)) {
            self.options.insert(label.to_owned(), next);
            self.changed.insert(label.to_owned());
        }
    }
}
