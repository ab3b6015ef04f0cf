//! `tally.json`: how the player has done at each puzzle, level of the bot and drilled mistake.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::json_file::NewerFields;
use super::levels::LevelRecord;
use super::recall::Recall;
use super::summary::id_of;
use crate::replay::{Id, Replay};

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Tally {
    pub puzzles: BTreeMap<Id, Tries>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub levels: BTreeMap<u32, LevelRecord>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub mistakes: Vec<Recall>,
    #[serde(flatten)]
    newer_fields: NewerFields,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Tries {
    pub tried: u32,
    pub solved: u32,
    /// How many of the solved tries used a hint or an undo.
    #[serde(default)]
    pub helped: u32,
    #[serde(flatten)]
    newer_fields: NewerFields,
}

/// It follows from the position and the goal, so a puzzle's file may be renamed or laid out anew.
/// Frozen, since the tally is kept by it.
pub(crate) fn puzzle_id(puzzle: &Replay) -> Id {
    let goal = puzzle.header().goal.as_ref();
    let words = goal.map(|it| {
        format!("{} {} {}", it.claim.subject(), it.claim.value(), it.within.unwrap_or(0))
    });
    Id(id_of(&puzzle.plain()).0 ^ u64::from(crc32fast::hash(words.unwrap_or_default().as_bytes())))
}

/// For a drill or an opener, whose puzzles are all counted together. Frozen too.
pub(crate) fn training_id(name: &str) -> Id {
    Id(crc32fast::hash(name.as_bytes()).into())
}

impl Tries {
    /// Whether the puzzle has been solved, but never without help.
    pub fn were_all_helped(&self) -> bool {
        self.solved > 0 && self.helped >= self.solved
    }
}
