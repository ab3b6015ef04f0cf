//! The file of a game in progress.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::folders::Home;
use crate::app::paths::shown;
use crate::app::problem::{Problem, cause};
use crate::app::{dates, files};
use crate::engine::Game;
use crate::formats::recording::Writer;
use crate::replay::{Builder, Header};

/// Just under a second, so that a kill never costs a whole one.
const FLUSH_TICKS: u32 = 58;

/// Where `--record` sends games.
#[derive(Clone, Debug)]
pub(crate) struct Destination {
    pub path: PathBuf,
    pub replace: bool,
}

/// Turns a game in play into bytes, and sends them to its file.
pub(crate) struct Tape {
    writer: Writer,
    file: Growing,
}

/// Keeps a file in step with a growing recording. After a failure it catches up when it can.
struct Growing {
    destination: Destination,
    /// The usual place for this game, in the recordings folder.
    usual: PathBuf,
    file: Option<(File, PathBuf)>,
    written: usize,
    offered: usize,
    trouble: Option<String>,
}

/// What became of a game.
pub(crate) struct Saved {
    pub path: Option<PathBuf>,
    pub problem: Option<Problem>,
}

impl Tape {
    pub(super) fn new(
        home: &Home,
        header: &Header,
        now: SystemTime,
        chosen: Option<Destination>,
    ) -> Self {
        let (now, title) = (dates::local(now, "%Y-%m-%d_%H%M%S"), header.setup.kind().title());
        let usual = home.replays.join(format!("{now}_{title}.replay"));
        let destination = chosen.unwrap_or(Destination { path: usual.clone(), replace: false });
        let file =
            Growing { destination, usual, file: None, written: 0, offered: 0, trouble: None };
        Self { writer: Writer::new(header), file }
    }

    /// Why the file is behind, if it is.
    pub fn trouble(&self) -> Option<&str> {
        self.file.trouble.as_deref()
    }

    /// Writes each lock as it comes, and everything at least once a second.
    pub fn follow(&mut self, record: &Builder) {
        self.writer.follow(record);
        if record.now().tick - self.writer.written_tick() >= FLUSH_TICKS {
            self.writer.flush(record.now().tick);
        }
        self.file.update(self.writer.bytes());
    }

    pub fn flush(&mut self, record: &Builder) {
        self.writer.follow(record);
        self.writer.flush(record.now().tick);
        self.file.update(self.writer.bytes());
    }

    pub fn close(mut self, record: &Builder, game: &Game) -> Saved {
        self.writer.follow(record);
        self.writer.close(game);
        self.file.close(self.writer.bytes())
    }
}

impl Growing {
    /// `recording` is the whole of it so far; only what is new is written.
    pub fn update(&mut self, recording: &[u8]) {
        if std::mem::replace(&mut self.offered, recording.len()) != recording.len() {
            self.trouble = self.catch_up(recording).err().map(|error| cause(&error));
        }
    }

    /// Writes the rest, or if it cannot, tries to put the whole game somewhere else.
    pub fn close(&mut self, recording: &[u8]) -> Saved {
        let result = self.catch_up(recording);
        let partial = self.file.take().map(|(file, path)| {
            // Devices cannot be synced, and the bytes are with the system either way.
            let _ = file.sync_data();
            path
        });
        let Err(error) = result else {
            return Saved { path: partial, problem: None };
        };
        let name = self.usual.file_name().unwrap_or_default();
        let elsewhere = [self.usual.clone(), std::env::temp_dir().join(name)];
        let path = elsewhere.iter().find_map(|path| write_whole(path, recording).ok());
        let failed = partial.as_ref().unwrap_or(&self.destination.path);
        let outcome = match &path {
            Some(path) => format!("the game went to {} instead", shown(path)),
            None => "the game is not saved whole".to_owned(),
        };
        let problem = Problem::new(format!("{}; {outcome}", Problem::writing(failed, &error)));
        if let Some(partial) = partial.filter(|_| path.is_some() || self.written == 0) {
            remove_if_plain_file(&partial);
        }
        Saved { path, problem: Some(problem) }
    }

    fn catch_up(&mut self, recording: &[u8]) -> io::Result<()> {
        let opened = match self.file.take() {
            Some(opened) => opened,
            None => self.open(recording)?,
        };
        let (file, _) = self.file.insert(opened);
        while self.written < recording.len() {
            match file.write(&recording[self.written..]) {
                Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
                Ok(count) => self.written += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    fn open(&mut self, recording: &[u8]) -> io::Result<(File, PathBuf)> {
        let Destination { path, replace } = &self.destination;
        let (file, path) = if *replace {
            files::replace(path, true, |file| file.write_all(recording))?;
            let file = File::options().append(true).open(path)?;
            self.written = recording.len();
            (file, path.clone())
        } else if *path == self.usual {
            create_with_folder(path)?
        } else {
            files::create_beside(path)?
        };
        // Tells another running copy not to offer this game under Continue.
        let _ = file.try_lock();
        Ok((file, path))
    }
}

fn create_with_folder(path: &Path) -> io::Result<(File, PathBuf)> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    files::create_beside(path)
}

fn write_whole(path: &Path, recording: &[u8]) -> io::Result<PathBuf> {
    let (mut file, path) = create_with_folder(path)?;
    file.write_all(recording).inspect_err(|_| remove_if_plain_file(&path))?;
    Ok(path)
}

fn remove_if_plain_file(path: &Path) {
    if path.symlink_metadata().is_ok_and(|found| found.is_file()) {
        // If it stays, it is only a cut-off recording.
        let _ = fs::remove_file(path);
    }
}
