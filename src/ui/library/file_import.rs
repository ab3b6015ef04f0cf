//! Importing files without holding up the screen. Workers read the files, and their games are kept
//! one at a time.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::formats::{self, OpenedGame};
use crate::home::problem::Result;
use crate::home::{ImportTally, Importer};
use crate::render::scene::shortened;
use crate::replay::Replay;
use crate::ui::work::request;
use crate::ui::{Context, Job};

/// One file is read while the games of another are kept. More would only take memory.
const FILES_AT_A_TIME: usize = 2;
/// A longer path would push the reason for a refusal out of the message.
const NAME_COLUMNS: usize = 28;

pub(crate) struct FileToImport {
    pub path: PathBuf,
    /// Whether the player named this very file. One that was only in a folder may be anything.
    pub was_chosen: bool,
}

/// A game on its way back from a worker.
#[derive(Serialize, Deserialize)]
pub(crate) struct ReadGame {
    /// The game as a recording, or why it is refused.
    recording: std::result::Result<Vec<u8>, String>,
    /// Whether the file had checks of its own. A recording always has.
    had_checks: bool,
    played_at: Option<u64>,
    round: usize,
}

impl ReadGame {
    /// Does the worker's part. A file that is refused as a whole counts as one refused game.
    pub fn all_in(name: &str, was_chosen: bool, bytes: &[u8]) -> Vec<Self> {
        let opened = match formats::open_if_games(name, bytes) {
            None if !was_chosen => return Vec::new(),
            _ if bytes.trim_ascii().is_empty() => Err(Error::invalid("it is empty")),
            None if formats::looks_like_games(bytes) => formats::open(bytes),
            opened => opened.unwrap_or_else(|| Err(Error::invalid("it is no game"))),
        };
        let refused =
            |error| OpenedGame { replay: Err(error), played_at: None, round: 1, member: None };
        let games = opened.map_or_else(|error| vec![refused(error)], |opened| opened.games);
        games.into_iter().map(Self::from).collect()
    }
}

impl From<OpenedGame> for ReadGame {
    fn from(OpenedGame { replay, played_at, round, .. }: OpenedGame) -> Self {
        let had_checks = replay.as_ref().is_ok_and(|game| !game.checks().is_empty());
        let recording = replay.map(|game| game.to_recording()).map_err(|error| error.to_string());
        Self { recording, had_checks, played_at, round }
    }
}

impl From<ReadGame> for OpenedGame {
    fn from(ReadGame { recording, had_checks, played_at, round }: ReadGame) -> Self {
        let replay = recording.map_err(Error::invalid).and_then(|it| Replay::from_bytes(&it));
        let replay = replay.map(|game| if had_checks { game } else { game.without_checks() });
        Self { replay, played_at, round, member: None }
    }
}

struct PendingFile {
    short_name: PathBuf,
    /// The games of a file that has no date all get this one, so that its rounds stay one match.
    added_at: u64,
    reading: Option<Job<Vec<ReadGame>>>,
    games: VecDeque<ReadGame>,
}

fn short_name(path: &Path) -> PathBuf {
    match path.file_name().filter(|_| path.as_os_str().len() > NAME_COLUMNS) {
        Some(name) => shortened(&name.to_string_lossy(), NAME_COLUMNS).into(),
        None => path.to_owned(),
    }
}

pub(crate) struct FileImport {
    importer: Importer,
    files: VecDeque<PendingFile>,
}

impl FileImport {
    pub fn new(context: &mut Context) -> Result<Self> {
        Ok(Self { importer: Importer::new(&mut context.home, "")?, files: VecDeque::new() })
    }

    pub fn tally(&self) -> &ImportTally {
        &self.importer.tally
    }

    /// Returns how many of the added files have games that are not kept yet.
    pub fn pending_files(&self) -> usize {
        self.files.len()
    }

    pub fn has_room_for_a_file(&self) -> bool {
        self.files.len() < FILES_AT_A_TIME
    }

    pub fn is_waiting_for_a_worker(&self) -> bool {
        self.files.front().is_some_and(|file| file.reading.is_some())
    }

    pub fn add(&mut self, file: FileToImport, bytes: Result<Vec<u8>>, context: &Context) {
        match bytes {
            Ok(bytes) => self.files.push_back(PendingFile {
                short_name: short_name(&file.path),
                added_at: context.now(),
                reading: Some(request::games_in_file(file, bytes, context.runner())),
                games: VecDeque::new(),
            }),
            Err(problem) => self.importer.tally.refusals.push(problem),
        }
    }

    /// Keeps the next game, if it has been read. That takes a few milliseconds.
    pub fn step(&mut self, context: &mut Context) {
        let Some(file) = self.files.front_mut() else { return };
        file.games.extend(Job::finish(&mut file.reading).into_iter().flatten());
        if let Some(game) = file.games.pop_front() {
            let home = &mut context.home;
            self.importer.keep_all(home, &file.short_name, [game.into()], file.added_at);
            self.importer.index_what_is_written(home);
        }
        if file.reading.is_none() && file.games.is_empty() {
            self.files.pop_front();
        }
    }

    /// `unread_files` counts those that were never added, because the player stopped the import.
    pub fn finish(self, unread_files: usize, context: &mut Context) -> ImportTally {
        let unread_files = unread_files + self.files.len();
        ImportTally { unread_files, ..self.importer.finish(&mut context.home) }
    }
}

/// The files of the machine that the game runs on.
pub(crate) trait FileAccess {
    /// Returns the files that these paths name, with those in folders that may hold games. The
    /// text is as a person types it, or as a terminal or a file manager pastes it.
    fn find(&self, paths: &str) -> Result<Vec<FileToImport>>;

    fn read(&self, file: &FileToImport) -> Result<Vec<u8>>;
}
