//! What was last chosen on the title menu. Losing it costs a few key presses, so no failure is told.

use std::collections::BTreeMap;
use std::fs;

use serde::{Deserialize, Serialize};

use super::folders::Home;
use crate::app::files;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Remembered {
    /// A line of the menu, by its label.
    pub chosen: String,
    /// The level or the size that each line was left at.
    pub options: BTreeMap<String, u32>,
}

impl Remembered {
    pub fn load(home: &Home) -> Self {
        let bytes = if home.menu.is_file() { files::read(&home.menu).ok() } else { None };
        bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
    }

    pub fn save(&self, home: &Home) {
        let _ = fs::remove_file(&home.menu);
        let _ = fs::write(&home.menu, crate::app::output::json(self));
    }
}
