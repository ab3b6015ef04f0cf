//! The recordings of a home, and what follows from their ids.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::disk::Stamp;
use super::migrate;
use super::summary::{Summary, WORTHWHILE_PIECES};
use crate::engine::Mode;
use crate::replay::Id;

/// A file in the recordings folder.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Recording {
    #[serde(serialize_with = "write_name", deserialize_with = "read_name")]
    pub name: OsString,
    pub(super) stamp: Stamp,
    /// `None` if it cannot be read.
    pub summary: Option<Summary>,
}

/// A browser has no serde for an `OsString`. A name that is not Unicode will not match its file
/// when it is read back, which only means that the file is read again.
fn write_name<S: Serializer>(name: &OsString, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(&name.to_string_lossy())
}

fn read_name<'a, D: Deserializer<'a>>(from: D) -> Result<OsString, D::Error> {
    String::deserialize(from).map(OsString::from)
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Shelf {
    /// The newest comes first.
    pub recordings: Vec<Recording>,
}

type Shelved<'a> = (&'a Summary, &'a Recording);

impl Shelf {
    /// `None` if the recording at this place cannot be read.
    pub fn game(&self, place: usize) -> Option<&Summary> {
        self.recordings[place].summary.as_ref()
    }

    /// The recordings that can be read.
    pub fn games(&self) -> impl DoubleEndedIterator<Item = Shelved<'_>> {
        self.recordings.iter().filter_map(|it| Some((it.summary.as_ref()?, it)))
    }

    pub fn summaries(&self) -> impl DoubleEndedIterator<Item = &Summary> {
        self.games().map(|(game, _)| game)
    }

    /// Of the recordings that pass the test, the one that goes furthest.
    pub(super) fn furthest(&self, test: impl Fn(&Summary) -> bool) -> Option<Shelved<'_>> {
        self.games().filter(|(game, _)| test(game)).max_by_key(|(game, _)| game.reach())
    }

    /// Of several copies of a game, the one that goes furthest.
    pub fn find(&self, id: Id) -> Option<Shelved<'_>> {
        self.furthest(|game| game.id() == id)
    }

    /// The places of the games that are worth offering to continue, newest first.
    pub(super) fn unfinished(&self, is_being_played: impl Fn(&Recording) -> bool) -> Vec<usize> {
        let mut furthest: HashMap<Id, &Summary> = HashMap::with_capacity(self.recordings.len());
        for game in self.summaries() {
            let best = furthest.entry(game.id()).or_insert(game);
            if best.reach() < game.reach() {
                *best = game;
            }
        }
        let mut superseded = HashSet::new();
        for sequel in self.summaries().filter(|it| it.plays_as_recorded) {
            let Some(earlier) = sequel.continues() else { continue };
            // A sequel that was torn while its past was being written is the one to pass over.
            let is_torn = furthest
                .get(&earlier)
                .is_some_and(|it| (sequel.ticks, sequel.inputs) < (it.ticks, it.inputs));
            superseded.insert(if is_torn { sequel.id() } else { earlier });
        }
        let has_an_old_sequel = migrate::has_a_sequel_from_release_1(self.summaries());
        let mut kinds = HashSet::new();
        let is_offered = |&n: &usize| {
            let recording = &self.recordings[n];
            let Some(game) = &recording.summary else { return false };
            let was_left = !game.has_ended()
                && game.inputs > 0
                && std::ptr::eq(furthest[&game.id()], game)
                && !superseded.contains(&game.id())
                && !has_an_old_sequel(game);
            if !was_left
                || !game.plays_as_recorded
                || game.puzzle.is_some()
                || game.versus.is_some()
                || game.import.is_some()
                || (game.is_cut_off && is_being_played(recording))
            {
                return false;
            }
            // Every retry and drill leaves a short practice game.
            let is_the_latest_of_its_kind =
                kinds.insert(game.kind()) && game.kind().mode() != Mode::Practice;
            is_the_latest_of_its_kind || game.pieces >= WORTHWHILE_PIECES
        };
        (0..self.recordings.len()).filter(is_offered).collect()
    }

    /// Whether any recording shows more of this game's pieces than the game itself does.
    pub(super) fn sees_ahead_of(&self, game: &Summary) -> bool {
        self.summaries().any(|other| other.sees_ahead_of(game))
    }

    /// The id of a game, and those of the earlier parts that it continues.
    pub(super) fn parts_of(&self, id: Id) -> Vec<Id> {
        let mut parts = vec![id];
        while let Some(earlier) =
            self.find(parts[parts.len() - 1]).and_then(|(it, _)| it.continues())
            && !parts.contains(&earlier)
        {
            parts.push(earlier);
        }
        parts
    }
}
