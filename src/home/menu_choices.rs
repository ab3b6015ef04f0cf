//! `menu.cache`: what was last chosen on the title menu.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct MenuChoices {
    /// A line of the menu, by its label.
    pub chosen: String,
    /// The level or the size that each line was left at.
    pub options: BTreeMap<String, u32>,
}
