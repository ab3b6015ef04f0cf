//! `tally.json`: how often each puzzle has been tried and solved.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::folders::lock_for_update;
use super::ledger::HexId;
use super::summary::id_of;
use crate::app::files;
use crate::home::problem::{Problem, Result};
use crate::replay::{Id, Replay};

/// Frozen: fields may be added, with defaults, and unknown ones are carried over.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Tally {
    puzzles: BTreeMap<HexId, Tries>,
    #[serde(flatten)]
    newer_fields: Map<String, Value>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Tries {
    pub tried: u32,
    pub solved: u32,
    #[serde(flatten)]
    newer_fields: Map<String, Value>,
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

impl Tally {
    /// `None` if it is damaged.
    fn read(path: &Path) -> Result<Option<Self>> {
        if !path.exists() {
            return Ok(Some(Self::default()));
        }
        Ok(files::read_json(path)?.ok())
    }

    pub fn load(path: &Path) -> Result<Self> {
        Self::read(path)?.ok_or_else(|| {
            Problem::at(path, "it is damaged; it is kept, and the tally starts afresh")
        })
    }

    pub fn of(&self, puzzle: Id) -> Tries {
        self.puzzles.get(&HexId(puzzle)).cloned().unwrap_or_default()
    }

    /// Adds a try to the file as it is now, and returns the whole tally.
    pub fn add(path: &Path, puzzle: Id, is_solved: bool) -> Result<Self> {
        let _lock = lock_for_update(path)?;
        let mut tally = match Self::read(path)? {
            Some(tally) => tally,
            None => files::set_aside(path).map(|_| Self::default())?,
        };
        let tries = tally.puzzles.entry(HexId(puzzle)).or_default();
        tries.tried = tries.tried.saturating_add(1);
        tries.solved = tries.solved.saturating_add(is_solved.into());
        files::write_json(path, &tally)?;
        Ok(tally)
    }
}
