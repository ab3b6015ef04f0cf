//! Best results, each pointing to its recording.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::folders::{Home, lock_for_update};
use super::ledger::HexId;
use super::shelf::Shelf;
use super::summary::{Summary, id_of};
use crate::app::problem::{Problem, Result};
use crate::app::{dates, files};
use crate::engine::{Kind, Mode};
use crate::render::figures::exact_time;
use crate::replay::{Header, Id, Origin, Replay};
use crate::text::decode;
use crate::word::Word;

const VERSION: u32 = 1;
const KEPT_PER_TABLE: usize = 10;

/// Each kind of game that has a table.
pub(crate) const TABLES: [Kind; 8] = [
    Kind::CLASSIC,
    Kind::modern(Mode::Marathon),
    Kind::modern(Mode::Sprint),
    Kind::modern(Mode::Ultra),
    Kind::modern(Mode::Endless),
    Kind::dig(10),
    Kind::dig(18),
    Kind::dig(100),
];

/// Why a game that starts so cannot rank, in words for a narrow panel.
pub(crate) fn why_unranked(header: &Header) -> Option<&'static str> {
    match header.origin {
        _ if header.setup.mode() == Mode::Practice => Some("it is practice"),
        _ if !TABLES.contains(&header.setup.kind()) => Some("it has no table"),
        Origin::Raced => Some("it is a race"),
        Origin::TakenOver => Some("it was taken over"),
        _ if !header.is_fresh() => Some("its seed is known"),
        _ if header.setup.level() != 1 => Some("not from level 1"),
        _ => None,
    }
}

/// `scores.json`. Frozen: fields may be added, with defaults, and unknown ones are carried over.
#[derive(Serialize, Deserialize)]
pub(crate) struct Scores {
    version: u32,
    /// A spare copy of the id in `home.json`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    home: Option<HexId>,
    results: Vec<Best>,
    #[serde(flatten)]
    newer_fields: Map<String, Value>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Best {
    rules: String,
    mode: String,
    pub score: u64,
    pub lines: u32,
    pub ticks: u32,
    pub date: String,
    /// Relative to the recordings folder if it is there, so that the whole home can be moved.
    recording: String,
    /// Release 1 wrote none of these.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    garbage: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pieces: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    id: Option<HexId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    seed: Option<HexId>,
    #[serde(flatten)]
    newer_fields: Map<String, Value>,
}

impl Best {
    /// `None` for a game that does not rank.
    pub(super) fn of(game: &Summary, path: &Path, home: &Home) -> Option<Self> {
        let kind = game.kind();
        if !(game.has_a_result() && TABLES.contains(&kind)) {
            return None;
        }
        let absolute = || std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let recording =
            path.strip_prefix(&home.replays).map_or_else(|_| absolute(), Path::to_owned);
        Some(Self {
            rules: kind.rules().to_string(),
            mode: kind.mode().to_string(),
            score: game.score,
            lines: game.lines,
            ticks: game.ticks,
            date: dates::local(game.began, "%Y-%m-%d"),
            recording: recording.to_string_lossy().into_owned(),
            garbage: kind.garbage(),
            pieces: Some(game.pieces),
            id: Some(HexId(game.id())),
            seed: Some(HexId(Id(game.seed))),
            newer_fields: Map::new(),
        })
    }

    /// With no id to go by, it is the game with the same figures.
    fn is(&self, game: &Summary) -> bool {
        let figures = (self.score, self.lines, self.ticks) == (game.score, game.lines, game.ticks);
        let is_alike = || figures && self.table() == table_of(game.kind()) && game.home().is_none();
        self.id.map_or_else(is_alike, |HexId(id)| id == game.id())
    }

    /// Every continuation of one game has its seed, and only one of them may rank.
    fn is_same_game(&self, other: &Self) -> bool {
        match self.seed.zip(other.seed) {
            Some((ours, theirs)) => ours == theirs,
            None => {
                (self.table(), self.standing(), self.ticks)
                    == (other.table(), other.standing(), other.ticks)
            }
        }
    }

    /// Where its recording is now, whatever it has been renamed to; `None` if it is missing.
    pub fn find_recording(&self, shelf: &Shelf) -> Option<PathBuf> {
        let copies = shelf.games().filter(|(_, game)| self.is(game));
        if let Some((n, _)) = copies.max_by_key(|(_, game)| (game.ticks, !game.is_cut_off)) {
            return Some(shelf.path(n));
        }
        self.game_where_it_was(&shelf.folder).map(|_| self.last_known_path(shelf))
    }

    /// Its game, if the recording has not moved.
    pub(super) fn game_where_it_was(&self, folder: &Path) -> Option<Replay> {
        let path = folder.join(&self.recording);
        let replay = if path.is_file() { files::load_quietly(&path).ok()? } else { return None };
        let is_it =
            self.id.map_or(replay.header().identity.is_none(), |HexId(id)| id == id_of(&replay));
        Some(replay).filter(|_| is_it)
    }

    pub fn last_known_path(&self, shelf: &Shelf) -> PathBuf {
        shelf.folder.join(&self.recording)
    }

    /// What it is ranked by.
    pub fn result(&self) -> String {
        if self.is_timed() { exact_time(self.ticks) } else { self.score.to_string() }
    }

    fn is_timed(&self) -> bool {
        Mode::from_word(&self.mode).is_some_and(|mode| Kind::modern(mode).is_against_the_clock())
    }

