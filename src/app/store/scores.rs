//! Best results, each pointing to its recording.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Home;
use super::folders::lock_for_update;
use crate::app::paths::exists;
use crate::app::problem::{Problem, Result};
use crate::app::{dates, files};
use crate::engine::{Game, Kind, Mode, Status};
use crate::render::figures::exact_time;
use crate::replay::Header;
use crate::text::decode;
use crate::word::Word;

const VERSION: u32 = 1;
const KEPT_PER_TABLE: usize = 10;

/// Each kind of game that has a table.
pub(crate) const TABLES: [Kind; 5] = [
    Kind::CLASSIC,
    Kind::modern(Mode::Marathon),
    Kind::modern(Mode::Sprint),
    Kind::modern(Mode::Ultra),
    Kind::modern(Mode::Endless),
];

/// `scores.json`. Frozen: fields may be added, with defaults, and unknown ones are carried over.
#[derive(Serialize, Deserialize)]
pub(crate) struct Scores {
    version: u32,
    results: Vec<Best>,
    #[serde(flatten)]
    newer_fields: Map<String, Value>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Best {
    rules: String,
    mode: String,
    score: u64,
    pub lines: u32,
    ticks: u32,
    pub date: String,
    /// Relative to the recordings folder if it is there, so that the whole home can be moved.
    recording: String,
    #[serde(flatten)]
    newer_fields: Map<String, Value>,
}

impl Best {
    /// `None` for a game that does not rank.
    pub fn of(
        game: &Game,
        start: &Header,
        path: &Path,
        home: &Home,
        now: SystemTime,
    ) -> Option<Self> {
        let setup = &start.setup;
        let complete = if setup.kind().is_against_the_clock() {
            game.status() == Status::Finished
        } else {
            !game.is_playing()
        };
        let ranks =
            complete && TABLES.contains(&setup.kind()) && start.is_fresh() && setup.level() == 1;
        let absolute = || std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let recording =
            path.strip_prefix(&home.replays).map_or_else(|_| absolute(), Path::to_owned);
        ranks.then(|| Self {
            rules: setup.rules().to_string(),
            mode: setup.mode().to_string(),
            score: game.score(),
            lines: game.lines(),
            ticks: game.tick(),
            date: dates::local(now, "%Y-%m-%d"),
            recording: recording.to_string_lossy().into_owned(),
            newer_fields: Map::new(),
        })
    }

    pub fn recording(&self, home: &Home) -> PathBuf {
        home.replays.join(&self.recording)
    }

    /// What it is ranked by.
    pub fn result(&self) -> String {
        if self.is_timed() { exact_time(self.ticks) } else { self.score.to_string() }
    }

    fn is_timed(&self) -> bool {
        self.mode == Mode::Sprint.word()
    }

    fn table(&self) -> (&str, &str) {
        (&self.rules, &self.mode)
    }

    /// Lower is better.
    fn standing(&self) -> (u32, Reverse<u64>) {
        (if self.is_timed() { self.ticks } else { 0 }, Reverse(self.score))
    }
}

impl Scores {
    fn empty() -> Self {
        Self { version: VERSION, results: Vec::new(), newer_fields: Map::new() }
    }

    /// A file that cannot be used gives no scores, and the reason.
    pub fn load(home: &Home) -> (Self, Option<Problem>) {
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
        if !exists(path) {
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
        Ok(Err(Problem::at(path, format!("{cause}; it is kept, and the scores start afresh"))))
    }

    /// Best first.
    pub fn table(&self, kind: Kind) -> Vec<Best> {
        let table = (kind.rules().word(), kind.mode().word());
        self.results.iter().filter(|best| best.table() == table).cloned().collect()
    }

    /// Adds to the file as it is now, and returns the place won, counting from 1.
    pub fn add(home: &Home, new: Best) -> Result<Option<usize>> {
        let _lock = lock_for_update(&home.scores)?;
        let mut scores = match Self::read(&home.scores)? {
            Ok(scores) => scores,
            Err(_) => files::set_aside(&home.scores).map(|_| Self::empty())?,
        };
        let (mut table, others): (Vec<Best>, _) =
            scores.results.into_iter().partition(|best| best.table() == new.table());
        let place = table.partition_point(|best| best.standing() <= new.standing());
        if place >= KEPT_PER_TABLE {
            return Ok(None);
        }
        table.insert(place, new);
        table.truncate(KEPT_PER_TABLE);
        scores.results = [others, table].concat();
        let json = serde_json::to_string_pretty(&scores).expect("plain data is always valid JSON");
        files::write(&home.scores, true, (json + "\n").as_bytes())?;
        Ok(Some(place + 1))
    }
}
