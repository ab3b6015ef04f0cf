//! One of the best results, and which games can be one.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::folders::Home;
use super::ledger::HexId;
use super::shelf::Shelf;
use super::summary::{Summary, id_of};
use crate::app::files;
use crate::engine::{Kind, Mode};
use crate::home::dates;
use crate::render::figures::exact_time;
use crate::replay::{Header, Id, Origin, Replay};
use crate::word::Word;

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
    pub(super) fn is(&self, game: &Summary) -> bool {
        let figures = (self.score, self.lines, self.ticks) == (game.score, game.lines, game.ticks);
        let is_alike = || figures && self.table() == table_of(game.kind()) && game.home().is_none();
        self.id.map_or_else(is_alike, |HexId(id)| id == game.id())
    }

    /// Every continuation of one game has its seed, and only one of them may rank.
    pub(super) fn is_same_game(&self, other: &Self) -> bool {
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

    pub(super) fn table(&self) -> (&str, &str, Option<u32>) {
        (&self.rules, &self.mode, self.garbage)
    }

    /// Lower is better.
    pub(super) fn standing(&self) -> (u32, Reverse<u64>) {
        standing(self.is_timed(), self.ticks, self.score)
    }
}

pub(super) fn standing(is_timed: bool, ticks: u32, score: u64) -> (u32, Reverse<u64>) {
    (if is_timed { ticks } else { 0 }, Reverse(score))
}

pub(super) fn table_of(kind: Kind) -> (&'static str, &'static str, Option<u32>) {
    (kind.rules().word(), kind.mode().word(), kind.garbage())
}
