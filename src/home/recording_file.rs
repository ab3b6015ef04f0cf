//! The file of a growing recording. If the file is lost or cannot be written, another takes its place.

use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::disk::OpenFile;
use super::problem::{Problem, Result, cause, shown};
use super::storage::Storage;

/// Where `--record` sends games.
#[derive(Clone, Debug)]
pub(crate) struct Destination {
    path: PathBuf,
    /// Whether the file that is there may be replaced.
    replaces: bool,
    pub(super) is_first_game: bool,
}

impl Destination {
    pub fn new(path: PathBuf, force: bool) -> Self {
        Self { path, replaces: force, is_first_game: true }
    }

    /// `--force` is for the file that was there before, and not for a game that has just been played.
    pub(super) fn take_for_a_game(&mut self) -> Self {
        std::mem::replace(
            self,
            Self { path: self.path.clone(), replaces: false, is_first_game: false },
        )
    }
}

pub(super) struct RecordingFile {
    storage: Rc<Storage>,
    /// The chosen file is given up for the usual place when it fails.
    chosen: Option<Destination>,
    /// The game's place in the recordings folder.
    usual: PathBuf,
    open: Option<Box<dyn OpenFile>>,
    /// Where the game is, or until it has a file, where it is meant to go.
    pub path: PathBuf,
    /// Why the file is behind, if it is.
    pub trouble: Option<String>,
}

impl RecordingFile {
    pub fn new(storage: &Rc<Storage>, chosen: Option<Destination>, usual: PathBuf) -> Self {
        let path = chosen.as_ref().map_or(&usual, |it| &it.path).clone();
        Self { storage: Rc::clone(storage), chosen, usual, open: None, path, trouble: None }
    }

    /// `recording` is the whole game so far. Only the new bytes are written.
    pub fn update(&mut self, recording: &[u8]) {
        self.trouble = self.write_somewhere(recording).err().map(|error| cause(&error));
    }

    /// Takes back the bytes from this offset on, after an undo has changed them.
    pub fn cut_back(&mut self, len: usize) {
        self.open.take_if(|open| !open.is_in_place());
        if self.open.as_mut().is_some_and(|open| open.truncate(len).is_err()) {
            let why =
                "it cannot take back what was undone, so the game goes to the recordings folder";
            self.storage.messages.warn(Problem::at(&self.path, why));
            (self.open, self.chosen) = (None, None);
        }
    }

    pub fn sync(&self) {
        if let Some(open) = &self.open {
            open.sync();
        }
    }

    /// Makes sure that some file holds the whole game, if need be in the spare folder, and closes it.
    /// After a failure it may be tried again.
    pub fn finish(&mut self, recording: &[u8]) -> Result<()> {
        let mut written = self.write_somewhere(recording);
        if written.is_ok() && !self.holds(recording) {
            self.open = None;
            written = self.write_somewhere(recording);
        }
        if let Err(error) = written {
            let spare =
                self.storage.paths.spare_folder.join(self.usual.file_name().unwrap_or_default());
            let failure = Problem::writing(&self.path, &error);
            // The part that was written stays, since a reboot may empty the spare folder.
            let moved = self.move_to(&spare, recording, &error);
            moved.map_err(|_| Problem::new(format!("{failure}; the game is not saved whole")))?;
        }
        self.sync();
        self.open = None;
        Ok(())
    }

    /// A device or a pipe cannot be read back, so it is trusted.
    pub fn holds(&self, recording: &[u8]) -> bool {
        match self.storage.disk.stamp(&self.path) {
            Some(_) => self.storage.read(&self.path).is_ok_and(|file| file == recording),
            None => self.storage.disk.exists(&self.path),
        }
    }

    fn write_somewhere(&mut self, recording: &[u8]) -> io::Result<()> {
        let (storage, path) = (Rc::clone(&self.storage), self.path.clone());
        let Err(error) = storage.making_room(&path, || self.write(recording)) else {
            return Ok(());
        };
        if self.chosen.is_none() {
            return Err(error);
        }
        let partial = self.move_to(&self.usual.clone(), recording, &error).or(Err(error))?;
        if let Some(file) = partial {
            file.discard();
        }
        Ok(())
    }

    fn write(&mut self, recording: &[u8]) -> io::Result<()> {
        let open = match (self.open.take().filter(|open| open.is_in_place()), &mut self.chosen) {
            (Some(open), _) => open,
            (None, None) => self.storage.create(&self.usual)?,
            (None, Some(Destination { path, replaces: false, .. })) => {
                self.storage.disk.create(path)?
            }
            (None, Some(Destination { path, replaces, .. })) => {
                let open = self.storage.disk.create_in_place_of(path, recording)?;
                // From now on, whatever else comes to have that name is not ours to replace.
                *replaces = false;
                open
            }
        };
        self.path = open.path().to_owned();
        self.open.insert(open).catch_up(recording)
    }

    /// Changes to a new file, but only once that has everything, and returns the old one.
    fn move_to(
        &mut self,
        path: &Path,
        recording: &[u8],
        why: &io::Error,
    ) -> io::Result<Option<Box<dyn OpenFile>>> {
        let new = self.storage.create_with(path, recording)?;
        let (failure, to) = (Problem::writing(&self.path, why), shown(new.path()));
        self.storage.messages.warn(format!("{failure}; the game went to {to} instead"));
        (self.chosen, self.path) = (None, new.path().to_owned());
        Ok(self.open.replace(new))
    }
}
