//! One game as the player sees it, which may be several recordings.
//!
//! Continuing a game writes a new recording that holds the whole past, and leaves the old one alone,
//! so that no crash can harm it. Copying or restoring a home can also give a game several files.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::dates;
use super::disk::Stamp;
use super::imported::NO_HOME;
use super::index::Recording;
use super::json_file::NewerFields;
use super::problem::shown;
use super::summary::Summary;
use crate::replay::{Id, Origin};

pub(crate) const MAX_NAME_CHARACTERS: usize = 28;

#[derive(Clone)]
pub(crate) struct SavedGame {
    /// The recording that holds the most of the game.
    whole: Arc<Recording>,
    /// The game's earlier parts and other copies, newest first.
    others: Vec<Arc<Recording>>,
    pub(super) label: Label,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Label {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    pub starred: bool,
    #[serde(flatten)]
    newer_fields: NewerFields,
}

impl Label {
    /// Takes the other label's star, and its name if this label has none.
    pub fn merge(&mut self, other: &Self) {
        self.starred |= other.starred;
        if self.name.is_empty() {
            self.name.clone_from(&other.name);
        }
    }
}

impl SavedGame {
    /// Returns `None` if the file cannot be read.
    pub fn summary(&self) -> Option<&Summary> {
        self.whole.summary.as_ref()
    }

    pub fn file_name(&self) -> &Path {
        &self.whole.name
    }

    /// Returns the length and time of the game's file, which change when an import is mended.
    pub fn stamp(&self) -> Stamp {
        self.whole.stamp
    }

    /// Returns the names of the game's earlier parts and other copies.
    pub fn other_file_names(&self) -> impl Iterator<Item = &Path> {
        self.others.iter().map(|file| file.name.as_path())
    }

    pub fn name(&self) -> Option<&str> {
        Some(self.label.name.as_str()).filter(|name| !name.is_empty())
    }

    pub fn is_starred(&self) -> bool {
        self.label.starred
    }

    pub fn is_labelled(&self) -> bool {
        self.is_starred() || self.name().is_some()
    }

    /// Returns when the game was played, or else the start of its file's name, in 12 characters.
    pub fn when(&self, now: u64) -> String {
        match self.summary().and_then(|game| game.began) {
            Some(began) => dates::short(began, now),
            None => format!("{:12.12}", shown(self.file_name())),
        }
    }

    /// Returns all of the game's recordings, the whole one first.
    pub(super) fn recordings(&self) -> impl DoubleEndedIterator<Item = &Recording> {
        [&self.whole].into_iter().chain(&self.others).map(Arc::as_ref)
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = Id> {
        self.recordings().filter_map(|file| file.summary.as_ref()).map(Summary::id)
    }
}

/// Gathers recordings, which come newest first, into games in the same order.
pub(super) fn group(recordings: &[Arc<Recording>]) -> Vec<SavedGame> {
    let part_of = find_longer_parts(recordings);
    let game = |file: &Arc<Recording>| SavedGame {
        whole: Arc::clone(file),
        others: Vec::new(),
        label: Label::default(),
    };
    let mut games: Vec<_> = recordings
        .iter()
        .zip(&part_of)
        .map(|(file, of)| of.is_none().then(|| game(file)))
        .collect();
    for (file, &longer) in recordings.iter().zip(&part_of) {
        let whole = std::iter::successors(longer, |&n| part_of[n]).last();
        if let Some(game) = whole.and_then(|n| games[n].as_mut()) {
            game.others.push(Arc::clone(file));
        }
    }
    games.into_iter().flatten().collect()
}

/// Returns what all the copies of a recording share. Two readings of one import may have two ids.
fn copy_key(game: &Summary) -> Id {
    game.import.as_ref().map_or(game.id(), |import| Id(import.checksum))
}

/// For each recording, finds a longer one of the same game, if there is one.
///
/// Of two linked recordings, the shorter is a part of the longer, so a continuation that was torn
/// by a crash never hides its game. A recording that has ended, or was imported, is not a part of
/// another game. Of two copies of an import, the one that the player has claimed counts as longer.
fn find_longer_parts(recordings: &[Arc<Recording>]) -> Vec<Option<usize>> {
    let readable = || (0..).zip(recordings).filter_map(|(n, it)| Some((n, it.summary.as_ref()?)));
    let length = |&(n, game): &(usize, &Summary)| {
        let is_claimed = game.home() != Some(NO_HOME);
        let is_claimed_import = game.import.is_some() && is_claimed;
        let size = (game.ticks, game.inputs);
        (game.plays_as_recorded, is_claimed_import, size, game.order, !game.is_cut_off, Reverse(n))
    };
    let mut longest_copies = HashMap::with_capacity(recordings.len());
    // A fresh game's seed is its own, so it links the parts that name no other or have lost one.
    let mut longest_continuations = HashMap::new();
    let keep_longer = |longest: &mut _, new| *longest = std::cmp::max_by_key(*longest, new, length);
    for this @ (_, game) in readable() {
        keep_longer(longest_copies.entry(copy_key(game)).or_insert(this), this);
        if game.origin == Origin::Continued {
            keep_longer(longest_continuations.entry(game.seed).or_insert(this), this);
        }
    }
    let mut part_of = vec![None; recordings.len()];
    for this @ (_, game) in readable() {
        let links = [
            // Scripts with the same moves share an id, but may check different things.
            longest_copies
                .get(&copy_key(game))
                .filter(|_| game.home().is_some() || game.is_from_release_1),
            game.continues().and_then(|id| longest_copies.get(&id)),
            longest_continuations.get(&game.seed).filter(|_| game.origin.is_first_try()),
        ];
        for &other in links.into_iter().flatten().filter(|other| other.0 != this.0) {
            let ((n, shorter), (longer_n, longer)) =
                if length(&this) < length(&other) { (this, other) } else { (other, this) };
            let are_copies = copy_key(shorter) == copy_key(longer);
            if are_copies || !(shorter.has_ended() || shorter.import.is_some()) {
                part_of[n].get_or_insert(longer_n);
            }
        }
    }
    part_of
}
