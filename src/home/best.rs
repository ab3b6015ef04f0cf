//! One of the best results, as `scores.json` has it.

use std::cmp::Reverse;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::dates;
use super::json_file::NewerFields;
use super::summary::Summary;
use crate::engine::{Kind, Mode};
use crate::render::figures::exact_time;
use crate::replay::Id;
use crate::word::Word;

/// The rules, the mode and the size. They are words, since a later release may add others.
type TableName<'a> = (&'a str, &'a str, Option<u32>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Best {
    rules: String,
    mode: String,
    pub score: u64,
    pub lines: u32,
    pub ticks: u32,
    pub date: String,
    /// It is relative to the recordings folder if it is there, so that the whole home can be moved.
    pub(super) recording: String,
    /// Release 1 wrote none of the fields from here on.
    /// A sprint's lines go under the name of a dig's rows, so that release 2 keeps its tables apart too.
    #[serde(rename = "garbage", default, skip_serializing_if = "Option::is_none")]
    size: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pieces: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) id: Option<Id>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    seed: Option<Id>,
    #[serde(flatten)]
    newer_fields: NewerFields,
}

impl Best {
    pub(super) fn of(game: &Summary, recording: &Path) -> Self {
        let kind = game.kind();
        Self {
            rules: kind.rules().to_string(),
            mode: kind.mode().to_string(),
            score: game.score,
            lines: game.lines,
            ticks: game.ticks,
            date: dates::local(game.began, "%Y-%m-%d"),
            recording: recording.to_string_lossy().into_owned(),
            size: kind.size(),
            pieces: Some(game.pieces),
            id: Some(game.id()),
            seed: Some(Id(game.seed)),
            newer_fields: NewerFields::new(),
        }
    }

    /// With no id to go by, it is the result of the game with the same figures.
    pub(super) fn is_of(&self, game: &Summary) -> bool {
        match self.id {
            Some(id) => id == game.id() && game.is_complete(),
            None => {
                (self.score, self.lines, self.ticks) == (game.score, game.lines, game.ticks)
                    && self.table() == table_of(game.kind())
                    && game.home().is_none()
            }
        }
    }

    /// Every continuation of one game has its seed, and a game is listed only once.
    pub(super) fn is_same_game(&self, other: &Self) -> bool {
        match self.seed.zip(other.seed) {
            Some((ours, theirs)) => ours == theirs,
            None => {
                (self.table(), self.sort_key(), self.ticks)
                    == (other.table(), other.sort_key(), other.ticks)
            }
        }
    }

    /// The time or the score that it is ranked by.
    pub fn result(&self) -> String {
        if self.is_timed() { exact_time(self.ticks) } else { self.score.to_string() }
    }

    fn is_timed(&self) -> bool {
        Mode::from_word(&self.mode).is_some_and(|mode| Kind::modern(mode).is_against_the_clock())
    }

    pub(super) fn table(&self) -> TableName<'_> {
        (&self.rules, &self.mode, self.size)
    }

    pub(super) fn sort_key(&self) -> (u32, Reverse<u64>) {
        sort_key(self.is_timed(), self.ticks, self.score)
    }
}

/// The better result has the lower key.
pub(super) fn sort_key(is_timed: bool, ticks: u32, score: u64) -> (u32, Reverse<u64>) {
    (if is_timed { ticks } else { 0 }, Reverse(score))
}

pub(super) fn table_of(kind: Kind) -> TableName<'static> {
    (kind.rules().word(), kind.mode().word(), kind.size())
}