    fn table(&self) -> (&str, &str, Option<u32>) {
        (&self.rules, &self.mode, self.garbage)
    }

    /// Lower is better.
    fn standing(&self) -> (u32, Reverse<u64>) {
        standing(self.is_timed(), self.ticks, self.score)
    }
}

fn standing(is_timed: bool, ticks: u32, score: u64) -> (u32, Reverse<u64>) {
    (if is_timed { ticks } else { 0 }, Reverse(score))
}

fn table_of(kind: Kind) -> (&'static str, &'static str, Option<u32>) {
    (kind.rules().word(), kind.mode().word(), kind.garbage())
}

impl Scores {
    fn empty() -> Self {
        Self { version: VERSION, home: None, results: Vec::new(), newer_fields: Map::new() }
    }

    /// A file that cannot be used gives no scores, and the reason.
    pub(super) fn load(home: &Home) -> (Self, Option<Problem>) {
        match Self::read(&home.scores).and_then(|parsed| parsed) {
            Ok(scores) => (scores, None),
            Err(problem) => (Self::empty(), Some(problem)),
        }
    }

    /// The outer error is a file that must be left where it is, and the inner a damaged one.
    fn read(path: &Path) -> Result<Result<Self>> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        if !path.exists() {
            return Ok(Ok(Self::empty()));
        }
        let json = decode(&files::read(path)?).0.into_owned();
        if serde_json::from_slice(&json).is_ok_and(|file: Versioned| file.version > VERSION) {
            return Err(Problem::at(
                path,
                "it is from a newer blocktape, so this one keeps no scores",
            ));
        }
        let cause = match serde_json::from_slice::<Self>(&json) {
            Ok(mut scores) => {
                scores.results.sort_by_key(Best::standing);
                return Ok(Ok(scores));
            }
            Err(error) if error.is_eof() => "the file is empty or cut off".to_owned(),
            Err(error) => format!("damaged at line {}, column {}", error.line(), error.column()),
        };
        Ok(Err(Problem::at(
            path,
            format!("{cause}; it is kept, and the scores are taken from the recordings"),
        )))
    }

    /// Best first.
    pub fn table(&self, kind: Kind) -> Vec<Best> {
        self.results.iter().filter(|best| best.table() == table_of(kind)).cloned().collect()
    }

    /// A game's place in its table, from 1.
    pub fn place_of(&self, game: &Summary) -> Option<usize> {
        if !game.has_a_result() {
            return None;
        }
        let wanted = table_of(game.kind());
        let mut table = self.results.iter().filter(|best| best.table() == wanted);
        table.position(|best| best.is(game)).map(|n| n + 1)
    }

    pub(super) fn home_id(&self) -> Option<Id> {
        self.home.map(|HexId(id)| id)
    }

    /// A checksum of the results, if there are some and only release 1 has written them.
    pub(super) fn mark_of_release_1(&self) -> Option<u32> {
        if self.home.is_some() || self.results.is_empty() {
            return None;
        }
        let json = serde_json::to_vec(&self.results).expect("plain data is always valid JSON");
        Some(crc32fast::hash(&json))
    }

    /// Returns the place won, counting from 1.
    pub(super) fn insert(&mut self, new: Best) -> Option<usize> {
        let table: Vec<usize> =
            (0..self.results.len()).filter(|&n| self.results[n].table() == new.table()).collect();
        let place = table.partition_point(|&n| self.results[n].standing() <= new.standing());
        if place >= KEPT_PER_TABLE || self.results.iter().any(|old| old.is_same_game(&new)) {
            return None;
        }
        if let Some(&last) = table.get(KEPT_PER_TABLE - 1) {
            self.results.remove(last);
        }
        self.results.push(new);
        self.results.sort_by_key(Best::standing);
        Some(place + 1)
    }

    /// Those of these games, which come newest first, that belong in a table and are not in it.
    pub(super) fn missing<'a>(
        &self,
        games: impl Iterator<Item = (usize, &'a Summary)>,
        shelf: &Shelf,
        home: &Home,
    ) -> Vec<Best> {
        // Of several ends to one game, the oldest is the one that counts.
        let by_seed: HashMap<u64, (usize, &Summary)> =
            games.map(|(n, game)| (game.seed, (n, game))).collect();
        let mut games: Vec<_> = by_seed.into_values().collect();
        games.sort_unstable_by_key(|&(n, it)| {
            (standing(it.kind().is_against_the_clock(), it.ticks, it.score), Reverse(n))
        });
        let mut with_them = Self { results: self.results.clone(), ..Self::empty() };
        let mut missing = Vec::new();
        for kind in TABLES {
            for &(n, game) in
                games.iter().filter(|(_, game)| game.kind() == kind).take(KEPT_PER_TABLE)
            {
                if let Some(best) = Best::of(game, &shelf.path(n), home)
                    && with_them.insert(best.clone()).is_some()
                {
                    missing.push(best);
                }
            }
        }
        missing
    }

    /// Adds to the file as it is now.
    pub(super) fn add(home: &Home, home_id: Id, new: &[Best]) -> Result<()> {
        let _lock = lock_for_update(&home.scores)?;
        let mut scores = match Self::read(&home.scores)? {
            Ok(scores) => scores,
            Err(_) => files::set_aside(&home.scores).map(|_| Self::empty())?,
        };
        if new.iter().filter_map(|best| scores.insert(best.clone())).count() == 0 {
            return Ok(());
        }
        scores.home = Some(HexId(home_id));
        files::write_json(&home.scores, &scores)
    }
}
