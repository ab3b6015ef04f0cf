//! `scores.json`: the tables of best results. A result outlasts a recording that goes missing, and
//! a recording brings back a result that the file has lost.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::path::Path;

use serde::{Deserialize, Deserializer, Serialize};

use super::dates;
use super::games::Games;
use super::json_file::{JsonFile, NewerFields, VERSION};
use super::owner::Owner;
use super::ranking::why_unranked;
use super::summary::Summary;
use crate::engine::{Kind, Mode};
use crate::render::figures::exact_time;
use crate::replay::Id;
use crate::word::Word;

const KEPT_PER_TABLE: usize = 10;

/// The rules, the mode and the size. They are words, since a later release may add others.
type TableName<'a> = (&'a str, &'a str, Option<u32>);

fn table_name(kind: Kind) -> TableName<'static> {
    (kind.rules().word(), kind.mode().word(), kind.size())
}

/// The better result has the lower key.
fn sort_key(is_timed: bool, ticks: u32, score: u64) -> (u32, Reverse<u64>) {
    (if is_timed { ticks } else { 0 }, Reverse(score))
}

/// One of the best results. Release 1 wrote none of the optional fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Best {
    rules: String,
    mode: String,
    pub score: u64,
    pub lines: u32,
    pub ticks: u32,
    pub date: String,
    /// The path is relative to the recordings folder if it is there, so that the home can be moved.
    pub recording: String,
    /// The rows of a dig, or the lines of a sprint.
    #[serde(rename = "garbage", skip_serializing_if = "Option::is_none")]
    size: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pieces: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) id: Option<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<Id>,
    #[serde(flatten)]
    newer_fields: NewerFields,
}

impl Best {
    fn of(game: &Summary, recording: &Path) -> Self {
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

    /// Returns the time or the score that the result is ranked by.
    pub fn result(&self) -> String {
        if self.is_timed() { exact_time(self.ticks) } else { self.score.to_string() }
    }

    /// A result with no id belongs to the game that has the same figures.
    pub(super) fn is_of(&self, game: &Summary) -> bool {
        match self.id {
            Some(id) => id == game.id() && game.is_complete(),
            None => {
                (self.score, self.lines, self.ticks) == (game.score, game.lines, game.ticks)
                    && self.table() == table_name(game.kind())
                    && game.home().is_none()
            }
        }
    }

    /// Every continuation of one game has its seed, and a game is listed only once.
    fn is_same_game(&self, other: &Self) -> bool {
        let has_same_figures = (self.table(), self.sort_key(), self.ticks)
            == (other.table(), other.sort_key(), other.ticks);
        self.seed.zip(other.seed).map_or(has_same_figures, |(ours, theirs)| ours == theirs)
    }

    fn is_timed(&self) -> bool {
        Mode::from_word(&self.mode).is_some_and(|mode| Kind::modern(mode).is_against_the_clock())
    }

    fn table(&self) -> TableName<'_> {
        (&self.rules, &self.mode, self.size)
    }

    fn sort_key(&self) -> (u32, Reverse<u64>) {
        sort_key(self.is_timed(), self.ticks, self.score)
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct ScoreFile {
    version: u32,
    /// The id of the home that wrote the file. Release 1 wrote none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub home: Option<Id>,
    #[serde(deserialize_with = "best_first")]
    pub results: Vec<Best>,
    #[serde(flatten)]
    newer_fields: NewerFields,
}

fn best_first<'a, D: Deserializer<'a>>(from: D) -> Result<Vec<Best>, D::Error> {
    let mut results = Vec::<Best>::deserialize(from)?;
    results.sort_by_key(Best::sort_key);
    Ok(results)
}

impl Default for ScoreFile {
    fn default() -> Self {
        Self { version: VERSION, home: None, results: Vec::new(), newer_fields: NewerFields::new() }
    }
}

impl ScoreFile {
    /// Says whether a result is good enough for its table, and its game is not there yet.
    fn has_room_for(&self, new: &Best) -> bool {
        let is_ahead = |old: &&Best| old.table() == new.table() && old.sort_key() <= new.sort_key();
        self.results.iter().filter(is_ahead).count() < KEPT_PER_TABLE
            && !self.results.iter().any(|old| old.is_same_game(new))
    }

    pub fn insert(&mut self, new: &Best) {
        if !self.has_room_for(new) {
            return;
        }
        let mut table = (0..self.results.len()).filter(|&n| self.results[n].table() == new.table());
        if let Some(last) = table.nth(KEPT_PER_TABLE - 1) {
            self.results.remove(last);
        }
        self.results.push(new.clone());
        self.results.sort_by_key(Best::sort_key);
    }
}

pub(crate) struct Scores {
    pub(super) file: JsonFile<ScoreFile>,
}

impl Scores {
    /// Returns the results of one kind of game, the best first.
    pub fn table(&self, kind: Kind) -> impl Iterator<Item = &Best> {
        let name = table_name(kind);
        self.file.value.results.iter().filter(move |best| best.table() == name)
    }

    /// Returns a game's place in its table, from 1.
    pub fn place_of(&self, game: &Summary) -> Option<usize> {
        if !game.is_complete() {
            return None;
        }
        self.table(game.kind()).position(|best| best.is_of(game)).map(|n| n + 1)
    }

    /// Says whether another ending of this game has a result.
    pub(super) fn has_another_ending_of(&self, game: &Summary) -> bool {
        self.table(game.kind()).any(|best| best.seed == Some(Id(game.seed)) && !best.is_of(game))
    }

    /// Enters a game that ranks, if it is good enough. The caller saves the file.
    pub(super) fn add(&mut self, game: &Summary, recording: &Path, home: Id) {
        let best = Best::of(game, recording);
        if self.file.value.has_room_for(&best) {
            self.file.change(move |file| {
                file.home = Some(home);
                file.insert(&best);
            });
        }
    }

    /// Takes out the results of games that have been deleted.
    pub(super) fn remove(&mut self, mut games: Vec<Summary>, home: Id) {
        games.retain(|game| self.place_of(game).is_some());
        if !games.is_empty() {
            self.file.update(move |file| {
                file.home = Some(home);
                file.results.retain(|best| !games.iter().any(|game| best.is_of(game)));
            });
        }
    }

    /// Adds any result that the games have and the file lacks, as after a crash or an undelete.
    pub(super) fn rebuild(&mut self, games: &Games, owner: &Owner) {
        let mut ranked_seeds = HashSet::new();
        let mut tables: HashMap<Kind, Vec<(&Summary, &Path)>> = HashMap::new();
        for saved in games.all().iter().rev() {
            let Some(game) = saved.summary().filter(|game| game.is_complete()) else { continue };
            if why_unranked(game.rank_facts(owner)).is_none() && ranked_seeds.insert(game.seed) {
                tables.entry(game.kind()).or_default().push((game, saved.file_name()));
            }
        }
        for (kind, mut table) in tables {
            table.sort_by_key(|(it, _)| sort_key(kind.is_against_the_clock(), it.ticks, it.score));
            for (game, name) in table.into_iter().take(KEPT_PER_TABLE) {
                self.add(game, name, owner.id());
            }
        }
        // Results that cannot be saved are shown all the same, and are tried again later.
        let _ = self.file.save();
    }
}
